//! The generalised Burau representation, acting on one vector modulo a Mersenne prime.
//!
//! The letter s_i^e, with z = q^e and t = −z·f_i, adds t to f_j where m_ij = 3 and 2t where m_ij = ∞, and
//! sets f_i = z·t. Words that move a vector differently are different. The representation is not faithful
//! (Bigelow, 1999), so agreement proves nothing.
//!
//! At q = −1 it is the reflection representation of the Coxeter group, and ±f_i names the wall that the
//! letter crosses. No relation changes the signed number of crossings of a wall.

use alloc::vec::Vec;

use crate::Letter;
use crate::random::{EMPTY_HASH, extend_hash};
use crate::word::{Coxeter, generator};

/// A vector modulo 2^BITS − 1, on which letters act. Entries are reduced only when they are read.
#[derive(Clone)]
pub(super) struct Burau<const BITS: u32> {
    /// q and its inverse.
    scales: [u64; 2],
    entries: Vec<u128>,
}

/// The modulus at which a chance agreement is negligible.
pub(super) type Wide = Burau<61>;

impl<const BITS: u32> Burau<BITS> {
    pub const PRIME: u64 = (1 << BITS) - 1;

    /// A fixed vector and a fixed q, both of which look random.
    pub fn new(rank: usize) -> Self {
        let q = const { 2 + EMPTY_HASH % (Self::PRIME - 3) };
        let inverse = const { Self::power(2 + EMPTY_HASH % (Self::PRIME - 3), Self::PRIME - 2) };
        let entry = |place| u128::from(extend_hash(EMPTY_HASH, place) % Self::PRIME);
        Burau { scales: [q, inverse], entries: (1..=rank as Letter).map(entry).collect() }
    }

    pub fn q(&self) -> u64 {
        self.scales[0]
    }

    const fn reduced(mut number: u128) -> u64 {
        let prime = Self::PRIME as u128;
        number = (number & prime) + (number >> BITS);
        number = (number & prime) + (number >> BITS);
        while number >= prime {
            number = if number == prime { 0 } else { (number & prime) + (number >> BITS) };
        }
        number as u64
    }

    const fn power(base: u64, exponent: u64) -> u64 {
        if exponent == 0 {
            return 1;
        }
        let root = Self::power(base, exponent / 2) as u128;
        let square = Self::reduced(root * root);
        if exponent.is_multiple_of(2) { square } else { Self::reduced(square as u128 * base as u128) }
    }

    /// Applies `letter`, and returns its generator's entry from before.
    #[inline]
    pub fn act(&mut self, letter: Letter, matrix: &Coxeter) -> u64 {
        let scale = u128::from(self.scales[usize::from(letter < 0)]);
        let before = Self::reduced(self.entries[generator(letter)]);
        let shift = u128::from(Self::reduced(scale * u128::from(Self::PRIME - before)));
        matrix.neighbours(letter).for_each(|neighbour| self.entries[neighbour] += shift);
        self.entries[generator(letter)] = scale * shift;
        before
    }

    /// The vector after `word`.
    pub fn after(&self, word: &[Letter], matrix: &Coxeter) -> Vec<u64> {
        let mut vector = self.clone();
        for &letter in word {
            vector.act(letter, matrix);
        }
        vector.entries.into_iter().map(Self::reduced).collect()
    }

    /// The vector with these entries, and the same q.
    pub fn at(&self, entries: &[u64]) -> Self {
        Burau { scales: self.scales, entries: entries.iter().copied().map(u128::from).collect() }
    }
}

/// Whether the representation proves the two words different.
pub fn separates(left: &[Letter], right: &[Letter], matrix: &Coxeter) -> bool {
    let exponent_sum = |word: &[Letter]| word.iter().map(|letter| letter.signum()).sum::<i32>();
    let [left, right] = crate::word::separator::differing_parts(left, right);
    exponent_sum(left) != exponent_sum(right) || {
        let start = Wide::new(matrix.rank());
        start.after(left, matrix) != start.after(right, matrix)
    }
}

/// A walk through the chambers of the Coxeter group.
pub(super) struct Gallery(Wide);

impl Gallery {
    pub fn new(matrix: &Coxeter) -> Gallery {
        Gallery(Wide { scales: [Wide::PRIME - 1; 2], ..Wide::new(matrix.rank()) })
    }

    /// Takes a step, and names the wall that it crosses. Different walls hardly ever share a name.
    pub fn cross(&mut self, letter: Letter, matrix: &Coxeter) -> u64 {
        let root = self.0.act(letter, matrix);
        root.min(Wide::PRIME - root)
    }
}

/// A lower bound on the length of every word equal to `word`: the walls' net crossings, summed.
pub fn wall_bound(word: &[Letter], matrix: &Coxeter) -> usize {
    let mut crossings = hashbrown::HashMap::<u64, i32>::with_capacity(word.len());
    let mut gallery = Gallery::new(matrix);
    for &letter in word {
        *crossings.entry(gallery.cross(letter, matrix)).or_default() += letter.signum();
    }
    crossings.values().map(|net| net.unsigned_abs() as usize).sum()
}
