//! A batch of attempts at one prefix, judged and counted.

use alloc::{collections::BTreeSet, vec::Vec};

use serde::Serialize;

use super::{Attempt, Core, Rank, searches::greedy};
use crate::{Word, random::seeded, statistics::Share};

/// Independent attempts at one prefix.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tally {
    /// Every attempt, in order.
    pub attempts: Vec<Attempt>,
    /// Those that are cycles other than the identity.
    pub cycles: Share,
    /// How many of the cycles are distinct up to rotation, inversion and conjugation.
    pub distinct: usize,
    /// How many have a non-zero class, where the class is known.
    pub nontrivial: Option<usize>,
}

impl Tally {
    /// Judges `words`, whose letters must not exceed `n`.
    pub fn of(words: Vec<Word>, prefix: &Word, n: Rank) -> Tally {
        let attempts: Vec<_> =
            words.into_iter().map(|word| Attempt::judge(prefix.clone(), word, n)).collect();
        let cycles = || attempts.iter().filter(|attempt| attempt.cycle);
        Tally {
            cycles: Share::new(cycles().count(), attempts.len()),
            distinct: BTreeSet::from_iter(cycles().map(|attempt| Core::of(&attempt.word))).len(),
            nontrivial: n
                .class_is_known()
                .then(|| cycles().filter(|attempt| attempt.is_nontrivial()).count()),
            attempts,
        }
    }

    /// `count` attempts of the greedy baseline. Attempt i draws from stream i of `seed`.
    pub fn greedy(prefix: &Word, n: Rank, count: usize, seed: u64) -> Tally {
        let prefix = prefix.reduced();
        let attempt = |stream| greedy(&mut seeded(seed, stream), n, &prefix, n.length_cap());
        Tally::of((0..count as u64).map(attempt).collect(), &prefix, n)
    }
}
