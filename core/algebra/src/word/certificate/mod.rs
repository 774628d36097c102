//! Proofs that two words U and V are equal or different: what they hold, their checker, and their telling.
//!
//! The checker shares no search with the methods that find them, and trusts nothing in them.

mod check;
mod explain;
mod invariants;
mod rewriting;
mod tape;
mod walk;

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

pub use super::presented::Order;
use crate::moves::Move;
use crate::{Letter, Word};
pub(super) use tape::Tape;
pub use walk::{Line, Walk};

/// A proof about U and V. Wherever it has a `left` and a `right`, they are the values of U and of V.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Certificate {
    /// In BS(1,2): the two maps, which agree exactly when the words are equal.
    Affine { left: Affine, right: Affine },
    /// In an Artin group: `moves` that turn U into V.
    Moves { moves: Vec<Move> },
    /// In any group: `steps` that turn U into V, after the `lemmas` that they cite.
    Relators { lemmas: Vec<Lemma>, steps: Vec<Step> },
    /// A homomorphism to ℤ/`modulus`, or ℤ if that is 0, by the generators' `weights`.
    Abelian { weights: Vec<i64>, modulus: i64, left: i64, right: i64 },
    /// An action by the generators' `images` of the points 1, 2…, and a `point` that the words move apart.
    Permutation { images: Vec<Vec<u8>>, point: u8, left: u8, right: u8 },
    /// In an Artin group: the Burau representation at `q`, on a vector `start` with an entry modulo
    /// `modulus` for each of `generators`. `cosines` pairs each m of 4 or more with its 2cos(π/m).
    Burau {
        generators: Vec<Letter>,
        modulus: String,
        q: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cosines: Vec<(u32, u64)>,
        start: Vec<String>,
        left: Vec<String>,
        right: Vec<String>,
    },
    /// In an Artin group: `moves` turn U V⁻¹ into a conjugate of a word in `generators`, which span a
    /// `subgroup` where it is decided to be `trivial` or not. For a braid group they are σ_1, σ_2… in
    /// order, with 0 for one that is left out.
    Parabolic { moves: Vec<Move>, subgroup: Subgroup, generators: Vec<Letter>, trivial: bool },
    /// A complete rewriting system under which every relator is trivial: `rules` that descend in `order`.
    Rewriting { order: Order, rules: Vec<[Word; 2]>, left: Word, right: Word },
}

/// The map t ↦ 2^k·t + x, where x = `numerator`·2^`exponent`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affine {
    /// Odd or 0. It is in decimal, or past 16,384 bits in hexadecimal after `0x`.
    pub numerator: String,
    /// 0 if the numerator is.
    pub exponent: i64,
    /// The exponent sum of b.
    pub k: i64,
}

/// Artin groups whose word problem is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subgroup {
    /// A braid group.
    Braid,
    /// Every m is 2 or ∞.
    RightAngled,
}

/// The letters `from`, which start at `at`, give way to the letters `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Counted from 0.
    pub at: usize,
    /// The letters before.
    pub from: Word,
    /// The letters after.
    pub to: Word,
    /// Why they are equal.
    pub by: Reason,
}

/// What `from`·`to`⁻¹ is, up to free cancellation, conjugation and inversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The empty word.
    Free,
    /// The group's relator with this index, counted from 0.
    Relator(usize),
    /// `left`·`right`⁻¹ of the earlier lemma with this index, counted from 0.
    Lemma(usize),
}

/// An equation that later steps may cite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma {
    /// One side.
    pub left: Word,
    /// The other side.
    pub right: Word,
    /// Steps that turn `left` into `right`.
    pub steps: Vec<Step>,
}
