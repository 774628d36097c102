//! A word as a conjugate of the one word that stands for its conjugacy class.

use crate::letters::{inverse_letters, least_rotation, period, split_tail};
use crate::{Letter, Word};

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
        let back = inverse_letters(head);
        Conjugate { core: [rest, head].concat().into(), by: Word::product(back.chain(tail.iter().copied())) }
    }

    /// Words that conjugate this word to `other`, of the same class. They differ by powers of its root, and
    /// the shortest of all such is among them.
    pub fn paths_to(&self, other: &Conjugate) -> [Word; 3] {
        let path = |turn: &mut dyn Iterator<Item = Letter>| {
            Word::product(self.by.inverse_letters().chain(turn).chain(other.by.letters()))
        };
        let root = &self.core[..period(&self.core)];
        [path(&mut [].into_iter()), path(&mut root.iter().copied()), path(&mut inverse_letters(root))]
    }
}

pub(super) fn shortest([a, b, c]: [Word; 3]) -> Word {
    [b, c].into_iter().fold(a, |best, word| if word.len() < best.len() { word } else { best })
}

/// The reduced word as r^k, with k as great as it can be.
pub(super) fn root(word: &[Letter]) -> (Word, usize) {
    let (middle, tail) = split_tail(word);
    let period = period(middle);
    (Word::from(&middle[..period]).conjugate(&tail.into()), middle.len().checked_div(period).unwrap_or(1))
}
