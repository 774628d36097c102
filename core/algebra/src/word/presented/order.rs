//! Orders on words under which rewriting ends (Sims, Computation with Finitely Presented Groups, chapter 2).

use alloc::vec::Vec;
use core::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::Letter;
use crate::word::generator;

/// A well-order on words that multiplication keeps. A generator comes just before its inverse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// False for shortlex. True for the wreath product order, which counts the highest generator first,
    /// and then compares what lies between its letters, from the left.
    pub wreath: bool,
    /// For each generator, how high it stands.
    pub ranks: Vec<u32>,
}

impl Order {
    /// Which word comes first.
    pub fn compare(&self, mut left: &[Letter], mut right: &[Letter]) -> Ordering {
        let rank = |letter: &Letter| (self.ranks[generator(*letter)], letter.abs());
        let shortlex = |left: &[Letter], right: &[Letter]| {
            let value = |letter: &Letter| (rank(letter), *letter < 0);
            left.len().cmp(&right.len()).then_with(|| left.iter().map(value).cmp(right.iter().map(value)))
        };
        if !self.wreath {
            return shortlex(left, right);
        }
        while let Some((_, highest)) = left.iter().chain(right).map(rank).max() {
            let is_highest = |letter: &Letter| letter.abs() == highest;
            let [first, second] =
                [left, right].map(|word| word.iter().copied().filter(is_highest).collect::<Vec<_>>());
            match left.split(is_highest).zip(right.split(is_highest)).find(|(left, right)| left != right) {
                Some(parts) if first == second => (left, right) = parts,
                _ => return shortlex(&first, &second),
            }
        }
        Ordering::Equal
    }
}
