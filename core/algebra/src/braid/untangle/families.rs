//! Random trivial braids, in families of rising difficulty.

use alloc::vec::Vec;
use core::iter::repeat_with;

use serde::{Deserialize, Serialize};

use super::{choices, choices::BONDS, split_of};
use crate::braid::{Braid, is_trivial};
use crate::moves::{Kind, Move, cancelling, kind_at};
use crate::random::{Random, below, coin, letter, seeded};
use crate::{Letter, Split, Word};

/// Up to this size, enough of all words are trivial to draw them by rejection.
const REJECTION: (usize, usize) = (4, 20);

/// A step of a walk rewrites this many letters. Over more, something would nearly always cancel.
const WINDOW: usize = 24;

/// A kind of trivial braid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// Any trivial word of the length: exactly uniform up to 4 strands and 20 crossings, and beyond
    /// that the end of a random walk that keeps the uniform distribution.
    Uniform,
    /// No letter stands next to its inverse.
    Reduced,
    /// Nothing cancels, even after commuting.
    NoCancel,
    /// The same, with few places for a braid move or none, so that many must grow first.
    Stuck,
}

/// A family at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// The family.
    pub family: Family,
    /// At least 3.
    pub strands: usize,
    /// Even, and at least 8 in any family but `Uniform`.
    pub crossings: usize,
}

fn insert_pair(random: &mut Random, word: &mut Vec<Letter>, strands: usize) {
    Move { kind: Kind::Insert, at: below(random, word.len() + 1), letter: letter(random, strands - 1) }
        .make(word);
}

/// Tries `steps` rewrites at random places. A pair that cancels is put back anywhere, as any letter.
fn stir(random: &mut Random, word: &mut Vec<Letter>, strands: usize, steps: usize) {
    for _ in 0..steps {
        let at = below(random, word.len());
        if let Some(kind) = kind_at(&word[at..], &BONDS) {
            Move { kind, at, letter: word[at] }.make(word);
            if kind == Kind::Cancel {
                insert_pair(random, word, strands);
            }
        }
    }
}

/// Makes one of the insertions that set up a braid move, and then that move.
fn push(random: &mut Random, word: &mut Vec<Letter>) {
    let mut insertions = choices(word);
    insertions.retain(|choice| choice.step.kind == Kind::Insert);
    if insertions.is_empty() {
        return;
    }
    let choice = insertions[below(random, insertions.len())];
    let crossing = choice.slot / super::SLOTS;
    choice.step.make(word);
    let at = crossing + usize::from(choice.step.at == crossing);
    Move { kind: Kind::Braid, at, letter: word[at] }.make(word);
}

/// The braid moves that commuting can make possible.
fn triangles(word: &[Letter]) -> usize {
    let is_corner = |&at: &usize| {
        let mut near = word[at + 1..].iter().filter(|letter| letter.abs().abs_diff(word[at].abs()) < 2);
        let triple = near.next().zip(near.next()).map(|(&second, &third)| [word[at], second, third]);
        triple.is_some_and(|triple| kind_at(&triple, &BONDS) == Some(Kind::Braid))
    };
    (0..word.len()).filter(is_corner).count()
}

impl Family {
    /// Its name in files and tables.
    pub fn name(self) -> &'static str {
        ["uniform", "reduced", "no_cancel", "stuck"][self as usize]
    }
}

impl Size {
    /// One word of this size and `split`.
    pub fn draw(self, random: &mut Random, split: Split) -> Word {
        let Size { family, strands, crossings } = self;
        if family != Family::Uniform {
            return self.by_climbing(random, split);
        }
        if strands <= REJECTION.0 && crossings <= REJECTION.1 {
            return self.by_rejection(random, split);
        }
        let mut word = Vec::new();
        (0..crossings / 2).for_each(|_| insert_pair(random, &mut word, strands));
        stir(random, &mut word, strands, 20 * crossings * crossings);
        while split_of(&word) != split {
            stir(random, &mut word, strands, crossings);
        }
        word.into()
    }

    /// A walk within the family, from the empty word. It steps back only now and then.
    fn by_climbing(self, random: &mut Random, split: Split) -> Word {
        let Size { family, strands, crossings } = self;
        let merit = |word: &[Letter]| {
            word.len() as isize - if family == Family::Stuck { triangles(word) as isize } else { 0 }
        };
        let mut word = Vec::new();
        // At full length it goes on for a while, to forget how it grew.
        let mut steps_left =
            crossings * crossings.div_ceil(WINDOW) * if family == Family::Stuck { 32 } else { 8 };
        while steps_left > 0 || word.len() < crossings || split_of(&word) != split {
            let middle = below(random, word.len() + 1);
            let window = middle.saturating_sub(WINDOW / 2)..word.len().min(middle + WINDOW / 2);
            let mut trial = word[window.clone()].to_vec();
            for _ in 0..=below(random, 3) {
                let length = trial.len();
                if family == Family::Stuck && coin(random) {
                    push(random, &mut trial);
                }
                if trial.len() == length {
                    insert_pair(random, &mut trial, strands);
                }
            }
            let steps = 3 * trial.len();
            stir(random, &mut trial, strands, steps);
            let trial = [&word[..window.start], &trial, &word[window.end..]].concat();
            let trial =
                if family == Family::Reduced { Word::product(trial) } else { cancelling(&trial, &BONDS).0 };
            let loss = merit(&word) - merit(&trial);
            if trial.len() <= crossings && (loss <= 0 || loss <= 2 && below(random, 16 * loss as usize) == 0)
            {
                word = trial.to_vec();
            }
            steps_left -= usize::from(steps_left > 0 && word.len() + 4 >= crossings);
        }
        word.into()
    }

    /// `count` words of `split`.
    pub fn words(self, split: Split, seed: u64, count: usize) -> Vec<Word> {
        let stream = [self.family as usize, self.strands, self.crossings, split as usize]
            .into_iter()
            .fold(1, |stream, part| stream << 14 | part as u64);
        let mut random = seeded(seed, stream);
        repeat_with(|| self.draw(&mut random, split)).take(count).collect()
    }

    fn by_rejection(self, random: &mut Random, split: Split) -> Word {
        let mut letters = Vec::with_capacity(self.crossings);
        loop {
            letters.clear();
            letters.extend((0..self.crossings).map(|_| letter(random, self.strands - 1)));
            let balanced = letters.iter().map(|letter| letter.signum()).sum::<Letter>() == 0;
            if balanced
                && split_of(&letters) == split
                && Braid::new(letters[..].into(), self.strands).is_ok_and(|braid| is_trivial(&braid))
            {
                return letters.into();
            }
        }
    }
}
