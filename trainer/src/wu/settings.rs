//! The settings of a run. `presets/defaults/wu.toml` explains each key.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use relator_algebra::wu::{Rank, TreeSampler};
use relator_models::wu::Config;
use serde::{Deserialize, Serialize};

use super::generate::MOST_SAMPLES;
use crate::failure::{Failure, Result};
use crate::training::OptimizerSettings;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Area {
    Wu,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    pub seed: u64,
    pub batch_rows: usize,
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
    pub sampler: TreeSampler,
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

/// Gives `model.max_length` its default, which depends on `model.n`.
pub fn fill_in_length_cap(settings: &mut toml::Table) {
    if let Some(model) = settings.get_mut("model").and_then(toml::Value::as_table_mut) {
        let n = model.get("n").and_then(|n| n.clone().try_into::<Rank>().ok());
        model.entry("max_length").or_insert((n.map_or(0, Rank::length_cap) as i64).into());
    }
}

impl Settings {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<()> {
        let refuse = |cause: String| Failure::Input(format!("bad settings: {cause}"));
        self.model.validate().map_err(refuse)?;
        for (key, value, range) in self.ranges() {
            if !range.contains(&value) {
                return Err(refuse(format!(
                    "{key} is {value}, but must be from {} to {}",
                    range.start(),
                    range.end()
                )));
            }
        }
        let Pretraining { tokens, paper, boundaries, constructed, .. } = self.pretraining;
        if tokens > 0 && paper + boundaries + constructed == 0.0 {
            return Err(refuse("pretraining needs a share of paper, boundaries or constructed words".into()));
        }
        if tokens == 0 && self.self_training.rounds == 0 {
            return Err(refuse(
                "there is nothing to do: pretraining.tokens and self_training.rounds are 0".into(),
            ));
        }
        Ok(())
    }

    fn ranges(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)> {
        let Settings { model, optimizer, pretraining, self_training, scoring, .. } = self;
        let longest_word = model.max_length.min(self_training.max_length) as f64;
        vec![
            ("batch_rows", self.batch_rows as f64, model.rows_for(model.max_length) as f64..=262_144.0),
            ("optimizer.rate", optimizer.rate, 0.0..=1e3),
            ("optimizer.weight_decay", optimizer.weight_decay, 0.0..=10.0),
            ("optimizer.decay_share", optimizer.decay_share, 0.0..=1.0),
            ("optimizer.clip", optimizer.clip, 1e-6..=1e9),
            ("pretraining.paper", pretraining.paper, 0.0..=1e6),
            ("pretraining.boundaries", pretraining.boundaries, 0.0..=1e6),
            ("pretraining.constructed", pretraining.constructed, 0.0..=1e6),
            ("self_training.rounds", self_training.rounds as f64, 0.0..=1e6),
            ("self_training.attempts", self_training.attempts as f64, 1.0..=1e6),
            ("self_training.temperature", self_training.temperature, 0.01..=100.0),
            ("self_training.longest_prefix", self_training.longest_prefix as f64, 0.0..=longest_word),
            ("self_training.rate_share", self_training.rate_share, 0.0..=100.0),
            ("distillation.weight", self.distillation.as_ref().map_or(0.0, |table| table.weight), 0.0..=1e3),
            ("scoring.validations", scoring.validations as f64, 1.0..=1e6),
            ("scoring.prefixes", scoring.prefixes as f64, 1.0..=1e5),
            ("scoring.samples", scoring.samples as f64, 1.0..=MOST_SAMPLES as f64),
        ]
    }
}
