//! Sequences laid end to end as the rows of one matrix, with blank rows between them.

use burn::tensor::{Int, Tensor, TensorData, backend::Backend};
use relator_algebra::Letter;
use relator_kernels::Rows;

/// The matrix with these `columns` and `values` in row order.
pub fn matrix<B: Backend>(values: Vec<f32>, columns: usize, device: &B::Device) -> Rows<B> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), device)
}

/// These `rows` of `table`.
pub fn look_up<B: Backend>(table: Rows<B>, rows: Vec<i32>) -> Rows<B> {
    let count = rows.len();
    let rows = Tensor::<B, 1, Int>::from_data(TensorData::new(rows, [count]), &table.device());
    table.select(0, rows)
}

/// The row of a letter in a vocabulary: padding (0), the generators, and then their inverses.
pub fn token(letter: Letter, generators: usize) -> i32 {
    if letter >= 0 { letter } else { generators as i32 - letter }
}

/// Row i of the result is row i + `by` of `x`, counted around.
fn roll<B: Backend>(x: Rows<B>, by: usize) -> Rows<B> {
    let [rows, _] = x.dims();
    Tensor::cat(vec![x.clone().narrow(0, by, rows - by), x.narrow(0, 0, by)], 0)
}

pub struct Packing<B: Backend> {
    /// For each row, its sequence and its position there, unless it is blank.
    pub places: Vec<Option<(usize, usize)>>,
    /// `[rows, 1]`: 0 on a blank row, and else 1.
    pub mask: Rows<B>,
    /// `[sequences, rows]`: 1 where the row is in the sequence.
    pub members: Rows<B>,
}

impl<B: Backend> Packing<B> {
    /// Each sequence has `gap` blank rows on either side.
    pub fn new(lengths: &[usize], gap: usize, device: &B::Device) -> Self {
        let rows = lengths.iter().sum::<usize>() + gap * (lengths.len() + 1);
        let (mut places, mut members) = (vec![None; gap], vec![0.0; lengths.len() * rows]);
        for (sequence, &length) in lengths.iter().enumerate() {
            members[sequence * rows + places.len()..][..length].fill(1.0);
            places.extend((0..length).map(|position| Some((sequence, position))));
            places.resize(places.len() + gap, None);
        }
        let mask = places.iter().map(|place| f32::from(place.is_some())).collect();
        Packing { places, mask: matrix(mask, 1, device), members: matrix(members, rows, device) }
    }

    /// The rows of `x` that lie `distance` before and after each row, which is at most the gap.
    /// They are zero beyond the ends of a sequence.
    pub fn neighbours(&self, x: Rows<B>, distance: usize) -> [Rows<B>; 2] {
        let x = x * self.mask.clone();
        [roll(x.clone(), self.places.len() - distance), roll(x, distance)]
    }

    /// `[rows, columns]` to `[sequences, columns]`.
    pub fn sums(&self, x: Rows<B>) -> Rows<B> {
        self.members.clone().matmul(x)
    }
}
