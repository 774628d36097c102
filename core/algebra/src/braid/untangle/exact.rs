//! The fewest moves: A* over all four moves, under the bound of [`Walls`].
//!
//! No move changes that bound by more than 1, so each word is first reached by a shortest path.

use alloc::{collections::VecDeque, rc::Rc, vec, vec::Vec};

use hashbrown::HashSet;

use super::{Found, Walls, choices::BONDS, trail::Trail};
use crate::Letter;
use crate::moves::{Kind, Move, available};

/// What is left to try from the word at a place of the trail.
enum Task {
    Make(usize, Move),
    /// Insertions are many and rarely needed, so they are listed only when their turn comes.
    Insertions(usize),
}

/// Every insertion of a generator that `start` has. Any other involves a strand whose removal from
/// the whole sequence would leave a shorter one.
fn insertions(start: &[Letter], length: usize) -> impl Iterator<Item = Move> {
    let generators = start.iter().map(|letter| letter.abs());
    let range = generators.clone().min().unwrap_or(1)..=generators.max().unwrap_or(0);
    let letters = range.flat_map(|generator| [generator, -generator]);
    letters.flat_map(move |letter| (0..=length).map(move |at| Move { kind: Kind::Insert, at, letter }))
}

/// A shortest untangling of the trivial `word`, if one is found within `budget` words.
pub fn fewest_moves(start: &[Letter], budget: usize) -> Found {
    let (mut trail, mut words) = (Trail::default(), vec![Rc::<[Letter]>::from(start)]);
    let mut seen: HashSet<_> = HashSet::from([words[0].clone()]);
    let mut at_least = Walls::of(start).bound();
    // The tasks that lead to a total of `at_least`, of one more, and of two more. The latest goes first.
    let mut tasks: VecDeque<Vec<Task>> = (0..3).map(|_| Vec::new()).collect();
    let mut place = Trail::START;
    while !words[place].is_empty() {
        if words.len() > budget {
            return Found { moves: Vec::new(), nodes: budget, at_least };
        }
        let walls = Walls::of(&words[place]);
        tasks[2].push(Task::Insertions(place));
        for step in available(&words[place], &BONDS) {
            tasks[(1 + walls.change(step)) as usize].push(Task::Make(place, step));
        }
        place = loop {
            match tasks[0].pop() {
                Some(Task::Make(from, step)) => {
                    let mut word = words[from].to_vec();
                    step.make(&mut word);
                    let word = Rc::<[Letter]>::from(word);
                    if seen.insert(word.clone()) {
                        words.push(word);
                        break trail.extend(from, step);
                    }
                }
                Some(Task::Insertions(from)) => {
                    tasks[0].extend(insertions(start, words[from].len()).map(|step| Task::Make(from, step)));
                }
                None => {
                    tasks.rotate_left(1);
                    at_least += 1;
                }
            }
        };
    }
    Found { moves: trail.to(place), nodes: words.len() - 1, at_least }
}
