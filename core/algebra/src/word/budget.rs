//! How much work a question may take.

/// The limit on a question's work, and the seed of its searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The most steps of search. A step is about one letter read or written.
    pub budget: u64,
    /// Seeds the search for quotients and for rewriting systems.
    pub seed: u64,
}

impl Effort {
    /// The budget unless another is given.
    pub const BUDGET: u64 = 100_000_000;

    /// The largest budget. Memory grows with it, by up to about two bytes a step.
    pub const MAX_BUDGET: u64 = 4_000_000_000;
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { budget: Effort::BUDGET, seed: 0 }
    }
}

/// The steps that are left.
#[derive(Debug)]
pub(super) struct Budget(pub u64);

impl Budget {
    /// `None` if there are not that many, and then none are left.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.0.checked_sub(steps as u64);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Lets `work` spend at most `steps` of this budget.
    pub fn lend<T>(&mut self, steps: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut part = Budget(steps.min(self.0));
        self.0 -= part.0;
        let result = work(&mut part);
        self.0 += part.0;
        result
    }
}
