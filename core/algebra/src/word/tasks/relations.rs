//! A group's relations in the form that rewriting needs, and the paper's greedy reducers (section 2.2.2).

use alloc::{vec, vec::Vec};

use crate::moves::{Bond, Bonds};
use crate::word::{Coxeter, slot};
use crate::{Letter, Word};

/// Longer relators would swamp the words that they are put into, and are left out.
const LONGEST_RELATOR: usize = 256;
/// The shortest relators are kept while their rotations have no more letters than this in all.
const ROTATION_LETTERS: usize = 1 << 18;
/// How far back a letter is carried, so that groups in which much commutes take linear time too.
const FARTHEST_SWAP: usize = 256;

#[derive(Clone, Debug)]
pub(super) enum Relations {
    Artin(Coxeter),
    Listed(Relators),
}

/// Every rotation of the relators and of their inverses.
#[derive(Clone, Debug)]
pub(super) struct Relators {
    pub rotations: Vec<Word>,
    /// By [`slot`] of a letter: the rotations in which it is the first letter past the half.
    completed_by: Vec<Vec<usize>>,
}

impl Relators {
    pub fn new(generators: usize, relators: &[Word]) -> Relators {
        // Shortest first, without the code of a stable sort in the page's download.
        let of_length = |length| relators.iter().filter(move |relator| relator.len() == length);
        let relators = (1..=LONGEST_RELATOR).flat_map(of_length);
        let (mut rotations, mut letters) = (Vec::new(), 0);
        for relator in relators {
            letters += 2 * relator.len() * relator.len();
            if letters > ROTATION_LETTERS {
                break;
            }
            for cycle in [relator, &relator.inverse()] {
                rotations.extend((0..cycle.len()).map(|start| cycle.rotated(start)));
            }
        }
        rotations.sort_unstable();
        rotations.dedup();
        let mut completed_by = vec![Vec::new(); 2 * generators];
        for (index, rotation) in rotations.iter().enumerate() {
            completed_by[slot(rotation[rotation.len() / 2])].push(index);
        }
        Relators { rotations, completed_by }
    }

    /// Dehn's algorithm: more than half of a relator is replaced by the rest.
    fn multiply(&self, word: &mut Vec<Letter>, mut waiting: Vec<Letter>) {
        while let Some(letter) = waiting.pop() {
            if word.last() == Some(&-letter) {
                word.pop();
                continue;
            }
            word.push(letter);
            let rotations = self.completed_by[slot(letter)].iter().map(|&index| &self.rotations[index]);
            let mut halves = rotations.map(|rotation| rotation.split_at(rotation.len() / 2 + 1));
            let ends_with = |piece: &[Letter]| {
                piece.len() <= word.len() && piece.iter().rev().zip(word.iter().rev()).all(|(a, b)| a == b)
            };
            if let Some((piece, rest)) = halves.find(|(piece, _)| ends_with(piece)) {
                word.truncate(word.len() - piece.len());
                waiting.extend(rest.iter().map(|letter| -letter));
            }
        }
    }
}

/// Cancels `letter` across the letters that it commutes with, or else sorts it in among them.
fn multiply_sorting(bonds: &impl Bonds, word: &mut Vec<Letter>, letter: Letter) {
    let mut place = word.len();
    for at in (word.len().saturating_sub(FARTHEST_SWAP)..word.len()).rev() {
        if word[at] == -letter {
            word.remove(at);
            return;
        }
        if bonds.bond(word[at], letter) != Bond::Commute {
            break;
        }
        if word[at].abs() > letter.abs() {
            place = at;
        }
    }
    word.insert(place, letter);
}

impl Relations {
    /// Multiplies a greedily reduced `word` by `letters`, and reduces it again.
    pub fn multiply(&self, word: &mut Vec<Letter>, letters: &[Letter]) {
        match self {
            Relations::Artin(bonds) => {
                letters.iter().for_each(|&letter| multiply_sorting(bonds, word, letter))
            }
            Relations::Listed(relators) => relators.multiply(word, letters.iter().rev().copied().collect()),
        }
    }

    pub fn greedy(&self, word: &[Letter]) -> Word {
        let mut reduced = Vec::with_capacity(word.len());
        self.multiply(&mut reduced, word);
        reduced.into()
    }
}
