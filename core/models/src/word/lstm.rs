//! A bidirectional LSTM over sequences of different lengths. Burn's own has no mask for padding.

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::{Tensor, activation::sigmoid, backend::Backend};
use relator_kernels::Rows;

/// The input at one step, `[sequences, inputs]`, and its mask, `[sequences, 1]`: 0 past a sequence's end.
pub type Step<B> = (Rows<B>, Rows<B>);

#[derive(Module, Debug)]
struct Direction<B: Backend> {
    input: Linear<B>,
    recurrent: Linear<B>,
}

fn tanh<B: Backend>(x: Rows<B>) -> Rows<B> {
    // The sigmoid is needed anyway, and each kind of operation adds to the page's download.
    sigmoid(x * 2.0) * 2.0 + -1.0
}

impl<B: Backend> Direction<B> {
    /// The output after each step. A masked step changes nothing.
    fn run(&self, steps: impl Iterator<Item = Step<B>>) -> Vec<Rows<B>> {
        let [size, _] = self.recurrent.weight.dims();
        let mut state = None;
        let advance = |(x, mask): Step<B>| {
            let zeros = || Rows::<B>::zeros([x.dims()[0], size], &x.device());
            let (output, cell) = state.take().unwrap_or_else(|| (zeros(), zeros()));
            let gates = self.input.forward(x) + self.recurrent.forward(output.clone()); // [sequences, 4 × size]
            let [admit, keep, emit, news] =
                [0, 1, 2, 3].map(|gate| gates.clone().narrow(1, gate * size, size));
            let next_cell = sigmoid(keep) * cell.clone() + sigmoid(admit) * tanh(news);
            let next_output = sigmoid(emit) * tanh(next_cell.clone());
            let settle = |old: Rows<B>, new: Rows<B>| old.clone() + (new - old) * mask.clone();
            let output = settle(output, next_output);
            state = Some((output.clone(), settle(cell, next_cell)));
            output
        };
        steps.map(advance).collect()
    }
}

#[derive(Module, Debug)]
pub struct BiLstm<B: Backend> {
    rightwards: Direction<B>,
    leftwards: Direction<B>,
}

impl<B: Backend> BiLstm<B> {
    /// Each direction gives half of the `width`.
    pub fn new(inputs: usize, width: usize, device: &B::Device) -> Self {
        let direction = || Direction {
            input: LinearConfig::new(inputs, 2 * width).init(device),
            recurrent: LinearConfig::new(width / 2, 2 * width).with_bias(false).init(device),
        };
        BiLstm { rightwards: direction(), leftwards: direction() }
    }

    /// The outputs of the two directions, each in the order of its reading.
    fn run(&self, steps: usize, step: impl Fn(usize) -> Step<B>) -> [Vec<Rows<B>>; 2] {
        [self.rightwards.run((0..steps).map(&step)), self.leftwards.run((0..steps).rev().map(&step))]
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
