//! Generators whose layers are LSTMs. With the ensemble method they are those of Appendix D.1: one for
//! each subgroup, whose logits are summed, every weight w_i being 1.

use std::cmp::Reverse;

use burn::module::{Initializer, Module};
use burn::nn::{Linear, LinearConfig};
use burn::tensor::{IndexingUpdateOp, Tensor, TensorData, backend::Backend};
use relator_kernels::Rows;

use super::{Batch, Config, Method, encoding::Sequence};
use crate::DecodeError;
use crate::lstm::{Lstm, State};

#[derive(Module, Debug)]
struct Member<B: Backend> {
    embedding: Linear<B>,
    blocks: Vec<Lstm<B>>,
    head: Linear<B>,
}

impl<B: Backend> Member<B> {
    /// Reads a row of each sequence, and returns the top layer's output. `states` gives each layer's
    /// state in turn, or none at the start, and the new ones are pushed on `next`.
    fn step(
        &self,
        features: Rows<B>,
        states: &mut impl Iterator<Item = State<B>>,
        next: &mut Vec<State<B>>,
    ) -> Rows<B> {
        self.blocks.iter().fold(self.embedding.forward(features), |x, block| {
            let before = states.next().unwrap_or_else(|| block.start(&x));
            let after = block.step(x, before);
            next.push(after.clone());
            after.0
        })
    }
}

/// The LSTMs of a generator: none, if it is made of transformers.
#[derive(Module, Debug)]
pub struct Recurrent<B: Backend> {
    members: Vec<Member<B>>,
}

/// `[rows, features]`, from the indices of each row's ones.
fn one_hot<'a, B: Backend>(
    config: &Config,
    rows: impl ExactSizeIterator<Item = &'a [i32]>,
    device: &B::Device,
) -> Rows<B> {
    let shape = [rows.len(), config.features()];
    let mut values = vec![0.0f32; shape[0] * shape[1]];
    for (row, ones) in values.chunks_exact_mut(shape[1]).zip(rows) {
        ones.iter().for_each(|&one| row[one as usize] = 1.0);
    }
    Tensor::from_data(TensorData::new(values, shape), device)
}

impl<B: Backend> Recurrent<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let unit = Initializer::Normal { mean: 0.0, std: (config.features_per_row() as f64).powf(-0.5) };
        let embedding =
            LinearConfig::new(config.features(), config.width).with_bias(false).with_initializer(unit);
        let member = |_| Member {
            embedding: embedding.init(device),
            blocks: (0..config.layers).map(|_| Lstm::new(config.width, config.width, device)).collect(),
            head: LinearConfig::new(config.width, config.outputs()).init(device),
        };
        Recurrent { members: (config.transformers()..config.members()).map(member).collect() }
    }

    /// The logits of a packed batch, `[rows, 2n + 1]`. In an ensemble a member reads only the words of
    /// its subgroup.
    pub fn logits(&self, config: &Config, batch: &Batch, device: &B::Device) -> Rows<B> {
        let features: Vec<&[i32]> = batch.features.chunks(config.features_per_row()).collect();
        let rows_of = |first: &mut usize, &length: &usize| {
            *first += length;
            Some(*first - length..*first)
        };
        let mut sequences: Vec<_> = batch.lengths.iter().scan(0, rows_of).collect();
        // The longest come first, so that those still running are always the first rows of a state.
        sequences.sort_by_key(|rows| Reverse(rows.len()));

        let mut logits = Rows::zeros([features.len(), config.outputs()], device);
        for (index, member) in self.members.iter().enumerate() {
            let holds = |row: usize| batch.labels[row * (config.n.get() + 1) + index] > 0.0;
            let mut running = sequences.clone();
            running.retain(|rows| config.method != Method::Ensemble || holds(rows.start));
            let (mut states, mut outputs, mut order) = (Vec::new(), Vec::new(), Vec::new());
            while !running.is_empty() {
                let x = one_hot(config, running.iter().map(|rows| features[rows.start]), device);
                let count = running.len();
                let first = |all: Rows<B>| if all.dims()[0] > count { all.narrow(0, 0, count) } else { all };
                let before = std::mem::take(&mut states).into_iter();
                let mut before = before.map(|(output, cell)| (first(output), first(cell)));
                outputs.push(member.step(x, &mut before, &mut states));
                order.extend(running.iter_mut().filter_map(Iterator::next).map(|row| row as i32));
                running.retain(|rows| !rows.is_empty());
            }
            if !outputs.is_empty() {
                let own = member.head.forward(Tensor::cat(outputs, 0));
                logits = logits.select_assign(
                    0,
                    Tensor::from_ints(&order[..], device),
                    own,
                    IndexingUpdateOp::Add,
                );
            }
        }
        logits
    }

    /// Reads the new rows of each sequence, and returns each one's logits for the next token, end to end.
    pub async fn advance<'a>(
        &self,
        config: &Config,
        sequences: impl Iterator<Item = &'a mut Sequence>,
        device: &B::Device,
    ) -> Result<Vec<f32>, DecodeError> {
        // A sequence's memory is its logits, and then the output and the cell of every layer.
        let (outputs, width, per_row) = (config.outputs(), config.width, config.features_per_row());
        let size = outputs + 2 * width * config.layers * self.members.len();
        let begin = |sequence: &'a mut Sequence| {
            let mut unread = Vec::new();
            sequence.read_into(&mut unread);
            sequence.memory.resize(size, 0.0);
            (unread, &mut sequence.memory)
        };
        let mut sequences: Vec<_> = sequences.map(begin).collect();
        for start in (0..sequences.iter().map(|(unread, _)| unread.len()).max().unwrap_or(0)).step_by(per_row)
        {
            let running: Vec<_> = sequences.iter_mut().filter(|(unread, _)| unread.len() > start).collect();
            let x = one_hot(config, running.iter().map(|(unread, _)| &unread[start..][..per_row]), device);
            let memory: Vec<f32> = running.iter().flat_map(|(_, memory)| memory.iter().copied()).collect();
            let memory = Rows::<B>::from_data(TensorData::new(memory, [running.len(), size]), device);
            let part = |column: usize| memory.clone().narrow(1, column, width);
            let mut before = (outputs..size).step_by(2 * width).map(|at| (part(at), part(at + width)));
            let mut after = Vec::new();
            let vote =
                |member: &Member<B>| member.head.forward(member.step(x.clone(), &mut before, &mut after));
            let logits = self.members.iter().map(vote).reduce(Tensor::add);
            let parts = logits.into_iter().chain(after.into_iter().flat_map(|(output, cell)| [output, cell]));
            let all = Tensor::cat(parts.collect(), 1).into_data_async().await?;
            let all = all.as_slice::<f32>().expect("states are f32");
            running
                .into_iter()
                .zip(all.chunks(size))
                .for_each(|((_, memory), new)| memory.copy_from_slice(new));
        }
        let logits: Vec<f32> = sequences.iter().flat_map(|(_, memory)| &memory[..outputs]).copied().collect();
        logits.iter().all(|logit| logit.is_finite()).then_some(logits).ok_or(DecodeError::NotFinite)
    }
}
