//! Words over numbered generators, and the arithmetic of the free group.

use alloc::vec::Vec;
use core::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::letters::{generator, inverse_letters, least_rotation, split_tail};

/// Generator `i` (counted from 1) is `i`, and its inverse is `-i`. Never 0.
pub type Letter = i32;

/// A word as it is spelled: not reduced unless a function says so.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Word(Vec<Letter>);

impl Word {
    /// Appends `letter` as it is.
    pub fn push(&mut self, letter: Letter) {
        self.0.push(letter);
    }

    /// Multiplies by `letter` on the right: a reduced word stays reduced.
    pub fn push_reducing(&mut self, letter: Letter) {
        if self.0.last() == Some(&-letter) {
            self.0.pop();
        } else {
            self.0.push(letter);
        }
    }

    /// The reduced product of `letters`.
    pub fn product(letters: impl IntoIterator<Item = Letter>) -> Word {
        let letters = letters.into_iter();
        let mut product = Word(Vec::with_capacity(letters.size_hint().0));
        letters.for_each(|letter| product.push_reducing(letter));
        product
    }

    /// The letters, left to right.
    pub fn letters(&self) -> impl DoubleEndedIterator<Item = Letter> + '_ {
        self.0.iter().copied()
    }

    /// The letters of the inverse, left to right.
    pub fn inverse_letters(&self) -> impl DoubleEndedIterator<Item = Letter> + '_ {
        inverse_letters(self)
    }

    /// The same element, with no letter next to its inverse.
    pub fn reduced(&self) -> Word {
        Word::product(self.letters())
    }

    /// The inverse, letter for letter.
    pub fn inverse(&self) -> Word {
        self.inverse_letters().collect()
    }

    /// The reduced product `self · other`.
    pub fn times(&self, other: &Word) -> Word {
        Word::product(self.letters().chain(other.letters()))
    }

    /// The reduced conjugate `by⁻¹ · self · by`.
    pub fn conjugate(&self, by: &Word) -> Word {
        Word::product(by.inverse_letters().chain(self.letters()).chain(by.letters()))
    }

    /// The reduced commutator `[u, v] = u⁻¹v⁻¹uv`, where `u` is `self`.
    pub fn commutator(&self, v: &Word) -> Word {
        let inverses = self.inverse_letters().chain(v.inverse_letters());
        Word::product(inverses.chain(self.letters()).chain(v.letters()))
    }

    /// The reduced image under the homomorphism that sends generator `i` to `images[i - 1]`.
    pub fn substituted(&self, images: &[Word]) -> Word {
        let mut image = Word(Vec::with_capacity(self.len()));
        for letter in self.letters() {
            let factor = &images[generator(letter)];
            if letter > 0 {
                factor.letters().for_each(|letter| image.push_reducing(letter));
            } else {
                factor.inverse_letters().for_each(|letter| image.push_reducing(letter));
            }
        }
        image
    }

    /// A shortest conjugate: the reduced word, less the letters that cancel between its two ends.
    pub fn cyclically_reduced(&self) -> Word {
        split_tail(&self.reduced()).0.into()
    }

    /// The least of the cyclically reduced conjugates of this word and of its inverse.
    pub fn necklace(&self) -> Word {
        let (core, least) = (self.cyclically_reduced(), |word: &Word| word.rotated(least_rotation(word)));
        least(&core.inverse()).min(least(&core))
    }

    /// The same letters, read around from position `start`.
    pub fn rotated(&self, start: usize) -> Word {
        Word([&self[start..], &self[..start]].concat())
    }

    /// The largest generator that occurs, or 0 in the empty word.
    pub fn rank(&self) -> usize {
        self.letters().map(|letter| letter.unsigned_abs() as usize).max().unwrap_or(0)
    }
}

impl Deref for Word {
    type Target = [Letter];

    fn deref(&self) -> &[Letter] {
        &self.0
    }
}

impl From<Vec<Letter>> for Word {
    fn from(letters: Vec<Letter>) -> Word {
        Word(letters)
    }
}

impl From<&[Letter]> for Word {
    fn from(letters: &[Letter]) -> Word {
        Word(letters.to_vec())
    }
}

impl FromIterator<Letter> for Word {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Word {
        Word(letters.into_iter().collect())
    }
}
