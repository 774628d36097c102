//! Tangling: random operations that change a word's spelling and keep its element (section 2.2.1).

use alloc::vec::Vec;

use super::relations::Relations;
use crate::moves::{self, Bond, Bonds, Kind, Move};
use crate::random::{Random, below, coin};
use crate::{Letter, Word};

/// Longer words are tangled half by half, so that an insertion never moves many letters.
const BLOCK: usize = 512;
/// The letters that an operation adds at most, or on average where relators are longer.
const GROWTH: usize = 6;

/// What tangling may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operations {
    /// Insert a cancelling pair or a relator, or in an Artin group apply a relation.
    All,
    /// As for the paper's length examples: in an Artin group only pairs and swaps, elsewhere all.
    Light,
    /// Insert a relator.
    Relators,
}

/// Tangles words with the letters of some of the generators.
#[derive(Clone, Copy)]
pub(super) struct Tangler<'a> {
    pub relations: &'a Relations,
    pub generators: &'a [Letter],
}

fn insert(word: &mut Vec<Letter>, at: usize, letters: &[Letter]) {
    let length = word.len();
    word.extend_from_slice(letters);
    word.copy_within(at..length, at + letters.len());
    word[at..at + letters.len()].copy_from_slice(letters);
}

impl Tangler<'_> {
    pub fn letter(&self, random: &mut Random) -> Letter {
        let drawn = below(random, 2 * self.generators.len());
        self.generators[drawn / 2] * (1 - 2 * (drawn % 2) as Letter)
    }

    /// Independent uniform letters, which may cancel.
    pub fn uniform(&self, random: &mut Random, length: usize) -> Word {
        (0..length).map(|_| self.letter(random)).collect()
    }

    /// `word` after `count` operations, each at a uniform place.
    pub fn tangled(&self, random: &mut Random, word: &[Letter], count: usize, allowed: Operations) -> Word {
        let mut letters = Vec::with_capacity(word.len() + GROWTH * count);
        letters.extend_from_slice(word);
        for left in (1..=count).rev() {
            if letters.len() > BLOCK {
                let (head, tail) = letters.split_at(letters.len() / 2);
                let in_head = (left + usize::from(coin(random))) / 2;
                let head = self.tangled(random, head, in_head, allowed);
                return [&head[..], &self.tangled(random, tail, left - in_head, allowed)].concat().into();
            }
            self.operate(random, &mut letters, allowed);
        }
        letters.into()
    }

    /// `word`, tangled until it has `length` letters or a few more.
    pub fn inflated(&self, random: &mut Random, mut word: Word, length: usize, allowed: Operations) -> Word {
        while word.len() < length {
            word = self.tangled(random, &word, (length - word.len()).div_ceil(GROWTH), allowed);
        }
        word
    }

    /// `word`, tangled until it has `length` letters or one fewer.
    pub fn padded(&self, random: &mut Random, word: Word, length: usize) -> Word {
        let word = self.inflated(random, word, length.saturating_sub(GROWTH), Operations::All);
        let mut letters = word.to_vec();
        while letters.len() + 2 <= length {
            let at = below(random, letters.len() + 1);
            self.insert_pair(random, &mut letters, at);
        }
        letters.into()
    }

    fn operate(&self, random: &mut Random, word: &mut Vec<Letter>, allowed: Operations) {
        // One draw gives the place and the operation.
        let drawn = below(random, 6 * (word.len() + 1));
        let (at, die) = (drawn / 6, drawn % 6);
        match (self.relations, allowed, die) {
            (_, Operations::Relators, _) => self.insert_relator(random, word, at),
            (Relations::Artin(bonds), Operations::All, 4..) => apply_next(bonds, word, at, true),
            (Relations::Artin(_), Operations::All, 2..) => self.insert_relator(random, word, at),
            (Relations::Artin(bonds), Operations::Light, 3..) => apply_next(bonds, word, at, false),
            (Relations::Listed(_), _, 3..) => self.insert_relator(random, word, at),
            _ => self.insert_pair(random, word, at),
        }
    }

    fn insert_pair(&self, random: &mut Random, word: &mut Vec<Letter>, at: usize) {
        let letter = self.letter(random);
        insert(word, at, &[letter, -letter]);
    }

    /// Inserts a pair where the draw gives no relator, so that the word always grows.
    fn insert_relator(&self, random: &mut Random, word: &mut Vec<Letter>, at: usize) {
        match self.relations {
            Relations::Artin(bonds) => {
                let (s, t) = (self.letter(random), self.letter(random));
                match bonds.bond(s, t) {
                    Bond::Commute => insert(word, at, &[s, t, -s, -t]),
                    Bond::Braid => {
                        let t = t.abs() * s.signum();
                        let (twice, start) = ([s, t, s, -t, -s, -t, s, t], below(random, 3));
                        insert(word, at, &twice[start..start + 6]);
                    }
                    Bond::Free => insert(word, at, &[s, -s]),
                }
            }
            Relations::Listed(relators) => {
                let drawn = relators.rotations.get(below(random, relators.rotations.len().max(1)));
                match drawn.filter(|relator| relator.len() <= GROWTH || below(random, relator.len()) < GROWTH)
                {
                    Some(relator) => insert(word, at, relator),
                    None => self.insert_pair(random, word, at),
                }
            }
        }
    }
}

/// Makes the commutation, or with `braiding` the braid move, that starts at `at`, if there is one.
pub(super) fn apply(bonds: &impl Bonds, word: &mut Vec<Letter>, at: usize, braiding: bool) -> bool {
    let fits = |kind: &Kind| *kind == Kind::Commute || (braiding && *kind == Kind::Braid);
    let kind = moves::kind_at(&word[at..], bonds).filter(fits);
    kind.map(|kind| Move { kind, at, letter: word[at] }.make(word)).is_some()
}

/// Makes the first such move within a few letters of `from`.
fn apply_next(bonds: &impl Bonds, word: &mut Vec<Letter>, from: usize, braiding: bool) {
    (from..word.len().min(from + 8)).any(|at| apply(bonds, word, at, braiding));
}
