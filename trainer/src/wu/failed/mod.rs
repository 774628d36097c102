//! The methods that Appendix D.1 reports as failures. They run on the CPU, and only in `reproduce wu`.
//!
//! The paper sketches each in a paragraph and gives no settings, so the details are ours.

mod activation;
mod classifier;
mod embeddings;
mod relaxation;
mod seqgan;

use burn::backend::{Autodiff, Flex};
use burn::module::Module;
use burn::tensor::Tensor;
use relator_algebra::Word;

pub use activation::maximise_activation;
pub use embeddings::Embedding;
pub use relaxation::Relaxation;
pub use seqgan::SeqGan;

use crate::training::{Gradients, Kind, Optimizer, OptimizerSettings};

type Cpu = Autodiff<Flex>;

/// What a method proposes, unchecked.
pub struct Outcome {
    /// One for each prefix.
    pub words: Vec<Word>,
    /// What the method minimises, before and after.
    pub objective: [f64; 2],
    /// The accuracy of its classifiers on fresh words, if it has any.
    pub accuracy: Option<f64>,
}

/// Parameters that follow Adam at a constant rate.
struct Learner<M> {
    module: M,
    optimizer: Optimizer<Flex>,
    rate: f64,
    steps: u64,
}

impl<M: Module<Cpu>> Learner<M> {
    fn new(module: M, rate: f64) -> Learner<M> {
        let settings = OptimizerSettings {
            kind: Kind::AdamW,
            rate,
            weight_decay: 0.0,
            warmup_steps: 0,
            decay_share: 0.0,
            clip: 1.0,
            plateau: None,
        };
        Learner { optimizer: Optimizer::new(&settings, &module), module, rate, steps: 0 }
    }

    fn descend(&mut self, loss: Tensor<Cpu, 1>) {
        let gradients = Gradients::of(&self.module, (loss, 1)).parameters;
        self.module = self.optimizer.step(self.module.clone(), &gradients, self.steps, self.rate);
        self.steps += 1;
    }
}
