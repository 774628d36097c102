//! An LSTM over sequences of symbols, without padding. What several begin with is computed once.

use std::collections::HashMap;
use std::ops::Range;

use burn::tensor::{Tensor, TensorData, activation, backend::Backend};

use super::dense::{TILE, add_product, in_rows, multiply, sigmoid, summed};
use crate::cpu::{add, for_each, widely};
use crate::{Fused, Rows, select_rows};

/// One step, from the inputs of the four `gates`, `[rows, 4 × size]`, to the output and the next cell.
pub fn lstm_step<B: Backend>(gates: Rows<B>, cell: Rows<B>) -> (Rows<B>, Rows<B>) {
    let ([_, size], sigmoid) = (cell.dims(), activation::sigmoid::<2, B>);
    // The sigmoid is needed anyway, and each kind of operation adds to the page's download.
    let tanh = |x: Rows<B>| sigmoid(x * 2.0) * 2.0 + -1.0;
    let [admit, keep, emit, news] = [0, 1, 2, 3].map(|gate| gates.clone().narrow(1, gate * size, size));
    let cell = sigmoid(keep) * cell + sigmoid(admit) * tanh(news);
    (sigmoid(emit) * tanh(cell.clone()), cell)
}

#[inline(always)]
fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// The outputs of an LSTM at chosen places, `[wanted, size]`.
///
/// The inputs are what each symbol adds to the gates, `[symbols, 4 × size]`, and the recurrent weights,
/// `[size, 4 × size]`. There is a state for each different beginning of a sequence, and state 0 is zero.
#[derive(Clone, Debug)]
pub struct LstmPass {
    /// The state before each.
    parents: Vec<usize>,
    /// What each state reads, `[states, reads]`.
    symbols: Vec<u32>,
    reads: usize,
    /// The states after one step, after two, and so on.
    levels: Vec<Range<usize>>,
    wanted: Vec<usize>,
}

impl LstmPass {
    /// A step `reads` so many symbols at once, from the start of each sequence or `backwards` from its
    /// end. Each of `wanted` is a sequence and the number of steps after which its output is wanted.
    pub fn new(
        sequences: &[&[u32]],
        reads: usize,
        backwards: bool,
        wanted: impl Iterator<Item = (usize, usize)>,
    ) -> LstmPass {
        let (mut parents, mut symbols, mut levels) = (vec![0], vec![0; reads], Vec::new());
        // The states of all sequences, end to end, and where those of each start.
        let (mut paths, mut starts) = (Vec::new(), Vec::with_capacity(sequences.len()));
        for sequence in sequences {
            starts.push(paths.len());
            paths.resize(paths.len() + 1 + sequence.len() / reads, 0);
        }
        let (mut unfinished, mut known): (Vec<usize>, _) = ((0..sequences.len()).collect(), HashMap::new());
        for step in 0.. {
            unfinished.retain(|&sequence| sequences[sequence].len() > step * reads);
            if unfinished.is_empty() {
                break;
            }
            let first = parents.len();
            for &sequence in &unfinished {
                let (all, place) = (sequences[sequence], starts[sequence] + step);
                let read =
                    &all[if backwards { all.len() - (step + 1) * reads } else { step * reads }..][..reads];
                let parent = paths[place];
                paths[place + 1] = *known.entry((parent, read)).or_insert_with(|| {
                    parents.push(parent);
                    symbols.extend_from_slice(read);
                    parents.len() - 1
                });
            }
            known.clear();
            levels.push(first..parents.len());
        }
        let wanted = wanted.map(|(sequence, steps)| paths[starts[sequence] + steps]).collect();
        LstmPass { parents, symbols, reads, levels, wanted }
    }

    /// The outputs before some `states`, from `[states, 2 × size]` outputs and cells.
    fn outputs_before(&self, states: Range<usize>, values: &[f32], size: usize) -> Vec<f32> {
        outputs(&self.parents[states], values, size)
    }

    /// Where the rows of the symbols that `state` reads are in the table.
    fn read_by(&self, state: usize, columns: usize) -> impl Iterator<Item = Range<usize>> {
        let symbols = self.symbols[state * self.reads..][..self.reads].iter();
        symbols.map(move |&symbol| symbol as usize * columns..(symbol as usize + 1) * columns)
    }
}

fn outputs(states: &[usize], values: &[f32], size: usize) -> Vec<f32> {
    let mut outputs = Vec::with_capacity(states.len() * size);
    states.iter().for_each(|state| outputs.extend_from_slice(&values[state * 2 * size..][..size]));
    outputs
}

/// The four gates of one state.
#[inline(always)]
fn quarters(gates: &mut [f32], size: usize) -> [&mut [f32]; 4] {
    let (front, back) = gates.split_at_mut(2 * size);
    let ((admit, keep), (emit, news)) = (front.split_at_mut(size), back.split_at_mut(size));
    [admit, &mut keep[..size], emit, &mut news[..size]]
}

/// What the forward pass computed.
pub struct States {
    /// Each output and its cell, `[states, 2 × size]`.
    values: Vec<f32>,
    /// After their activations, `[states, 4 × size]`.
    gates: Vec<f32>,
}

impl Fused for LstmPass {
    type Saved = States;

    fn plain<B: Backend>(&self, [table, recurrent]: [Rows<B>; 2]) -> Rows<B> {
        let ([size, _], mut first) = (recurrent.dims(), 0);
        let mut cell = Tensor::zeros([1, size], &table.device());
        let mut outputs = vec![cell.clone()];
        for (step, level) in self.levels.iter().enumerate() {
            let parents: Vec<i32> =
                self.parents[level.clone()].iter().map(|at| (at - first) as i32).collect();
            let symbols = &self.symbols[level.start * self.reads..level.end * self.reads];
            let read = select_rows(table.clone(), symbols.iter().map(|&symbol| symbol as i32).collect());
            let read = read.reshape([level.len(), self.reads, 4 * size]).sum_dim(1).squeeze_dim(1);
            let gates = read + select_rows(outputs[step].clone(), parents.clone()).matmul(recurrent.clone());
            let output;
            ((output, cell), first) = (lstm_step(gates, select_rows(cell, parents)), level.start);
            outputs.push(output);
        }
        select_rows(Tensor::cat(outputs, 0), self.wanted.iter().map(|&state| state as i32).collect())
    }

    fn forward(&self, [table, recurrent]: [&[f32]; 2], columns: usize) -> (TensorData, States) {
        let (size, count) = (columns / 4, self.parents.len());
        let (mut values, mut gates) = (vec![0.0; count * 2 * size], vec![0.0; count * columns]);
        for level in &self.levels {
            let (earlier, own) = values[..level.end * 2 * size].split_at_mut(level.start * 2 * size);
            let own_gates = gates[level.start * columns..level.end * columns].chunks_mut(TILE * columns);
            for_each(own.chunks_mut(TILE * 2 * size).zip(own_gates), |tile, (own, gates)| {
                let states = level.start + tile * TILE..level.end.min(level.start + (tile + 1) * TILE);
                multiply(gates, &self.outputs_before(states.clone(), earlier, size), recurrent, columns);
                let rows = states.zip(own.chunks_exact_mut(2 * size).zip(gates.chunks_exact_mut(columns)));
                widely(
                    #[inline(always)]
                    || {
                        for (state, (own, gates)) in rows {
                            for row in self.read_by(state, columns) {
                                add(gates, &table[row]);
                            }
                            for gate in &mut gates[..3 * size] {
                                *gate = sigmoid(*gate);
                            }
                            let before = &earlier[(2 * self.parents[state] + 1) * size..][..size];
                            let [admit, keep, emit, news] = quarters(gates, size);
                            let (output, cell) = own.split_at_mut(size);
                            for at in 0..size.min(cell.len()) {
                                news[at] = tanh(news[at]);
                                cell[at] = keep[at] * before[at] + admit[at] * news[at];
                                output[at] = emit[at] * tanh(cell[at]);
                            }
                        }
                    },
                );
            });
        }
        let output = TensorData::new(outputs(&self.wanted, &values, size), [self.wanted.len(), size]);
        (output, States { values, gates })
    }

    fn backward(&self, inputs: [&[f32]; 2], columns: usize, saved: &States, grad: &[f32]) -> [Vec<f32>; 2] {
        let ([table, recurrent], size, values) = (inputs, columns / 4, &saved.values);
        // Each gate turns into the gradient at its input, and each state's gradient into its parent's part.
        let (mut at_values, mut at_gates) = (vec![0.0; values.len()], saved.gates.clone());
        for (state, grad) in self.wanted.iter().zip(grad.chunks_exact(size)) {
            add(&mut at_values[state * 2 * size..], grad);
        }
        for level in self.levels.iter().rev() {
            let (at_earlier, own) = at_values[..level.end * 2 * size].split_at_mut(level.start * 2 * size);
            let own_gates = at_gates[level.start * columns..level.end * columns].chunks_mut(TILE * columns);
            for_each(own.chunks_mut(TILE * 2 * size).zip(own_gates), |tile, (own, gates)| {
                let rows = own.chunks_exact_mut(2 * size).zip(gates.chunks_exact_mut(columns));
                widely(
                    #[inline(always)]
                    || {
                        for (state, (own, gates)) in (level.start + tile * TILE..).zip(rows) {
                            let cell = &values[(2 * state + 1) * size..][..size];
                            let before = &values[(2 * self.parents[state] + 1) * size..][..size];
                            let [admit, keep, emit, news] = quarters(gates, size);
                            let (at_output, at_cell) = own.split_at_mut(size);
                            for at in 0..size.min(at_cell.len()) {
                                let (a, k, e, n) = (admit[at], keep[at], emit[at], news[at]);
                                let shown = tanh(cell[at]);
                                let whole = at_cell[at] + at_output[at] * e * (1.0 - shown * shown);
                                admit[at] = whole * n * a * (1.0 - a);
                                keep[at] = whole * before[at] * k * (1.0 - k);
                                emit[at] = at_output[at] * shown * e * (1.0 - e);
                                news[at] = whole * a * (1.0 - n * n);
                                (at_output[at], at_cell[at]) = (0.0, whole * k);
                            }
                        }
                    },
                );
                let gates = in_rows(gates, gates.len() / columns);
                add_product(own, 2 * size, gates, in_rows(recurrent, size).transpose());
            });
            for (parent, part) in self.parents[level.clone()].iter().zip(own.chunks_exact(2 * size)) {
                add(&mut at_earlier[parent * 2 * size..], part);
            }
        }
        let mut at_table = vec![0.0; table.len()];
        for (state, at_gates) in at_gates.chunks_exact(columns).enumerate().skip(1) {
            self.read_by(state, columns).for_each(|row| add(&mut at_table[row], at_gates));
        }
        let at_recurrent = summed(at_gates.chunks(TILE * columns), recurrent.len(), |tile, at_gates, sum| {
            let rows = at_gates.len() / columns;
            let before = self.outputs_before(tile * TILE..tile * TILE + rows, values, size);
            add_product(sum, columns, in_rows(&before, rows).transpose(), in_rows(at_gates, rows));
        });
        [at_table, at_recurrent]
    }
}
