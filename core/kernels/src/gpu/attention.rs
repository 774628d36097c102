//! CubeCL kernels for causal attention, with one unit per row and head. Sizes count vectors.
//!
//! A unit keeps its head in registers and streams the other rows past it, with a running softmax.
//! Neighbouring units belong to one sequence and read the same row at the same time, so the cache
//! does the work of shared memory, and no barrier is needed.

use cubecl::prelude::*;

use super::rowwise::{lane_sum, read};

#[cube]
pub fn load<F: Float, N: Size>(
    source: &Array<Vector<F, N>>,
    at: usize,
    #[comptime] size: usize,
) -> Array<Vector<f32, N>> {
    let mut head = Array::new(size);
    #[unroll]
    for index in 0..size {
        head[index] = read(source, at + index);
    }
    head
}

#[cube]
fn store<F: Float, N: Size>(
    head: &Array<Vector<f32, N>>,
    factor: f32,
    target: &mut Array<Vector<F, N>>,
    at: usize,
    #[comptime] size: usize,
) {
    #[unroll]
    for index in 0..size {
        target[at + index] = Vector::cast_from(head[index] * Vector::new(factor));
    }
}

#[cube]
pub fn zeros<N: Size>(#[comptime] size: usize) -> Array<Vector<f32, N>> {
    let mut head = Array::new(size);
    #[unroll]
    for index in 0..size {
        head[index] = Vector::new(0.0);
    }
    head
}

#[cube]
fn dot<N: Size>(a: &Array<Vector<f32, N>>, b: &Array<Vector<f32, N>>, #[comptime] size: usize) -> f32 {
    let mut sum = Vector::<f32, N>::new(0.0);
    #[unroll]
    for index in 0..size {
        sum += a[index] * b[index];
    }
    lane_sum(sum)
}

/// `sum = kept · sum + factor · term`.
#[cube]
fn blend<N: Size>(
    sum: &mut Array<Vector<f32, N>>,
    kept: f32,
    factor: f32,
    term: &Array<Vector<f32, N>>,
    #[comptime] size: usize,
) {
    #[unroll]
    for index in 0..size {
        sum[index] = sum[index] * Vector::new(kept) + term[index] * Vector::new(factor);
    }
}

/// The dimensions that are compiled into a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heads {
    pub count: usize,
    pub size: usize,
    pub numbers: usize,
}

impl Heads {
    pub fn width(self) -> usize {
        self.count * self.size
    }

    pub fn scale(self) -> f32 {
        (self.numbers as f32).sqrt().recip()
    }
}

/// One step of a running softmax, over the key at `at` and the value a width further on. Returns the new `top`
/// score, and the new `sum` of the weights, which like the `mixture` are relative to that.
#[cube]
pub fn absorb<F: Float, N: Size>(
    query: &Array<Vector<f32, N>>,
    source: &Array<Vector<F, N>>,
    at: usize,
    mixture: &mut Array<Vector<f32, N>>,
    top: f32,
    sum: f32,
    #[comptime] heads: Heads,
) -> (f32, f32) {
    let size = heads.size;
    let score = dot(query, &load(source, at, size), size) * comptime!(heads.scale());
    let new_top = max(top, score);
    let (kept, weight) = (f32::exp(top - new_top), f32::exp(score - new_top));
    blend(mixture, kept, weight, &load(source, at + comptime!(heads.width()), size), size);
    (new_top, sum * kept + weight)
}

#[cube(launch_unchecked)]
pub fn forward<F: Float, N: Size>(
    qkv: &Array<Vector<F, N>>,
    spans: &Array<i32>,
    output: &mut Array<Vector<F, N>>,
    log_sums: &mut Array<f32>,
    #[comptime] heads: Heads,
    #[define(F)] _storage: StorageType,
) {
    let (size, width) = (heads.size, comptime!(heads.width()));
    let rows = spans.len() / 3;
    let (row, head) = (ABSOLUTE_POS % rows, ABSOLUTE_POS / rows);
    if head < heads.count {
        let query = load(qkv, row * 3 * width + head * size, size);
        let mut mixture = zeros::<N>(size);
        let mut top = f32::new(-1e30);
        let mut sum = 0.0f32;
        for other in usize::cast_from(spans[3 * row])..usize::cast_from(spans[3 * row + 1] + 1) {
            let at = (3 * other + 1) * width + head * size;
            let (new_top, new_sum) = absorb(&query, qkv, at, &mut mixture, top, sum, heads);
            top = new_top;
            sum = new_sum;
        }
        store(&mixture, 1.0 / sum, output, row * width + head * size, size);
        log_sums[row * heads.count + head] = top + f32::ln(sum);
    }
}

/// The gradient at the queries. `means` receives each head's product of output and gradient.
#[cube(launch_unchecked)]
#[allow(clippy::too_many_arguments, reason = "a kernel takes each buffer separately")]
pub fn backward_queries<F: Float, N: Size>(
    qkv: &Array<Vector<F, N>>,
    spans: &Array<i32>,
    log_sums: &Array<f32>,
    grad: &Array<Vector<F, N>>,
    output: &Array<Vector<F, N>>,
    means: &mut Array<f32>,
    result: &mut Array<Vector<F, N>>,
    #[comptime] heads: Heads,
    #[define(F)] _storage: StorageType,
) {
    let (size, width, scale) = (heads.size, comptime!(heads.width()), comptime!(heads.scale()));
    let rows = spans.len() / 3;
    let (row, head) = (ABSOLUTE_POS % rows, ABSOLUTE_POS / rows);
    if head < heads.count {
        let query = load(qkv, row * 3 * width + head * size, size);
        let own_grad = load(grad, row * width + head * size, size);
        let mean = dot(&own_grad, &load(output, row * width + head * size, size), size);
        let log_sum = log_sums[row * heads.count + head];
        let mut query_grad = zeros::<N>(size);
        for other in usize::cast_from(spans[3 * row])..row + 1 {
            let at = (3 * other + 1) * width + head * size;
            let key = load(qkv, at, size);
            let weight = f32::exp(dot(&query, &key, size) * scale - log_sum);
            let score_grad = weight * (dot(&own_grad, &load(qkv, at + width, size), size) - mean);
            blend(&mut query_grad, 1.0, score_grad, &key, size);
        }
        store(&query_grad, scale, result, row * 3 * width + head * size, size);
        means[row * heads.count + head] = mean;
    }
}

/// The gradient at the keys and values.
#[cube(launch_unchecked)]
#[allow(clippy::too_many_arguments, reason = "a kernel takes each buffer separately")]
pub fn backward_memory<F: Float, N: Size>(
    qkv: &Array<Vector<F, N>>,
    spans: &Array<i32>,
    log_sums: &Array<f32>,
    grad: &Array<Vector<F, N>>,
    means: &Array<f32>,
    result: &mut Array<Vector<F, N>>,
    #[comptime] heads: Heads,
    #[define(F)] _storage: StorageType,
) {
    let (size, width, scale) = (heads.size, comptime!(heads.width()), comptime!(heads.scale()));
    let rows = spans.len() / 3;
    let (row, head) = (ABSOLUTE_POS % rows, ABSOLUTE_POS / rows);
    if head < heads.count {
        let at = (3 * row + 1) * width + head * size;
        let (key, value) = (load(qkv, at, size), load(qkv, at + width, size));
        let mut key_grad = zeros::<N>(size);
        let mut value_grad = zeros::<N>(size);
        // Counting down from the end keeps the units of one sequence in step.
        let last = usize::cast_from(spans[3 * row + 2]);
        for back in 0..last + 1 - row {
            let other = last - back;
            let query = load(qkv, other * 3 * width + head * size, size);
            let other_grad = load(grad, other * width + head * size, size);
            let weight = f32::exp(dot(&query, &key, size) * scale - log_sums[other * heads.count + head]);
            let score_grad = weight * (dot(&other_grad, &value, size) - means[other * heads.count + head]);
            blend(&mut value_grad, 1.0, weight, &other_grad, size);
            blend(&mut key_grad, 1.0, score_grad, &query, size);
        }
        store(&key_grad, scale, result, at, size);
        store(&value_grad, 1.0, result, at + width, size);
    }
}
