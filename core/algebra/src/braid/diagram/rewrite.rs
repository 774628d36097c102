//! What a move changes: the letters, and the part of the diagram.

use alloc::vec::Vec;

use serde::Serialize;

use crate::Letter;
use crate::moves::{Kind, Move};

/// A rectangle in a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Region {
    /// Its two ends along the braid.
    pub along: [f64; 2],
    /// The first and the last position that it holds.
    pub across: [f64; 2],
}

/// A move, spelled out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rewrite {
    /// The move.
    pub r#move: Move,
    /// The letters that it takes.
    pub before: Vec<Letter>,
    /// The letters that it leaves in their place.
    pub after: Vec<Letter>,
    /// Where it happens, in the diagram before it.
    pub region: Region,
}

impl Rewrite {
    /// `step`, which must fit `word`.
    pub fn of(word: &[Letter], step: Move) -> Rewrite {
        let taken = match step.kind {
            Kind::Insert => 0,
            Kind::Cancel | Kind::Commute => 2,
            Kind::Braid => 3,
        };
        let before = word[step.at..step.at + taken].to_vec();
        let mut after = before.clone();
        Move { at: 0, ..step }.make(&mut after);
        let indices = || before.iter().chain(&after).map(|letter| f64::from(letter.abs()));
        let across = [indices().fold(f64::MAX, f64::min) - 1.0, indices().fold(0.0, f64::max)];
        let region = Region { along: [step.at as f64, (step.at + taken) as f64], across };
        Rewrite { r#move: step, before, after, region }
    }
}
