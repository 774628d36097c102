//! How a run begins, whatever its area.

use std::path::Path;
use std::time::{Duration, Instant};

use burn::backend::Flex;
use burn::module::Module;
use burn::tensor::backend::Backend;
use relator_models::{Model, ModelConfig, Training, archive::Arrays, parameters};
use serde::Serialize;
use serde_json::json;

use super::{OptimizerSettings, Plan};
use crate::bench::Stopwatch;
use crate::device::Device;
use crate::failure::{Failure, Result};

/// What the command line adds to the settings of a run.
pub struct Launch<'a> {
    /// The name of the preset or file, for the card.
    pub preset: &'a str,
    /// The model to start from.
    pub init: Option<Model>,
    pub dir: &'a Path,
    pub time_limit: Option<Duration>,
    pub device: &'a Device,
    /// See [`Plan::stopwatch`].
    pub stopwatch: Option<&'a Stopwatch>,
}

/// The keys that the settings of every area have.
pub struct Common<'a> {
    pub seed: u64,
    pub model: ModelConfig,
    pub optimizer: &'a OptimizerSettings,
    /// How many times each stage is validated.
    pub validations: usize,
}

/// The first weights of `network` for `seed`. They are drawn on the CPU, so every device starts from
/// the same.
pub fn fresh_weights<M: Module<Flex>>(seed: u64, network: impl FnOnce() -> M) -> Result<Arrays> {
    <Flex>::seed(&Default::default(), seed);
    Ok(pollster::block_on(parameters::save(&network()))?)
}

impl<'a> Launch<'a> {
    /// A run from fresh weights to its end.
    pub fn whole(preset: &'a str, dir: &'a Path, device: &'a Device) -> Launch<'a> {
        Launch { preset, init: None, dir, time_limit: None, device, stopwatch: None }
    }

    /// The plan of a run with these `settings`, which starts from `--init` or else a fresh `network`.
    pub fn plan<M: Module<Flex>>(
        self,
        settings: &impl Serialize,
        common: Common<'a>,
        network: impl FnOnce() -> M,
    ) -> Result<Plan<'a>> {
        let Launch { preset, init, dir, time_limit, device, stopwatch } = self;
        let Common { seed, model, optimizer, validations } = common;
        let started = Instant::now();
        let (weights, started_from) = match init {
            Some(init) if init.card.model == model => (init.weights, Some(Box::new(init.card.training))),
            Some(init) => {
                let theirs = &json!(init.card.model)["config"];
                let cause = format!("--init needs the same [model] table as this run, but has {theirs}");
                return Err(Failure::Input(cause));
            }
            None => (fresh_weights(seed, network)?, None),
        };
        let training = Training {
            preset: preset.into(),
            seed,
            data: vec![],
            tokens: 0,
            seconds: 0.0,
            device: device.to_string(),
            commit: env!("RELATOR_COMMIT").into(),
            settings: json!(settings),
            started_from,
        };
        Ok(Plan { dir, optimizer, validations, started, time_limit, weights, training, stopwatch })
    }
}
