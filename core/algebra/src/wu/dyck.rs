//! Dyck paths and their valleys, which tell the naive sampler from the bracket sampler (Figure 1).

use alloc::{vec, vec::Vec};
use core::iter;

use serde::Serialize;

use super::{Leaves, Rank, Residuals, closures::Closure};
use crate::{Letter, Word, random};

/// The number of unbalanced letters along a word: the length of a residual before the first letter,
/// and after each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct DyckPath(Vec<usize>);

impl DyckPath {
    /// The path of `word` for R_`index`. It ends at 0 exactly when the word lies in that subgroup.
    pub fn of(word: &[Letter], n: Rank, index: usize) -> DyckPath {
        let mut residuals = Residuals::of(&[], n);
        let heights = word.iter().map(|&letter| {
            residuals.push(letter);
            residuals.words()[index].len()
        });
        DyckPath(iter::once(0).chain(heights).collect())
    }

    /// The heights, left to right.
    pub fn heights(&self) -> &[usize] {
        &self.0
    }

    /// How many local minima lie above 0. A level stretch counts as one point.
    pub fn valleys(&self) -> usize {
        let mut heights = self.0.clone();
        heights.dedup();
        heights.windows(3).filter(|three| 0 < three[1] && three[1] < three[0].min(three[2])).count()
    }
}

/// What Figure 1 shows of one sampler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DyckCensus {
    /// The sampler.
    pub leaves: Leaves,
    /// The path of a typical word: of the longest tenth, one with the median number of valleys.
    pub typical: DyckPath,
    /// `valleys[k]` words have k valleys.
    pub valleys: Vec<usize>,
    /// `lengths[k]` words have k letters.
    pub lengths: Vec<usize>,
}

impl DyckCensus {
    /// The number of words in the paper's figure.
    pub const WORDS: usize = 10_000;
    /// The most letters in one of them.
    pub const CAP: usize = 100;

    /// The naive and then the bracket sampler, on `count` words of R_1 each, for n = 3. Naive words
    /// are kept only at lengths that bracket words had, so that length explains none of the difference.
    pub fn of_both_samplers(count: usize, seed: u64) -> [DyckCensus; 2] {
        let n = Rank::new(3).expect("3 is a rank");
        let random = &mut random::seeded(seed, 0);
        // Many brackets cancel, so it takes more pairs of them to reach the cap.
        let brackets = Closure::new(Leaves::Bracket, n, 1).with_most_pairs(2 * DyckCensus::CAP);
        let conjugates = Closure::new(Leaves::Naive, n, 1).with_most_pairs(DyckCensus::CAP);

        let drawn = iter::repeat_with(|| brackets.sample(random));
        let bracket: Vec<_> = drawn.filter(|word| word.len() <= DyckCensus::CAP).take(count).collect();
        let mut wanted = histogram(bracket.iter().map(|word| word.len()));
        let drawn = iter::repeat_with(|| conjugates.sample(random));
        let matching = drawn.filter(|word| {
            wanted.get_mut(word.len()).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
        });
        let naive = matching.take(count).collect();
        [DyckCensus::of(Leaves::Naive, naive, n), DyckCensus::of(Leaves::Bracket, bracket, n)]
    }

    fn of(leaves: Leaves, mut words: Vec<Word>, n: Rank) -> DyckCensus {
        words.sort_by_key(|word| word.len());
        let mut paths: Vec<_> = words.iter().map(|word| DyckPath::of(word, n, 1)).collect();
        let valleys = histogram(paths.iter().map(DyckPath::valleys));
        let longest = &mut paths[words.len() * 9 / 10..];
        longest.sort_by_cached_key(DyckPath::valleys);
        let typical = longest.get(longest.len() / 2).cloned().unwrap_or_default();
        DyckCensus { leaves, typical, valleys, lengths: histogram(words.iter().map(|word| word.len())) }
    }
}

fn histogram(values: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
    let mut counts = vec![0; values.clone().max().map_or(0, |most| most + 1)];
    values.for_each(|value| counts[value] += 1);
    counts
}
