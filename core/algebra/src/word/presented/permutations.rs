//! Actions of a presented group on a few points, by filling in a coset table and backtracking.
//!
//! This is the low-index subgroups algorithm (Holt, Eick and O'Brien, Handbook of Computational Group
//! Theory), restarted in a random order: a varied few actions separate more words than the first many.

use alloc::{vec, vec::Vec};

use super::rotations::Rotations;
use crate::letters::inverse_letters;
use crate::random::{self, Random};
use crate::word::{Group, letters, slot};
use crate::{Letter, Word};

/// The most points that a group is made to act on.
pub(super) const MAX_DEGREE: usize = 16;

/// The most actions that are kept of each degree.
const KEPT_PER_DEGREE: usize = 6;

const UNKNOWN: u8 = u8::MAX;

/// A permutation for each letter.
#[derive(Clone, Debug)]
pub(super) struct Action {
    pub degree: usize,
    /// Where each letter, by slot, sends each point.
    table: Vec<[u8; MAX_DEGREE]>,
}

impl Action {
    /// Where `word`, read from the left, sends each point. The entries past the degree are 0's image.
    pub fn image(&self, word: &[Letter]) -> [u8; MAX_DEGREE] {
        let start = core::array::from_fn(|point| if point < self.degree { point as u8 } else { 0 });
        word.iter().fold(start, |points, &letter| self.moved(points, letter))
    }

    pub fn moved(&self, points: [u8; MAX_DEGREE], letter: Letter) -> [u8; MAX_DEGREE] {
        let row = &self.table[slot(letter)];
        points.map(|point| row[usize::from(point) % MAX_DEGREE])
    }

    /// For each generator, the image of each point, counted from 1.
    pub fn generators(&self) -> Vec<Vec<u8>> {
        self.table
            .iter()
            .step_by(2)
            .map(|row| row[..self.degree].iter().map(|point| point + 1).collect())
            .collect()
    }

    fn fixed_points(&self, word: &[Letter]) -> usize {
        (0..self.degree as u8).zip(self.image(word)).filter(|(point, image)| point == image).count()
    }
}

/// Transitive actions that are found within `budget` steps, by increasing degree.
pub(super) fn actions(group: &Group, budget: usize, seed: u64) -> Vec<Action> {
    let (rotations, mut random) = (Rotations::new(group), random::seeded(seed, 0));
    let samples: Vec<Word> =
        (0..32).map(|index| random::reduced_word(&mut random, group.generators(), 1 + index / 2)).collect();
    // Actions that differ only in the names of the points fix as many points under each sample.
    let (mut found, mut steps) = (vec![Vec::<(Vec<usize>, Action)>::new(); MAX_DEGREE + 1], 0);
    for (round, most) in (0..24).flat_map(|round| (3..=MAX_DEGREE).map(move |most| (round, most))) {
        if steps >= budget {
            break;
        } else if found[most].len() == KEPT_PER_DEGREE {
            continue;
        }
        let mut table = Table::new(group.generators(), &rotations);
        let allowance = (budget >> 10 << (round / 4)).min(budget - steps);
        if table.complete(most, allowance, &mut random) {
            let (kept, action) = (&mut found[table.action.degree], table.action);
            let character = samples.iter().map(|sample| action.fixed_points(sample)).collect();
            if kept.len() < KEPT_PER_DEGREE && kept.iter().all(|(other, _)| *other != character) {
                kept.push((character, action));
            }
        }
        steps += table.steps;
    }
    found.into_iter().flatten().map(|(_, action)| action).collect()
}

/// An action that is partly known.
struct Table<'a> {
    action: Action,
    rotations: &'a Rotations,
    letters: Vec<Letter>,
    /// The arrows that have been drawn, in order.
    trail: Vec<(u8, Letter)>,
    steps: usize,
}

/// An arrow whose end had to be chosen.
struct Choice {
    /// The arrow's place among all of them, point by point.
    cell: usize,
    untried: Vec<u8>,
    trail: usize,
    degree: usize,
}

impl<'a> Table<'a> {
    fn new(generators: usize, rotations: &'a Rotations) -> Table<'a> {
        let action = Action { degree: 1, table: vec![[UNKNOWN; MAX_DEGREE]; 2 * generators] };
        Table { action, rotations, letters: letters(generators).collect(), trail: Vec::new(), steps: 0 }
    }

    fn end(&self, point: u8, letter: Letter) -> u8 {
        self.action.table[slot(letter)][usize::from(point)]
    }

    fn arrow(&self, cell: usize) -> (u8, Letter) {
        ((cell / self.letters.len()) as u8, self.letters[cell % self.letters.len()])
    }

    /// Fills the table in, on more than half of `most` points.
    fn complete(&mut self, most: usize, allowance: usize, random: &mut Random) -> bool {
        let mut choices: Vec<Choice> = Vec::new();
        loop {
            let degree = self.action.degree;
            let mut cells = choices.last().map_or(0, |choice| choice.cell)..degree * self.letters.len();
            let is_open = |&cell: &usize| {
                let (point, letter) = self.arrow(cell);
                self.end(point, letter) == UNKNOWN
            };
            if let Some(cell) = cells.find(is_open) {
                let letter = self.arrow(cell).1;
                let mut untried: Vec<u8> =
                    (0..degree as u8).filter(|&end| self.end(end, -letter) == UNKNOWN).collect();
                untried.extend((degree < most).then_some(degree as u8));
                random::shuffle(random, &mut untried);
                choices.push(Choice { cell, untried, trail: self.trail.len(), degree });
            } else if 2 * degree > most {
                return true;
            }
            if !self.choose_next(&mut choices, allowance) {
                return false;
            }
        }
    }

    /// Takes the next alternative that agrees with the relators, going back as far as that needs.
    fn choose_next(&mut self, choices: &mut Vec<Choice>, allowance: usize) -> bool {
        while let Some(choice) = choices.last_mut().filter(|_| self.steps < allowance) {
            while self.trail.len() > choice.trail
                && let Some((point, letter)) = self.trail.pop()
            {
                let end =
                    core::mem::replace(&mut self.action.table[slot(letter)][usize::from(point)], UNKNOWN);
                self.action.table[slot(-letter)][usize::from(end)] = UNKNOWN;
            }
            let Some(end) = choice.untried.pop() else {
                choices.pop();
                continue;
            };
            self.action.degree = choice.degree.max(usize::from(end) + 1);
            let (point, letter) = self.arrow(choice.cell);
            self.draw(point, letter, end);
            if self.deduce(choice.trail, allowance) {
                return true;
            }
        }
        false
    }

    fn draw(&mut self, point: u8, letter: Letter, end: u8) {
        self.action.table[slot(letter)][usize::from(point)] = end;
        self.action.table[slot(-letter)][usize::from(end)] = point;
        self.trail.push((point, letter));
        self.steps += 1;
    }

    /// Follows every relator through each arrow from the `next`th on, and closes gaps of one letter.
    fn deduce(&mut self, mut next: usize, allowance: usize) -> bool {
        while let Some(&(point, letter)) = self.trail.get(next) {
            for (_, relator) in self.rotations.beginning_with(letter) {
                let (ahead, forwards) = self.follow(point, relator.iter().copied());
                let (behind, backwards) = self.follow(point, inverse_letters(&relator[forwards..]));
                self.steps += 1 + forwards + backwards;
                match relator.len() - forwards - backwards {
                    _ if self.steps > allowance => return false,
                    0 if ahead != behind => return false,
                    1 => self.draw(ahead, relator[forwards], behind),
                    _ => {}
                }
            }
            next += 1;
        }
        true
    }

    /// How far the known arrows lead along `letters`: the point, and the number of letters.
    fn follow(&self, mut point: u8, letters: impl Iterator<Item = Letter>) -> (u8, usize) {
        let mut count = 0;
        for letter in letters {
            match self.end(point, letter) {
                UNKNOWN => break,
                end => (point, count) = (end, count + 1),
            }
        }
        (point, count)
    }
}
