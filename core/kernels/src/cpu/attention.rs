//! Causal attention on the CPU, a block of queries at a time, so that the scores stay in cache.
//!
//! Scores are held with one row per key. The softmax then runs down the rows, with a query in each
//! lane of a vector, and no product has to rearrange the keys.

use burn_flex::Flex;

use super::lanes::{dot, exp, larger, widely};
use super::one_query::OneQuery;
use super::strided::{Matrix, Onto, put_product};
use super::threads::for_each;
use crate::Attended;

const QUERIES_PER_BLOCK: usize = 32;

/// One number for each query of a block. Those past a short block's end mean nothing.
type Lanes = [f32; QUERIES_PER_BLOCK];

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

    /// Fills `rows`, one per key, with the scaled products of `per_key` and `per_query`.
    fn pair(&self, rows: &mut Vec<Lanes>, per_key: Matrix, per_query: Matrix) {
        rows.resize(self.keys.shape[0], [0.0; _]);
        let target = rows.as_flattened_mut();
        put_product(target, QUERIES_PER_BLOCK, Onto::Nothing, self.scale(), per_key, per_query.transpose());
    }

    /// Fills `scores`. A query's score for a later key is -∞.
    fn score(&self, scores: &mut Vec<Lanes>) {
        self.pair(scores, self.keys, self.queries);
        let own_keys = &mut scores[self.keys.shape[0] - self.queries.shape[0]..];
        own_keys.iter_mut().enumerate().for_each(|(key, row)| row[..key].fill(f32::NEG_INFINITY));
    }

    /// `[keys, queries]`.
    fn matrix<'b>(&self, rows: &'b [Lanes]) -> Matrix<'b> {
        Matrix::new(rows.as_flattened(), [rows.len(), self.queries.shape[0]], QUERIES_PER_BLOCK)
    }
}

/// Turns scores into weights that are not yet divided by their sums. Returns the top scores and the sums.
#[inline(always)]
fn exponentiate(scores: &mut [Lanes]) -> (Lanes, Lanes) {
    let (mut tops, mut sums): (Lanes, Lanes) = ([f32::MIN; _], [0.0; _]);
    for row in &*scores {
        for query in 0..QUERIES_PER_BLOCK {
            tops[query] = larger(tops[query], row[query]);
        }
    }
    for row in scores {
        for query in 0..QUERIES_PER_BLOCK {
            row[query] = exp(row[query] - tops[query]);
            sums[query] += row[query];
        }
    }
    (tops, sums)
}

/// Turns scores into weights, and the gradients at the weights into those at the scores.
#[inline(always)]
fn differentiate(scores: &mut [Lanes], grads: &mut [Lanes], log_sums: Lanes, means: Lanes) {
    for (row, grads) in scores.iter_mut().zip(grads) {
        for query in 0..QUERIES_PER_BLOCK {
            row[query] = exp(row[query] - log_sums[query]);
            grads[query] = (grads[query] - means[query]) * row[query];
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
            let work = OneQuery { query, rows, stride: memory.stride, output, log_sums };
            return widely(
                #[inline(always)]
                || work.attend(),
            );
        }
        let (mut weights, size) = (Vec::new(), width / heads);
        for head in 0..heads {
            let block = Block::new(qkv, memory, row, spans, head);
            block.score(&mut weights);
            let (tops, sums) = widely(
                #[inline(always)]
                || exponentiate(&mut weights),
            );
            let output = &mut output[head * size..];
            put_product(output, width, Onto::Nothing, 1.0, block.matrix(&weights).transpose(), block.values);
            for (query, mixture) in output.chunks_mut(width).enumerate() {
                let share = sums[query].recip();
                mixture[..size].iter_mut().for_each(|value| *value *= share);
                log_sums[query * heads + head] = tops[query] + sums[query].ln();
            }
        }
    });
    Attended {
        output: super::matrix(output, [spans.len(), width]),
        log_sums: super::matrix(log_sums, [spans.len(), heads]),
    }
}

/// The gradient at `qkv` of attention over packed sequences, from `grad` at its `output`.
pub fn backward(
    qkv: &[f32],
    memory: &Memory,
    spans: &[[usize; 3]],
    [output, log_sums, grad]: [&[f32]; 3],
) -> Vec<f32> {
    let &Memory { width, heads, stride, .. } = memory;
    let size = width / heads;
    let mut result = vec![0.0; qkv.len()];
    for_each(split(sequences(spans), &mut result, stride), |_, (first, sequence, result)| {
        let (mut weights, mut score_grads) = (Vec::new(), Vec::new());
        for head in 0..heads {
            for (start, spans) in (0..).step_by(QUERIES_PER_BLOCK).zip(sequence.chunks(QUERIES_PER_BLOCK)) {
                let (row, column) = (first + start, head * size);
                let block = Block::new(qkv, memory, row, spans, head);
                let block_grad = Matrix::new(&grad[row * width + column..], [spans.len(), size], width);
                block.score(&mut weights);
                block.pair(&mut score_grads, block.values, block_grad);
                widely(
                    #[inline(always)]
                    || {
                        let (mut sums, mut means): (Lanes, Lanes) = ([0.0; _], [0.0; _]);
                        for query in 0..spans.len() {
                            let at = (row + query) * width + column;
                            sums[query] = log_sums[(row + query) * heads + head];
                            means[query] = dot(&grad[at..][..size], &output[at..][..size]) * block.scale();
                        }
                        differentiate(&mut weights, &mut score_grads, sums, means);
                    },
                );

                let (weights, scores) = (block.matrix(&weights), block.matrix(&score_grads));
                let mut add =
                    |at: usize, a, b| put_product(&mut result[at..], stride, Onto::Target, 1.0, a, b);
                add(start * stride + column, scores.transpose(), block.keys);
                add(width + column, scores, block.queries);
                add(2 * width + column, weights, block_grad);
            }
        }
    });
    result
}
