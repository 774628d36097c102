//! CubeCL kernels that treat each row on its own. Sizes count vectors of `N` numbers, which are
//! stored as `F` and computed as `f32`.

use cubecl::prelude::*;

use super::CUBE_UNITS;
use crate::{Activation, NORMAL_PEAK, Norm, ROTARY_BASE};

/// The units that share a row in a norm, so that together they read neighbouring vectors.
pub const UNITS_PER_ROW: usize = 8;

#[cube]
pub fn read<F: Float, N: Size>(source: &Array<Vector<F, N>>, at: usize) -> Vector<f32, N> {
    Vector::cast_from(source[at])
}

#[cube]
pub fn lane_sum<N: Size>(vector: Vector<f32, N>) -> f32 {
    let mut sum = vector[0];
    #[unroll]
    for lane in 1..N::value() {
        sum += vector[lane];
    }
    sum
}

/// The mean over a row of `width` vectors, from the sums of its units. All units must call this.
#[cube]
fn row_mean<N: Size>(own: Vector<f32, N>, width: usize) -> f32 {
    let mut sums = SharedMemory::<f32>::new(CUBE_UNITS);
    let unit = UNIT_POS as usize;
    sums[unit] = lane_sum(own);
    sync_cube();
    let mut sum = 0.0f32;
    #[unroll]
    for other in 0..UNITS_PER_ROW {
        sum += sums[unit - unit % UNITS_PER_ROW + other];
    }
    // No unit may go on to write here again until all have read.
    sync_cube();
    sum / f32::cast_from(width * N::value())
}

/// Where this unit's part of its row begins and ends. Past the last row it is empty.
#[cube]
fn own_part(length: usize, width: usize) -> (usize, usize) {
    let start = ABSOLUTE_POS / UNITS_PER_ROW * width;
    (start + ABSOLUTE_POS % UNITS_PER_ROW, min(start + width, length))
}

#[cube]
fn mean_if_centred<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    width: usize,
    #[comptime] norm: Norm,
) -> Vector<f32, N> {
    let mut sum = Vector::<f32, N>::new(0.0);
    if comptime!(norm == Norm::Standard) {
        let (start, end) = own_part(x.len(), width);
        for at in range_stepped(start, end, UNITS_PER_ROW) {
            sum += read(x, at);
        }
        sum = Vector::new(row_mean(sum, width));
    }
    sum
}

#[cube(launch)]
pub fn normalize<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    output: &mut Array<Vector<F, N>>,
    width: usize,
    #[comptime] norm: Norm,
    #[define(F)] _storage: StorageType,
) {
    let (start, end) = own_part(x.len(), width);
    let mean = mean_if_centred(x, width, norm);
    let mut squares = Vector::<f32, N>::new(0.0);
    for at in range_stepped(start, end, UNITS_PER_ROW) {
        let value = read(x, at) - mean;
        squares += value * value;
    }
    let scale = Vector::new(1.0 / f32::sqrt(row_mean(squares, width) + comptime!(norm.epsilon())));
    for at in range_stepped(start, end, UNITS_PER_ROW) {
        output[at] = Vector::cast_from((read(x, at) - mean) * scale);
    }
}

#[cube(launch)]
pub fn normalize_backward<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    grad: &Array<Vector<F, N>>,
    output: &mut Array<Vector<F, N>>,
    width: usize,
    #[comptime] norm: Norm,
    #[define(F)] _storage: StorageType,
) {
    let (start, end) = own_part(x.len(), width);
    let (mean, mean_grad) = (mean_if_centred(x, width, norm), mean_if_centred(grad, width, norm));
    let mut squares = Vector::<f32, N>::new(0.0);
    let mut products = Vector::<f32, N>::new(0.0);
    for at in range_stepped(start, end, UNITS_PER_ROW) {
        let value = read(x, at) - mean;
        squares += value * value;
        products += value * read(grad, at);
    }
    let scale = 1.0 / f32::sqrt(row_mean(squares, width) + comptime!(norm.epsilon()));
    let along = Vector::new(row_mean(products, width) * scale * scale);
    for at in range_stepped(start, end, UNITS_PER_ROW) {
        let slope = read(grad, at) - mean_grad - (read(x, at) - mean) * along;
        output[at] = Vector::cast_from(slope * Vector::new(scale));
    }
}

/// Forward, `other` is `x` itself. Backward, it is the gradient at the output.
#[cube(launch)]
pub fn activate<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    other: &Array<Vector<F, N>>,
    output: &mut Array<Vector<F, N>>,
    #[comptime] activation: Activation,
    #[comptime] backward: bool,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < x.len() {
        let value = read(x, ABSOLUTE_POS);
        let mut factor =
            max(value, Vector::new(0.0)) * Vector::new(comptime!(if backward { 2.0f32 } else { 1.0f32 }));
        if comptime!(activation == Activation::Gelu) {
            let error = Vector::erf(value * Vector::new(core::f32::consts::FRAC_1_SQRT_2));
            factor = (error + Vector::new(1.0)) * Vector::new(0.5);
            if backward {
                factor += value * Vector::exp(value * value * Vector::new(-0.5)) * Vector::new(NORMAL_PEAK);
            }
        }
        output[ABSOLUTE_POS] = Vector::cast_from(factor * read(other, ABSOLUTE_POS));
    }
}

#[cube(launch)]
pub fn scale_and_shift<F: Float, N: Size>(
    x: &Array<Vector<F, N>>,
    gain: ComptimeOption<Array<Vector<f32, N>>>,
    bias: ComptimeOption<Array<Vector<f32, N>>>,
    output: &mut Array<Vector<F, N>>,
    width: usize,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < x.len() {
        let mut value = read(x, ABSOLUTE_POS);
        #[comptime]
        if let ComptimeOption::Some(gain) = gain {
            value *= gain[ABSOLUTE_POS % width];
        }
        #[comptime]
        if let ComptimeOption::Some(bias) = bias {
            value += bias[ABSOLUTE_POS % width];
        }
        output[ABSOLUTE_POS] = Vector::cast_from(value);
    }
}

/// Turns queries and keys in place, one unit per pair of numbers. `width` and `head_size` count pairs.
#[cube(launch)]
pub fn turn<F: Float>(
    qkv: &mut Array<F>,
    spans: &Array<i32>,
    width: usize,
    head_size: usize,
    direction: f32,
    #[define(F)] _storage: StorageType,
) {
    let (row, column) = (ABSOLUTE_POS / (2 * width), ABSOLUTE_POS % (2 * width));
    if 3 * row < spans.len() {
        let position = f32::cast_from(spans[3 * row + 1] - spans[3 * row]);
        let share = f32::cast_from(column % head_size) / f32::cast_from(head_size);
        let speed = f32::exp(share * comptime!(-ROTARY_BASE.ln()));
        // WebGPU promises accurate sines only between -π and π.
        let turns = position * speed * comptime!(core::f32::consts::TAU.recip());
        let angle = (turns - f32::round(turns)) * direction * comptime!(core::f32::consts::TAU);
        let (sin, cos) = (f32::sin(angle), f32::cos(angle));
        let at = 2 * (3 * row * width + column);
        let (a, b) = (f32::cast_from(qkv[at]), f32::cast_from(qkv[at + 1]));
        qkv[at] = F::cast_from(a * cos - b * sin);
        qkv[at + 1] = F::cast_from(a * sin + b * cos);
    }
}

/// One unit per vector of the output.
#[cube(launch)]
pub fn look_up<F: Float, N: Size>(
    indices: &Array<i32>,
    table: &Array<Vector<f32, N>>,
    output: &mut Array<Vector<F, N>>,
    per_row: usize,
    width: usize,
    #[define(F)] _storage: StorageType,
) {
    if ABSOLUTE_POS < output.len() {
        let (first, column) = (ABSOLUTE_POS / width * per_row, ABSOLUTE_POS % width);
        let mut sum = Vector::<f32, N>::new(0.0);
        for at in first..first + per_row {
            sum += table[usize::cast_from(indices[at]) * width + column];
        }
        output[ABSOLUTE_POS] = Vector::cast_from(sum);
    }
}
