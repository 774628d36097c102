//! One layer of long short-term memory (Hochreiter and Schmidhuber, 1997). Burn's own has no mask for
//! padding.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{activation::sigmoid, backend::Backend};
use relator_kernels::Rows;

use crate::initial::{linear, unbiased};

/// The output and the cell of each sequence, both `[sequences, size]`.
pub type State<B> = (Rows<B>, Rows<B>);

/// The input at one step, `[sequences, inputs]`, and its mask, `[sequences, 1]`: 0 past a sequence's end.
pub type Step<B> = (Rows<B>, Rows<B>);

/// A layer that reads many sequences side by side.
#[derive(Module, Debug)]
pub struct Lstm<B: Backend> {
    pub(crate) input: Linear<B>,
    pub(crate) recurrent: Linear<B>,
}

fn tanh<B: Backend>(x: Rows<B>) -> Rows<B> {
    // The sigmoid is needed anyway, and each kind of operation adds to the page's download.
    sigmoid(x * 2.0) * 2.0 + -1.0
}

impl<B: Backend> Lstm<B> {
    /// A layer whose parameters are drawn when they are first used.
    pub fn new(inputs: usize, size: usize, device: &B::Device) -> Self {
        Lstm { input: linear(inputs, 4 * size, device), recurrent: unbiased(size, 4 * size, device) }
    }

    /// The state of the sequences whose first input is `x`.
    pub fn start(&self, x: &Rows<B>) -> State<B> {
        let zeros = || Rows::<B>::zeros([x.dims()[0], self.recurrent.weight.dims()[0]], &x.device());
        (zeros(), zeros())
    }

    /// The state after reading `x`, `[sequences, inputs]`.
    pub fn step(&self, x: Rows<B>, (output, cell): State<B>) -> State<B> {
        let [_, size] = cell.dims();
        let gates = self.input.forward(x) + self.recurrent.forward(output); // [sequences, 4 × size]
        let [admit, keep, emit, news] = [0, 1, 2, 3].map(|gate| gates.clone().narrow(1, gate * size, size));
        let cell = sigmoid(keep) * cell + sigmoid(admit) * tanh(news);
        (sigmoid(emit) * tanh(cell.clone()), cell)
    }

    /// The output after each step. A masked step changes nothing.
    pub fn read(&self, steps: impl Iterator<Item = Step<B>>) -> Vec<Rows<B>> {
        let mut state = None;
        let advance = |(x, mask): Step<B>| {
            let (output, cell) = state.take().unwrap_or_else(|| self.start(&x));
            let (next_output, next_cell) = self.step(x, (output.clone(), cell.clone()));
            let settle = |old: Rows<B>, new: Rows<B>| old.clone() + (new - old) * mask.clone();
            let output = settle(output, next_output);
            state = Some((output.clone(), settle(cell, next_cell)));
            output
        };
        steps.map(advance).collect()
    }
}
