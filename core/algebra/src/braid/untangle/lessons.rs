//! What our agent learns from: the untanglings that a wide search finds, a word at a time.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Beam, Walls, by_walls, choices, fewest_moves, split_of};
use crate::moves::{Kind, Move};
use crate::random::{Random, below};
use crate::{Letter, Split};

/// How far ahead to look for moves that could as well be made now.
const HORIZON: usize = 32;

/// A word on the way to the empty one.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The word.
    pub word: Vec<Letter>,
    /// The slots of the choices that the teacher's untangling can start with, in some order of its moves.
    pub good: Vec<usize>,
    /// The moves that it takes beyond the lower bound.
    pub slack: usize,
}

/// The `[teacher]` table. `presets/defaults/braid.toml` explains each key.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs)]
pub struct Teacher {
    pub exact_budget: usize,
    pub width: usize,
    pub one_in: usize,
}

impl Teacher {
    /// Lessons from the trivial `word`. There are none if the search wanders.
    pub fn lessons(&self, random: &mut Random, word: &[Letter]) -> Vec<Lesson> {
        let mut found = fewest_moves(word, self.exact_budget);
        if found.moves.is_empty() {
            found = Beam::new(word, self.width, self.width * 2 * found.at_least).follow(by_walls);
        }
        let moves = found.moves;

        // Each crossing keeps a name through the moves, so that moves on different crossings show.
        let (mut word, mut names) = (word.to_vec(), (0..word.len()).collect::<Vec<_>>());
        let (mut states, mut touched) = (Vec::new(), Vec::new());
        for (index, step) in moves.iter().enumerate() {
            states.push((word.clone(), names.clone()));
            touched.push(rename(&mut names, step, usize::MAX - 2 * index));
            step.make(&mut word);
        }
        let chosen = states.into_iter().enumerate().filter(|(index, (word, _))| {
            // Insertions are rare, so none is passed over.
            let inserting =
                moves[index.saturating_sub(1)..=*index].iter().any(|step| step.kind == Kind::Insert);
            (below(random, self.one_in) == 0 || inserting) && split_of(word) == Split::Train
        });
        let lessons = chosen.map(|(index, (word, names))| {
            let ready = ready(&names, &moves[index..], &touched[index..]);
            let is_ready = |step: Move| step == moves[index] || ready.contains(&(step.kind, step.at));
            let good =
                choices(&word).into_iter().filter(|choice| is_ready(choice.step)).map(|choice| choice.slot);
            Lesson { good: good.collect(), slack: moves.len() - index - Walls::of(&word).bound(), word }
        });
        lessons.filter(|lesson| !lesson.good.is_empty()).collect()
    }
}

/// Moves the crossings' `names` as `step` does, and returns those that it involves, in their old order.
fn rename(names: &mut Vec<usize>, step: &Move, fresh: usize) -> Vec<usize> {
    let span = step.at..step.at + if step.kind == Kind::Braid { 3 } else { 2 };
    if step.kind == Kind::Insert {
        names.splice(step.at..step.at, [fresh, fresh - 1]);
    }
    let involved = names[span.clone()].to_vec();
    match step.kind {
        Kind::Cancel => drop(names.drain(span)),
        Kind::Commute | Kind::Braid => names[span].reverse(),
        Kind::Insert => {}
    }
    involved
}

/// The kinds and places of the `moves` whose crossings stand together now, and wait for no earlier move.
fn ready(names: &[usize], moves: &[Move], touched: &[Vec<usize>]) -> Vec<(Kind, usize)> {
    let (mut busy, mut ready) = (Vec::new(), Vec::new());
    for (step, involved) in moves.iter().zip(touched).take(HORIZON) {
        if !involved.iter().any(|name| busy.contains(name)) {
            ready.extend(
                names.windows(involved.len()).position(|run| run == involved).map(|at| (step.kind, at)),
            );
        }
        busy.extend_from_slice(involved);
    }
    ready
}
