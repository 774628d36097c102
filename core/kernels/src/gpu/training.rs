//! CubeCL kernels that only training needs: the loss, the sums behind gradients, and the optimiser.

use cubecl::prelude::*;

use super::rowwise::read;
use crate::AdamW;

/// The rows that one unit of [`column_sums`] adds up. It waits for each in turn, so they are few.
pub const ROWS_PER_SUM: usize = 32;

/// Writes out the one-hot matrix, one unit per element.
#[cube(launch)]
pub fn one_hot<F: Float>(
    indices: &Array<i32>,
    output: &mut Array<F>,
    per_row: usize,
    features: usize,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < output.len() {
        let (first, feature) = (ABSOLUTE_POS / features * per_row, i32::cast_from(ABSOLUTE_POS % features));
        let mut count = 0.0f32;
        for at in first..first + per_row {
            count += f32::cast_from(indices[at] == feature);
        }
        output[ABSOLUTE_POS] = F::cast_from(count);
    }
}

/// One unit per row.
#[cube(launch)]
pub fn surprises<F: Float>(
    logits: &Array<F>,
    targets: &Array<i32>,
    terms: &mut Array<f32>,
    slopes: &mut Array<F>,
    width: usize,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < targets.len() {
        let (first, target) = (ABSOLUTE_POS * width, targets[ABSOLUTE_POS]);
        let mut top = f32::new(-1e30);
        for column in 0..width {
            top = max(top, f32::cast_from(logits[first + column]));
        }
        let mut sum = 0.0f32;
        for column in 0..width {
            sum += f32::exp(f32::cast_from(logits[first + column]) - top);
        }
        let mut term = 0.0f32;
        for column in 0..width {
            let log_probability = f32::cast_from(logits[first + column]) - top - f32::ln(sum);
            let wanted = i32::cast_from(column) == target;
            term -= select(wanted, log_probability, 0.0);
            let slope = f32::exp(log_probability) - f32::cast_from(wanted);
            slopes[first + column] = F::cast_from(select(target >= 0, slope, 0.0));
        }
        terms[ABSOLUTE_POS] = term;
    }
}

/// Adds up each run of [`ROWS_PER_SUM`] rows of `width` vectors, one unit per vector of `sums`.
#[cube(launch)]
pub fn column_sums<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    factors: ComptimeOption<Array<Vector<F, N>>>,
    sums: &mut Array<Vector<f32, N>>,
    width: usize,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < sums.len() {
        let start = ABSOLUTE_POS / width * width * ROWS_PER_SUM;
        let mut sum = Vector::<f32, N>::new(0.0);
        for at in
            range_stepped(start + ABSOLUTE_POS % width, min(start + width * ROWS_PER_SUM, x.len()), width)
        {
            let mut term = read(x, at);
            #[comptime]
            if let ComptimeOption::Some(factors) = &factors {
                term *= read(factors, at);
            }
            sum += term;
        }
        sums[ABSOLUTE_POS] = sum;
    }
}

#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel takes each buffer and number separately")]
pub fn adamw(
    values: &mut Array<f32>,
    momenta: &mut Array<f32>,
    squares: &mut Array<f32>,
    gradients: &Array<f32>,
    shrink: &Array<f32>,
    first: f32,
    second: f32,
    corrected_rate: f32,
    correction: f32,
    kept: f32,
) {
    let at = ABSOLUTE_POS;
    if at < values.len() {
        let gradient = gradients[at] / shrink[0];
        let momentum = momenta[at] * first + gradient * (1.0 - first);
        let square = squares[at] * second + gradient * gradient * (1.0 - second);
        let spread = f32::sqrt(square * correction) + comptime!(AdamW::EPSILON);
        values[at] = values[at] * kept - momentum * corrected_rate / spread;
        momenta[at] = momentum;
        squares[at] = square;
    }
}
