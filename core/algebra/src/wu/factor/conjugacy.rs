//! A word as a conjugate of the one word that stands for its conjugacy class.

use crate::{Letter, Word, wu::cores::least_rotation};

/// A reduced word, as `core` conjugated by `by`.
#[derive(Clone)]
pub(super) struct Conjugate {
    /// The least rotation of the cyclic reduction.
    pub core: Word,
    by: Word,
}

impl Conjugate {
    pub fn of(word: &[Letter]) -> Conjugate {
        let (middle, tail) = split_tail(word);
        let (head, rest) = middle.split_at(least_rotation(middle));
        let back = head.iter().rev().map(|letter| -letter);
        Conjugate { core: [rest, head].concat().into(), by: Word::product(back.chain(tail.iter().copied())) }
    }

    /// Words that conjugate this word to `other`, of the same class. They differ by powers of the word, and
    /// the shortest of all such is among them.
    pub fn paths_to(&self, other: &Conjugate) -> [Word; 3] {
        let path = |turn: &mut dyn Iterator<Item = Letter>| {
            Word::product(self.by.inverse_letters().chain(turn).chain(other.by.letters()))
        };
        [path(&mut [].into_iter()), path(&mut self.core.letters()), path(&mut self.core.inverse_letters())]
    }
}

pub(super) fn shortest([a, b, c]: [Word; 3]) -> Word {
    [b, c].into_iter().fold(a, |best, word| if word.len() < best.len() { word } else { best })
}

/// The reduced word g⁻¹cg as its cyclic reduction c, and g.
pub(super) fn split_tail(word: &[Letter]) -> (&[Letter], &[Letter]) {
    let ends = word.iter().zip(word.iter().rev()).take_while(|(first, last)| **first == -**last).count();
    word[ends..].split_at(word.len() - 2 * ends)
}

/// The reduced word as r^k, with k as great as it can be.
pub(super) fn root(word: &[Letter]) -> (Word, usize) {
    let (middle, tail) = split_tail(word);
    let period = period(middle);
    (Word::from(&middle[..period]).conjugate(&tail.into()), middle.len().checked_div(period).unwrap_or(1))
}

/// The length of the shortest word of which `letters` are a power.
pub(super) fn period(letters: &[Letter]) -> usize {
    let is_period = |&period: &usize| {
        letters[period] == letters[0]
            && letters.len().is_multiple_of(period)
            && letters[period..] == letters[..letters.len() - period]
    };
    (1..=letters.len() / 2).find(is_period).unwrap_or(letters.len())
}
