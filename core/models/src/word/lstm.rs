//! A bidirectional LSTM over sequences of different lengths. Burn's own has no mask for padding.

use burn::module::Module;
use burn::tensor::{Tensor, backend::Backend};
use relator_kernels::Rows;

use crate::lstm::{Lstm, Step};

/// An LSTM for each direction.
#[derive(Module, Debug)]
pub struct BiLstm<B: Backend> {
    rightwards: Lstm<B>,
    leftwards: Lstm<B>,
}

impl<B: Backend> BiLstm<B> {
    /// Each direction gives half of the `width`.
    pub fn new(inputs: usize, width: usize, device: &B::Device) -> Self {
        let direction = || Lstm::new(inputs, width / 2, device);
        BiLstm { rightwards: direction(), leftwards: direction() }
    }

    /// The outputs of the two directions, each in the order of its reading.
    fn run(&self, steps: usize, step: impl Fn(usize) -> Step<B>) -> [Vec<Rows<B>>; 2] {
        [self.rightwards.read((0..steps).map(&step)), self.leftwards.read((0..steps).rev().map(&step))]
    }

    /// What both directions hold when they have read everything, `[sequences, width]`.
    pub fn summary(&self, steps: usize, step: impl Fn(usize) -> Step<B>) -> Rows<B> {
        Tensor::cat(self.run(steps, step).iter_mut().filter_map(Vec::pop).collect(), 1)
    }

    /// The output at every step, `[steps × sequences, width]`.
    pub fn outputs(&self, steps: usize, step: impl Fn(usize) -> Step<B>) -> Rows<B> {
        let [rightwards, mut leftwards] = self.run(steps, step);
        leftwards.reverse();
        Tensor::cat(vec![Tensor::cat(rightwards, 0), Tensor::cat(leftwards, 0)], 1)
    }
}
