//! Causal attention on the CPU, one query at a time, so that no score matrix is ever stored.

use burn_flex::Flex;

use super::lanes::{add_scaled, dot, exp, for_each};
use crate::Attended;

const QUERIES_PER_TASK: usize = 16;

/// Rows that begin with a key and a value, each `width` long.
pub struct Memory<'a> {
    pub values: &'a [f32],
    pub stride: usize,
    pub width: usize,
    pub heads: usize,
}

/// Runs `$body` with the widest vectors that this processor has. The usual head size becomes a
/// constant, which unrolls the inner loops.
macro_rules! vectorised {
    ($size:ident, $body:expr) => {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || match $size {
                32 => {
                    let $size = 32;
                    $body
                }
                _ => $body,
            },
        )
    };
}

/// Attends with the queries of `qkv` over `memory`.
pub fn forward(qkv: &[f32], memory: &Memory, spans: &[[usize; 3]]) -> Attended<Flex> {
    let &Memory { width, heads, .. } = memory;
    let size = width / heads;
    let (mut output, mut log_sums) = (vec![0.0; spans.len() * width], vec![0.0; spans.len() * heads]);
    let tasks =
        output.chunks_mut(QUERIES_PER_TASK * width).zip(log_sums.chunks_mut(QUERIES_PER_TASK * heads));
    for_each(tasks, |task, (output, log_sums)| {
        let mut weights = Vec::new();
        for (index, (output, log_sum)) in output.chunks_exact_mut(size).zip(log_sums).enumerate() {
            let (row, column) = (task * QUERIES_PER_TASK + index / heads, index % heads * size);
            let [first, own, _] = spans[row];
            let query = &qkv[row * 3 * width + column..];
            let keys = &memory.values[first * memory.stride + column..];
            weights.resize(own - first + 1, 0.0);
            *log_sum = vectorised!(size, one_query(&query[..size], keys, memory, &mut weights, output));
        }
    });
    Attended {
        output: super::matrix(output, [spans.len(), width]),
        log_sums: super::matrix(log_sums, [spans.len(), heads]),
    }
}

#[inline(always)]
fn score(query: &[f32], keys: &[f32], stride: usize, scores: &mut [f32]) {
    let scale = (query.len() as f32).sqrt().recip();
    for (row, score) in scores.iter_mut().enumerate() {
        *score = dot(query, &keys[row * stride..][..query.len()]) * scale;
    }
}

#[inline(always)]
fn one_query(query: &[f32], keys: &[f32], memory: &Memory, weights: &mut [f32], output: &mut [f32]) -> f32 {
    let size = query.len();
    score(query, keys, memory.stride, weights);
    let top = weights.iter().fold(f32::MIN, |top, &score| if score > top { score } else { top });
    weights.iter_mut().for_each(|weight| *weight = exp(*weight - top));
    let mut sum = 0.0;
    for (row, &weight) in weights.iter().enumerate() {
        sum += weight;
        add_scaled(&mut output[..size], weight, &keys[row * memory.stride + memory.width..][..size]);
    }
    output.iter_mut().for_each(|value| *value /= sum);
    top + sum.ln()
}

/// The gradient at `qkv` of attention over packed sequences.
pub fn backward(
    [qkv, output, log_sums, grad]: [&[f32]; 4],
    spans: &[[usize; 3]],
    width: usize,
    heads: usize,
) -> Vec<f32> {
    let (size, stride) = (width / heads, 3 * width);
    let mut result = vec![0.0; qkv.len()];
    let mut unassigned = result.as_mut_slice();
    let sequences = spans.chunk_by(|a, b| a[0] == b[0]).map(|sequence| {
        let rows = unassigned.split_off_mut(..sequence.len() * stride).expect("the spans cover the rows");
        (sequence[0][0], rows)
    });
    for_each(sequences, |_, (first, result)| {
        let mut weights = Vec::new();
        let length = result.len() / stride;
        for (head, position) in (0..heads).flat_map(|head| (0..length).map(move |position| (head, position)))
        {
            let (row, column) = (first + position, head * size);
            let (qkv, result) = (&qkv[first * stride + column..], &mut result[column..]);
            let (output, grad) = (&output[row * width + column..], &grad[row * width + column..]);
            let log_sum = log_sums[row * heads + head];
            weights.resize(position + 1, 0.0);
            vectorised!(
                size,
                pull_back(qkv, [&output[..size], &grad[..size]], log_sum, width, &mut weights, result)
            );
        }
    });
    result
}

/// Adds to `result` what one head of one query contributes. The query is the last row of `weights`.
#[inline(always)]
fn pull_back(
    qkv: &[f32],
    [output, grad]: [&[f32]; 2],
    log_sum: f32,
    width: usize,
    weights: &mut [f32],
    result: &mut [f32],
) {
    let (size, stride) = (grad.len(), 3 * width);
    let own = (weights.len() - 1) * stride;
    let query = &qkv[own..][..size];
    score(query, &qkv[width..], stride, weights);
    weights.iter_mut().for_each(|weight| *weight = exp(*weight - log_sum));
    let (mean, scale) = (dot(grad, output), (size as f32).sqrt().recip());
    for (row, &weight) in weights.iter().enumerate() {
        let (key, value) = (row * stride + width, row * stride + 2 * width);
        let score_grad = weight * (dot(grad, &qkv[value..][..size]) - mean) * scale;
        add_scaled(&mut result[value..][..size], weight, grad);
        add_scaled(&mut result[key..][..size], score_grad, query);
        add_scaled(&mut result[own..][..size], score_grad, &qkv[key..][..size]);
    }
}
