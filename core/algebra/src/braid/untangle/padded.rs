//! The game that the paper's agent plays: a braid of fixed length, in which 0 is a blank.
//!
//! The paper does not list its moves. In our reading a cancelled pair leaves two blanks, a crossing
//! slides over a blank as a move of its own, and nothing is inserted.

use alloc::vec::Vec;

use super::choices::BONDS;
use crate::moves::{Kind, Move, kind_at};
use crate::{Letter, Word};

/// A position of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Padded(Vec<Letter>);

impl Padded {
    /// The actions at each place: cancel, commute, braid, slide left and slide right.
    pub const ACTIONS: usize = 5;

    /// `word`, and then blanks up to `length`.
    pub fn new(word: &[Letter], length: usize) -> Padded {
        Padded(word.iter().copied().chain(core::iter::repeat(0)).take(length.max(word.len())).collect())
    }

    /// The crossings and blanks.
    pub fn cells(&self) -> &[Letter] {
        &self.0
    }

    /// The crossings.
    pub fn word(&self) -> Word {
        self.0.iter().copied().filter(|&cell| cell != 0).collect()
    }

    /// Whether only blanks are left.
    pub fn is_untangled(&self) -> bool {
        self.0.iter().all(|&cell| cell == 0)
    }

    fn kind_at(&self, at: usize) -> Option<Kind> {
        let crossings = self.0[at..].iter().take(3).take_while(|&&cell| cell != 0).count();
        kind_at(&self.0[at..at + crossings], &BONDS)
    }

    /// The legal actions, each as `place × ACTIONS + its number`. A place has at most one.
    pub fn legal(&self) -> impl Iterator<Item = usize> {
        self.0.windows(2).enumerate().filter_map(|(at, pair)| {
            let number = match *pair {
                [0, 0] => return None,
                [0, _] => 3,
                [_, 0] => 4,
                _ => self.kind_at(at)? as usize,
            };
            Some(at * Padded::ACTIONS + number)
        })
    }

    /// Takes a legal `action`. Unless it is a slide, it is a move on the word without blanks.
    pub fn act(&mut self, action: usize) -> Option<Move> {
        let at = action / Padded::ACTIONS;
        let Some(kind) = self.kind_at(at) else {
            self.0.swap(at, at + 1);
            return None;
        };
        let step = Move { kind, at, letter: self.0[at] };
        match kind {
            Kind::Cancel => self.0[at..at + 2].fill(0),
            _ => step.make(&mut self.0),
        }
        Some(Move { at: self.0[..at].iter().filter(|&&cell| cell != 0).count(), ..step })
    }
}
