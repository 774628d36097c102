//! Attentional aggregation: one vector for a whole word (Equations 5 and 6).

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{Tensor, activation::relu, backend::Backend};
use relator_kernels::{AttentionPooling, Layers, Packing, Rows};

use crate::layers::{linear, project, unbiased};

/// The rows of a layer's weights, and then its bias, as the fused layers take them.
pub fn stacked<B: Backend>(linear: &Linear<B>) -> impl Iterator<Item = Rows<B>> {
    [linear.weight.val()].into_iter().chain(linear.bias.iter().map(|bias| bias.val().unsqueeze()))
}

/// Two layers with a ReLU between them.
#[derive(Module, Debug)]
pub struct Perceptron<B: Backend> {
    pub(super) first: Linear<B>,
    pub(super) second: Linear<B>,
}

impl<B: Backend> Perceptron<B> {
    pub fn new(width: usize, outputs: usize, device: &B::Device) -> Self {
        let [first, second] = [width, outputs].map(|outputs| linear(width, outputs, device));
        Perceptron { first, second }
    }

    /// The softmax of one output cannot see a bias, which would have only rounding for a gradient.
    fn score(width: usize, device: &B::Device) -> Self {
        let second = unbiased(width, 1, device);
        Perceptron { second, ..Perceptron::new(width, 1, device) }
    }
}

impl<B: Layers> Perceptron<B> {
    pub fn forward(&self, x: Rows<B>) -> Rows<B> {
        project(&self.second, relu(project(&self.first, x)))
    }
}

#[derive(Module, Debug)]
pub struct Pooling<B: Backend> {
    score: Perceptron<B>,
    feature: Perceptron<B>,
}

impl<B: Backend> Pooling<B> {
    pub fn new(width: usize, outputs: usize, device: &B::Device) -> Self {
        Pooling { score: Perceptron::score(width, device), feature: Perceptron::new(width, outputs, device) }
    }
}

impl<B: Layers> Pooling<B> {
    /// `[rows, width]` to `[words, outputs]`. Every word must have a row.
    pub fn forward(&self, x: Rows<B>, packing: Packing) -> Rows<B> {
        let Pooling { score, feature } = self;
        let parameters = stacked(&score.first)
            .chain([score.second.weight.val().transpose()])
            .chain(stacked(&feature.first));
        // The weights add up to 1, so the last layer can wait for the mean.
        project(
            &feature.second,
            B::fused(AttentionPooling(packing), [x, Tensor::cat(parameters.collect(), 0)]),
        )
    }
}
