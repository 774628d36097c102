//! Training a cycle generator: pretraining on drawn words, then self-training on its own.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, mpsc::Receiver};

use burn::backend::Autodiff;
use burn::tensor::{DType, Tensor, TensorData};
use relator_kernels::Kernels;
use relator_models::wu::{Batch, Decoding, Generator, Network, Nucleus, Strategy};
use relator_models::{Card, Model, ModelConfig, Training, archive::Arrays};
use serde_json::{Value, json};

use super::data::{Data, Drawn, Purpose};
use super::model::{AnyGenerator, config_of};
use super::proposer::judge;
use super::{Settings, scoring, scoring::Case};
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::{self, Common, Gradients, Launch, Plan, Round, Score, Stage, Summary, Task};
use crate::{agreement, files};

const SEEN: &str = "cores";
const ROWS_PER_PART: usize = 512;
/// A wider network's products keep all threads busy, and its gradients are too large to add up for each part.
const WIDEST_IN_PARTS: usize = 256;

/// The fingerprints of the cores that a run has trained on, from its checkpoint.
pub fn seen_cores(memory: &Arrays) -> HashSet<u64> {
    memory.get(SEEN).map(|cores| cores.iter::<u64>().collect()).unwrap_or_default()
}

/// Each validation `also` scores these cases, which changes nothing in the run.
pub fn train(settings: &Settings, launch: Launch, also: &[Case]) -> Result<Summary> {
    let Settings { seed, model, optimizer, scoring, .. } = settings;
    let common = Common {
        seed: *seed,
        model: ModelConfig::Wu(model.clone()),
        optimizer,
        validations: scoring.validations,
    };
    let device = launch.device;
    let plan = launch.plan(settings, common, || Network::new(model, &Default::default()))?;
    let precision = device.precision(settings.precision.unwrap_or_default());
    agreement::require(device, || Ok(super::probe::Probe::new(model)?.in_precision(precision)))?;
    device.run(Train { settings, also, plan, precision, decoding: device.decoding(0) })
}

struct Train<'a> {
    settings: &'a Settings,
    also: &'a [Case],
    plan: Plan<'a>,
    precision: DType,
    decoding: Decoding,
}

impl Job for Train<'_> {
    type Output = Result<Summary>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Summary> {
        let Train { settings, also, plan, precision, decoding } = self;
        let teacher = |path: &Path| {
            let model = files::open_model(path)?;
            let (theirs, ours) = (config_of(&model, path)?, &settings.model);
            if theirs.n != ours.n || theirs.max_length < ours.max_length {
                return Err(Failure::input("distillation.teacher must have this run's n, and words as long"));
            }
            Generator::load(&model, &device).map_err(|error| files::unusable(path, error))
        };
        let task = Cycles::<B> {
            teacher: settings.distillation.as_ref().map(|table| teacher(&table.teacher)).transpose()?,
            data: Arc::new(Data::new(settings)?),
            loss_words: scoring::LossWords::new(&settings.model)?,
            started_fresh: plan.training.started_from.is_none(),
            device: device.clone(),
            precision,
            drawn: None,
            seen: HashSet::new(),
            settings,
            also,
            decoding,
        };
        training::train(task, plan, &device)
    }
}

struct Cycles<'a, B: Kernels> {
    settings: &'a Settings,
    also: &'a [Case],
    device: B::Device,
    precision: DType,
    decoding: Decoding,
    teacher: Option<Generator<B>>,
    data: Arc<Data>,
    drawn: Option<Receiver<Drawn>>,
    loss_words: scoring::LossWords,
    /// The cores of all cycles trained on in this run.
    seen: HashSet<u64>,
    /// Whether those are all that the model has seen.
    started_fresh: bool,
}

impl<B: Kernels> Cycles<'_, B> {
    fn generator(&self, network: &Network<B>) -> Generator<B> {
        Generator {
            config: self.settings.model.clone(),
            network: network.clone(),
            device: self.device.clone(),
        }
    }

    fn protocol(&self) -> scoring::Protocol<'_> {
        let seen = self.started_fresh.then_some(&self.seen);
        scoring::Protocol { seen, ..scoring::Protocol::of(self.settings) }
    }

    fn own_attempts(&mut self, round: usize, network: &Network<B>) -> Result<Round<Batch>> {
        let Settings { seed, batch_rows, model, self_training, .. } = self.settings;
        let decoding = Decoding {
            strategy: Strategy::Nucleus(Nucleus {
                top_p: 1.0,
                temperature: self_training.temperature as f32,
            }),
            seed: *seed,
            first_stream: Purpose::Attempts.stream(round),
            max_length: self_training.max_length,
            ..self.decoding
        };
        let prompts = self.data.prompts(round);
        let attempts = judge(&prompts, self.generator(network).write(&prompts, 1, &decoding)?, model.n);
        let cycles = attempts.iter().filter(|attempt| attempt.cycle).count();
        let letters: usize = attempts.iter().map(|attempt| attempt.word.len()).sum();
        let kept = self.data.keep(&prompts, attempts, &mut self.seen);
        let notes =
            json!({ "attempts": prompts.len(), "letters": letters, "cycles": cycles, "kept": kept.len() });
        Ok(Round { batches: Batch::pack_all(model, kept, *batch_rows), notes: Some(notes) })
    }
}

impl<B: Kernels> Task<B> for Cycles<'_, B> {
    type Network = Network<Autodiff<B>>;
    type Batch = Batch;

    fn network(&self) -> Self::Network {
        Network::new(&self.settings.model, &self.device)
    }

    fn stages(&self) -> Vec<Stage> {
        let own = &self.settings.self_training;
        vec![
            Stage { name: "pretraining", rounds: self.data.rounds(), rate_share: 1.0 },
            Stage { name: "self-training", rounds: own.rounds, rate_share: own.rate_share },
        ]
    }

    fn round(&mut self, stage: usize, round: usize, network: &Network<B>) -> Result<Round<Batch>> {
        if stage > 0 {
            return self.own_attempts(round, network);
        }
        let drawn = self.drawn.get_or_insert_with(|| self.data.draw_ahead(round));
        let (batches, cores) = drawn.recv().map_err(|_| Failure::other("the data workers have stopped"))?;
        self.seen.extend(cores);
        Ok(Round { batches, notes: None })
    }

    fn loss(&self, network: &Self::Network, batch: &Batch) -> (Tensor<Autodiff<B>, 1>, usize) {
        let Settings { model, distillation, .. } = self.settings;
        let loss = match self.teacher.as_ref().zip(distillation.as_ref()) {
            Some((teacher, table)) => network.loss_against(model, batch, teacher, table.weight as f32),
            None => network.loss_in(self.precision, model, batch, &self.device),
        };
        (loss, batch.tokens())
    }

    fn gradients(&self, network: &Self::Network, batch: &Batch) -> Gradients<B> {
        let (model, device) = (&self.settings.model, &self.device);
        if !B::ON_HOST || model.width > WIDEST_IN_PARTS || self.teacher.is_some() {
            return Gradients::of(network, self.loss(network, batch));
        }
        let parts: Vec<_> = batch
            .split(model, ROWS_PER_PART)
            .into_iter()
            .map(|part| {
                let tokens = part.tokens();
                (part, tokens)
            })
            .collect();
        Gradients::in_parts(network, &parts, |network, part| network.loss(model, part, device))
    }

    fn validate(&self, network: &Network<B>) -> Result<Score> {
        let validation =
            self.protocol().validate(&self.generator(network), self.decoding, &self.loss_words, self.also)?;
        Ok(Score { value: validation.value(), details: json!(validation) })
    }

    fn test(&self, model: &Model) -> Result<Value> {
        let generator = Generator::<B>::load(model, &self.device).map_err(Failure::other)?;
        Ok(json!(self.protocol().test(&generator, self.decoding, &scoring::PREFIX_LENGTHS)?))
    }

    fn card(&self, training: Training, scores: Value) -> Card {
        let config = &self.settings.model;
        Card {
            model: ModelConfig::Wu(config.clone()),
            group: format!("the free group of rank {}", config.n),
            exact_inputs: config.exact_inputs(),
            training: Training { data: self.data.sources(), ..training },
            scores,
        }
    }

    fn memory(&self) -> Arrays {
        let mut cores: Vec<u64> = self.seen.iter().copied().collect();
        cores.sort_unstable();
        let count = cores.len();
        (count > 0).then(|| (SEEN.to_owned(), TensorData::new(cores, [count]))).into_iter().collect()
    }

    fn restore(&mut self, memory: &Arrays) {
        self.seen = seen_cores(memory);
    }
}
