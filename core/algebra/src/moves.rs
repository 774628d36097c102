//! The four moves on words in an Artin group, and their replay.
//!
//! A list of moves is a proof that two words are equal. Braids use them as Reidemeister moves.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Letter, Word};

/// How two different generators are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// st = ts.
    Commute,
    /// sts = tst.
    Braid,
    /// Neither.
    Free,
}

/// The relations of a group, as far as the moves need them.
pub trait Bonds {
    /// The bond between the generators of two letters. A generator's bond with itself is `Free`.
    fn bond(&self, first: Letter, second: Letter) -> Bond;

    /// The number of generators.
    fn generators(&self) -> usize;
}

/// What a move does to the letters that start at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// i, −i ↦ nothing.
    Cancel,
    /// i, j ↦ j, i, where they commute.
    Commute,
    /// i^a j^b i^c ↦ j^c i^b j^a, where they braid, unless a = c = −b.
    Braid,
    /// nothing ↦ i, −i.
    Insert,
}

impl Kind {
    /// The letters that it adds to a word.
    pub fn growth(self) -> isize {
        match self {
            Kind::Cancel => -2,
            Kind::Commute | Kind::Braid => 0,
            Kind::Insert => 2,
        }
    }
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// What it does.
    pub kind: Kind,
    /// Where its letters start, counted from 0.
    pub at: usize,
    /// The letter at `at`: before the move, or after it for an insertion.
    pub letter: Letter,
}

/// A move that does not fit the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} does not fit the word at position {}", .index + 1, .attempt.at)]
pub struct IllegalMove {
    /// How many moves came before it.
    pub index: usize,
    /// The move.
    pub attempt: Move,
}

/// The one move, other than an insertion, that rewrites the first of `letters`.
pub fn kind_at(letters: &[Letter], bonds: &impl Bonds) -> Option<Kind> {
    let &[first, second, ref rest @ ..] = letters else { return None };
    match (bonds.bond(first, second), rest.first()) {
        _ if first == -second => Some(Kind::Cancel),
        (Bond::Commute, _) => Some(Kind::Commute),
        (Bond::Braid, Some(&third)) if third.abs() == first.abs() => {
            (third != first || first.signum() == second.signum()).then_some(Kind::Braid)
        }
        _ => None,
    }
}

/// Every cancellation, commutation and braid move that fits `word`, from left to right.
pub fn available<'a>(word: &'a [Letter], bonds: &'a impl Bonds) -> impl Iterator<Item = Move> + 'a {
    (0..word.len()).filter_map(|at| Some(Move { kind: kind_at(&word[at..], bonds)?, at, letter: word[at] }))
}

/// The other side of the braid relation.
fn braided([first, second, third]: [Letter; 3]) -> [Letter; 3] {
    let (outer, inner) = (first.abs(), second.abs());
    [inner * third.signum(), outer * second.signum(), inner * first.signum()]
}

impl Move {
    /// Makes the move without checking it. It is for searches, whose results go to [`replay`].
    pub fn make(&self, word: &mut Vec<Letter>) {
        let at = self.at;
        match self.kind {
            Kind::Cancel => drop(word.drain(at..at + 2)),
            Kind::Commute => word.swap(at, at + 1),
            Kind::Braid => {
                let other_side = braided([word[at], word[at + 1], word[at + 2]]);
                word[at..at + 3].copy_from_slice(&other_side);
            }
            Kind::Insert => drop(word.splice(at..at, [self.letter, -self.letter])),
        }
    }

    /// The move that undoes this one, given the word after it.
    pub fn undone(&self, after: &[Letter]) -> Move {
        match self.kind {
            Kind::Cancel => Move { kind: Kind::Insert, ..*self },
            Kind::Insert => Move { kind: Kind::Cancel, ..*self },
            Kind::Commute | Kind::Braid => Move { letter: after[self.at], ..*self },
        }
    }

    fn fits(&self, letters: &[Letter], bonds: &impl Bonds) -> bool {
        match self.kind {
            Kind::Insert => (1..=bonds.generators()).contains(&(self.letter.unsigned_abs() as usize)),
            kind => letters.first() == Some(&self.letter) && kind_at(letters, bonds) == Some(kind),
        }
    }
}

/// Cancels every pair that has only commuting letters between. Gives what is left, and the moves.
pub fn cancelling(word: &[Letter], bonds: &impl Bonds) -> (Word, Vec<Move>) {
    let (mut kept, mut moves) = (Vec::with_capacity(word.len()), Vec::new());
    for &letter in word {
        let obstacle = kept.iter().rposition(|&earlier| bonds.bond(earlier, letter) != Bond::Commute);
        let Some(partner) = obstacle.filter(|&at| kept[at] == -letter) else {
            kept.push(letter);
            continue;
        };
        let passed = (partner + 1..kept.len()).rev();
        moves.extend(passed.map(|at| Move { kind: Kind::Commute, at, letter: kept[at] }));
        moves.push(Move { kind: Kind::Cancel, at: partner, letter: kept.remove(partner) });
    }
    (kept.into(), moves)
}

/// What `moves` make of `word`, checking each. A move costs its distance from the one before.
pub fn replay(word: &[Letter], moves: &[Move], bonds: &impl Bonds) -> Result<Word, IllegalMove> {
    // The word is `head` and then `tail` reversed, and the letters that a move reads end `head`.
    let (mut head, mut tail) = (word.to_vec(), Vec::new());
    for (index, &attempt) in moves.iter().enumerate() {
        let (length, reach) = (head.len() + tail.len(), attempt.at.saturating_add(3));
        if head.len() > reach {
            tail.extend(head.drain(reach..).rev());
        } else {
            head.extend(tail.drain(length - reach.min(length)..).rev());
        }
        if !head.get(attempt.at..).is_some_and(|letters| attempt.fits(letters, bonds)) {
            return Err(IllegalMove { index, attempt });
        }
        attempt.make(&mut head);
    }
    Ok(head.into_iter().chain(tail.into_iter().rev()).collect())
}
