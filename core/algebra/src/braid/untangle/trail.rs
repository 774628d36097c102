//! The tree of moves that a search has made.

use alloc::vec::Vec;

use crate::moves::Move;

/// Each place but the start has the place before it and the move from there.
#[derive(Default)]
pub struct Trail(Vec<(usize, Move)>);

impl Trail {
    pub const START: usize = 0;

    /// The place that `step` leads to from the place `from`.
    pub fn extend(&mut self, from: usize, step: Move) -> usize {
        self.0.push((from, step));
        self.0.len()
    }

    /// The moves from the start to `place`.
    pub fn to(&self, mut place: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        while place != Trail::START {
            let step;
            (place, step) = self.0[place - 1];
            moves.push(step);
        }
        moves.reverse();
        moves
    }
}
