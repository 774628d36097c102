//! A braid as our agent sees it: a graph on its crossings.
//!
//! Nothing here names a strand, a position or an absolute sign, so one network serves every length and
//! every number of strands, and treats a braid and its mirror image alike.

use alloc::{vec, vec::Vec};

use super::{Choice, SLOTS, Walls, choices};
use crate::Letter;
use crate::moves::Kind;

/// A crossing's neighbours, before and after it: in the word, along each of its strands, and on its wall.
pub const LINKS: usize = 8;

const PER_LINK: usize = 8;

/// The numbers that describe a crossing: some for each link, and as many for itself.
pub const FEATURES: usize = (LINKS + 1) * PER_LINK;

/// The graph of a trivial braid.
pub struct Graph {
    /// `[crossings, FEATURES]`.
    pub features: Vec<f32>,
    /// `[crossings, LINKS]`. A crossing stands in for a neighbour that it lacks.
    pub links: Vec<[usize; LINKS]>,
    /// The moves on offer.
    pub choices: Vec<Choice>,
    /// The lower bound on the moves.
    pub bound: usize,
}

fn links(word: &[Letter], walls: &Walls) -> Vec<[usize; LINKS]> {
    let mut links: Vec<[usize; LINKS]> = (0..word.len()).map(|at| [at; LINKS]).collect();
    let lowest = word.iter().map(|letter| letter.unsigned_abs()).min().unwrap_or(0);
    let row = |letter: Letter| (letter.unsigned_abs() - lowest) as usize;
    // The latest crossing, and which of its links leads on: at each row of strands, and on each wall.
    let mut on_row = vec![None; word.iter().map(|&letter| row(letter) + 2).max().unwrap_or(0)];
    let mut on_wall = vec![None; word.len()];
    let mut in_word = None;
    for (at, &letter) in word.iter().enumerate() {
        let mut join = |latest: &mut Option<(usize, usize)>, side: usize| {
            if let Some((earlier, onward)) = latest.replace((at, 2 * side + 1)) {
                (links[at][2 * side], links[earlier][onward]) = (earlier, at);
            }
        };
        join(&mut in_word, 0);
        join(&mut on_row[row(letter)], 1);
        join(&mut on_row[row(letter) + 1], 2);
        join(&mut on_wall[walls.wall(at)], 3);
    }
    links
}

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

impl Graph {
    /// The graph of the trivial `word`.
    pub fn of(word: &[Letter]) -> Graph {
        let (walls, choices) = (Walls::of(word), choices(word));
        let links = links(word, &walls);
        // Grows like a logarithm over the usual range, and stays bounded in a long word.
        let damped = |count: usize| 2.0 * count as f32 / (count as f32 + 6.0);
        let mut features = vec![0.0; word.len() * FEATURES];
        for (at, row) in features.as_chunks_mut::<FEATURES>().0.iter_mut().enumerate() {
            let (groups, _) = row.as_chunks_mut::<PER_LINK>();
            for (group, &other) in groups.iter_mut().zip(&links[at]).filter(|(_, other)| **other != at) {
                let rise = word[other].abs() - word[at].abs();
                *group = [
                    1.0,
                    (word[at].signum() * word[other].signum()) as f32,
                    flag(rise == -1),
                    flag(rise == 0),
                    flag(rise == 1),
                    flag(walls.passing(at.min(other), at.max(other)) < 0),
                    flag(at.abs_diff(other) == 1),
                    damped(at.abs_diff(other) - 1),
                ];
            }
            groups[LINKS][..2].copy_from_slice(&[1.0, damped(walls.interlocking(at))]);
        }
        for Choice { step, .. } in choices.iter().filter(|choice| choice.slot % SLOTS == 0) {
            let own = &mut features[step.at * FEATURES + LINKS * PER_LINK..][..PER_LINK];
            own[2 + [Kind::Cancel, Kind::Commute].iter().position(|&kind| kind == step.kind).unwrap_or(2)] =
                1.0;
            own[(6 + walls.change(*step)) as usize] = 1.0;
        }
        Graph { features, links, choices, bound: walls.bound() }
    }
}
