//! Vectors moved by one small matrix for each letter of a word.
//!
//! A walk is sequential and its matrices are tiny, which suits no GPU. So every backend hands the
//! matrices to the host, where eight blocks move side by side in one vector register.

use burn::tensor::{TensorData, backend::ExecutionError};

use crate::cpu::for_each;
use crate::{Layers, Rows};

const LANES: usize = 8;

/// One number from each of eight blocks.
type Lanes = [f32; LANES];

/// Where each word takes the last basis vector, in each of a number of blocks.
///
/// `table` is `[symbols, size × size × blocks]`: a matrix for each symbol, row by row, with the blocks
/// side by side in each entry. A word lists symbols, whose matrices apply first to last. The result is
/// `[words, size × blocks]`.
pub async fn walk<B: Layers>(
    table: Rows<B>,
    size: usize,
    words: Vec<Vec<u32>>,
) -> Result<Rows<B>, ExecutionError> {
    let [symbols, columns] = table.dims();
    let shape = Shape { symbols, blocks: columns / (size * size), size };
    let values: Vec<f32> = table.clone().into_data_async().await?.iter().collect();
    let walks = Walks { shape, matrices: shape.interleave(&values), words };
    let ends = TensorData::new(walks.ends(), [walks.words.len(), shape.blocks * size]);
    Ok(B::computed_from(table, ends, move |grad| walks.gradient(grad)))
}

#[derive(Clone, Copy)]
struct Shape {
    symbols: usize,
    blocks: usize,
    size: usize,
}

impl Shape {
    fn groups(self) -> usize {
        self.blocks.div_ceil(LANES)
    }

    /// `[entries, blocks]` to `[groups, entries]`.
    fn interleave(self, values: &[f32]) -> Vec<Lanes> {
        let entries = values.len() / self.blocks;
        let mut lanes = vec![[0.0; LANES]; self.groups() * entries];
        for (entry, values) in values.chunks_exact(self.blocks).enumerate() {
            for (group, values) in values.chunks(LANES).enumerate() {
                lanes[group * entries + entry][..values.len()].copy_from_slice(values);
            }
        }
        lanes
    }

    /// The reverse of [`Shape::interleave`].
    fn separate(self, lanes: &[Lanes]) -> Vec<f32> {
        let entries = lanes.len() / self.groups();
        let mut values = vec![0.0; entries * self.blocks];
        for (entry, values) in values.chunks_exact_mut(self.blocks).enumerate() {
            for (group, values) in values.chunks_mut(LANES).enumerate() {
                values.copy_from_slice(&lanes[group * entries + entry][..values.len()]);
            }
        }
        values
    }
}

#[inline(always)]
fn add_product(sum: &mut Lanes, a: &Lanes, b: &Lanes) {
    for lane in 0..LANES {
        sum[lane] += a[lane] * b[lane];
    }
}

/// `to = matrix · from`.
#[inline(always)]
fn apply(matrix: &[Lanes], from: &[Lanes], to: &mut [Lanes]) {
    for (row, to) in to.iter_mut().enumerate() {
        let mut sum = [0.0; LANES];
        matrix[row * from.len()..]
            .iter()
            .zip(from)
            .for_each(|(entry, from)| add_product(&mut sum, entry, from));
        *to = sum;
    }
}

struct Walks {
    shape: Shape,
    /// `[groups, symbols, size × size]`.
    matrices: Vec<Lanes>,
    words: Vec<Vec<u32>>,
}

impl Walks {
    #[inline(always)]
    fn matrix(&self, group: usize, symbol: u32) -> &[Lanes] {
        let Shape { symbols, size, .. } = self.shape;
        &self.matrices[(group * symbols + symbol as usize) * size * size..][..size * size]
    }

    /// Walks `word` in one group of blocks. `visit` sees the vector before each letter.
    #[inline(always)]
    fn follow(&self, group: usize, word: &[u32], mut visit: impl FnMut(&[Lanes])) -> Vec<Lanes> {
        let mut here = vec![[0.0; LANES]; self.shape.size];
        let mut next = here.clone();
        here[self.shape.size - 1] = [1.0; LANES];
        for &symbol in word {
            visit(&here);
            apply(self.matrix(group, symbol), &here, &mut next);
            std::mem::swap(&mut here, &mut next);
        }
        here
    }

    fn ends(&self) -> Vec<f32> {
        let (size, words) = (self.shape.size, self.words.len());
        let mut ends = vec![[0.0; LANES]; self.shape.groups() * words * size];
        for_each(ends.chunks_exact_mut(size), |task, end| {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || end.copy_from_slice(&self.follow(task / words, &self.words[task % words], |_| ())),
            )
        });
        self.shape.separate(&ends)
    }

    /// The gradient at the table, from the gradient at the ends.
    fn gradient(&self, at_ends: &[f32]) -> Vec<f32> {
        let Shape { symbols, size, .. } = self.shape;
        let at_ends = self.shape.interleave(at_ends);
        let mut at_table = vec![[0.0; LANES]; self.matrices.len()];
        for_each(at_table.chunks_exact_mut(symbols * size * size), |group, at_table| {
            let at_ends = at_ends[group * self.words.len() * size..].chunks_exact(size);
            for (word, at_end) in self.words.iter().zip(at_ends) {
                pulp::Arch::new().dispatch(
                    #[inline(always)]
                    || self.retrace(group, word, at_end, at_table),
                );
            }
        });
        self.shape.separate(&at_table)
    }

    /// Adds one word's part of the gradient, from its last letter to its first.
    #[inline(always)]
    fn retrace(&self, group: usize, word: &[u32], at_end: &[Lanes], at_table: &mut [Lanes]) {
        let size = self.shape.size;
        let mut visited = Vec::with_capacity(word.len() * size);
        self.follow(group, word, |vector| visited.extend_from_slice(vector));
        let (mut after, mut before) = (at_end.to_vec(), at_end.to_vec());
        for (&symbol, vector) in word.iter().zip(visited.chunks_exact(size)).rev() {
            let (matrix, at_matrix) =
                (self.matrix(group, symbol), &mut at_table[symbol as usize * size * size..]);
            for (column, before) in before.iter_mut().enumerate() {
                let mut sum = [0.0; LANES];
                for (row, after) in after.iter().enumerate() {
                    add_product(&mut at_matrix[row * size + column], after, &vector[column]);
                    add_product(&mut sum, after, &matrix[row * size + column]);
                }
                *before = sum;
            }
            std::mem::swap(&mut after, &mut before);
        }
    }
}
