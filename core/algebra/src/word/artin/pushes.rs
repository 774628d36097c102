//! The respellings that a search makes, up to commutation.
//!
//! A push carries a letter s^e to the next occurrence of its generator. If that is s^−e, the pair is a
//! handle: it vanishes, and each t between that braids with s becomes t^−e s t^e. Otherwise the push is
//! s t s ↦ t s t. In a braid group, handles alone empty every trivial word (Dehornoy, 1997).

use alloc::vec::Vec;

use super::cancel::{cancelled, cancelled_by_moves};
use crate::moves::{Bond, Bonds, Kind, Move};
use crate::random::{EMPTY_HASH, extend_hash};
use crate::word::{Coxeter, budget::Budget, search::Respelling};
use crate::{Letter, Word};

/// The places of two successive occurrences of one generator.
#[derive(Clone, Copy)]
pub(in crate::word) struct Push {
    from: usize,
    to: usize,
}

impl Push {
    /// Makes the push on a word in which nothing cancels, and then cancels. Adds its moves to `moves`.
    pub fn make(self, word: &[Letter], matrix: &Coxeter, moves: &mut Vec<Move>) -> Word {
        let pushed = self.carry(word, matrix, |step| moves.push(step));
        cancelled_by_moves(&pushed, matrix, moves, usize::MAX / 8)
    }

    fn carry(self, word: &[Letter], matrix: &Coxeter, mut record: impl FnMut(Move)) -> Vec<Letter> {
        let (carried, mut pushed) = (word[self.from], word.to_vec());
        let commutes = |place: &usize| matrix.bond(carried, word[*place]) == Bond::Commute;
        let mut make = |kind, at| {
            let step = Move { kind, at, letter: if kind == Kind::Insert { -carried } else { pushed[at] } };
            step.make(&mut pushed);
            record(step);
        };
        let mut last = self.to - 1;
        while commutes(&last) {
            make(Kind::Commute, last);
            last -= 1;
        }
        let mut at = self.from;
        for place in self.from + 1..last {
            if commutes(&place) {
                make(Kind::Commute, at);
                at += 1;
            } else {
                make(Kind::Insert, at + 2);
                make(Kind::Braid, at);
                at += 3;
            }
        }
        make(Kind::Braid, at);
        pushed
    }
}

/// The push that ends at the last letter of `word`, unless more than `most` syllables are in its way.
fn last_push(word: &[Letter], matrix: &Coxeter, most: usize, budget: &mut Budget) -> Option<Push> {
    let (&closing, before) = word.split_last()?;
    let (mut letters, mut syllables, mut latest) = (0, 0, 0);
    for (from, &letter) in before.iter().enumerate().rev() {
        budget.spend(1)?;
        match matrix.bond(closing, letter) {
            Bond::Commute => {}
            Bond::Braid if syllables < most || letter == latest => {
                (letters, syllables, latest) =
                    (letters + 1, syllables + usize::from(letter != latest), letter);
            }
            _ => {
                let is_triple = letter == closing && letters == 1 && latest.signum() == closing.signum();
                return (is_triple || letter == -closing && letters > 0)
                    .then_some(Push { from, to: before.len() });
            }
        }
    }
    None
}

impl Respelling for Coxeter {
    type Move = Push;

    fn moves(&self, word: &[Letter], growth: usize, budget: &mut Budget) -> Option<Vec<Push>> {
        Some(
            (3..=word.len())
                .filter_map(|end| last_push(&word[..end], self, 1 + growth / 2, budget))
                .collect(),
        )
    }

    fn made(&self, word: &[Letter], push: Push) -> Word {
        cancelled(&push.carry(word, self, drop), self)
    }

    /// Each letter falls until it lands on one that it does not commute with. The heap is the key.
    fn key(&self, word: &[Letter]) -> u64 {
        // Each letter's height, and the greatest height up to there.
        let mut heights: Vec<(Letter, Letter)> = Vec::with_capacity(word.len());
        let mut key = 0_u64;
        for (place, &letter) in word.iter().enumerate() {
            let mut floor = 0;
            for (&earlier, &(height, greatest)) in word[..place].iter().zip(&heights).rev() {
                if greatest <= floor {
                    break;
                } else if self.bond(letter, earlier) != Bond::Commute {
                    floor = floor.max(height);
                }
            }
            heights.push((floor + 1, heights.last().map_or(0, |last| last.1).max(floor + 1)));
            key = key.wrapping_add(extend_hash(extend_hash(EMPTY_HASH, floor), letter));
        }
        key
    }
}
