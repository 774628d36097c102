//! The parts of the fused layers: dense layers on a tile of rows, which stays in the processor's cache.

use crate::cpu::{Matrix, Onto, add, exp, for_each, put_product};

/// The rows in a tile.
pub const TILE: usize = 192;

/// The most partial sums of a gradient, and so the most threads that work on one.
const SHARES: usize = 16;

/// The `size` numbers that `work` adds up over the numbered `tasks`, whatever the number of threads.
pub fn summed<T: Send>(
    tasks: impl Iterator<Item = T>,
    size: usize,
    work: impl Fn(usize, T, &mut [f32]) + Sync,
) -> Vec<f32> {
    let mut shares: Vec<Vec<(usize, T)>> = Vec::new();
    for (number, task) in tasks.enumerate() {
        shares.resize_with(SHARES.min(number + 1), Vec::new);
        shares[number % SHARES].push((number, task));
    }
    let mut sums = vec![Vec::new(); shares.len()];
    for_each(shares.into_iter().zip(&mut sums), |_, (tasks, sum)| {
        sum.resize(size, 0.0);
        tasks.into_iter().for_each(|(number, task)| work(number, task, sum));
    });
    let mut total = sums.pop().unwrap_or_else(|| vec![0.0; size]);
    sums.iter().for_each(|sum| add(&mut total, sum));
    total
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    let small = exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

#[inline(always)]
pub fn relu(x: f32) -> f32 {
    // A number that is not one stays so, and is reported.
    if x < 0.0 { 0.0 } else { x }
}

/// `grad` where a ReLU's input or output `x` is positive, and else 0.
#[inline(always)]
pub fn past_relu(x: f32, grad: f32) -> f32 {
    if x > 0.0 { grad } else { 0.0 }
}

/// Cuts `values` into parts of so many `rows`.
pub fn cut<const N: usize>(mut values: &[f32], rows: [usize; N], width: usize) -> [&[f32]; N] {
    rows.map(|rows| values.split_off(..rows * width).expect("the parameters have every part"))
}

/// See [`cut`].
pub fn cut_mut<const N: usize>(mut values: &mut [f32], rows: [usize; N], width: usize) -> [&mut [f32]; N] {
    rows.map(|rows| values.split_off_mut(..rows * width).expect("the parameters have every part"))
}

/// All of `values`, in so many `rows`.
pub fn in_rows(values: &[f32], rows: usize) -> Matrix<'_> {
    Matrix::new(values, [rows, values.len() / rows], values.len() / rows)
}

/// `sum += a · b`, where the rows of `sum` start `stride` apart.
pub fn add_product(sum: &mut [f32], stride: usize, a: Matrix, b: Matrix) {
    put_product(sum, stride, Onto::Target, 1.0, a, b);
}

/// `sum += x · weights`, where `sum` has `width` columns.
pub fn multiply(sum: &mut [f32], x: &[f32], weights: &[f32], width: usize) {
    let x = in_rows(x, sum.len() / width);
    add_product(sum, width, x, in_rows(weights, weights.len() / width));
}

/// A layer's output. Its `parameters` are the rows of the weights, and then the bias.
pub fn dense(x: &[f32], parameters: &[f32], width: usize) -> Vec<f32> {
    let (weights, bias) = parameters.split_at(width * width);
    let mut output = bias.repeat(x.len() / width);
    multiply(&mut output, x, weights, width);
    output
}

/// [`dense`], and then a ReLU.
pub fn dense_relu(x: &[f32], parameters: &[f32], width: usize) -> Vec<f32> {
    let mut output = dense(x, parameters, width);
    output.iter_mut().for_each(|value| *value = relu(*value));
    output
}

/// Adds the gradients of [`dense`] at `x` and at the parameters. Those may lack the bias.
pub fn pull_back([x, parameters]: [&[f32]; 2], grad: &[f32], [at_x, at_own]: [&mut [f32]; 2], width: usize) {
    let (rows, (at_weights, at_bias)) = (x.len() / width, at_own.split_at_mut(width * width));
    let weights = in_rows(&parameters[..width * width], width);
    add_product(at_x, width, in_rows(grad, rows), weights.transpose());
    add_product(at_weights, width, in_rows(x, rows).transpose(), in_rows(grad, rows));
    grad.chunks_exact(width).for_each(|row| add(at_bias, row));
}
