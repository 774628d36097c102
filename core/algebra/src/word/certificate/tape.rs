//! A word that is edited in place. An edit costs its size, and its distance from the one before.

use alloc::{vec, vec::Vec};

use crate::moves::{Kind, Move};
use crate::{Letter, Word};

/// The word is `head`, and then `tail` backwards.
pub(in crate::word) struct Tape {
    head: Vec<Letter>,
    tail: Vec<Letter>,
}

impl Tape {
    pub fn new(word: &[Letter]) -> Tape {
        Tape { head: word.to_vec(), tail: vec![] }
    }

    pub fn length(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    /// The letters before `end`, which lies within the word.
    pub fn up_to(&mut self, end: usize) -> &[Letter] {
        if end <= self.head.len() {
            self.tail.extend(self.head.drain(end..).rev());
        } else {
            self.head.extend(self.tail.drain(self.length() - end..).rev());
        }
        &self.head
    }

    /// Puts `to` in the place of `from`, if that stands at `at`.
    pub fn replace(&mut self, at: usize, from: &[Letter], to: &[Letter]) -> Option<()> {
        let end = at.checked_add(from.len()).filter(|&end| end <= self.length())?;
        self.up_to(end).ends_with(from).then(|| drop(self.head.splice(at.., to.iter().copied())))
    }

    /// Makes a move that is known to fit, and gives the letters that it took away and put in.
    pub fn make(&mut self, step: &Move) -> (Word, Word) {
        let letters = match step.kind {
            Kind::Insert => 0,
            Kind::Cancel | Kind::Commute => 2,
            Kind::Braid => 3,
        };
        let from = self.up_to(step.at + letters)[step.at..].into();
        step.make(&mut self.head);
        (from, self.head[step.at..].into())
    }
}
