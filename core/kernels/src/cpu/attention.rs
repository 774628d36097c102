//! Causal attention on the CPU, a block of queries at a time, so that the scores stay in cache.

use burn_flex::Flex;

use super::lanes::{dot, for_each, softmax};
use super::one_query::OneQuery;
use super::strided::{Matrix, add_product};
use crate::Attended;

const QUERIES_PER_BLOCK: usize = 48;

/// Rows that begin with a key and a value, each `width` long.
pub struct Memory<'a> {
    pub values: &'a [f32],
    pub stride: usize,
    pub width: usize,
    pub heads: usize,
}

/// One head of consecutive queries of one sequence, and of the keys and values up to the last.
struct Block<'a> {
    queries: Matrix<'a>,
    keys: Matrix<'a>,
    values: Matrix<'a>,
}

impl<'a> Block<'a> {
    /// The block of the rows from `row` on that have these `spans`.
    fn new(qkv: &'a [f32], memory: &Memory<'a>, row: usize, spans: &[[usize; 3]], head: usize) -> Self {
        let &Memory { values, stride, width, heads } = memory;
        let (size, [first, last_own, _]) = (width / heads, spans[spans.len() - 1]);
        let part = |offset: usize| {
            Matrix::new(
                &values[first * stride + offset + head * size..],
                [last_own + 1 - first, size],
                stride,
            )
        };
        let queries = Matrix::new(&qkv[row * 3 * width + head * size..], [spans.len(), size], 3 * width);
        Block { queries, keys: part(0), values: part(width) }
    }

    fn scale(&self) -> f32 {
        (self.queries.shape[1] as f32).sqrt().recip()
    }

    /// Fills `weights`, `[queries, keys]`, and hands each query's log-sum to `note`.
    fn weigh(&self, weights: &mut Vec<f32>, mut note: impl FnMut(usize, f32)) {
        let (queries, keys) = (self.queries.shape[0], self.keys.shape[0]);
        weights.clear();
        weights.resize(queries * keys, 0.0);
        add_product(weights, keys, self.scale(), self.queries, self.keys.transpose());
        for (query, row) in weights.chunks_exact_mut(keys).enumerate() {
            let (past, future) = row.split_at_mut(keys - queries + query + 1);
            note(query, softmax(past));
            future.fill(0.0);
        }
    }
}

/// Pairs each run of `spans` with its first row and its rows of `output`, which are `width` long.
fn split<'a, 'b>(
    runs: impl Iterator<Item = &'a [[usize; 3]]>,
    mut output: &'b mut [f32],
    width: usize,
) -> impl Iterator<Item = (usize, &'a [[usize; 3]], &'b mut [f32])> {
    let mut next_row = 0;
    runs.map(move |run| {
        next_row += run.len();
        (next_row - run.len(), run, output.split_off_mut(..run.len() * width).expect("a row per span"))
    })
}

fn sequences(spans: &[[usize; 3]]) -> impl Iterator<Item = &[[usize; 3]]> {
    spans.chunk_by(|a, b| a[0] == b[0] && a[1] + 1 == b[1])
}

/// Attends with the queries of `qkv` over `memory`.
pub fn forward(qkv: &[f32], memory: &Memory, spans: &[[usize; 3]]) -> Attended<Flex> {
    let &Memory { width, heads, .. } = memory;
    let (mut output, mut log_sums) = (vec![0.0; spans.len() * width], vec![0.0; spans.len() * heads]);
    let blocks = || sequences(spans).flat_map(|sequence| sequence.chunks(QUERIES_PER_BLOCK));
    let tasks = split(blocks(), &mut output, width).zip(split(blocks(), &mut log_sums, heads));
    for_each(tasks, |_, ((row, spans, output), (.., log_sums))| {
        if let &[[first, own, _]] = spans {
            let rows = &memory.values[first * memory.stride..own * memory.stride + 2 * width];
            let query = &qkv[row * 3 * width..][..width];
            return pulp::Arch::new().dispatch(OneQuery {
                query,
                rows,
                stride: memory.stride,
                output,
                log_sums,
            });
        }
        let mut weights = Vec::new();
        for head in 0..heads {
            let block = Block::new(qkv, memory, row, spans, head);
            block.weigh(&mut weights, |query, log_sum| log_sums[query * heads + head] = log_sum);
            let weights = Matrix::dense(&weights, spans.len());
            add_product(&mut output[head * width / heads..], width, 1.0, weights, block.values);
        }
    });
    Attended {
        output: super::matrix(output, [spans.len(), width]),
        log_sums: super::matrix(log_sums, [spans.len(), heads]),
    }
}

/// The gradient at `qkv` of attention over packed sequences, from `grad` at the output.
pub fn backward(qkv: &[f32], memory: &Memory, spans: &[[usize; 3]], grad: &[f32]) -> Vec<f32> {
    let &Memory { width, heads, stride, .. } = memory;
    let size = width / heads;
    let mut result = vec![0.0; qkv.len()];
    for_each(split(sequences(spans), &mut result, stride), |_, (first, sequence, result)| {
        let (mut weights, mut score_grads) = (Vec::new(), Vec::new());
        for (start, spans) in (0..).step_by(QUERIES_PER_BLOCK).zip(sequence.chunks(QUERIES_PER_BLOCK)) {
            for head in 0..heads {
                let block = Block::new(qkv, memory, first + start, spans, head);
                let (column, keys) = (head * size, start + spans.len());
                let grad = Matrix::new(&grad[(first + start) * width + column..], [spans.len(), size], width);
                block.weigh(&mut weights, |_, _| {});

                score_grads.clear();
                score_grads.resize(weights.len(), 0.0);
                add_product(&mut score_grads, keys, block.scale(), grad, block.values.transpose());
                for (grads, weights) in score_grads.chunks_exact_mut(keys).zip(weights.chunks_exact(keys)) {
                    let mean = dot(grads, weights);
                    grads.iter_mut().zip(weights).for_each(|(grad, weight)| *grad = (*grad - mean) * weight);
                }

                let [weights, scores] =
                    [&weights, &score_grads].map(|values| Matrix::dense(values, spans.len()));
                add_product(&mut result[start * stride + column..], stride, 1.0, scores, block.keys);
                add_product(&mut result[width + column..], stride, 1.0, scores.transpose(), block.queries);
                add_product(&mut result[2 * width + column..], stride, 1.0, weights.transpose(), grad);
            }
        }
    });
    result
}
