//! One layer of long short-term memory (Hochreiter and Schmidhuber, 1997).

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{Tensor, backend::Backend};
use relator_kernels::{Layers, LstmPass, Rows, lstm_step};

use crate::layers::{linear, project, unbiased};

/// A layer that reads many sequences side by side.
#[derive(Module, Debug)]
pub struct Lstm<B: Backend> {
    input: Linear<B>,
    recurrent: Linear<B>,
}

impl<B: Backend> Lstm<B> {
    /// A layer whose parameters are drawn when they are first used.
    pub fn new(inputs: usize, size: usize, device: &B::Device) -> Self {
        Lstm { input: linear(inputs, 4 * size, device), recurrent: unbiased(size, 4 * size, device) }
    }
}

impl<B: Layers> Lstm<B> {
    /// The output and the cell of each sequence after reading `x`, from the two before: `[sequences, size]`.
    pub fn step(&self, x: Rows<B>, output: Rows<B>, cell: Rows<B>) -> (Rows<B>, Rows<B>) {
        lstm_step(project(&self.input, x) + project(&self.recurrent, output), cell)
    }

    /// Reads sequences of these `lengths`, which lie end to end in `x`. Each of `wanted` is a sequence and
    /// the number of its rows after which the output is wanted.
    pub fn read(
        &self,
        x: Rows<B>,
        lengths: &[usize],
        wanted: impl Iterator<Item = (usize, usize)>,
    ) -> Rows<B> {
        let rows = Vec::from_iter(0..x.dims()[0] as u32);
        let mut unread = &rows[..];
        let sequences: Vec<&[u32]> =
            lengths.iter().filter_map(|&length| unread.split_off(..length)).collect();
        let reading = LstmPass::new(&sequences, 1, false, wanted);
        B::fused(reading, [project(&self.input, x), self.recurrent.weight.val()])
    }

    /// Reads steps of `reads` letters, each a row of `features`. Few letters
    /// occur often, so each is multiplied by the input weights once for each offset.
    pub(crate) fn read_letters(&self, features: &Rows<B>, reads: usize, pass: LstmPass) -> Rows<B> {
        let ([_, size], weights) = (features.dims(), self.input.weight.val());
        let at_offset =
            |offset| B::multiply(features.clone(), weights.clone().narrow(0, offset * size, size));
        let mut table: Vec<Rows<B>> = (0..reads).map(at_offset).collect();
        table[0] =
            self.input.bias.iter().fold(table[0].clone(), |sum, bias| B::affine(sum, None, bias.val()));
        B::fused(pass, [Tensor::cat(table, 0), self.recurrent.weight.val()])
    }
}
