//! Sequences laid end to end as the rows of one matrix, with blank rows between them.

use std::ops::Range;

use burn::tensor::{Tensor, backend::Backend};

use crate::{Layers, Rows, matrix};

/// Row i of the result is row i + `by` of `x`, counted around.
fn roll<B: Backend>(x: Rows<B>, by: usize) -> Rows<B> {
    let [rows, _] = x.dims();
    Tensor::cat(vec![x.clone().narrow(0, by, rows - by), x.narrow(0, 0, by)], 0)
}

/// Which row belongs to which sequence.
#[derive(Clone, Debug)]
pub struct Packing {
    /// For each row, its sequence and its position there, unless it is blank.
    pub places: Vec<Option<(usize, usize)>>,
    /// The rows of each sequence.
    pub(super) runs: Vec<Range<usize>>,
}

impl Packing {
    /// Each sequence has `gap` blank rows on either side.
    pub fn new(lengths: &[usize], gap: usize) -> Self {
        let (mut places, mut runs) = (vec![None; gap], Vec::with_capacity(lengths.len()));
        for (sequence, &length) in lengths.iter().enumerate() {
            runs.push(places.len()..places.len() + length);
            places.extend((0..length).map(|position| Some((sequence, position))));
            places.resize(places.len() + gap, None);
        }
        Packing { places, runs }
    }

    /// `[sequences, rows]`: 1 where the row is in the sequence, and else 0.
    pub(super) fn members<B: Backend>(&self, device: &B::Device) -> Rows<B> {
        // It is compared out on the device, because at the paper's sizes it would be 200 MB to upload.
        let owners = self.places.iter().map(|place| place.map_or(-1.0, |(sequence, _)| sequence as f32));
        let sequences = matrix::<B>((0..self.runs.len()).map(|index| index as f32).collect(), 1, device);
        (matrix(owners.collect(), self.places.len(), device) - sequences).equal_elem(0.0).float()
    }

    /// The rows of `x` that lie `distance` before and after each row, which is at most the gap.
    /// They are zero beyond the ends of a sequence.
    pub fn neighbours<B: Backend>(&self, x: Rows<B>, distance: usize) -> [Rows<B>; 2] {
        let mask = self.places.iter().map(|place| f32::from(place.is_some())).collect();
        let x = matrix(mask, 1, &x.device()) * x;
        [roll(x.clone(), self.places.len() - distance), roll(x, distance)]
    }

    /// `[rows, columns]` to `[sequences, columns]`.
    pub fn sums<B: Layers>(&self, x: Rows<B>) -> Rows<B> {
        B::multiply(self.members(&x.device()), x)
    }
}
