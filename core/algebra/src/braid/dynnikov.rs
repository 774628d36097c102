//! Dynnikov's coordinates, which decide triviality with a few additions per crossing.
//!
//! A braid moves a family of curves in a punctured disc, and two integers per strand describe the
//! curves (Dehornoy, "Efficient solutions to the braid isotopy problem", 2008). Only the trivial braid
//! brings them back to (0, 1). They grow without bound, so they are machine integers while that is safe
//! and big integers in between.

use alloc::{vec, vec::Vec};
use core::ops::{AddAssign, SubAssign};

use dashu_int::IBig;

use super::{Braid, exponent_sum, garside};
use crate::Letter;
use crate::letters::inverse_letters;

/// One crossing computes nothing beyond 8 times the largest coordinate, so below this none overflows.
const SAFE: u64 = 1 << 59;

/// The fewest crossings between two attempts to go back to machine integers.
const BIG_STRETCH: usize = 32;

/// With more crossings than this times the square of the strands, big coordinates are slower than a normal form.
const LONG: usize = 3_000;

/// Whether `braid` is the identity of its group. Garside's normal form decides a long one whose coordinates grow.
pub fn is_trivial(braid: &Braid) -> bool {
    if exponent_sum(braid) != 0 {
        return false;
    }
    // uv is trivial when u is the inverse of v, and each half has coordinates of half the size.
    let word = braid.word().cyclically_reduced();
    let ((first, second), strands) = (word.split_at(word.len() / 2), word.rank() + 1);
    if word.len() / strands / strands > LONG
        && outgrows(&mut vec![[0, 1]; strands], &mut word.letters(), SAFE)
        && let Some(trivial) = garside::is_quickly_trivial(&word, strands)
    {
        return trivial;
    }
    moved_by(first.iter().copied(), strands) == moved_by(inverse_letters(second), strands)
}

/// The pair of coordinates at each strand. Two braids are equal exactly when these are.
pub fn dynnikov_coordinates(braid: &Braid) -> Vec<[IBig; 2]> {
    moved_by(braid.word().letters(), braid.strands())
}

/// The same, if no coordinate reaches `bound` on the way. It stops as soon as one does.
pub(super) fn coordinates_below(braid: &Braid, bound: u64) -> Option<Vec<[i64; 2]>> {
    let mut small = vec![[0, 1]; braid.strands()];
    (!outgrows(&mut small, &mut braid.word().letters(), bound.min(SAFE))).then_some(small)
}

/// Applies `letters` until they end, or a coordinate reaches `bound`. Says whether one did.
fn outgrows(small: &mut [[i64; 2]], letters: &mut impl Iterator<Item = Letter>, bound: u64) -> bool {
    letters.any(|letter| {
        cross(small, letter, &mut 0)
            .as_flattened()
            .iter()
            .any(|coordinate| coordinate.unsigned_abs() >= bound)
    })
}

fn moved_by(mut letters: impl Iterator<Item = Letter>, strands: usize) -> Vec<[IBig; 2]> {
    let (mut small, mut spare) = (vec![[0i64, 1]; strands], IBig::ZERO);
    loop {
        let outgrown = outgrows(&mut small, &mut letters, SAFE);
        let mut big: Vec<[IBig; 2]> = small.iter().map(|pair| pair.map(IBig::from)).collect();
        if !outgrown {
            return big;
        }
        small = loop {
            for _ in 0..BIG_STRETCH.max(strands) {
                let Some(letter) = letters.next() else { return big };
                cross(&mut big, letter, &mut spare);
            }
            if let Some(small) = big.iter().map(|[a, b]| Some([if_safe(a)?, if_safe(b)?])).collect() {
                break small;
            }
        };
    }
}

fn if_safe(coordinate: &IBig) -> Option<i64> {
    i64::try_from(coordinate).ok().filter(|small| small.unsigned_abs() < SAFE)
}

/// Machine or big integers, worked on in place so that the big ones seldom allocate.
trait Integer: Clone + for<'a> AddAssign<&'a Self> + for<'a> SubAssign<&'a Self> {
    fn is_negative(&self) -> bool;

    fn add(&mut self, other: &Self, subtract: bool) {
        if subtract { *self -= other } else { *self += other }
    }
}

impl Integer for i64 {
    fn is_negative(&self) -> bool {
        *self < 0
    }
}

impl Integer for IBig {
    fn is_negative(&self) -> bool {
        self.sign() == dashu_int::Sign::Negative
    }
}

/// Applies one crossing, and gives the two pairs that it changed. `t` is working space.
///
/// With x⁺ = max(x, 0), x⁻ = min(x, 0) and z = a − c − b⁻ + d⁺, σ_i sends (a, b), (c, d) to
/// (a + b⁺ + (d⁺ − z)⁺, d − z⁺), (c + d⁻ + (b⁻ + z)⁻, b + z⁺). σ_i⁻¹ does the same to −a and −c.
#[inline]
fn cross<'a, T: Integer>(coordinates: &'a mut [[T; 2]], letter: Letter, t: &mut T) -> &'a [[T; 2]] {
    let (right, inverse) = (letter.unsigned_abs() as usize, letter < 0);
    let pairs = &mut coordinates[right - 1..=right];
    let [[a, b], [c, d]] = pairs else { unreachable!("a crossing has two strands") };
    let (b_negative, d_negative) = (b.is_negative(), d.is_negative());

    t.clone_from(if inverse { c } else { a });
    *t -= if inverse { a } else { c };
    if b_negative {
        *t -= b;
    } else {
        a.add(b, inverse);
    }
    // Here t is z − d⁺.
    if t.is_negative() {
        a.add(t, !inverse);
    }
    if d_negative {
        c.add(d, inverse);
    } else {
        *t += d;
    }
    // Here t is z.
    if t.is_negative() {
        c.add(t, inverse);
        if b_negative {
            c.add(b, inverse);
        }
    } else {
        *d -= t;
        *b += t;
        // b⁻ + z is negative only if b was, and then it is the new b.
        if b.is_negative() {
            c.add(b, inverse);
        }
    }
    core::mem::swap(b, d);
    pairs
}
