//! An element as a pair (x, k): the map t ↦ 2^k·t + x, where x is a dyadic fraction.
//!
//! The maps a: t ↦ t + 1 and b: t ↦ 2t generate a copy of BS(1,2), so the pair is a normal form.

use alloc::{vec, vec::Vec};

use dashu_int::IBig;

use super::{A, B};
use crate::Letter;
use crate::word::{certificate::Affine, typeset::digits};

/// An element of BS(1,2).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Element {
    /// x = `numerator`·2^`exponent`. The numerator is odd, or else both are 0.
    pub(super) numerator: IBig,
    pub(super) exponent: i64,
    pub(super) level: i64,
}

/// The exponent of `generator` in `letter`, without a branch.
fn exponent_of(generator: Letter, letter: Letter) -> i32 {
    i32::from(letter == generator) - i32::from(letter == -generator)
}

impl Element {
    /// The element that `word` spells: b^±1 changes k by ±1, and a^±1 adds ±2^k to x.
    pub fn of(word: &[Letter]) -> Element {
        let (mut level, mut lowest, mut highest) = (0, 0, 0);
        for &letter in word {
            level += exponent_of(B, letter);
            (lowest, highest) = (lowest.min(level), highest.max(level));
        }
        let (mut counts, mut place) = (vec![0; (highest - lowest) as usize + 1], -lowest);
        for &letter in word {
            place += exponent_of(B, letter);
            counts[place as usize] += exponent_of(A, letter);
        }
        let scaled = carried(&counts);
        let level = i64::from(level);
        match scaled.trailing_zeros() {
            Some(zeros) => {
                Element { numerator: scaled >> zeros, exponent: i64::from(lowest) + zeros as i64, level }
            }
            None => Element { level, ..Element::default() },
        }
    }

    /// k, the exponent sum of b.
    pub fn level(&self) -> i64 {
        self.level
    }

    pub(crate) fn affine(&self) -> Affine {
        Affine { numerator: digits(&self.numerator), exponent: self.exponent, k: self.level }
    }
}

/// The sum of `counts[j]`·2^j.
fn carried(counts: &[i32]) -> IBig {
    let (mut bytes, mut carry) = (Vec::with_capacity(counts.len() / 8 + 9), 0_i64);
    for eight in counts.chunks(8) {
        carry += eight.iter().rev().fold(0, |sum, &count| 2 * sum + i64::from(count));
        bytes.push(carry as u8);
        carry >>= 8;
    }
    bytes.extend(carry.to_le_bytes());
    IBig::from_le_bytes(&bytes)
}
