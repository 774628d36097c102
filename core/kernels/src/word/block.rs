//! A gated GINE block on a band graph: Equations 2 to 4 of Fink, arXiv:2607.26241.

use burn::tensor::{Tensor, TensorData, activation, backend::Backend};

use super::Packing;
use super::dense::{
    TILE, cut, cut_mut, dense, dense_relu, multiply, past_relu, pull_back, relu, sigmoid, summed,
};
use crate::cpu::{add, dot, for_each, sum, widely};
use crate::{Fused, Norm, Rows};

const EPSILON: f32 = Norm::Standard.epsilon();

/// Each node hears the nodes within [`GatedBlock::REACH`] of it, and adds a gated message to its state.
///
/// The inputs are the states, `[rows, width]`, and the parameters stacked in this order: a row for each
/// distance; the weights and the bias of the message's first layer, of its second, and of the gate,
/// which reads the state and then the message; and the layer norm's gain and bias.
#[derive(Clone, Debug)]
pub struct GatedBlock(pub Packing);

impl GatedBlock {
    /// The longest edge. The packing's gap must be at least this.
    pub const REACH: usize = 2;

    /// The rows of the edges, the message's layers, the gate's two halves, the gain and the bias.
    fn parts(width: usize) -> [usize; 7] {
        [Self::REACH, width + 1, width + 1, width, width + 1, 1, 1]
    }

    /// Each state of the tile that starts at row `first`, plus what its neighbours send.
    fn gather(&self, x: &[f32], edges: &[f32], first: usize, width: usize) -> Vec<f32> {
        let mut gathered = x[first * width..x.len().min((first + TILE) * width)].to_vec();
        widely(
            #[inline(always)]
            || {
                for (row, gathered) in (first..).zip(gathered.chunks_exact_mut(width)) {
                    for (distance, edge) in (1..).zip(edges.chunks_exact(width)) {
                        for other in [row.wrapping_sub(distance), row + distance] {
                            let Some(Some(_)) = self.0.places.get(other) else { continue };
                            for ((sum, x), edge) in gathered.iter_mut().zip(&x[other * width..]).zip(edge) {
                                *sum += relu(x + edge);
                            }
                        }
                    }
                }
            },
        );
        gathered
    }

    /// Adds the gradients of [`GatedBlock::gather`] to `at_x`, and gives that at the edges.
    fn scatter(&self, [x, edges]: [&[f32]; 2], grad: &[f32], at_x: &mut [f32], width: usize) -> Vec<f32> {
        summed(at_x.chunks_mut(TILE * width), edges.len(), |tile, at_x, at_edges| {
            widely(
                #[inline(always)]
                || {
                    for (row, at_x) in (tile * TILE..).zip(at_x.chunks_exact_mut(width)) {
                        let [x, own] = [x, grad].map(|values| &values[row * width..][..width]);
                        add(at_x, own);
                        for edge in (0..Self::REACH).filter(|_| self.0.places[row].is_some()) {
                            let before = &grad[(row - edge - 1) * width..][..width];
                            let after = &grad[(row + edge + 1) * width..][..width];
                            let at_edge = &mut at_edges[edge * width..][..width];
                            let edge = &edges[edge * width..][..width];
                            for at in 0..width {
                                let passed = past_relu(x[at] + edge[at], before[at] + after[at]);
                                at_x[at] += passed;
                                at_edge[at] += passed;
                            }
                        }
                    }
                },
            )
        })
    }
}

/// What a tile computed on its way.
#[derive(Clone, Default)]
pub struct Tile {
    hidden: Vec<f32>,
    message: Vec<f32>,
    gate: Vec<f32>,
}

impl Tile {
    /// Writes `x + gate × message` for one `row`, with mean 0 and variance 1. Gives the factor.
    #[inline(always)]
    fn standardise(&self, x: &[f32], row: usize, output: &mut [f32]) -> f32 {
        let width = output.len();
        let (x, gate) = (&x[row * width..][..width], &self.gate[row * width..][..width]);
        let message = &self.message[row * width..][..width];
        for at in 0..width {
            output[at] = x[at] + gate[at] * message[at];
        }
        let mean = sum(output) / width as f32;
        output.iter_mut().for_each(|value| *value -= mean);
        let factor = (dot(output, output) / width as f32 + EPSILON).sqrt().recip();
        output.iter_mut().for_each(|value| *value *= factor);
        factor
    }
}

impl Fused for GatedBlock {
    type Saved = Vec<Tile>;

    fn plain<B: Backend>(&self, [x, parameters]: [Rows<B>; 2]) -> Rows<B> {
        let ([_, width], mut taken) = (x.dims(), 0);
        let mut next = |rows: usize| {
            taken += rows;
            parameters.clone().narrow(0, taken - rows, rows)
        };
        let gathered = (1..=Self::REACH).fold(x.clone(), |sum, distance| {
            let [before, after] = self.0.neighbours(activation::relu(x.clone() + next(1)), distance);
            sum + before + after
        });
        let hidden = activation::relu(gathered.matmul(next(width)) + next(1));
        let message = hidden.matmul(next(width)) + next(1);
        let gate = Tensor::cat(vec![x.clone(), message.clone()], 1).matmul(next(2 * width)) + next(1);
        let x = x + activation::sigmoid(gate) * message;
        let x = x.clone() - x.mean_dim(1);
        x.clone() / ((x.clone() * x).mean_dim(1) + EPSILON).sqrt() * next(1) + next(1)
    }

    fn forward(&self, [x, parameters]: [&[f32]; 2], width: usize) -> (TensorData, Vec<Tile>) {
        let [edges, first, second, own_gate, gate, gain, bias] = cut(parameters, Self::parts(width), width);
        let (rows, mut output) = (x.len() / width, vec![0.0; x.len()]);
        let mut tiles = vec![Tile::default(); rows.div_ceil(TILE)];
        for_each(output.chunks_mut(TILE * width).zip(&mut tiles), |number, (output, tile)| {
            tile.hidden = dense_relu(&self.gather(x, edges, number * TILE, width), first, width);
            tile.message = dense(&tile.hidden, second, width);
            tile.gate = dense(&tile.message, gate, width);
            let x = &x[number * TILE * width..][..output.len()];
            multiply(&mut tile.gate, x, own_gate, width);
            widely(
                #[inline(always)]
                || {
                    for gate in &mut tile.gate {
                        *gate = sigmoid(*gate);
                    }
                    for (row, output) in output.chunks_exact_mut(width).enumerate() {
                        tile.standardise(x, row, output);
                        for ((value, gain), bias) in output.iter_mut().zip(gain).zip(bias) {
                            *value = *value * gain + bias;
                        }
                    }
                },
            );
        });
        (TensorData::new(output, [rows, width]), tiles)
    }

    fn backward(&self, inputs: [&[f32]; 2], width: usize, tiles: &Vec<Tile>, grad: &[f32]) -> [Vec<f32>; 2] {
        let ([states, parameters], size) = (inputs, TILE * width);
        let [edges, first, second, own_gate, gate, gain, _] = cut(parameters, Self::parts(width), width);
        let (mut at_x, mut at_gathered) = (vec![0.0; states.len()], vec![0.0; states.len()]);
        let tasks = at_x.chunks_mut(size).zip(at_gathered.chunks_mut(size));
        let mut at_parameters = summed(tasks, parameters.len(), |number, (at_x, at_gathered), sums| {
            let [_, at_first, at_second, at_own_gate, at_gate, at_gain, at_bias] =
                cut_mut(sums, Self::parts(width), width);
            let [x, grad] = [states, grad].map(|values| &values[number * size..][..at_x.len()]);
            let (tile, mut standard) = (&tiles[number], vec![0.0; width]);
            let [mut at_message, mut at_logits, mut at_hidden] = [(); 3].map(|()| vec![0.0; x.len()]);
            widely(
                #[inline(always)]
                || {
                    let (standard, gain, at_gain) =
                        (&mut standard[..width], &gain[..width], &mut at_gain[..width]);
                    for (row, at_x) in at_x.chunks_exact_mut(width).enumerate() {
                        let (factor, grad) =
                            (tile.standardise(x, row, standard), &grad[row * width..][..width]);
                        add(at_bias, grad);
                        for at in 0..width {
                            at_gain[at] += grad[at] * standard[at];
                            at_x[at] = grad[at] * gain[at];
                        }
                        let (mean, along) = (sum(at_x) / width as f32, dot(at_x, standard) / width as f32);
                        for at in 0..width {
                            at_x[at] = (at_x[at] - mean - standard[at] * along) * factor;
                        }
                    }
                    let (gate, message) = (&tile.gate[..at_x.len()], &tile.message[..at_x.len()]);
                    let (at_message, at_logits) =
                        (&mut at_message[..at_x.len()], &mut at_logits[..at_x.len()]);
                    for at in 0..at_x.len() {
                        at_message[at] = at_x[at] * gate[at];
                        at_logits[at] = at_message[at] * message[at] * (1.0 - gate[at]);
                    }
                },
            );
            pull_back([x, own_gate], &at_logits, [at_x, at_own_gate], width);
            pull_back([&tile.message, gate], &at_logits, [&mut at_message, at_gate], width);
            pull_back([&tile.hidden, second], &at_message, [&mut at_hidden, at_second], width);
            at_hidden.iter_mut().zip(&tile.hidden).for_each(|(grad, &x)| *grad = past_relu(x, *grad));
            let gathered = self.gather(states, edges, number * TILE, width);
            pull_back([&gathered, first], &at_hidden, [at_gathered, at_first], width);
        });
        add(&mut at_parameters, &self.scatter([states, edges], &at_gathered, &mut at_x, width));
        [at_x, at_parameters]
    }
}
