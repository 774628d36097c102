//! A bidirectional LSTM over sequences of letters.

use std::ops::Range;

use burn::module::Module;
use burn::tensor::{Tensor, backend::Backend};
use relator_kernels::{Layers, LstmPass, Rows};

use crate::Lstm;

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
}

impl<B: Layers> BiLstm<B> {
    /// What both directions hold when they have just read some steps of a sequence, `[wanted, width]`.
    ///
    /// A step `reads` so many letters at once, each a row of `features`. A sequence lists row i at
    /// offset k of a step as k × rows + i.
    pub fn forward(
        &self,
        features: Rows<B>,
        sequences: &[&[u32]],
        reads: usize,
        wanted: &[(usize, Range<usize>)],
    ) -> Rows<B> {
        let from_start = wanted.iter().map(|(sequence, steps)| (*sequence, steps.end));
        let from_end = wanted
            .iter()
            .map(|(sequence, steps)| (*sequence, sequences[*sequence].len() / reads - steps.start));
        let rightwards = self.rightwards.read_letters(
            &features,
            reads,
            LstmPass::new(sequences, reads, false, from_start),
        );
        let leftwards =
            self.leftwards.read_letters(&features, reads, LstmPass::new(sequences, reads, true, from_end));
        Tensor::cat(vec![rightwards, leftwards], 1)
    }
}
