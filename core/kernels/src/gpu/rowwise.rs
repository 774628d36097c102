//! CubeCL kernels that treat each row on its own. Sizes count vectors of `N` numbers.

use cubecl::prelude::*;

use crate::{NORM_EPSILON, ROTARY_BASE};

#[cube]
pub fn lane_sum<N: Size>(vector: Vector<f32, N>) -> f32 {
    let mut sum = vector[0];
    #[unroll]
    for lane in 1..N::value() {
        sum += vector[lane];
    }
    sum
}

#[cube]
fn mean_product<N: Size>(
    a: &Array<Vector<f32, N>>,
    b: &Array<Vector<f32, N>>,
    start: usize,
    width: usize,
) -> f32 {
    let mut sum = Vector::<f32, N>::new(0.0);
    for column in 0..width {
        sum += a[start + column] * b[start + column];
    }
    lane_sum(sum) / f32::cast_from(width * N::value())
}

#[cube(launch)]
pub fn normalize<N: Size>(x: &Array<Vector<f32, N>>, output: &mut Array<Vector<f32, N>>, width: usize) {
    let start = ABSOLUTE_POS * width;
    if start < x.len() {
        let scale = Vector::new(1.0 / f32::sqrt(mean_product(x, x, start, width) + NORM_EPSILON));
        for column in 0..width {
            output[start + column] = x[start + column] * scale;
        }
    }
}

#[cube(launch)]
pub fn normalize_backward<N: Size>(
    x: &Array<Vector<f32, N>>,
    grad: &Array<Vector<f32, N>>,
    output: &mut Array<Vector<f32, N>>,
    width: usize,
) {
    let start = ABSOLUTE_POS * width;
    if start < x.len() {
        let scale = 1.0 / f32::sqrt(mean_product(x, x, start, width) + NORM_EPSILON);
        let along = Vector::new(mean_product(x, grad, start, width) * scale * scale);
        for column in 0..width {
            output[start + column] = (grad[start + column] - x[start + column] * along) * Vector::new(scale);
        }
    }
}

/// `factor · max(x, 0) · other`: the squared ReLU when `other` is `x`, and with factor 2 its gradient.
#[cube(launch)]
pub fn relu_times<N: Size>(
    x: &Array<Vector<f32, N>>,
    other: &Array<Vector<f32, N>>,
    output: &mut Array<Vector<f32, N>>,
    factor: f32,
) {
    if ABSOLUTE_POS < x.len() {
        let positive = max(x[ABSOLUTE_POS], Vector::new(0.0));
        output[ABSOLUTE_POS] = positive * other[ABSOLUTE_POS] * Vector::new(factor);
    }
}

/// One unit per pair of numbers. `width` and `head_size` count pairs.
#[cube(launch)]
pub fn turn(
    qkv: &Array<f32>,
    spans: &Array<i32>,
    output: &mut Array<f32>,
    width: usize,
    head_size: usize,
    direction: f32,
) {
    let at = 2 * ABSOLUTE_POS;
    if at < qkv.len() {
        let row = ABSOLUTE_POS / (3 * width);
        let column = ABSOLUTE_POS % (3 * width);
        let position = select(column < 2 * width, f32::cast_from(spans[3 * row + 1] - spans[3 * row]), 0.0);
        let share = f32::cast_from(column % head_size) / f32::cast_from(head_size);
        let speed = f32::exp(share * comptime!(-ROTARY_BASE.ln()));
        // WebGPU promises accurate sines only between -π and π.
        let turns = position * speed * comptime!(core::f32::consts::TAU.recip());
        let angle = (turns - f32::round(turns)) * direction * comptime!(core::f32::consts::TAU);
        let (sin, cos) = (f32::sin(angle), f32::cos(angle));
        output[at] = qkv[at] * cos - qkv[at + 1] * sin;
        output[at + 1] = qkv[at] * sin + qkv[at + 1] * cos;
    }
}

/// Writes the key and value of each row of `qkv` at the row's own place in `cache`.
#[cube(launch)]
pub fn remember<N: Size>(
    qkv: &Array<Vector<f32, N>>,
    spans: &Array<i32>,
    cache: &mut Array<Vector<f32, N>>,
    width: usize,
) {
    let row = ABSOLUTE_POS / (2 * width);
    let column = ABSOLUTE_POS % (2 * width);
    if 3 * row < spans.len() {
        let own = usize::cast_from(spans[3 * row + 1]);
        cache[own * 2 * width + column] = qkv[(3 * row + 1) * width + column];
    }
}

#[cube(launch)]
pub fn copy_rows<N: Size>(copies: &Array<i32>, cache: &mut Array<Vector<f32, N>>, width: usize) {
    let copy = 3 * (ABSOLUTE_POS / width);
    let column = ABSOLUTE_POS % width;
    if copy < copies.len() {
        let from = usize::cast_from(copies[copy]);
        let to = usize::cast_from(copies[copy + 1]);
        for row in 0..usize::cast_from(copies[copy + 2]) {
            cache[(to + row) * width + column] = cache[(from + row) * width + column];
        }
    }
}
