//! Shortcuts: cheap rules that score well on the paper's tasks without deciding anything.
//!
//! A network has learned more than spelling only where it beats them all.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{KEY_LETTERS, Sampler};
use crate::letters::shared_prefix;
use crate::word::{generator, slot};
use crate::{Letter, Word};

/// Bigrams are counted in a table of at most this size: exactly, up to 128 generators.
const BIGRAMS: usize = 1 << 16;

/// A rule that needs no network. It says which of two candidates is nearer to a word: in a triplet the
/// anchor, and in the attack the ciphertext, for which the candidates are the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortcut {
    /// The one that agrees with it in more of the last five letters.
    LastLetters,
    /// The one with the same exponent sum of b and the same affine map mod 3. For BS(1,2) only.
    AffineMod3,
    /// The one whose exponent sums are nearer.
    ExponentSums,
    /// The one whose counts of adjacent pairs make the smaller angle.
    Bigrams,
    /// The one whose quotient with it reduces freely to less. As a length: the freely reduced one.
    FreeReduction,
    /// The same with the paper's greedy reducer.
    GreedyReduction,
    /// The one that is nearer in length. As a length: the number of letters.
    Length,
    /// The one that is nearer in length after the greedy reducer.
    ReducedLength,
    /// The one that the greedy reducer changes less, whatever the word is.
    Tidiness,
}

impl Shortcut {
    /// Those that estimate a length.
    pub const OF_LENGTH: [Shortcut; 3] =
        [Shortcut::Length, Shortcut::FreeReduction, Shortcut::GreedyReduction];

    /// What a table calls it.
    pub fn name(self) -> &'static str {
        match self {
            Shortcut::LastLetters => "last letters",
            Shortcut::AffineMod3 => "affine mod 3",
            Shortcut::ExponentSums => "exponent sums",
            Shortcut::Bigrams => "bigrams",
            Shortcut::FreeReduction => "free reduction",
            Shortcut::GreedyReduction => "greedy reduction",
            Shortcut::Length => "length",
            Shortcut::ReducedLength => "reduced length",
            Shortcut::Tidiness => "tidiness",
        }
    }
}

/// The exponent sum k of b, and x mod 3, where each a^±1 adds ±2^k ≡ ±(−1)^k to x.
fn affine_mod_3(word: &[Letter]) -> (i32, i32) {
    let step = |(k, x): (i32, i32), letter: &Letter| (k + letter / 2, x + letter % 2 * (1 - 2 * (k & 1)));
    let (k, x) = word.iter().fold((0, 0), step);
    (k, x.rem_euclid(3))
}

fn bigram_cosine(generators: usize, words: [&[Letter]; 2]) -> f64 {
    let size = (4 * generators).saturating_mul(generators).min(BIGRAMS);
    let [u, v] = words.map(|word| {
        let bigrams = word.windows(2).map(|pair| (2 * generators * slot(pair[0]) + slot(pair[1])) % size);
        bigrams.collect::<Vec<usize>>()
    });
    let [in_u, in_v] = [&u, &v].map(|bigrams| {
        let mut counts = vec![0_u32; size];
        bigrams.iter().for_each(|&bigram| counts[bigram] += 1);
        counts
    });
    let dot =
        |bigrams: &[usize], counts: &[u32]| bigrams.iter().map(|&at| f64::from(counts[at])).sum::<f64>();
    dot(&u, &in_v) / libm::sqrt(dot(&u, &in_u) * dot(&v, &in_v)).max(1.0)
}

impl Sampler {
    /// The shortcuts that choose between two words of this group.
    pub fn shortcuts(&self) -> Vec<Shortcut> {
        use Shortcut::*;
        let rest = [ExponentSums, Bigrams, FreeReduction, GreedyReduction, Length, ReducedLength, Tidiness];
        [LastLetters].into_iter().chain(self.roles.map(|_| AffineMod3)).chain(rest).collect()
    }

    /// Which of `candidates` the shortcut takes to equal `word`, unless they are tied.
    pub fn choice(&self, shortcut: Shortcut, word: &Word, candidates: [&Word; 2]) -> Option<usize> {
        let [first, second] = candidates.map(|candidate| self.distance(shortcut, word, candidate));
        (first != second).then_some(usize::from(second < first))
    }

    fn distance(&self, shortcut: Shortcut, word: &Word, candidate: &Word) -> f64 {
        let quotient = || word.letters().chain(candidate.inverse_letters());
        let count = match shortcut {
            Shortcut::Bigrams => return -bigram_cosine(self.generators.len(), [word, candidate]),
            Shortcut::LastLetters => {
                let ends = word.letters().rev().zip(candidate.letters().rev()).take(KEY_LETTERS);
                KEY_LETTERS - ends.filter(|(mine, theirs)| mine == theirs).count()
            }
            Shortcut::AffineMod3 => {
                let image = |word: &Word| self.roles.map(|roles| affine_mod_3(&roles.standard(word)));
                usize::from(image(word) != image(candidate))
            }
            Shortcut::ExponentSums => {
                let mut sums = vec![0_i32; self.generators.len()];
                quotient().for_each(|letter| sums[generator(letter)] += letter.signum());
                sums.iter().map(|sum| sum.unsigned_abs() as usize).sum()
            }
            Shortcut::FreeReduction | Shortcut::GreedyReduction => {
                self.shortened(shortcut, &quotient().collect())
            }
            Shortcut::Length | Shortcut::ReducedLength => {
                self.shortened(shortcut, word).abs_diff(self.shortened(shortcut, candidate))
            }
            Shortcut::Tidiness => {
                let reduced = self.relations.greedy(candidate);
                candidate.len() - shared_prefix(candidate, &reduced)
            }
        };
        count as f64
    }

    /// The length of `word` after the reduction that `shortcut` makes, if it makes one.
    pub(super) fn shortened(&self, shortcut: Shortcut, word: &Word) -> usize {
        match shortcut {
            Shortcut::FreeReduction => word.reduced().len(),
            Shortcut::GreedyReduction | Shortcut::ReducedLength => self.relations.greedy(word).len(),
            _ => word.len(),
        }
    }
}
