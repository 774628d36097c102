//! Generators whose layers are LSTMs. With the ensemble method they are those of Appendix D.1: one for
//! each subgroup, whose logits are summed, every weight w_i being 1.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{IndexingUpdateOp, Tensor, backend::Backend};
use relator_kernels::{Layers, OneHot, Rows, indices, matrix};

use super::{Batch, Config, Method, encoding::Sequence};
use crate::layers::{Initial, linear, project};
use crate::{DecodeError, Lstm, device::read_finite};

#[derive(Module, Debug)]
struct Member<B: Backend> {
    embedding: Linear<B>,
    blocks: Vec<Lstm<B>>,
    head: Linear<B>,
}

impl<B: Layers> Member<B> {
    /// The logits of each row. `apply` takes the rows through one layer.
    fn forward(&self, features: &OneHot<B>, apply: impl FnMut(Rows<B>, &Lstm<B>) -> Rows<B>) -> Rows<B> {
        project(&self.head, self.blocks.iter().fold(B::look_up(features, self.embedding.weight.val()), apply))
    }
}

/// The LSTMs of a generator: none, if it is made of transformers.
#[derive(Module, Debug)]
pub struct Recurrent<B: Backend> {
    members: Vec<Member<B>>,
}

impl<B: Backend> Recurrent<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let unit = Initial::Normal((config.features_per_row() as f64).powf(-0.5));
        let member = |_| Member {
            embedding: unit.linear([config.features(), config.width], false, device),
            blocks: (0..config.layers).map(|_| Lstm::new(config.width, config.width, device)).collect(),
            head: linear(config.width, config.outputs(), device),
        };
        Recurrent { members: (config.transformers()..config.members()).map(member).collect() }
    }
}

impl<B: Layers> Recurrent<B> {
    /// The logits of a packed batch, `[rows, 2n + 1]`. In an ensemble a member reads only the words of
    /// its subgroup.
    pub fn logits(&self, config: &Config, batch: &Batch, device: &B::Device) -> Rows<B> {
        let per_row = config.features_per_row();
        let mut logits = Rows::zeros([batch.rows(config), config.outputs()], device);
        for (index, member) in self.members.iter().enumerate() {
            let (mut first, mut rows, mut lengths, mut features) = (0, Vec::new(), Vec::new(), Vec::new());
            for &length in &batch.lengths {
                if config.method != Method::Ensemble
                    || batch.labels[first * (config.n.get() + 1) + index] > 0.0
                {
                    rows.extend((first as i32..).take(length));
                    features.extend(&batch.features[first * per_row..][..length * per_row]);
                    lengths.push(length);
                }
                first += length;
            }
            if !rows.is_empty() {
                let places = (0..)
                    .zip(&lengths)
                    .flat_map(|(word, &length)| (1..=length).map(move |read| (word, read)));
                let own = member.forward(&config.one_hot(&features, device), |x, block| {
                    block.read(x, &lengths, places.clone())
                });
                logits = logits.select_assign(0, indices(rows, device), own, IndexingUpdateOp::Add);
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
            let features = running.iter().flat_map(|(unread, _)| &unread[start..][..per_row]);
            let features = config.one_hot(&Vec::from_iter(features.copied()), device);
            let memory: Vec<f32> = running.iter().flat_map(|(_, memory)| memory.iter().copied()).collect();
            let memory = matrix::<B>(memory, size, device);
            let mut states = Vec::new();
            let mut step = |x, block: &Lstm<B>| {
                let before =
                    |part: usize| memory.clone().narrow(1, outputs + (states.len() + part) * width, width);
                let (output, cell) = block.step(x, before(0), before(1));
                states.extend([output.clone(), cell]);
                output
            };
            let logits =
                self.members.iter().map(|member| member.forward(&features, &mut step)).reduce(Tensor::add);
            let parts = logits.into_iter().chain(states);
            let all = read_finite(Tensor::cat(parts.collect(), 1)).await?;
            running
                .into_iter()
                .zip(all.chunks(size))
                .for_each(|((_, memory), new)| memory.copy_from_slice(new));
        }
        Ok(sequences.iter().flat_map(|(_, memory)| &memory[..outputs]).copied().collect())
    }
}
