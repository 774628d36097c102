//! Training a translator on sampled commutator trees.

use burn::backend::Autodiff;
use burn::tensor::Tensor;
use relator_algebra::Split;
use relator_kernels::Kernels;
use relator_models::wu::translator::{Config, Network, Pair, Translator, predictions};
use relator_models::{Card, Model, ModelConfig, Training, archive::Arrays, parameters};
use serde_json::{Value, json};

use super::{Settings, eval::Trial};
use crate::agreement::{self, Results};
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::{self, Common, Gradients, Launch, Plan, Round, Score, Stage, Summary, Task};

const WORDS_PER_PART: usize = 8;

pub fn train(settings: &Settings, launch: Launch) -> Result<Summary> {
    let Settings { seed, model: config, optimizer, scoring, .. } = settings;
    let (model, device) = (ModelConfig::WuTranslator(config.clone()), launch.device);
    let common = Common { seed: *seed, model, optimizer, validations: scoring.validations };
    let plan = launch.plan(settings, common, || Network::new(config, &Default::default()))?;
    let validation = settings.held_out(Split::Validation, scoring.words, 0)?;
    agreement::require(device, || {
        Ok(Probe { config, weights: &plan.weights, pairs: &validation[..validation.len().min(8)] })
    })?;
    device.run(Train { settings, plan, validation })
}

/// A training step, to compare devices by.
struct Probe<'a> {
    config: &'a Config,
    weights: &'a Arrays,
    pairs: &'a [Pair],
}

impl Job for &Probe<'_> {
    type Output = Result<Results>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Results> {
        let network = Network::<Autodiff<B>>::new(self.config, &device);
        let network = parameters::load(network, self.weights, &device).map_err(Failure::other)?;
        Ok(Results::new(&network, network.loss(self.config, self.pairs, &device), Vec::new()))
    }
}

struct Train<'a> {
    settings: &'a Settings,
    plan: Plan<'a>,
    validation: Vec<Pair>,
}

impl Job for Train<'_> {
    type Output = Result<Summary>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Summary> {
        let Train { settings, plan, validation } = self;
        training::train(Translating::<B> { settings, validation, device: device.clone() }, plan, &device)
    }
}

struct Translating<'a, B: Kernels> {
    settings: &'a Settings,
    validation: Vec<Pair>,
    device: B::Device,
}

impl<B: Kernels> Task<B> for Translating<'_, B> {
    type Network = Network<Autodiff<B>>;
    type Batch = Vec<Pair>;

    fn network(&self) -> Self::Network {
        Network::new(&self.settings.model, &self.device)
    }

    fn stages(&self) -> Vec<Stage> {
        vec![Stage { name: "translation", rounds: self.settings.rounds(), rate_share: 1.0 }]
    }

    fn round(&mut self, _: usize, round: usize, _: &Network<B>) -> Result<Round<Vec<Pair>>> {
        Ok(Round { batches: self.settings.batches(round)?, notes: None })
    }

    fn loss(&self, network: &Self::Network, batch: &Vec<Pair>) -> (Tensor<Autodiff<B>, 1>, usize) {
        (network.loss(&self.settings.model, batch, &self.device), predictions(batch))
    }

    fn gradients(&self, network: &Self::Network, batch: &Vec<Pair>) -> Gradients<B> {
        if !B::ON_HOST {
            return Gradients::of(network, self.loss(network, batch));
        }
        let parts: Vec<_> = batch.chunks(WORDS_PER_PART).map(|part| (part, predictions(part))).collect();
        let (config, device) = (&self.settings.model, &self.device);
        Gradients::in_parts(network, &parts, |network, part| network.loss(config, part, device))
    }

    fn validate(&self, network: &Network<B>) -> Result<Score> {
        let (config, network) = (self.settings.model.clone(), network.clone());
        let translator = Translator { config, network, device: self.device.clone() };
        let row = Trial::of(&translator, &self.validation)?.row();
        Ok(Score { value: row.expands.value, details: json!(row) })
    }

    fn test(&self, model: &Model) -> Result<Value> {
        let translator = Translator::<B>::load(model, &self.device).map_err(Failure::other)?;
        let pairs = self.settings.held_out(Split::Test, self.settings.scoring.words, 0)?;
        Ok(json!(Trial::of(&translator, &pairs)?.beside_baselines()))
    }

    fn card(&self, training: Training, scores: Value) -> Card {
        let config = &self.settings.model;
        Card {
            model: ModelConfig::WuTranslator(config.clone()),
            group: format!("the free group of rank {}", config.n),
            exact_inputs: Vec::new(),
            training: Training { data: vec!["sampled commutator trees".into()], ..training },
            scores,
        }
    }
}
