//! The network behind every method of Section 4.3.1, and its losses.

use burn::module::Module;
use burn::tensor::activation::softmax;
use burn::tensor::{
    DType, Tensor, TensorData,
    backend::{AutodiffBackend, Backend},
};
use relator_kernels::{Kernels, Layers, OneHot, Rows, Spans};

use super::{Batch, Config, Generator, Method};
use crate::transformer::{Dimensions, Transformer};

/// One transformer or stack of LSTMs, or n+1 for the ensemble.
#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    members: Vec<Transformer<B>>,
    #[cfg(feature = "appendix")]
    pub(super) recurrent: super::recurrent::Recurrent<B>,
}

impl<B: Backend> Network<B> {
    /// A network whose parameters are drawn, from the backend's seed, when they are first used.
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let &Config { architecture, layers, width, heads, .. } = config;
        let (features, outputs) = (config.features(), config.outputs());
        let dimensions = Dimensions { architecture, features, layers, width, heads, outputs };
        Network {
            members: (0..config.transformers()).map(|_| Transformer::new(dimensions, device)).collect(),
            #[cfg(feature = "appendix")]
            recurrent: super::recurrent::Recurrent::new(config, device),
        }
    }
}

impl<B: Layers> Network<B> {
    /// The logits, `[rows, 2n + 1]`. Each member's are multiplied by its column of `votes`, if given.
    pub(super) fn forward(
        &self,
        features: &OneHot<B>,
        spans: &Spans<B>,
        votes: Option<Rows<B>>,
        attend: &mut impl FnMut(Rows<B>) -> Rows<B>,
    ) -> Rows<B> {
        let logits = self.members.iter().enumerate().map(|(index, member)| {
            let logits = member.forward(features, spans, attend);
            match &votes {
                Some(votes) => logits * votes.clone().narrow(1, index, 1),
                None => logits,
            }
        });
        logits.reduce(Tensor::add).expect("a network has a member")
    }

    /// The logits of a packed batch, `[rows, 2n + 1]`, under its multi-labels.
    pub(super) fn logits(
        &self,
        config: &Config,
        batch: &Batch,
        precision: DType,
        device: &B::Device,
    ) -> Rows<B> {
        #[cfg(feature = "appendix")]
        if config.is_recurrent() {
            return self.recurrent.logits(config, batch, device);
        }
        let (rows, subgroups, heads) = (batch.rows(config), config.n.get() + 1, config.heads);
        let spans = Spans::packed(&batch.lengths, device);
        let labels = |columns: usize| {
            let cycled = batch.labels.chunks(subgroups).flat_map(|label| label.iter().cycle().take(columns));
            Rows::<B>::from_data(
                TensorData::new(cycled.copied().collect(), [rows, columns]),
                (device, precision),
            )
        };
        let votes = (config.method == Method::Ensemble).then(|| labels(subgroups));
        let mask = (config.method == Method::Mask).then(|| labels(heads).reshape([rows, heads, 1]));
        let features = config.one_hot(&batch.features, device).in_precision(precision);
        self.forward(&features, &spans, votes, &mut |qkv| {
            let attended = B::attend(qkv, &spans, heads);
            match &mask {
                Some(mask) => {
                    (attended.reshape([rows, heads, config.width / heads]) * mask.clone()).flatten(1, 2)
                }
                None => attended,
            }
        })
    }

    /// The mean cross-entropy of the batch's targets (Equation 5).
    pub fn loss(&self, config: &Config, batch: &Batch, device: &B::Device) -> Tensor<B, 1> {
        self.loss_in(DType::F32, config, batch, device)
    }

    /// The same, with the rows between the layers held in this `precision`.
    pub fn loss_in(
        &self,
        precision: DType,
        config: &Config,
        batch: &Batch,
        device: &B::Device,
    ) -> Tensor<B, 1> {
        cross_entropy(self.logits(config, batch, precision, device), batch)
    }
}

impl<B: AutodiffBackend<InnerBackend: Kernels> + Layers> Network<B> {
    /// Negative distillation: the cross-entropy, plus `weight` times the mean of
    /// −Σ q log(1 − p), which pushes this network's p away from the teacher's q.
    pub fn loss_against(
        &self,
        config: &Config,
        batch: &Batch,
        teacher: &Generator<B::InnerBackend>,
        weight: f32,
    ) -> Tensor<B, 1> {
        let device = &teacher.device;
        let theirs = batch.as_cycles_for(&teacher.config, <B::InnerBackend>::ROW_MULTIPLE);
        let probabilities = softmax(teacher.network.logits(&teacher.config, &theirs, DType::F32, device), 1);

        // The two prompts may differ in length, so rows are matched through the targets.
        let rows = batch.rows(config);
        let (mut their_rows, mut shares) = (vec![0; rows], vec![0.0; rows]);
        for (&(row, _), &(their_row, _)) in batch.targets.iter().zip(&theirs.targets) {
            (their_rows[row], shares[row]) = (their_row as i32, weight / batch.tokens() as f32);
        }
        let matched = probabilities.select(0, Tensor::from_data(TensorData::new(their_rows, [rows]), device));
        let avoided =
            Tensor::from_inner(matched * Tensor::from_data(TensorData::new(shares, [rows, 1]), device));

        let logits = self.logits(config, batch, DType::F32, device);
        let unlikelihood = (softmax(logits.clone(), 1).neg() + (1.0 + 1e-4)).log();
        cross_entropy(logits, batch) - (unlikelihood * avoided).sum_dim(1).sum()
    }
}

fn cross_entropy<B: Layers>(logits: Rows<B>, batch: &Batch) -> Tensor<B, 1> {
    let [rows, _] = logits.dims();
    let mut columns = vec![-1; rows];
    batch.targets.iter().for_each(|&(row, column)| columns[row] = column as i32);
    let targets = Tensor::from_data(TensorData::new(columns, [rows]), &logits.device());
    B::cross_entropy(logits, targets) / batch.tokens().max(1) as f32
}
