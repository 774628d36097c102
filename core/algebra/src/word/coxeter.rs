//! Coxeter matrices, and the presentations of their Artin groups.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::generator;
use crate::moves::{Bond, Bonds};
use crate::{Letter, Word};

/// The entry that stands for m = ∞.
pub(super) const INFINITY: u32 = 0;

/// A symmetric matrix with 1 on its diagonal, and 2, 3… or ∞ elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coxeter {
    rank: usize,
    entries: Vec<u32>,
    /// For each generator, those with which it does not commute. One with m = ∞ is listed twice.
    neighbours: Vec<Vec<u16>>,
}

impl Coxeter {
    /// `entries` are row by row, and already checked.
    pub(super) fn new(rank: usize, entries: Vec<u32>) -> Coxeter {
        let listed = |(column, &m): (u16, &u32)| {
            core::iter::repeat_n(column, if m == INFINITY { 2 } else { usize::from(m > 2) })
        };
        let neighbours = entries.chunks(rank.max(1)).map(|row| (0..).zip(row).flat_map(listed).collect());
        Coxeter { rank, neighbours: neighbours.collect(), entries }
    }

    /// The matrix whose Artin group has exactly these relators, up to rotation and inversion.
    pub(super) fn recognise(rank: usize, relators: &[Word]) -> Option<Coxeter> {
        let mut entries = vec![INFINITY; rank * rank];
        entries.iter_mut().step_by(rank + 1).for_each(|entry| *entry = 1);
        for relator in relators {
            let length = relator.len();
            let start = (0..length).find(|&at| relator[at] > 0 && relator[(at + length - 1) % length] < 0)?;
            let (rotated, m) = (relator.rotated(start), (length / 2) as u32);
            let (s, t) = (rotated[0], rotated[1].abs());
            let places = [generator(s) * rank + generator(t), generator(t) * rank + generator(s)];
            if m < 2 || rotated != artin_relator(s, t, m) || ![INFINITY, m].contains(&entries[places[0]]) {
                return None;
            }
            places.into_iter().for_each(|place| entries[place] = m);
        }
        Some(Coxeter::new(rank, entries))
    }

    /// The number of generators.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The entry for the generators of two letters, with 0 for ∞.
    pub fn m(&self, first: Letter, second: Letter) -> u32 {
        self.entries[generator(first) * self.rank + generator(second)]
    }

    /// The matrix of some different `generators`, renumbered from 1 in the order given.
    pub fn restricted(&self, generators: &[Letter]) -> Coxeter {
        let row = |&first: &Letter| generators.iter().map(move |&second| self.m(first, second));
        Coxeter::new(generators.len(), generators.iter().flat_map(row).collect())
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = u32> + '_ {
        self.entries.iter().copied()
    }

    pub(super) fn neighbours(&self, letter: Letter) -> impl Iterator<Item = usize> + '_ {
        self.neighbours[generator(letter)].iter().map(|&neighbour| usize::from(neighbour))
    }

    /// Whether every m is 2, 3 or ∞.
    pub(super) fn has_only_short_bonds(&self) -> bool {
        self.entries().all(|m| m <= 3)
    }

    pub(super) fn relators(&self) -> Vec<Word> {
        let rank = self.rank as Letter;
        let pairs = (1..=rank).flat_map(|s| (s + 1..=rank).map(move |t| (s, t, self.m(s, t))));
        pairs.filter(|&(_, _, m)| m != INFINITY).map(|(s, t, m)| artin_relator(s, t, m)).collect()
    }
}

/// (sts…)(tst…)⁻¹, with m letters in each bracket.
fn artin_relator(s: Letter, t: Letter, m: u32) -> Word {
    let alternating = |pair: [Letter; 2]| (0..m as usize).map(move |place| pair[place % 2]);
    alternating([s, t]).chain(alternating([-t, -s]).rev()).collect()
}

impl Bonds for Coxeter {
    fn bond(&self, first: Letter, second: Letter) -> Bond {
        match self.m(first, second) {
            2 => Bond::Commute,
            3 => Bond::Braid,
            _ => Bond::Free,
        }
    }

    fn generators(&self) -> usize {
        self.rank
    }
}

/// `[[1,3],[3,1]]`, with 0 for ∞.
impl fmt::Display for Coxeter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (place, m) in self.entries.iter().enumerate() {
            let before = match (place, place % self.rank) {
                (0, _) => "[[",
                (_, 0) => "],[",
                _ => ",",
            };
            write!(formatter, "{before}{m}")?;
        }
        formatter.write_str("]]")
    }
}
