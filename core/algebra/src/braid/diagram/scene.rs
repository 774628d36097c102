//! Where the crossings of a braid lie, at rest and during each move.
//!
//! Every motion is an isotopy: no strand passes through another. `phase` runs from 0 to 1.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::Letter;
use crate::moves::{Kind, Move};

/// Two strands that change places. Strands are named by where they start, counted from 0.
#[derive(Clone)]
pub(super) struct Crossing {
    pub letter: Letter,
    /// The strand that moves to the higher position, and the one that moves to the lower.
    pub strands: [usize; 2],
    pub centre: f64,
    /// How far the strands move: less than 1 while the crossing comes or goes.
    pub weight: f64,
    /// The middle and half the length of the stretch in which one of the two hides the other.
    pub zone: (f64, f64),
}

impl Crossing {
    /// The strand that passes over, and the one beneath.
    pub fn over_and_under(&self) -> [usize; 2] {
        let [rising, falling] = self.strands;
        if self.letter > 0 { [rising, falling] } else { [falling, rising] }
    }

    fn slide(&mut self, distance: f64) {
        self.centre += distance;
        self.zone.0 += distance;
    }
}

pub(super) struct Scene {
    /// In order of their centres.
    pub crossings: Vec<Crossing>,
    /// Where each strand starts.
    pub starts: Vec<f64>,
    pub opacities: Vec<f64>,
    pub length: f64,
    pub breadth: f64,
}

impl Scene {
    pub fn still(word: &[Letter], strands: usize) -> Scene {
        let mut order: Vec<usize> = (0..strands).collect();
        let cross = |(at, &letter): (usize, &Letter)| {
            let (upper, centre) = (letter.unsigned_abs() as usize, at as f64 + 0.5);
            order.swap(upper - 1, upper);
            Crossing {
                letter,
                strands: [order[upper], order[upper - 1]],
                centre,
                weight: 1.0,
                zone: (centre, 0.5),
            }
        };
        Scene {
            crossings: word.iter().enumerate().map(cross).collect(),
            starts: (0..strands).map(|strand| strand as f64).collect(),
            opacities: vec![1.0; strands],
            length: word.len() as f64,
            breadth: (strands - 1) as f64,
        }
    }

    /// `word` on its way through `step`, which must fit it.
    pub fn moving(word: &[Letter], strands: usize, step: Move, phase: f64) -> Scene {
        let (at, mut after) = (step.at, word.to_vec());
        step.make(&mut after);
        let (before, after) = (|| Scene::still(word, strands), || Scene::still(&after, strands));
        match step.kind {
            Kind::Cancel => before().cancelling(at, phase),
            Kind::Insert => after().cancelling(at, 1.0 - phase),
            Kind::Commute => before().commuting(at, ease(phase, 0.0..1.0)),
            Kind::Braid => before().braiding(at, &after(), ease(phase, 0.0..1.0)),
        }
    }

    /// `strand` fades, the others straighten where they crossed it, and the word closes up.
    pub fn removing(mut self, strand: usize, phase: f64) -> Scene {
        let (straightened, closed) = (ease(phase, 0.3..0.7), ease(phase, 0.7..1.0));
        self.opacities[strand] = 1.0 - ease(phase, 0.0..0.3);
        self.starts[strand + 1..].iter_mut().for_each(|start| *start -= straightened);
        let (mut position, mut lost) = (strand, 0.0);
        for crossing in &mut self.crossings {
            let upper = crossing.letter.unsigned_abs() as usize;
            crossing.slide(-lost * closed);
            if crossing.strands.contains(&strand) {
                crossing.weight = 1.0 - straightened;
                position = if position == upper { upper - 1 } else { upper };
                lost += 1.0;
            } else if position < upper && straightened > 0.5 {
                crossing.letter -= crossing.letter.signum();
            }
        }
        self.length -= lost * closed;
        self.breadth -= straightened;
        self.tidied()
    }

    /// The two strands pull apart, and then the word closes up.
    fn cancelling(mut self, at: usize, phase: f64) -> Scene {
        let (pair, later) = self.crossings[at..].split_at_mut(2);
        let closed = 2.0 * ease(phase, 0.6..1.0);
        pair.iter_mut().for_each(|crossing| crossing.weight = 1.0 - ease(phase, 0.0..0.6));
        later.iter_mut().for_each(|crossing| crossing.slide(-closed));
        self.length -= closed;
        self.tidied()
    }

    fn commuting(mut self, at: usize, done: f64) -> Scene {
        self.crossings[at].slide(done);
        self.crossings[at + 1].slide(-done);
        if done > 0.5 {
            self.crossings.swap(at, at + 1);
        }
        self
    }

    /// The three strands lie at three heights throughout, so a blend of the two sides is an isotopy.
    fn braiding(mut self, at: usize, after: &Scene, done: f64) -> Scene {
        let weighted =
            |crossing: &Crossing, weight| Crossing { weight, zone: (at as f64 + 1.5, 1.5), ..*crossing };
        let blend: Vec<Crossing> = (at..at + 3)
            .flat_map(|at| [weighted(&self.crossings[at], 1.0 - done), weighted(&after.crossings[at], done)])
            .collect();
        self.crossings.splice(at..at + 3, blend);
        self.tidied()
    }

    fn tidied(mut self) -> Scene {
        self.crossings.retain(|crossing| crossing.weight > 0.0);
        self
    }
}

/// Rises smoothly from 0 to 1 as `phase` passes through `span`.
fn ease(phase: f64, span: Range<f64>) -> f64 {
    let part = ((phase - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}
