//! Attentional aggregation: one vector for a whole word (Equations 5 and 6).

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::activation::{relu, softmax};
use burn::tensor::backend::Backend;
use relator_kernels::Rows;

use super::packing::Packing;

/// Two layers with a ReLU between them.
#[derive(Module, Debug)]
pub struct Perceptron<B: Backend> {
    first: Linear<B>,
    second: Linear<B>,
}

impl<B: Backend> Perceptron<B> {
    pub fn new(width: usize, outputs: usize, device: &B::Device) -> Self {
        let [first, second] = [width, outputs].map(|outputs| LinearConfig::new(width, outputs));
        Perceptron { first: first.init(device), second: second.init(device) }
    }

    /// The softmax of one output cannot see a bias, which would have only rounding for a gradient.
    fn score(width: usize, device: &B::Device) -> Self {
        let second = LinearConfig::new(width, 1).with_bias(false).init(device);
        Perceptron { second, ..Perceptron::new(width, 1, device) }
    }

    pub fn forward(&self, x: Rows<B>) -> Rows<B> {
        self.second.forward(relu(self.first.forward(x)))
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

    /// `[rows, width]` to `[words, outputs]`. Every word must have a row.
    pub fn forward(&self, x: Rows<B>, packing: &Packing<B>) -> Rows<B> {
        let scores = self.score.forward(x.clone()).reshape([1, packing.places.len()]);
        let outside = (packing.members.clone() + -1.0) * 1e9;
        softmax(outside + scores, 1).matmul(self.feature.forward(x))
    }
}
