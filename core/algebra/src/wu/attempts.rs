//! The algebra's verdict on what a generator proposes.

use serde::Serialize;

use super::{Rank, class::class_of_cycle, is_cycle};
use crate::Word;

/// One try at completing a prefix to a cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attempt {
    /// What the generator was given.
    pub prefix: Word,
    /// The whole word that it proposed, prefix included.
    pub word: Word,
    /// Whether that is a cycle other than the identity.
    pub cycle: bool,
    /// The class of such a cycle, where it is known.
    pub class: Option<i64>,
}

impl Attempt {
    /// Checks `word`, whose letters must not exceed `n`.
    pub fn judge(prefix: Word, word: Word, n: Rank) -> Attempt {
        let reduced = word.reduced();
        let cycle = !reduced.is_empty() && is_cycle(&reduced, n);
        let class = cycle.then(|| class_of_cycle(&reduced, n)).flatten();
        Attempt { prefix, word, cycle, class }
    }

    /// Whether the word is proved non-trivial in the homotopy group.
    pub fn is_nontrivial(&self) -> bool {
        self.class.is_some_and(|class| class != 0)
    }
}
