//! Attentional aggregation: Equations 5 and 6 of Fink, arXiv:2607.26241.

use burn::tensor::{TensorData, activation, backend::Backend};

use super::Packing;
use super::dense::{TILE, cut, cut_mut, dense_relu, past_relu, pull_back, summed};
use crate::cpu::{dot, for_each, softmax};
use crate::{Fused, Rows};

/// The mean of each sequence's features under the softmax of its scores, `[sequences, width]`.
///
/// The inputs are the states, `[rows, width]`, and the parameters stacked in this order: the weights
/// and the bias of the score's first layer, its second layer as one row, and the weights and the bias
/// of the features' layer. Every sequence must have a row.
#[derive(Clone, Debug)]
pub struct AttentionPooling(pub Packing);

fn parts(width: usize) -> [usize; 3] {
    [width + 1, 1, width + 1]
}

/// What the forward pass computed.
pub struct Pooled {
    /// The score's hidden layer and the features, in each tile.
    tiles: Vec<[Vec<f32>; 2]>,
    /// Each row's share of its sequence.
    weights: Vec<f32>,
    means: Vec<f32>,
}

impl Fused for AttentionPooling {
    type Saved = Pooled;

    fn plain<B: Backend>(&self, [x, parameters]: [Rows<B>; 2]) -> Rows<B> {
        let [rows, width] = x.dims();
        let part = |first, rows| parameters.clone().narrow(0, first, rows);
        let layer = |first| activation::relu(x.clone().matmul(part(first, width)) + part(first + width, 1));
        let scores = layer(0).matmul(part(width + 1, 1).transpose()).reshape([1, rows]);
        let outside = (self.0.members(&x.device()) - 1.0) * 1e9;
        activation::softmax(outside + scores, 1).matmul(layer(width + 2))
    }

    fn forward(&self, [x, parameters]: [&[f32]; 2], width: usize) -> (TensorData, Pooled) {
        let ([scoring, score, featuring], rows) = (cut(parameters, parts(width), width), x.len() / width);
        let (mut tiles, mut weights) = (vec![[Vec::new(), Vec::new()]; rows.div_ceil(TILE)], vec![0.0; rows]);
        let tasks = x.chunks(TILE * width).zip(weights.chunks_mut(TILE)).zip(&mut tiles);
        for_each(tasks, |_, ((x, scores), tile)| {
            *tile = [scoring, featuring].map(|layer| dense_relu(x, layer, width));
            scores.iter_mut().zip(tile[0].chunks_exact(width)).for_each(|(own, row)| *own = dot(row, score));
        });
        let mut means = vec![0.0; self.0.runs.len() * width];
        for (mean, run) in means.chunks_exact_mut(width).zip(&self.0.runs) {
            softmax(&mut weights[run.clone()]);
            for row in run.clone() {
                let (features, weight) = (&tiles[row / TILE][1][row % TILE * width..], weights[row]);
                mean.iter_mut().zip(features).for_each(|(mean, feature)| *mean += weight * feature);
            }
        }
        (TensorData::new(means.clone(), [self.0.runs.len(), width]), Pooled { tiles, weights, means })
    }

    fn backward(&self, inputs: [&[f32]; 2], width: usize, saved: &Pooled, grad: &[f32]) -> [Vec<f32>; 2] {
        let ([x, parameters], size) = (inputs, TILE * width);
        let ([scoring, score, featuring], mut at_x) =
            (cut(parameters, parts(width), width), vec![0.0; x.len()]);
        let tasks = x.chunks(size).zip(at_x.chunks_mut(size));
        let at_parameters = summed(tasks, parameters.len(), |number, (x, at_x), sums| {
            let [at_scoring, at_score, at_featuring] = cut_mut(sums, parts(width), width);
            let (mut at_hidden, mut at_features) = (vec![0.0; x.len()], vec![0.0; x.len()]);
            let rows = at_hidden.chunks_exact_mut(width).zip(at_features.chunks_exact_mut(width));
            for (row, (at_hidden, at_features)) in (number * TILE..).zip(rows) {
                let Some((sequence, _)) = self.0.places[row] else { continue };
                let [hidden, features] =
                    saved.tiles[number].each_ref().map(|values| &values[row % TILE * width..][..width]);
                let [grad, mean] = [grad, &saved.means].map(|values| &values[sequence * width..][..width]);
                let weight = saved.weights[row];
                let at_own_score = weight * (dot(grad, features) - dot(grad, mean));
                for ((at_feature, &feature), grad) in at_features.iter_mut().zip(features).zip(grad) {
                    *at_feature = past_relu(feature, weight * grad);
                }
                for ((at_hidden, &hidden), score) in at_hidden.iter_mut().zip(hidden).zip(score) {
                    *at_hidden = past_relu(hidden, at_own_score * score);
                }
                at_score.iter_mut().zip(hidden).for_each(|(sum, hidden)| *sum += at_own_score * hidden);
            }
            pull_back([x, scoring], &at_hidden, [at_x, at_scoring], width);
            pull_back([x, featuring], &at_features, [at_x, at_featuring], width);
        });
        [at_x, at_parameters]
    }
}
