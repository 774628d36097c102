//! What is left of a cycle once conjugation is taken away. With a fixed cycle z, p·z·p⁻¹ completes
//! every prefix p, so the completion ratio says little until the cores are counted too.

use alloc::{vec, vec::Vec};

use super::{Rank, Residuals, is_cycle};
use crate::{
    Letter, Word,
    random::{self, EMPTY_HASH, extend_hash},
};

/// A word up to conjugation and inversion: the least rotation of its cyclic reduction or of the inverse.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Core(Word);

impl Core {
    /// The core of `word`, in linear time.
    pub fn of(word: &[Letter]) -> Core {
        Core(Word::from(word).necklace())
    }

    /// The word that stands for the core.
    pub fn word(&self) -> &Word {
        &self.0
    }

    /// A hash that is the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        random::hash(&self.0)
    }

    /// Whether this is a non-empty cycle, no rotation of which begins with a shorter one.
    ///
    /// A stretch of the word is a cycle exactly when the residuals are the same at its two ends. If
    /// it runs round the end of a cycle, then the rest is a cycle too, so one pass finds them all.
    pub fn is_indecomposable(&self, n: Rank) -> bool {
        let mut residuals = HashedResiduals::new(n);
        let mut states: Vec<_> = self.0.letters().map(|letter| residuals.push(letter)).zip(1..).collect();
        states.sort_unstable();
        let decomposes = states.chunk_by(|a, b| a.0 == b.0).any(|alike| {
            let mut starts = alike.iter().enumerate();
            starts.any(|(at, start)| alike[at + 1..].iter().any(|end| is_cycle(&self.0[start.1..end.1], n)))
        });
        !self.0.is_empty() && residuals.residuals.all_empty() && !decomposes
    }
}

/// Residuals, with the hash of every prefix of each.
struct HashedResiduals {
    residuals: Residuals,
    hashes: Vec<Vec<u64>>,
}

impl HashedResiduals {
    fn new(n: Rank) -> HashedResiduals {
        HashedResiduals { residuals: Residuals::of(&[], n), hashes: vec![vec![EMPTY_HASH]; n.get() + 1] }
    }

    /// Appends `letter`, and returns a hash of all the residuals.
    fn push(&mut self, letter: Letter) -> u64 {
        self.residuals.push(letter);
        // The letter pops and then pushes: n − 1 times in all on R_0's residual, at most once on others.
        let mut changes = self.hashes.len() - 2;
        let mut state = 0_u64;
        for (residual, hashes) in self.residuals.words().iter().zip(&mut self.hashes) {
            let untouched = (hashes.len() - 1 + residual.len()).saturating_sub(changes) / 2;
            hashes.truncate(untouched + 1);
            let mut hash = hashes[untouched];
            for &letter in &residual[untouched..] {
                hash = extend_hash(hash, letter);
                hashes.push(hash);
            }
            state = state.rotate_left(5) ^ hash;
            changes = 1;
        }
        state
    }
}

/// Whether one of the first `prefix_length` letters of `word` outlasts free and then cyclic reduction.
/// An empty prefix counts as surviving.
pub fn prefix_survives(prefix_length: usize, word: &[Letter]) -> bool {
    let (prefix, rest) = word.split_at(prefix_length.min(word.len()));
    let mut reduced = Word::product(prefix.iter().copied());
    let mut standing = reduced.len();
    for &letter in rest {
        reduced.push_reducing(letter);
        standing = standing.min(reduced.len());
    }
    prefix_length == 0 || 2 * standing > reduced.len() - reduced.cyclically_reduced().len()
}
