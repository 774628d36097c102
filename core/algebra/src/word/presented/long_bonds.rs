//! The Burau representation of an Artin group with some m of 4 or more. Such a group with many generators
//! has few small quotients.
//!
//! A letter adds 2cos(π/m)·t where the usual representation adds t. Modulo a prime that is 1 more than a
//! multiple of every 2m, that weight is ζ + ζ⁻¹ for a root of unity ζ.

use alloc::{string::ToString, vec::Vec};

use crate::Letter;
use crate::random::{EMPTY_HASH, extend_hash};
use crate::word::{Certificate, Coxeter, artin::support};

/// The prime lies in this range, so that products fit 64 bits.
const PRIMES: core::ops::Range<u64> = 10_000..1 << 31;

#[derive(Clone, Debug)]
pub(super) struct LongBonds {
    matrix: Coxeter,
    prime: u64,
    /// The weight for each m of 4 or more.
    cosines: Vec<(u32, u64)>,
}

impl LongBonds {
    pub fn new(matrix: &Coxeter) -> Option<LongBonds> {
        let mut orders: Vec<(u32, u64)> = Vec::new();
        for m in matrix.entries().filter(|&m| m > 3) {
            if let Err(place) = orders.binary_search_by_key(&m, |known| known.0) {
                orders.insert(place, (m, 2 * u64::from(m)));
            }
        }
        let multiple = |common: u64, &(_, order): &(u32, u64)| {
            (1..=order)
                .map(|times| times * common)
                .find(|multiple| multiple % order == 0)
                .filter(|&lcm| lcm < PRIMES.end)
        };
        let common = orders.iter().try_fold(2, multiple)?;
        let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
        let prime = (PRIMES.start.next_multiple_of(common) + 1..PRIMES.end)
            .step_by(common as usize)
            .find(is_prime)?;
        let cosine = |(m, order): (u32, u64)| {
            let is_primitive =
                |&root: &u64| (1..order).all(|part| order % part != 0 || power(root, part, prime) != 1);
            let root = (2..prime).map(|base| power(base, (prime - 1) / order, prime)).find(is_primitive)?;
            Some((m, (root + power(root, order - 1, prime)) % prime))
        };
        Some(LongBonds {
            matrix: matrix.clone(),
            prime,
            cosines: orders.into_iter().map(cosine).collect::<Option<_>>()?,
        })
    }

    pub fn separate(&self, left: &[Letter], right: &[Letter]) -> Option<Certificate> {
        let (prime, generators) = (self.prime, support(&[left, right], &self.matrix));
        let q = 2 + EMPTY_HASH % (prime - 3);
        let scales = [q, power(q, prime - 2, prime)];
        let weight = |m: u32| {
            [2, 0, 0, 1]
                .get(m as usize)
                .copied()
                .unwrap_or_else(|| self.cosines[self.cosines.partition_point(|known| known.0 < m)].1)
        };
        let [start, left, right] = [&[], left, right].map(|word| {
            let mut vector: Vec<u64> =
                generators.iter().map(|&s| extend_hash(EMPTY_HASH, s) % prime).collect();
            for &letter in word {
                let (own, scale) =
                    (generators.partition_point(|&s| s < letter.abs()), scales[usize::from(letter < 0)]);
                let shift = scale * (prime - vector[own]) % prime;
                for (entry, &other) in vector.iter_mut().zip(&generators) {
                    *entry = (*entry + shift * weight(self.matrix.m(letter, other))) % prime;
                }
                vector[own] = scale * shift % prime;
            }
            vector.iter().map(u64::to_string).collect::<Vec<_>>()
        });
        let (modulus, q, cosines) = (prime.to_string(), q.to_string(), self.cosines.clone());
        (left != right).then_some(Certificate::Burau { generators, modulus, q, cosines, start, left, right })
    }
}

fn power(base: u64, exponent: u64, prime: u64) -> u64 {
    let factor = |bit: u32| if exponent >> bit & 1 == 1 { base } else { 1 };
    (0..u32::BITS).rev().fold(1, |power, bit| power * power % prime * factor(bit) % prime)
}
