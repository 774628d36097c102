//! Rotations as exponentials of antisymmetric matrices, on the host and in double precision.
//!
//! An error in a rotation adds up along a word, and NVIDIA's matrix units round to 11 bits.

use burn::tensor::{TensorData, backend::ExecutionError};

use crate::{Layers, Rows};

/// exp(X) is this many terms of the series in X / 2⁶, squared six times.
const TERMS: usize = 6;
const SQUARINGS: i32 = 6;

/// The rotation exp(W − Wᵀ) for each matrix W of `logarithms`, and below them all their inverses.
///
/// `[rows, size × size × blocks]` to `[2 × rows, size × size × blocks]`, laid out as for
/// [`walk`](crate::walk).
pub async fn rotations<B: Layers>(logarithms: Rows<B>, size: usize) -> Result<Rows<B>, ExecutionError> {
    let [rows, columns] = logarithms.dims();
    let layout = Layout { size, blocks: columns / (size * size), half: rows * columns };
    let values: Vec<f32> = logarithms.clone().into_data_async().await?.iter().collect();
    let mut table = vec![0.0; 2 * layout.half];
    for places in layout.matrices() {
        let rotation = exp(Dual { value: places.antisymmetric(&values, 1.0), slope: None }, size).value;
        for (&(own, mirrored), entry) in places.0.iter().zip(rotation) {
            (table[own], table[layout.half + mirrored]) = (entry as f32, entry as f32);
        }
    }
    let table = TensorData::new(table, [2 * rows, columns]);
    Ok(B::computed_from(logarithms, table, move |at_table| layout.gradient(&values, at_table)))
}

#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    blocks: usize,
    /// Where the inverses begin.
    half: usize,
}

/// For each entry of one matrix in row order, its index and that of its mirror image.
struct Places(Vec<(usize, usize)>);

impl Places {
    /// `sign` × (W − Wᵀ).
    fn antisymmetric(&self, values: &[f32], sign: f64) -> Vec<f64> {
        self.0
            .iter()
            .map(|&(own, mirrored)| sign * (f64::from(values[own]) - f64::from(values[mirrored])))
            .collect()
    }
}

impl Layout {
    fn matrices(self) -> impl Iterator<Item = Places> {
        let Layout { size, blocks, half } = self;
        (0..half / (size * size)).map(move |matrix| {
            let index =
                |row, column| ((matrix / blocks * size + row) * size + column) * blocks + matrix % blocks;
            Places(
                (0..size * size)
                    .map(|at| (index(at / size, at % size), index(at % size, at / size)))
                    .collect(),
            )
        })
    }

    /// The gradient at X is the derivative of exp at Xᵀ, in the direction of the gradient at exp(X).
    fn gradient(self, values: &[f32], at_table: &[f32]) -> Vec<f32> {
        let mut at_logarithms = vec![0.0; self.half];
        for places in self.matrices() {
            let both =
                |&(own, mirrored): &(usize, usize)| f64::from(at_table[own] + at_table[self.half + mirrored]);
            let x = Dual {
                value: places.antisymmetric(values, -1.0),
                slope: Some(places.0.iter().map(both).collect()),
            };
            for (&(own, mirrored), entry) in places.0.iter().zip(exp(x, self.size).slope.unwrap_or_default())
            {
                at_logarithms[own] += entry as f32;
                at_logarithms[mirrored] -= entry as f32;
            }
        }
        at_logarithms
    }
}

/// A matrix in row order, and perhaps its derivative in some direction.
struct Dual {
    value: Vec<f64>,
    slope: Option<Vec<f64>>,
}

/// `sum + scale · a · b`.
fn add_product(mut sum: Vec<f64>, scale: f64, [a, b]: [&[f64]; 2], size: usize) -> Vec<f64> {
    for (sum, a) in sum.chunks_exact_mut(size).zip(a.chunks_exact(size)) {
        for (a, b) in a.iter().zip(b.chunks_exact(size)) {
            sum.iter_mut().zip(b).for_each(|(sum, b)| *sum += scale * a * b);
        }
    }
    sum
}

fn exp(x: Dual, size: usize) -> Dual {
    let zero = vec![0.0; size * size];
    let one: Vec<f64> = (0..size * size).map(|at| f64::from(at.is_multiple_of(size + 1))).collect();
    // constant + scale · a · b, by the product rule.
    let affine = |constant: &[f64], scale, a: &Dual, b: &Dual| Dual {
        value: add_product(constant.to_vec(), scale, [&a.value, &b.value], size),
        slope: a.slope.as_ref().zip(b.slope.as_ref()).map(|(a_slope, b_slope)| {
            let first = add_product(zero.clone(), scale, [a_slope, &b.value], size);
            add_product(first, scale, [&a.value, b_slope], size)
        }),
    };
    let start = Dual { value: one.clone(), slope: x.slope.as_ref().map(|_| zero.clone()) };
    let shrink = 0.5f64.powi(SQUARINGS);
    let series = (1..=TERMS).rev().fold(start, |rest, term| affine(&one, shrink / term as f64, &x, &rest));
    (0..SQUARINGS).fold(series, |power, _| affine(&zero, 1.0, &power, &power))
}
