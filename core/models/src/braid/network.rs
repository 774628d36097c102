//! Our network: message passing among crossings, to a score for each move and an estimate of the moves left.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{IndexingUpdateOp, Tensor, backend::Backend};
use relator_algebra::braid::untangle::{FEATURES, LINKS, SLOTS};
use relator_kernels::{Layers, Rows, indices, matrix};

use super::batch::Packed;
use super::{Batch, Config};
use crate::layers::{project, unbiased};

/// A crossing's outputs: a logit for each slot, and its share of the moves beyond the lower bound.
pub(super) const OUTPUTS: usize = SLOTS + 1;

/// The weight of the slack's error beside that of the choice.
const SLACK_WEIGHT: f32 = 0.1;
/// Keeps each word's softmax denominator near 1, so that no maximum need be taken out of the sums.
const DRIFT_WEIGHT: f32 = 1e-3;

#[derive(Module, Debug)]
struct Block<B: Backend> {
    message: Linear<B>,
    heard: Linear<B>,
    own: Linear<B>,
    down: Linear<B>,
}

/// It reads any number of crossings, on any number of strands.
#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    embedding: Linear<B>,
    blocks: Vec<Block<B>>,
    head: Linear<B>,
}

impl<B: Backend> Network<B> {
    /// The parameters are drawn when they are first used.
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let linear = |inputs, outputs| unbiased(inputs, outputs, device);
        let (width, message) = (config.width, config.width / 4);
        let block = |_| Block {
            message: linear(width, message),
            heard: linear(LINKS * message, 2 * width),
            own: linear(width, 2 * width),
            down: linear(2 * width, width),
        };
        Network {
            embedding: linear(FEATURES, width),
            blocks: (0..config.layers).map(block).collect(),
            head: linear(width, OUTPUTS),
        }
    }
}

impl<B: Layers> Network<B> {
    /// `[rows, OUTPUTS]`.
    pub(super) fn forward(&self, packed: &Packed, device: &B::Device) -> Rows<B> {
        let (features, links) = packed.tensors::<B>(device);
        let mut x = project(&self.embedding, features); // [rows, width]
        for block in &self.blocks {
            let [rows, _] = x.dims();
            let own = B::normalize(x.clone());
            let messages = project(&block.message, own.clone()).select(0, links.clone()); // [rows × LINKS, width / 4]
            let [_, size] = messages.dims();
            let heard = project(&block.heard, messages.reshape([rows, LINKS * size]));
            x = x + project(&block.down, B::square_relu(heard + project(&block.own, own)));
        }
        project(&self.head, B::normalize(x))
    }

    /// The mean over the lessons of −log(the probability of the good moves together), plus the slack's error.
    pub fn loss(&self, batch: &Batch, device: &B::Device) -> Tensor<B, 1> {
        let (outputs, lessons) = (self.forward(&batch.packed, device), batch.slacks.len());
        let owners = indices::<B>(batch.owners.clone(), device);
        // [rows, columns] to [lessons, 1].
        let by_lesson = |values: Rows<B>| {
            let sums = Tensor::zeros([lessons + 1, 1], device);
            sums.select_assign(0, owners.clone(), values.sum_dim(1), IndexingUpdateOp::Add)
                .narrow(0, 0, lessons)
        };
        let weights = outputs.clone().narrow(1, 0, SLOTS).clamp(-40.0, 40.0).exp();
        let all = by_lesson(weights.clone() * matrix(batch.offered.clone(), SLOTS, device)).log();
        let good = by_lesson(weights * matrix(batch.good.clone(), SLOTS, device)).log();
        let error = by_lesson(outputs.narrow(1, SLOTS, 1)) - matrix(batch.slacks.clone(), 1, device);
        let slack = (error.clone() * error + 1.0).sqrt() - 1.0;
        (all.clone() - good + slack * SLACK_WEIGHT + all.clone() * all * DRIFT_WEIGHT).mean()
    }
}
