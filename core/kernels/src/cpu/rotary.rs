//! Rotary positions, from a table of sines and cosines.

use std::f32::consts::TAU;
use std::sync::{Arc, Mutex};

use crate::ROTARY_BASE;

/// The turns of a head of one size, at each position so far.
pub struct Turns {
    head_size: usize,
    /// `[positions, head_size]`. Pair (a, b) becomes (a, b) · cosines + (b, a) · sines.
    cosines: Vec<f32>,
    sines: Vec<f32>,
}

impl Turns {
    /// A table of at least so many `positions`. It is kept, since every layer of every step needs it.
    pub fn covering(head_size: usize, positions: usize) -> Arc<Turns> {
        static TABLES: Mutex<Vec<Arc<Turns>>> = Mutex::new(Vec::new());
        let mut tables = TABLES.lock().expect("nothing panics under this lock");
        let covers =
            |table: &&Arc<Turns>| table.head_size == head_size && table.sines.len() >= positions * head_size;
        tables.iter().find(covers).cloned().unwrap_or_else(|| {
            let table = Arc::new(Turns::new(head_size, positions.next_power_of_two()));
            tables.retain(|table| table.head_size != head_size);
            tables.push(Arc::clone(&table));
            table
        })
    }

    fn new(head_size: usize, positions: usize) -> Turns {
        let mut turns = Turns { head_size, cosines: Vec::new(), sines: Vec::new() };
        for position in 0..positions {
            for pair in 0..head_size / 2 {
                let speed = ROTARY_BASE.powf(-2.0 * pair as f32 / head_size as f32);
                let (sin, cos) = (position as f32 * speed % TAU).sin_cos();
                turns.cosines.extend([cos, cos]);
                turns.sines.extend([-sin, sin]);
            }
        }
        turns
    }

    /// Turns each head in `heads`, forwards if `direction` is 1 and back if it is -1.
    #[inline(always)]
    pub fn apply(&self, heads: &mut [f32], position: usize, direction: f32) {
        let size = self.head_size;
        let (cosines, sines) =
            (&self.cosines[position * size..][..size], &self.sines[position * size..][..size]);
        for head in heads.chunks_exact_mut(size) {
            let rest = turn::<16>(head, cosines, sines, direction);
            turn::<2>(&mut head[rest..], &cosines[rest..], &sines[rest..], direction);
        }
    }
}

/// Turns whole runs of `RUN` numbers, and returns where the rest begins.
#[inline(always)]
fn turn<const RUN: usize>(head: &mut [f32], cosines: &[f32], sines: &[f32], direction: f32) -> usize {
    let factors = cosines.as_chunks::<RUN>().0.iter().zip(sines.as_chunks::<RUN>().0);
    for (run, (cosines, sines)) in head.as_chunks_mut::<RUN>().0.iter_mut().zip(factors) {
        let (before, cosines, sines) = (*run, *cosines, *sines);
        for at in 0..RUN {
            run[at] = before[at] * cosines[at] + before[at ^ 1] * sines[at] * direction;
        }
    }
    head.len() - head.len() % RUN
}
