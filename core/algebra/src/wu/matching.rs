//! Gives several kinds of words one distribution of lengths, by rejection (Section 4.1).

use alloc::{vec, vec::Vec};

use crate::{
    random::{Random, below},
    statistics::KolmogorovSmirnov,
};

/// How many words of each kind, on average, the chances are fitted to.
const FITTED: usize = 6_000;
/// How many fresh ones they are tested on.
const TESTED: usize = 2_000;
/// The test is not trusted on fewer words of a kind than this.
const LEAST_KEPT: usize = 50;
/// The level of the test, shared among the pairs of kinds.
const LEVEL: f64 = 0.05;

/// Even matched lengths fail the test now and then, so a failure is tried again on fresh words.
const TRIES: usize = 8;

/// The chance of keeping a word, by its kind and its length. In each bin of lengths, every kind is
/// thinned to the frequency of the rarest.
#[derive(Clone, Debug)]
pub(super) struct Thinning {
    width: usize,
    /// How many words of each kind fell in each bin: `counts[bin][kind]`.
    counts: Vec<Vec<usize>>,
}

impl Thinning {
    /// The thinning with the widest bins, which keeps the most, under which the Kolmogorov-Smirnov
    /// test tells no two kinds apart. `draw` gives the kind and the length of a fresh word.
    pub fn fit(
        random: &mut Random,
        kinds: usize,
        mut draw: impl FnMut(&mut Random) -> (usize, usize),
    ) -> Option<Thinning> {
        (0..TRIES).find_map(|_| Thinning::try_fit(random, kinds, &mut draw))
    }

    fn try_fit(
        random: &mut Random,
        kinds: usize,
        draw: &mut impl FnMut(&mut Random) -> (usize, usize),
    ) -> Option<Thinning> {
        let words: Vec<_> = (0..kinds * (FITTED + TESTED)).map(|_| draw(random)).collect();
        let (fitted, tested) = words.split_at(kinds * FITTED);
        let longest = fitted.iter().map(|&(_, length)| length).max()?;
        [8, 16, 32, 64, 128].into_iter().find_map(|bins| {
            let width = longest / bins + 1;
            let mut counts = vec![vec![0; kinds]; bins];
            fitted.iter().for_each(|&(kind, length)| counts[length / width][kind] += 1);
            Some(Thinning { width, counts }).filter(|thinning| thinning.passes(random, kinds, tested))
        })
    }

    /// Decides on one word.
    pub fn keeps(&self, random: &mut Random, kind: usize, length: usize) -> bool {
        self.counts.get(length / self.width).is_some_and(|counts| {
            counts.iter().min().is_some_and(|&rarest| rarest > 0 && below(random, counts[kind]) < rarest)
        })
    }

    fn passes(&self, random: &mut Random, kinds: usize, words: &[(usize, usize)]) -> bool {
        let mut kept = vec![Vec::new(); kinds];
        for &(kind, length) in words {
            if self.keeps(random, kind, length) {
                kept[kind].push(length);
            }
        }
        let level = LEVEL / (kinds * (kinds - 1) / 2) as f64;
        kept.iter().enumerate().all(|(kind, lengths)| {
            lengths.len() >= LEAST_KEPT
                && kept[..kind].iter().all(|other| KolmogorovSmirnov::of(lengths, other).p_value > level)
        })
    }
}
