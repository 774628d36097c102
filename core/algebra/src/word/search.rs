//! Best-first search through the spellings of one element, shortest first.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashSet;

use super::budget::Budget;
use crate::{Letter, Word};

/// The steps that a spelling costs besides its letters.
const OVERHEAD: usize = 40;

/// Ways to respell a word.
pub(super) trait Respelling {
    /// Enough to repeat one.
    type Move: Copy;

    /// The moves that fit `word`, less those that surely add more than `growth` letters.
    fn moves(&self, word: &[Letter], growth: usize, budget: &mut Budget) -> Option<Vec<Self::Move>>;

    fn made(&self, word: &[Letter], step: Self::Move) -> Word;

    /// A hash under which spellings that need not both be visited agree.
    fn key(&self, word: &[Letter]) -> u64;

    /// Moves from `start` to a word that `is_goal` accepts with its key, through words of at most `longest` letters.
    fn path(
        &self,
        start: &[Letter],
        longest: usize,
        budget: &mut Budget,
        is_goal: impl Fn(&[Letter], u64) -> bool,
    ) -> Option<Vec<Self::Move>> {
        let key = self.key(start);
        if is_goal(start, key) {
            return Some(Vec::new());
        }
        let (mut words, mut links) = (vec![Word::from(start)], vec![None]);
        let (mut seen, mut queue) =
            (HashSet::<u64>::from([key]), BinaryHeap::from([Reverse((start.len(), 0))]));
        while let Some(Reverse((length, node))) = queue.pop() {
            let word = core::mem::take(&mut words[node]);
            for step in self.moves(&word, longest.saturating_sub(length), budget)? {
                budget.spend(OVERHEAD + 4 * length)?;
                let next = self.made(&word, step);
                let key = self.key(&next);
                if is_goal(&next, key) {
                    let earlier = core::iter::successors(Some((node, step)), |&(node, _)| links[node]);
                    let mut path: Vec<Self::Move> = earlier.map(|(_, step)| step).collect();
                    path.reverse();
                    return Some(path);
                } else if next.len() <= longest && seen.insert(key) {
                    queue.push(Reverse((next.len(), words.len())));
                    words.push(next);
                    links.push(Some((node, step)));
                }
            }
        }
        None
    }
}

/// How hard one round of a descent tries.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The most letters of a window.
    pub width: usize,
    /// The letters by which a window may grow on the way.
    pub growth: usize,
    /// The most steps for one window.
    pub steps: u64,
}
