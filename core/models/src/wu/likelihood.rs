//! How likely a generator finds each token of some words: what a policy gradient is made of.

use burn::tensor::{DType, Tensor, activation::log_softmax};
use relator_algebra::Word;
use relator_kernels::{Layers, indices};

use super::{Batch, Config, Example, Network};

impl<B: Layers> Network<B> {
    /// The logarithm of the probability of each letter of each of the `words` and of its end, in order.
    pub fn log_probabilities(&self, config: &Config, words: &[Word], device: &B::Device) -> Tensor<B, 1> {
        let rows = words.iter().map(|word| config.rows_for(word.len())).sum();
        let batch = Batch::pack(config, &mut words.iter().cloned().map(Example::whole).peekable(), rows);
        let places: Vec<i32> =
            batch.targets.iter().map(|&(row, column)| (row * config.outputs() + column) as i32).collect();
        let all = log_softmax(self.logits(config, &batch, DType::F32, device), 1).flatten::<1>(0, 1);
        all.select(0, indices(places, device))
    }
}
