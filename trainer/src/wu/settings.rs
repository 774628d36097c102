//! The settings of a run. `presets/defaults/wu.toml` explains each key.

use std::path::PathBuf;

use relator_algebra::wu::{Rank, TreeSampler};
use relator_models::wu::Config;
use serde::{Deserialize, Serialize};

use super::generate::MAX_SAMPLES;
use crate::areas::{self, Area, Bounded, bad_settings, check_ranges};
use crate::failure::Result;
use crate::training::{Launch, OptimizerSettings, Summary};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    pub seed: u64,
    pub batch_rows: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<crate::device::Precision>,
    pub model: Config,
    pub optimizer: OptimizerSettings,
    pub pretraining: Pretraining,
    pub self_training: SelfTraining,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distillation: Option<Distillation>,
    pub scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pretraining {
    pub tokens: u64,
    pub paper: f64,
    pub boundaries: f64,
    pub constructed: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub single: Option<f64>,
    pub sampler: TreeSampler,
}

impl Pretraining {
    /// The sum of the mixture's shares.
    pub fn total(&self) -> f64 {
        self.paper + self.boundaries + self.constructed + self.single.unwrap_or(0.0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelfTraining {
    pub rounds: usize,
    pub attempts: usize,
    pub temperature: f64,
    pub longest_prefix: usize,
    pub max_length: usize,
    pub rate_share: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Distillation {
    pub teacher: PathBuf,
    pub weight: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub validations: usize,
    pub prefixes: usize,
    pub samples: usize,
}

impl areas::Settings for Settings {
    const DEFAULTS: &str = include_str!("../../presets/defaults/wu.toml");

    /// The default of `model.max_length` depends on `model.n`.
    fn complete(table: &mut toml::Table) -> Result<()> {
        if let Some(model) = table.get_mut("model").and_then(toml::Value::as_table_mut) {
            let n = model.get("n").and_then(|n| n.clone().try_into::<Rank>().ok());
            model.entry("max_length").or_insert((n.map_or(0, Rank::length_cap) as i64).into());
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        self.model.validate().map_err(bad_settings)?;
        self.optimizer.validate()?;
        check_ranges(self.ranges())?;
        let tokens = self.pretraining.tokens;
        if tokens > 0 && self.pretraining.total() == 0.0 {
            return Err(bad_settings(
                "pretraining needs a share of paper, boundaries, constructed or single words",
            ));
        }
        if tokens == 0 && self.self_training.rounds == 0 {
            return Err(bad_settings(
                "there is nothing to do: pretraining.tokens and self_training.rounds are 0",
            ));
        }
        Ok(())
    }

    fn train(&self, launch: Launch) -> Result<Summary> {
        super::task::train(self, launch, &[])
    }

    fn write_data(&self, writer: crate::data::Writer) -> Result<()> {
        super::data::Data::new(self)?.write(writer)
    }

    fn test_table(scores: &serde_json::Value) -> String {
        super::eval::test_table(scores)
    }
}

impl Settings {
    fn ranges(&self) -> Vec<Bounded> {
        let Settings { model, pretraining, self_training, scoring, .. } = self;
        let longest_word = model.max_length.min(self_training.max_length) as f64;
        vec![
            ("batch_rows", self.batch_rows as f64, model.rows_for(model.max_length) as f64..=262_144.0),
            ("pretraining.paper", pretraining.paper, 0.0..=1e6),
            ("pretraining.boundaries", pretraining.boundaries, 0.0..=1e6),
            ("pretraining.constructed", pretraining.constructed, 0.0..=1e6),
            ("pretraining.single", pretraining.single.unwrap_or(0.0), 0.0..=1e6),
            ("self_training.rounds", self_training.rounds as f64, 0.0..=1e6),
            ("self_training.attempts", self_training.attempts as f64, 1.0..=1e6),
            ("self_training.temperature", self_training.temperature, 0.01..=100.0),
            ("self_training.longest_prefix", self_training.longest_prefix as f64, 0.0..=longest_word),
            ("self_training.rate_share", self_training.rate_share, 0.0..=100.0),
            ("distillation.weight", self.distillation.as_ref().map_or(0.0, |table| table.weight), 0.0..=1e3),
            ("scoring.validations", scoring.validations as f64, 1.0..=1e6),
            ("scoring.prefixes", scoring.prefixes as f64, 1.0..=1e5),
            ("scoring.samples", scoring.samples as f64, 1.0..=MAX_SAMPLES as f64),
        ]
    }
}
