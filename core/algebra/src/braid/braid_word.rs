//! A word in σ_1, σ_2…, with the strands that it is a braid on.

use serde::Serialize;

use crate::moves::{Bond, Bonds};
use crate::notation::MAX_STRANDS;
use crate::{Letter, Word};

/// The most crossings that the commands take. Deciding a braid is quadratic at worst, and takes
/// seconds at this length.
pub const MAX_CROSSINGS: usize = 1_000_000;

/// A braid as it is spelled. Every letter fits the strands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Braid {
    word: Word,
    strands: usize,
}

/// A word and a number of strands that make no braid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrandError {
    /// Too few or too many strands for any braid.
    #[error("a braid has from 1 to {MAX_STRANDS} strands, not {0}")]
    Count(usize),
    /// A letter that is no crossing of these strands.
    #[error("{letter} is not a crossing of a braid on {strands} strands")]
    Letter {
        /// The letter.
        letter: Letter,
        /// The strands.
        strands: usize,
    },
}

impl Braid {
    /// `word` as a braid on `strands` strands.
    pub fn new(word: Word, strands: usize) -> Result<Braid, StrandError> {
        if !(1..=MAX_STRANDS).contains(&strands) {
            return Err(StrandError::Count(strands));
        }
        match word.iter().find(|letter| !(1..strands).contains(&(letter.unsigned_abs() as usize))) {
            Some(&letter) => Err(StrandError::Letter { letter, strands }),
            None => Ok(Braid { word, strands }),
        }
    }

    /// The crossings: `i` is σ_i and `-i` its inverse.
    pub fn word(&self) -> &Word {
        &self.word
    }

    /// The number of strands.
    pub fn strands(&self) -> usize {
        self.strands
    }

    /// This braid and then the inverse of `other`, on the strands of the wider one.
    pub fn over(&self, other: &Braid) -> Braid {
        let word = self.word.letters().chain(other.word.inverse_letters()).collect();
        Braid { word, strands: self.strands.max(other.strands) }
    }

    /// The relations of this braid's group.
    pub fn bonds(&self) -> Strands {
        Strands(self.strands)
    }
}

/// The relations of the braid group on this many strands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strands(pub usize);

impl Bonds for Strands {
    fn bond(&self, first: Letter, second: Letter) -> Bond {
        match first.unsigned_abs().abs_diff(second.unsigned_abs()) {
            0 => Bond::Free,
            1 => Bond::Braid,
            _ => Bond::Commute,
        }
    }

    fn generators(&self) -> usize {
        self.0.saturating_sub(1)
    }
}
