//! Shortening a word by moves, and keeping the moves.
//!
//! Two letters can only come to cancel if they cross one wall in opposite directions. So the search looks
//! at the stretch between each such pair, and then at wider stretches with more patience.

use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::burau::Gallery;
use super::cancel::{cancelled, cancelled_by_moves};
use super::support::as_braid;
use crate::moves::{Bond, Bonds, Kind, Move};
use crate::word::search::{Respelling, Round};
use crate::word::{Coxeter, budget::Budget, generator};
use crate::{Letter, Word, braid, random};

/// The rounds, each with the letters of context that it adds on either side of a pair.
pub(super) const ROUNDS: [(Round, usize); 5] = [
    (Round { width: 32, growth: 0, steps: 3_000 }, 0),
    (Round { width: 48, growth: 2, steps: 20_000 }, 2),
    (Round { width: 100, growth: 4, steps: 200_000 }, 6),
    (Round { width: 250, growth: 8, steps: 3_000_000 }, 16),
    (Round { width: 1_000, growth: 16, steps: 40_000_000 }, 60),
];

/// The steps that passing one letter costs.
const CROSSING: usize = 25;

/// A word, and the moves that led to it.
#[derive(Clone)]
pub(super) struct Trace<'a> {
    pub word: Word,
    pub moves: Vec<Move>,
    matrix: &'a Coxeter,
    /// The most moves that may be made.
    room: usize,
}

impl<'a> Trace<'a> {
    /// Starts from `word`, and cancels across commuting letters.
    pub fn new(word: &[Letter], matrix: &'a Coxeter, room: usize) -> Trace<'a> {
        let mut moves = Vec::new();
        Trace { word: cancelled_by_moves(word, matrix, &mut moves, room), moves, matrix, room }
    }

    /// Shortens the word until it has `floor` letters, or the last of `rounds` finds nothing.
    pub fn shorten(&mut self, floor: usize, rounds: usize, budget: &mut Budget) {
        let (mut failed, mut level) = (HashSet::new(), 0);
        while level < rounds && self.word.len() > floor && !budget.is_spent() {
            let before = self.word.len();
            self.pass(level, floor, &mut failed, budget);
            self.word = cancelled_by_moves(&self.word, self.matrix, &mut self.moves, self.room);
            level = if self.word.len() < before && level > 0 { 0 } else { level + 1 };
        }
    }

    fn pass(&mut self, level: usize, floor: usize, failed: &mut HashSet<(usize, u64)>, budget: &mut Budget) {
        let (round, margin) = ROUNDS[level];
        let mut pending: Vec<Letter> = self.word.letters().rev().collect();
        let mut head = Crossings::new(self.matrix);
        while head.letters.len() + pending.len() > floor
            && budget.spend(CROSSING).is_some()
            && let Some(letter) = pending.pop()
        {
            let Some(partner) =
                head.push(letter).filter(|partner| head.letters.len() - partner <= round.width)
            else {
                continue;
            };
            let (start, rest) = (partner.saturating_sub(margin), pending.len().saturating_sub(margin));
            let window: Word =
                head.letters[start..].iter().chain(pending[rest..].iter().rev()).copied().collect();
            let name = (level, random::hash(&window));
            if failed.contains(&name) {
                continue;
            } else if let Some(shorter) = self.shortened(&window, start, round, budget) {
                head.truncate(start);
                pending.truncate(rest);
                pending.extend(shorter.letters().rev());
                // What a patient round has freed, a hasty one can often finish.
                if level > 1 {
                    break;
                }
            } else {
                failed.insert(name);
            }
        }
        self.word = head.letters.into_iter().chain(pending.into_iter().rev()).collect();
    }

    /// A shorter spelling of `window`, which begins at `offset`. Its moves are kept.
    fn shortened(
        &mut self,
        window: &[Letter],
        offset: usize,
        round: Round,
        budget: &mut Budget,
    ) -> Option<Word> {
        budget.spend(8 * window.len())?;
        let is_shorter = |word: &[Letter], _| word.len() < window.len();
        let found = budget.lend(round.steps, |budget| {
            respelled(window, self.matrix, window.len() + round.growth, budget, is_shorter)
        })?;
        self.adopt(found, offset)
    }

    fn adopt(&mut self, (word, moves): (Word, Vec<Move>), offset: usize) -> Option<Word> {
        (self.moves.len() + moves.len() <= self.room).then_some(())?;
        self.moves.extend(moves.into_iter().map(|step| Move { at: step.at + offset, ..step }));
        Some(word)
    }

    /// Empties the word by handle reduction, if it is a conjugate of a trivial braid and there is room.
    pub fn untangle(&mut self, budget: &mut Budget) -> Option<()> {
        let core = Some(self.word.cyclically_reduced()).filter(|_| self.word == self.word.reduced())?;
        let (generators, braid) = as_braid(&core, self.matrix)?;
        let most = (self.room.saturating_sub(self.moves.len() + self.word.len()) as u64).min(budget.0 / 8);
        let reduction =
            braid::handle_reduction(&braid, most as usize).filter(|reduction| reduction.trivial)?;
        let named =
            |step: &Move| Move { letter: step.letter.signum() * generators[generator(step.letter)], ..*step };
        let ends = (self.word.len() - core.len()) / 2;
        let rest = [&self.word[..ends], &self.word[ends + core.len()..]].concat();
        let rest = self.adopt((rest.into(), reduction.moves.iter().map(named).collect()), ends)?;
        self.word = cancelled_by_moves(&rest, self.matrix, &mut self.moves, self.room);
        Some(())
    }

    /// Respells the word as `target`, if a short search finds how, and says whether it did.
    pub fn reach(&mut self, target: &[Letter], budget: &mut Budget) -> bool {
        let (round, _) = ROUNDS[2];
        if self.word.len().max(target.len()) > round.width {
            return false;
        }
        let (key, longest) = (self.matrix.key(target), self.word.len() + round.growth);
        let search = |budget: &mut Budget| {
            respelled(&self.word, self.matrix, longest, budget, |_, other| other == key)
        };
        let found =
            budget.lend(round.steps, search).and_then(|found| commuted_into(found, target, self.matrix));
        found.and_then(|found| self.adopt(found, 0)).map(|word| self.word = word).is_some()
    }
}

/// A spelling of `word` that `is_goal` accepts, and the moves to it.
fn respelled(
    word: &[Letter],
    matrix: &Coxeter,
    longest: usize,
    budget: &mut Budget,
    is_goal: impl Fn(&[Letter], u64) -> bool,
) -> Option<(Word, Vec<Move>)> {
    let path = matrix.path(&cancelled(word, matrix), longest, budget, is_goal)?;
    let Trace { word, mut moves, .. } = Trace::new(word, matrix, usize::MAX / 8);
    Some((path.into_iter().fold(word, |word, push| push.make(&word, matrix, &mut moves)), moves))
}

/// Goes on to `target` by commutations alone.
fn commuted_into(
    (word, mut moves): (Word, Vec<Move>),
    target: &[Letter],
    matrix: &Coxeter,
) -> Option<(Word, Vec<Move>)> {
    let mut word = word.to_vec();
    for (place, &wanted) in target.iter().enumerate() {
        let found = (place..word.len()).find(|&other| matrix.bond(word[other], wanted) != Bond::Commute)?;
        for at in (place..found).rev() {
            moves.push(Move { kind: Kind::Commute, at, letter: word[at] });
            word.swap(at, at + 1);
        }
    }
    (word == target).then_some((word.into(), moves))
}

/// The beginning of a word, with the latest crossing of each wall.
struct Crossings<'a> {
    letters: Vec<Letter>,
    /// For each letter, the crossing of its wall before it.
    earlier: Vec<Option<usize>>,
    latest: HashMap<u64, usize>,
    gallery: Gallery,
    matrix: &'a Coxeter,
}

impl<'a> Crossings<'a> {
    fn new(matrix: &'a Coxeter) -> Crossings<'a> {
        let gallery = Gallery::new(matrix);
        Crossings { letters: Vec::new(), earlier: Vec::new(), latest: HashMap::new(), gallery, matrix }
    }

    /// Appends `letter`, and gives the crossing of its wall before, if that went the other way.
    fn push(&mut self, letter: Letter) -> Option<usize> {
        let earlier = self.latest.insert(self.gallery.cross(letter, self.matrix), self.letters.len());
        self.letters.push(letter);
        self.earlier.push(earlier);
        earlier.filter(|&place| self.letters[place].signum() != letter.signum())
    }

    fn truncate(&mut self, length: usize) {
        for (letter, earlier) in self.letters.drain(length..).zip(self.earlier.drain(length..)).rev() {
            let wall = self.gallery.cross(letter, self.matrix);
            match earlier {
                Some(place) => self.latest.insert(wall, place),
                None => self.latest.remove(&wall),
            };
        }
    }
}
