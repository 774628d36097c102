//! Training WPNet, in any group.

use burn::backend::Autodiff;
use burn::tensor::Tensor;
use rayon::prelude::*;
use relator_algebra::Split;
use relator_algebra::word::tasks::Exam;
use relator_kernels::Kernels;
use relator_models::word::{Batch, Estimator, Network};
use relator_models::{Card, Model, ModelConfig, Training};
use serde_json::Value;

use super::data::Data;
use super::model::AnyEstimator;
use super::{Settings, probe::Probe, scoring};
use crate::agreement;
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::{self, Common, Launch, Plan, Round, Score, Stage, Summary, Task};

const STEPS_PER_ROUND: usize = 25;
/// The test at the end of a run leaves the words of `trainer eval`, whose seed is 0, unseen.
const SCORING_SEED: u64 = u64::MAX;

pub fn train(settings: &Settings, launch: Launch) -> Result<Summary> {
    let Settings { seed, model, optimizer, scoring, .. } = settings;
    let data = Data::new(settings)?;
    if let Some(caveat) = &data.caveat {
        note!("note: {caveat}");
    }
    let (model, validations) = (ModelConfig::Word(model.clone()), scoring.validations);
    let (common, device) = (Common { seed: *seed, model, optimizer, validations }, launch.device);
    let plan = launch.plan(settings, common, || Network::new(&settings.model, &Default::default()))?;
    agreement::require(device, || Probe::new(settings, data.batch(0)?))?;
    device.run(Train { settings, data, plan })
}

struct Train<'a> {
    settings: &'a Settings,
    data: Data<'a>,
    plan: Plan<'a>,
}

impl Job for Train<'_> {
    type Output = Result<Summary>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Summary> {
        let Train { settings, data, plan } = self;
        training::train(Words::<B> { settings, data, device: device.clone() }, plan, &device)
    }
}

struct Words<'a, B: Kernels> {
    settings: &'a Settings,
    data: Data<'a>,
    device: B::Device,
}

impl<B: Kernels> Words<'_, B> {
    fn score(&self, split: Split, estimator: Estimator<B>) -> Result<Score> {
        let trials = self.settings.scoring.trials;
        let exam = Exam { sampler: &self.data.sampler, split, seed: SCORING_SEED, trials };
        scoring::score(self.settings, exam, &AnyEstimator::from(estimator))
    }
}

impl<B: Kernels> Task<B> for Words<'_, B> {
    type Network = Network<Autodiff<B>>;
    type Batch = Batch;

    fn network(&self) -> Self::Network {
        Network::new(&self.settings.model, &self.device)
    }

    fn stages(&self) -> Vec<Stage> {
        vec![Stage {
            name: "training",
            rounds: self.settings.steps.div_ceil(STEPS_PER_ROUND),
            rate_share: 1.0,
        }]
    }

    fn round(&mut self, _: usize, round: usize, _: &Network<B>) -> Result<Round<Batch>> {
        // Dropout draws from the backend, and a resumed run must draw the same.
        B::seed(&self.device, self.settings.seed ^ ((round as u64 + 1) << 32));
        let (first, data) = (round * STEPS_PER_ROUND, &self.data);
        let steps = first..self.settings.steps.min(first + STEPS_PER_ROUND);
        Ok(Round {
            batches: steps.into_par_iter().map(|step| data.batch(step)).collect::<Result<_>>()?,
            notes: None,
        })
    }

    fn loss(&self, network: &Self::Network, batch: &Batch) -> (Tensor<Autodiff<B>, 1>, usize) {
        let loss = pollster::block_on(network.loss(&self.settings.model, &self.settings.contrast, batch));
        // The loop stops at a loss that is not finite, and a device that has failed fails its next read too.
        let loss = loss.unwrap_or_else(|_| Tensor::from_floats([f32::NAN], &self.device).require_grad());
        (loss, batch.words().iter().map(|word| word.len()).sum())
    }

    fn validate(&self, network: &Network<B>) -> Result<Score> {
        self.score(
            Split::Validation,
            Estimator { config: self.settings.model.clone(), network: network.clone() },
        )
    }

    fn test(&self, model: &Model) -> Result<Value> {
        Ok(self.score(Split::Test, Estimator::load(model, &self.device).map_err(Failure::other)?)?.details)
    }

    fn card(&self, training: Training, scores: Value) -> Card {
        let Settings { model, group, .. } = self.settings;
        Card {
            model: ModelConfig::Word(model.clone()),
            group: group.text().into(),
            exact_inputs: model.exact_inputs(),
            training: Training { data: self.data.sources(), ..training },
            scores,
        }
    }
}
