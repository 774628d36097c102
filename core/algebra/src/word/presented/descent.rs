//! Shortening a word by search, one window at a time, with the relators alone.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::{derivation::Derivation, rotations::Rotations};
use crate::letters::{inverse_letters, shared_prefix};
use crate::word::search::{Respelling, Round};
use crate::word::{budget::Budget, certificate::Reason};
use crate::{Letter, Word, random};

pub(super) const ROUNDS: [Round; 5] = [
    Round { width: 12, growth: 0, steps: 5_000 },
    Round { width: 20, growth: 2, steps: 40_000 },
    Round { width: 32, growth: 4, steps: 400_000 },
    Round { width: 64, growth: 8, steps: 4_000_000 },
    Round { width: 400, growth: 40, steps: 40_000_000 },
];

/// The first `matched` letters of a rotation stand at `at`, and give way to the inverse of the rest.
#[derive(Clone, Copy)]
pub(super) struct Swap<'a> {
    at: usize,
    matched: usize,
    rotation: &'a [Letter],
    relator: usize,
}

impl Swap<'_> {
    fn replacement(&self) -> impl Iterator<Item = Letter> {
        inverse_letters(&self.rotation[self.matched..])
    }
}

impl<'a> Respelling for &'a Rotations {
    type Move = Swap<'a>;

    fn moves(&self, word: &[Letter], growth: usize, budget: &mut Budget) -> Option<Vec<Swap<'a>>> {
        let mut swaps = Vec::new();
        for (at, &letter) in word.iter().enumerate() {
            for (relator, rotation) in self.beginning_with(letter) {
                let matched = shared_prefix(rotation, &word[at..]);
                budget.spend(1 + matched)?;
                // A match that goes on to the left is the same move as the one that starts there.
                let is_leftmost = matched == rotation.len() || word[..at].last() != rotation.last();
                if is_leftmost && rotation.len() <= 2 * matched + growth {
                    swaps.push(Swap { at, matched, rotation, relator });
                }
            }
        }
        Some(swaps)
    }

    fn made(&self, word: &[Letter], swap: Swap) -> Word {
        let (before, after) = (&word[..swap.at], &word[swap.at + swap.matched..]);
        Word::product(before.iter().copied().chain(swap.replacement()).chain(after.iter().copied()))
    }

    fn key(&self, word: &[Letter]) -> u64 {
        random::hash(word)
    }
}

impl Rotations {
    /// A derivation from `word` to a spelling that `is_goal` accepts.
    pub fn respell(
        &self,
        word: &[Letter],
        round: Round,
        budget: &mut Budget,
        is_goal: impl Fn(&[Letter]) -> bool,
    ) -> Option<Derivation> {
        let (start, longest) = (Word::product(word.iter().copied()), word.len() + round.growth);
        let path =
            budget.lend(round.steps, |budget| self.path(&start, longest, budget, |word, _| is_goal(word)))?;
        let mut derivation = Derivation::new(word);
        derivation.cancel();
        for swap in path {
            let to: Word = swap.replacement().collect();
            derivation.replace(swap.at, swap.matched, &to, Reason::Relator(swap.relator));
            derivation.cancel();
        }
        Some(derivation)
    }

    /// Shortens the word until it has `floor` letters, or the last of `rounds` finds nothing.
    pub fn descend(&self, derivation: &mut Derivation, floor: usize, rounds: &[Round], budget: &mut Budget) {
        let (mut failed, mut level) = (HashSet::new(), 0);
        while level < rounds.len() && derivation.word.len() > floor && !budget.is_spent() {
            let (round, before) = (rounds[level], derivation.word.len());
            let (mut head, mut pending): (Vec<Letter>, Vec<Letter>) =
                (Vec::new(), derivation.word.letters().rev().collect());
            while !pending.is_empty() && budget.spend(4 * round.width).is_some() {
                head.extend(pending.drain(pending.len().saturating_sub(round.width / 2)..).rev());
                let start = head.len().saturating_sub(round.width);
                let (window, name) = (&head[start..], (level, random::hash(&head[start..])));
                if failed.contains(&name) || head.len() < round.width && !pending.is_empty() {
                    continue;
                } else if let Some(found) =
                    self.respell(window, round, budget, |word| word.len() < window.len())
                {
                    head.truncate(start);
                    pending.extend(found.word.letters().rev());
                    derivation.append(found, start);
                    // What a patient round has freed, a hasty one can often finish.
                    if level > 1 {
                        break;
                    }
                } else {
                    failed.insert(name);
                }
            }
            derivation.word = head.into_iter().chain(pending.into_iter().rev()).collect();
            level = if derivation.word.len() < before { 0 } else { level + 1 };
        }
    }
}
