//! The abelianisation, as homomorphisms to ℤ and ℤ/n, by diagonalising the matrix of exponent sums.

use alloc::{vec, vec::Vec};

use crate::Letter;
use crate::word::{Group, generator};

/// The most entries that the matrix may have. Further relators are reduced a batch at a time.
const BATCH_ENTRIES: usize = 1 << 18;

/// The most entries that may be rewritten.
const WORK: usize = 200_000_000;

/// Weights stay below this, so that a word's sum is exact in JSON.
const MAX_WEIGHT: i64 = 1 << 28;

/// The homomorphism that sends each generator to its weight, modulo `modulus` unless that is 0.
#[derive(Clone, Debug)]
pub(super) struct Character {
    pub weights: Vec<i64>,
    pub modulus: i64,
}

impl Character {
    pub fn value(&self, word: &[Letter]) -> i64 {
        self.after(0, word)
    }

    pub fn after(&self, value: i64, word: &[Letter]) -> i64 {
        let weight = |&letter: &Letter| i64::from(letter.signum()) * self.weights[generator(letter)];
        let sum = value + word.iter().map(weight).sum::<i64>();
        sum.checked_rem_euclid(self.modulus).unwrap_or(sum)
    }

    /// The fewest letters that could have the value of `word`.
    pub fn bound(&self, word: &[Letter]) -> usize {
        let size = |value: i64| value.unsigned_abs().min((self.modulus - value).unsigned_abs());
        match self.weights.iter().map(|&weight| size(weight)).max() {
            Some(heaviest @ 1..) => size(self.value(word)).div_ceil(heaviest) as usize,
            _ => 0,
        }
    }
}

/// Characters that together tell apart all that the abelianisation does; none if the numbers outgrow
/// machine integers.
pub(super) fn characters(group: &Group) -> Vec<Character> {
    let rank = group.generators();
    let unit = |place: usize| (0..rank).map(|other| i64::from(other == place)).collect();
    let characters = (0..rank).map(|place| Character { weights: unit(place), modulus: 0 }).collect();
    let mut quotient = Quotient { characters, work: WORK };
    let mut batches = group.relators().chunks(BATCH_ENTRIES / rank);
    if batches.try_for_each(|relators| quotient.divide_by(relators)).is_none() {
        return Vec::new();
    }
    quotient.characters.retain(|character| character.weights.iter().all(|weight| weight.abs() < MAX_WEIGHT));
    quotient.characters
}

/// A product of cyclic groups, and the map onto it.
struct Quotient {
    characters: Vec<Character>,
    work: usize,
}

impl Quotient {
    fn divide_by(&mut self, relators: &[crate::Word]) -> Option<()> {
        let mut rows = Vec::new();
        for relator in relators {
            self.work = self.work.checked_sub(relator.len() * self.characters.len())?;
            rows.push(self.characters.iter().map(|character| character.value(relator)).collect());
        }
        for (column, character) in self.characters.iter().enumerate() {
            let mut row = vec![0; self.characters.len()];
            row[column] = character.modulus;
            rows.push(row);
        }
        self.characters.iter_mut().for_each(|character| character.modulus = 0);
        self.diagonalise(rows)?;
        self.characters.retain(|character| character.modulus != 1);
        for Character { weights, modulus } in &mut self.characters {
            weights
                .iter_mut()
                .for_each(|weight| *weight = weight.checked_rem_euclid(*modulus).unwrap_or(*weight));
        }
        let is_small = |character: &Character| character.weights.iter().all(|weight| weight.abs() < 1 << 42);
        self.characters.iter().all(is_small).then_some(())
    }

    /// Clears the row and the column of the smallest entry, again and again.
    fn diagonalise(&mut self, mut rows: Vec<Vec<i64>>) -> Option<()> {
        loop {
            rows.retain(|row| row.iter().any(|&entry| entry != 0));
            self.work = self.work.checked_sub(rows.len() * self.characters.len())?;
            let smallest = |(place, row): (usize, &Vec<i64>)| {
                let sizes = row.iter().map(|entry| entry.unsigned_abs()).zip(0_usize..);
                sizes.filter(|&(size, _)| size != 0).min().map(|(size, column)| (size, place, column))
            };
            let Some((_, place, column)) = rows.iter().enumerate().filter_map(smallest).min() else {
                return Some(());
            };
            let mut pivot = rows.swap_remove(place);
            for row in rows.iter_mut().filter(|row| row[column] != 0) {
                let times = row[column].checked_div(pivot[column])?;
                subtract(row, &pivot, times)?;
            }
            if rows.iter().all(|row| row[column] == 0) {
                let weights = self.characters[column].weights.clone();
                for other in (0..pivot.len()).filter(|&other| other != column) {
                    let times = pivot[other].checked_div(pivot[column])?;
                    pivot[other] %= pivot[column];
                    if times != 0 {
                        self.work = self.work.checked_sub(weights.len())?;
                        subtract(&mut self.characters[other].weights, &weights, times)?;
                    }
                }
                if pivot.iter().filter(|&&entry| entry != 0).count() == 1 {
                    self.characters[column].modulus = pivot[column].checked_abs()?;
                    continue;
                }
            }
            rows.push(pivot);
        }
    }
}

fn subtract(from: &mut [i64], other: &[i64], times: i64) -> Option<()> {
    for (entry, other) in from.iter_mut().zip(other) {
        *entry = entry.checked_sub(other.checked_mul(times)?).filter(|&entry| entry != i64::MIN)?;
    }
    Some(())
}
