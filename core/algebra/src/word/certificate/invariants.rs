//! The values that certificates give to words, computed plainly from their definitions.

use alloc::{string::String, string::ToString, vec, vec::Vec};

use dashu_int::{IBig, UBig};

use super::{Affine, Certificate};
use crate::Letter;
use crate::word::{Group, MAX_RELATOR_LETTERS, bs12::Roles, generator, typeset::digits};

/// Adds the positive and the negative powers of two on a binary counter each, and subtracts.
pub(super) fn affine(word: &[Letter], roles: Roles) -> Affine {
    let depth = word.iter().filter(|&&letter| letter == -roles.b).count();
    let (mut counters, mut place) = ([0, 1].map(|_| vec![0_u8; word.len() / 8 + 2]), depth);
    for &letter in word {
        if letter.abs() == roles.a {
            let mut carry = 1 << (place % 8);
            for byte in &mut counters[usize::from(letter < 0)][place / 8..] {
                let (sum, overflows) = byte.overflowing_add(carry);
                (*byte, carry) = (sum, 1);
                if !overflows {
                    break;
                }
            }
        } else {
            place = if letter == roles.b { place + 1 } else { place - 1 };
        }
    }
    let [added, taken] = counters.map(|bytes| IBig::from(UBig::from_le_bytes(&bytes)));
    let scaled = added - taken;
    let zeros = scaled.trailing_zeros().unwrap_or(depth);
    let level = |place: usize| place as i64 - depth as i64;
    Affine { numerator: digits(&(scaled >> zeros)), exponent: level(zeros), k: level(place) }
}

pub(super) fn weight(word: &[Letter], weights: &[i64], modulus: i64) -> Option<i64> {
    let term =
        |&letter: &Letter| Some(i128::from(*weights.get(generator(letter))?) * i128::from(letter.signum()));
    let sum: i128 = word.iter().map(term).sum::<Option<_>>()?;
    if modulus == 0 { sum } else { sum.rem_euclid(modulus.into()) }.try_into().ok()
}

/// Where `word` sends `point`.
pub(super) fn image(word: &[Letter], images: &[Vec<u8>], point: u8) -> Option<u8> {
    word.iter().try_fold(point, |point, &letter| {
        let row = images.get(generator(letter))?;
        if letter > 0 {
            row.get(usize::from(point).checked_sub(1)?).copied()
        } else {
            (row.iter().position(|&image| image == point)? + 1).try_into().ok()
        }
    })
}

/// The vector that `word` makes of the start of a Burau certificate.
pub(super) fn burau(word: &[Letter], certificate: &Certificate, group: &Group) -> Option<Vec<String>> {
    let Certificate::Burau { generators, modulus, q, cosines, start, .. } = certificate else { return None };
    let matrix = group.matrix()?;
    let modulus = modulus.parse::<u64>().ok().filter(|modulus| (3..1 << 62).contains(modulus))?;
    let number = |text: &str| text.parse::<u64>().ok().filter(|&number| number < modulus);
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    let q = number(q)?;
    let square_and_multiply =
        |power, bit: u32| times(times(power, power), if (modulus - 2) >> bit & 1 == 1 { q } else { 1 });
    let inverse =
        Some((0..u64::BITS).rev().fold(1, square_and_multiply)).filter(|&inverse| times(q, inverse) == 1)?;
    let is_listing = generators.is_sorted_by(|a, b| a < b)
        && generators.iter().all(|&s| s > 0 && generator(s) < matrix.rank());
    let mut vector: Vec<u64> = start.iter().map(|entry| number(entry)).collect::<Option<_>>()?;
    (is_listing && vector.len() == generators.len()).then_some(())?;
    let plus = |a: u64, b: u64| (a + b).min((a + b).wrapping_sub(modulus));
    // The relation of length m holds if sin(mθ)/sin(θ) = 0, where the weight is 2cos(θ).
    let is_cosine = |&(m, weight): &(u32, u64)| {
        let next =
            |[before, sine]: [u64; 2], _| [sine, plus(times(weight, sine), modulus - before) % modulus];
        m as usize <= MAX_RELATOR_LETTERS && (0..m).fold([0, 1], next)[0] == 0
    };
    cosines.iter().all(is_cosine).then_some(())?;
    for &letter in word {
        let (own, z) = (generators.binary_search(&letter.abs()).ok()?, if letter > 0 { q } else { inverse });
        let t = times(modulus - z, vector[own]);
        let added_where_m_is = [plus(t, t), 0, 0, t];
        for (entry, &other) in vector.iter_mut().zip(generators) {
            let m = matrix.m(letter, other);
            let by_cosine = || cosines.iter().find(|cosine| cosine.0 == m).map(|cosine| times(cosine.1, t));
            *entry = plus(*entry, added_where_m_is.get(m as usize).copied().or_else(by_cosine)?);
        }
        vector[own] = times(z, t);
    }
    Some(vector.iter().map(u64::to_string).collect())
}
