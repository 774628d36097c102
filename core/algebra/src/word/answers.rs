//! What `word equal` and `word length` answer.

use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use super::Certificate;
use crate::Word;

/// Whether two words are the same element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Proved equal.
    Equal,
    /// Proved different.
    Different,
    /// Neither was proved within the budget.
    Unknown,
}

/// What is proved about two words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Equality {
    /// The first word, U, as it was read.
    pub left: Word,
    /// The second word, V, as it was read.
    pub right: Word,
    /// The answer.
    pub verdict: Verdict,
    /// Its proof, which has been checked. `None` if it is unknown.
    pub certificate: Option<Certificate>,
    /// Why the certificate proves it, in a few sentences.
    pub explanation: String,
}

/// What is proved about the shortest words equal to a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Length {
    /// The word, as it was read.
    pub word: Word,
    /// None is shorter than this.
    pub lower: usize,
    /// The length of the witness.
    pub upper: usize,
    /// The shortest that was found.
    pub witness: Word,
    /// Where the lower bound comes from.
    pub lower_by: Bound,
    /// The proof that the word equals the witness, which has been checked.
    pub certificate: Certificate,
    /// Why the bounds hold, in a few sentences.
    pub explanation: String,
}

/// The argument for a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// The linear-time algorithm for BS(1,2).
    Geodesic,
    /// The net crossings of the Coxeter group's walls.
    Walls,
    /// A right-angled word in which nothing cancels is shortest.
    RightAngled,
    /// The image in the abelianisation.
    Abelian,
    /// The normal form of a complete rewriting system that never lengthens a word.
    Shortlex,
    /// No shorter word has the same image in a quotient.
    Exhaustion,
    /// The word is proved different from the empty one.
    NotIdentity,
}

/// A witness, its proof and a lower bound, before they are checked.
pub(super) struct Measure {
    pub witness: Word,
    pub certificate: Certificate,
    pub lower: usize,
    pub lower_by: Bound,
}

impl Measure {
    pub fn raise(&mut self, lower: usize, by: Bound) {
        if lower > self.lower {
            (self.lower, self.lower_by) = (lower, by);
        }
    }

    pub fn explanation(&self) -> String {
        let (lower, upper) = (self.lower, self.witness.len());
        let why = match self.lower_by {
            _ if upper == 0 => return "The word is the identity.".into(),
            _ if lower == 0 => {
                return "The search did not settle whether the word is the identity.".into();
            }
            Bound::Geodesic => {
                "a word walks between levels with one generator and writes the binary digits of a translation with \
                 the other, and one pass over the digits finds the cheapest way to do so"
            }
            Bound::Walls => {
                "each letter crosses one wall of the Coxeter group, and no relation changes the net number of \
                 times that a wall is crossed"
            }
            Bound::RightAngled => {
                "its generators span a right-angled Artin group, where a word is shortest once nothing cancels \
                 across commuting letters, and other generators cannot help (Charney and Paris, 2014)"
            }
            Bound::Abelian => "it takes that many letters to reach the word's image in the abelianisation",
            Bound::Shortlex => {
                "a complete rewriting system that never lengthens a word takes every spelling to the witness"
            }
            Bound::NotIdentity => "it is proved not to be the identity",
            Bound::Exhaustion => {
                "a search through all shorter words found an invariant that tells each from this one"
            }
        };
        let gap = if lower < upper { " A shorter witness may exist." } else { "" };
        format!("No equal word has length below {lower}: {why}.{gap}")
    }
}
