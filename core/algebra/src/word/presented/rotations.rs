//! Every way to read a relator or its inverse around its circle, by first letter.

use alloc::{vec, vec::Vec};

use crate::letters::period;
use crate::word::{Group, slot};
use crate::{Letter, Word};

#[derive(Clone, Debug)]
pub(super) struct Rotations {
    /// Each relator and then its inverse, written out twice.
    doubled: Vec<Vec<Letter>>,
    /// For each letter, the entries of `doubled` and the places in them where it stands.
    starts: Vec<Vec<(u32, u32)>>,
}

impl Rotations {
    pub fn new(group: &Group) -> Rotations {
        let mut rotations =
            Rotations { doubled: Vec::new(), starts: vec![Vec::new(); 2 * group.generators()] };
        for relator in group.relators() {
            let period = period(relator);
            for cycle in [relator.repeat(2), relator.inverse().repeat(2)] {
                for (start, &letter) in (0..).zip(&cycle[..period]) {
                    rotations.starts[slot(letter)].push((rotations.doubled.len() as u32, start));
                }
                rotations.doubled.push(cycle);
            }
        }
        rotations
    }

    /// The rotations that begin with `letter`, each with the index of its relator.
    pub fn beginning_with(&self, letter: Letter) -> impl Iterator<Item = (usize, &[Letter])> {
        self.starts[slot(letter)].iter().map(|&(cycle, start)| {
            let doubled = &self.doubled[cycle as usize];
            (cycle as usize / 2, &doubled[start as usize..][..doubled.len() / 2])
        })
    }
}

/// Every rotation with the index of its relator: one of each relator and its inverse, then the next of each.
pub(super) fn by_turns(relators: &[Word]) -> impl Iterator<Item = (usize, Word)> + '_ {
    let periods: Vec<usize> = relators.iter().map(|relator| period(relator)).collect();
    let turns = (0..periods.iter().copied().max().unwrap_or(0)).flat_map(move |start| {
        (0..periods.len())
            .filter(|&index| start < periods[index])
            .map(|index| (start, index))
            .collect::<Vec<_>>()
    });
    turns.flat_map(|(start, index)| {
        let rotation = relators[index].rotated(start);
        let inverse = rotation.inverse();
        [(index, rotation), (index, inverse)]
    })
}
