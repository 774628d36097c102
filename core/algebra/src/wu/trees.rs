//! The paper's training words: products of commutator trees whose leaves lie in the R_i (Section 4.1).

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Leaves, Rank, closures::Closure, is_cycle, matching::Thinning};
use crate::{
    Word,
    random::{self, Random, below},
};

/// Settings are refused unless [`PILOT_WORDS`] words fit within this many tries.
const PILOT_TRIES: usize = 40_000;
const PILOT_WORDS: usize = 16;

/// How words are drawn. The default is what the authors' published code does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TreeSampler {
    /// How a leaf is drawn.
    pub leaves: Leaves,
    /// A word is a product of up to this many commutator trees.
    pub trees: usize,
    /// Whether to thin the words until the n+1 partial intersections have the same lengths, by the
    /// Kolmogorov-Smirnov test.
    pub match_lengths: bool,
}

impl Default for TreeSampler {
    fn default() -> TreeSampler {
        TreeSampler { leaves: Leaves::Bracket, trees: 1, match_lengths: false }
    }
}

/// Settings under which words cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SamplerError {
    /// The number of trees is out of range.
    #[error("trees is {0}, but must be from 1 to {most}", most = TreeSampler::MAX_TREES)]
    Trees(usize),
    /// Nearly every word is over the cap.
    #[error("for n = {n} the sampled words almost never fit in {cap} letters: raise the cap on the length")]
    Cap {
        /// The number of generators.
        n: Rank,
        /// The cap that was asked for.
        cap: usize,
    },
    /// No thinning passed the test.
    #[error(
        "the lengths of the partial intersections cannot be matched: raise the cap on the length, or turn match_lengths off"
    )]
    Unmatched,
}

impl TreeSampler {
    /// The most trees in a product.
    const MAX_TREES: usize = 64;

    /// A source of words of at most `cap` letters. `seed` drives the trial draws that check that such
    /// words turn up, and that fit the length matching.
    pub fn prepare(&self, n: Rank, cap: usize, seed: u64) -> Result<Trees, SamplerError> {
        if !(1..=TreeSampler::MAX_TREES).contains(&self.trees) {
            return Err(SamplerError::Trees(self.trees));
        }
        let closures = (0..=n.get()).map(|index| Closure::new(self.leaves, n, index)).collect();
        let mut trees = Trees { n, cap, most_trees: self.trees, closures, thinning: None };
        let random = &mut random::seeded(seed, 0);
        if !turns_up(|| trees.try_partial(random)) || !turns_up(|| trees.try_product(random, None)) {
            return Err(SamplerError::Cap { n, cap });
        }
        if self.match_lengths {
            let draw = |random: &mut Random| {
                let (dropped, word) = retry(|| trees.try_partial(random));
                (dropped, word.len())
            };
            trees.thinning = Some(Thinning::fit(random, n.get() + 1, draw).ok_or(SamplerError::Unmatched)?);
        }
        Ok(trees)
    }
}

fn turns_up<T>(mut attempt: impl FnMut() -> Option<T>) -> bool {
    (0..PILOT_TRIES).filter_map(|_| attempt()).nth(PILOT_WORDS - 1).is_some()
}

fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    loop {
        if let Some(found) = attempt() {
            return found;
        }
    }
}

/// A [`TreeSampler`] that is ready to draw. Its words are reduced and non-empty.
#[derive(Clone, Debug)]
pub struct Trees {
    n: Rank,
    cap: usize,
    most_trees: usize,
    closures: Vec<Closure>,
    thinning: Option<Thinning>,
}

impl Trees {
    /// The paper's training word: within the cap, and in all of R_0…R_n but exactly one.
    ///
    /// For n = 2 a word in two of them is already a cycle, so there the word lies in exactly one.
    pub fn partial(&self, random: &mut Random) -> Word {
        retry(|| {
            let (dropped, word) = self.try_partial(random)?;
            let thinning = self.thinning.as_ref();
            thinning.is_none_or(|thinning| thinning.keeps(random, dropped, word.len())).then_some(word)
        })
    }

    /// A boundary within the cap.
    pub fn boundary(&self, random: &mut Random) -> Word {
        retry(|| self.try_product(random, None))
    }

    /// A word of R_`index`, as it would be drawn for a leaf. The cap does not apply.
    pub fn single(&self, random: &mut Random, index: usize) -> Word {
        self.closures[index].sample(random)
    }

    /// A word of all the R_i but at most one: a training word before cycles are rejected.
    pub(super) fn candidate(&self, random: &mut Random) -> Word {
        retry(|| {
            let dropped = below(random, self.closures.len());
            self.try_product(random, Some(dropped))
        })
    }

    fn try_partial(&self, random: &mut Random) -> Option<(usize, Word)> {
        let dropped = below(random, self.closures.len());
        let word = match self.n.get() {
            2 => self.fitting(self.single(random, dropped)),
            _ => self.try_product(random, Some(dropped)),
        }?;
        (!is_cycle(&word, self.n)).then_some((dropped, word))
    }

    /// A product of trees, each with one leaf from every R_i but `dropped`.
    fn try_product(&self, random: &mut Random, dropped: Option<usize>) -> Option<Word> {
        let mut indices: Vec<_> = (0..self.closures.len()).filter(|&index| Some(index) != dropped).collect();
        let mut product = Word::default();
        for _ in 0..=below(random, self.most_trees) {
            random::shuffle(random, &mut indices);
            let tree = self.try_tree(random, &indices)?;
            product = self.fitting(if product.is_empty() { tree } else { product.times(&tree) })?;
        }
        Some(product)
    }

    /// Gives up at the first subtree over the cap: a commutator is almost never shorter than its parts.
    fn try_tree(&self, random: &mut Random, indices: &[usize]) -> Option<Word> {
        self.fitting(match indices {
            &[index] => self.single(random, index),
            _ => {
                let (left, right) = indices.split_at(1 + below(random, indices.len() - 1));
                self.try_tree(random, left)?.commutator(&self.try_tree(random, right)?)
            }
        })
    }

    fn fitting(&self, word: Word) -> Option<Word> {
        (1..=self.cap).contains(&word.len()).then_some(word)
    }
}
