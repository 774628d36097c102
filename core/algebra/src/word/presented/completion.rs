//! Knuth–Bendix completion that remembers how each rule follows from the relators.
//!
//! If it ends, the rules give every element one normal form. If the budget ends first, they are still
//! true, and shorten words far better than the relators do.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::{Ordering, Reverse};

use super::system::{Origin, Rule, System, Use};
use super::{Order, rotations};
use crate::word::{Certificate, budget::Budget};
use crate::{Letter, Word};

/// The steps that keeping a rule costs besides its letters and its uses.
const OVERHEAD: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Completion {
    pub system: System,
    pub order: Order,
    pub is_complete: bool,
    /// The rules in force whose overlaps with one another have been resolved.
    settled: Vec<usize>,
    /// The other rules in force, smallest first.
    waiting: BinaryHeap<Reverse<(usize, usize)>>,
}

impl Completion {
    pub fn run(relators: &[Word], order: Order, budget: &mut Budget) -> Completion {
        let system = System::free(order.ranks.len());
        let settled = (0..system.rules.len()).collect();
        let mut completion =
            Completion { system, order, is_complete: false, settled, waiting: BinaryHeap::new() };
        completion.is_complete = completion.complete(relators, budget).is_some();
        completion
    }

    fn complete(&mut self, relators: &[Word], budget: &mut Budget) -> Option<()> {
        for (index, rotation) in rotations::by_turns(relators) {
            let rule = self.system.add(Rule::cut(&rotation, rotation.len().div_ceil(2), index));
            self.restate(rule, budget)?;
        }
        while let Some(Reverse((_, rule))) = self.waiting.pop() {
            let left = self.system.rules[rule].left.clone();
            let mut uses = Vec::new();
            for part in [&left[1..], &left[..left.len() - 1]] {
                self.system.reduced(part, &mut uses, budget)?;
            }
            if uses.is_empty() {
                self.settle(rule, &left, budget)?;
            } else {
                self.system.retire(rule);
                self.restate(rule, budget)?;
            }
        }
        Some(())
    }

    /// Retires the rules that `rule` makes needless, and resolves its overlaps with the others.
    fn settle(&mut self, rule: usize, left: &[Letter], budget: &mut Budget) -> Option<()> {
        for other in core::mem::take(&mut self.settled) {
            let other_left = &self.system.rules[other].left;
            budget.spend(2 * other_left.len())?;
            if other_left.windows(left.len()).any(|part| part[0] == left[0] && part == left) {
                self.system.retire(other);
                self.restate(other, budget)?;
            } else {
                self.settled.push(other);
                self.resolve(rule, other, budget)?;
                self.resolve(other, rule, budget)?;
            }
        }
        self.settled.push(rule);
        self.resolve(rule, rule, budget)
    }

    /// Wherever the left side of `first` ends as that of `second` begins, equates the two ways on.
    fn resolve(&mut self, first: usize, second: usize, budget: &mut Budget) -> Option<()> {
        for shared in 1..self.system.rules[first].left.len().min(self.system.rules[second].left.len()) {
            let (one, other) = (&self.system.rules[first], &self.system.rules[second]);
            let at = one.left.len() - shared;
            if one.left[at] == other.left[0] && one.left[at..] == other.left[..shared] {
                let sides =
                    [[&one.right, &other.left[shared..]].concat(), [&one.left[..at], &other.right].concat()];
                self.equate(sides, &[Use::new(0, first).undone(), Use::new(at, second)], budget)?;
            }
        }
        Some(())
    }

    /// Makes sure that what a rule out of force says is not lost.
    fn restate(&mut self, rule: usize, budget: &mut Budget) -> Option<()> {
        let Rule { left, right, .. } = &self.system.rules[rule];
        self.equate([left.to_vec(), right.to_vec()], &[Use::new(0, rule)], budget)
    }

    /// Adds a rule between the reduced `sides`, where `link` leads from the first to the second.
    fn equate(&mut self, sides: [Vec<Letter>; 2], link: &[Use], budget: &mut Budget) -> Option<()> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let mut left = self.system.reduced(&sides[0], &mut before, budget)?;
        let mut right = self.system.reduced(&sides[1], &mut after, budget)?;
        if left == right {
            return Some(());
        }
        let undone = |uses: Vec<Use>| uses.into_iter().rev().map(Use::undone);
        let mut uses: Vec<Use> = undone(before).chain(link.iter().copied()).chain(after).collect();
        if self.order.compare(&left, &right) == Ordering::Less {
            (left, right, uses) = (right, left, undone(uses).collect());
        }
        let size = left.len() + right.len();
        budget.spend(OVERHEAD + 4 * (size + uses.len()))?;
        let rule = self.system.add(Rule { left, right, origin: Origin::Derived(uses) });
        self.waiting.push(Reverse((size, rule)));
        self.system.enforce(rule).then_some(())
    }

    /// The proof, if the system is complete, that words with these different normal forms are different.
    pub fn separate(&self, left: Word, right: Word, budget: &mut Budget) -> Option<Certificate> {
        self.is_complete.then_some(())?;
        let tidied = |&rule: &usize| {
            let Rule { left, right, .. } = &self.system.rules[rule];
            Some([left.clone(), self.system.reduced(right, &mut Vec::new(), budget)?])
        };
        let rules = self.settled.iter().map(tidied).collect::<Option<_>>()?;
        Some(Certificate::Rewriting { order: self.order.clone(), rules, left, right })
    }
}
