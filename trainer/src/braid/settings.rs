//! The settings of a run. `presets/defaults/braid.toml` explains each key.

use relator_algebra::braid::untangle::{Family, Size, Teacher};
use relator_algebra::random::{Random, below};
use relator_models::braid::{Config, Design, Rewards};
use relator_models::{Card, ModelConfig, Training};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{eval, imitation, reinforcement};
use crate::areas::{self, Area, bad_settings, check_ranges};
use crate::failure::Result;
use crate::training::{Common, Launch, OptimizerSettings, Summary};

const MAX_CROSSINGS: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    pub seed: u64,
    pub model: Config,
    pub optimizer: OptimizerSettings,
    pub imitation: Imitation,
    pub reinforcement: Reinforcement,
    pub scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Imitation {
    pub rounds: usize,
    pub words: usize,
    pub batch_rows: usize,
    pub mixture: Vec<Source>,
    pub teacher: Teacher,
}

/// A family, over ranges of sizes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub family: Family,
    pub strands: [usize; 2],
    pub crossings: [usize; 2],
    pub share: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reinforcement {
    pub iterations: usize,
    pub episodes: usize,
    pub steps: usize,
    pub rewards: Rewards,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub validations: usize,
    pub words: usize,
}

impl Imitation {
    /// A size from the mixture.
    pub fn size(&self, random: &mut Random) -> Size {
        let mut shares = self.mixture.iter().flat_map(|source| std::iter::repeat_n(source, source.share));
        let total = self.mixture.iter().map(|source| source.share).sum();
        let source = shares.nth(below(random, total)).expect("a draw below the total");
        let mut between = |[least, most]: [usize; 2]| least + below(random, most - least + 1);
        Size {
            family: source.family,
            strands: between(source.strands),
            crossings: 2 * between(source.crossings.map(|crossings| crossings / 2)),
        }
    }
}

impl Settings {
    pub fn common(&self) -> Common<'_> {
        let model = ModelConfig::Braid(self.model.clone());
        Common { seed: self.seed, model, optimizer: &self.optimizer, validations: self.scoring.validations }
    }

    pub fn card(&self, data: Vec<String>, training: Training, scores: Value) -> Card {
        let group = match self.model.design {
            Design::Graph => "the braid groups".into(),
            Design::Paper => format!("the braid group on {} strands", self.model.strands),
        };
        let (model, exact_inputs) = (ModelConfig::Braid(self.model.clone()), self.model.exact_inputs());
        Card { model, group, exact_inputs, training: Training { data, ..training }, scores }
    }
}

impl areas::Settings for Settings {
    const DEFAULTS: &str = include_str!("../../presets/defaults/braid.toml");

    fn validate(&self) -> Result<()> {
        let Settings { model, optimizer, imitation, reinforcement, scoring, .. } = self;
        model.validate().map_err(bad_settings)?;
        optimizer.validate()?;
        if imitation.mixture.is_empty() {
            return Err(bad_settings("imitation.mixture is empty"));
        }
        let count =
            |key, value: usize, least: usize, most: usize| (key, value as f64, least as f64..=most as f64);
        for &Source { strands, crossings, share, .. } in &imitation.mixture {
            check_ranges([
                count("the least of imitation.mixture's strands", strands[0], 3, 32),
                count("the most of imitation.mixture's strands", strands[1], strands[0], 32),
                count("the least of imitation.mixture's crossings", crossings[0], 8, MAX_CROSSINGS),
                count("the most of imitation.mixture's crossings", crossings[1], crossings[0], MAX_CROSSINGS),
                count("a share in imitation.mixture", share, 1, 1000),
            ])?;
        }
        check_ranges([
            count("imitation.rounds", imitation.rounds, 1, 1_000_000),
            count("imitation.words", imitation.words, 1, 100_000),
            count("imitation.batch_rows", imitation.batch_rows, 256, 262_144),
            count("imitation.teacher.exact_budget", imitation.teacher.exact_budget, 0, 1_000_000),
            count("imitation.teacher.width", imitation.teacher.width, 1, 10_000),
            count("imitation.teacher.one_in", imitation.teacher.one_in, 1, 1000),
            count("reinforcement.iterations", reinforcement.iterations, 1, 1_000_000_000),
            count("reinforcement.episodes", reinforcement.episodes, 1, 10_000),
            count("reinforcement.steps", reinforcement.steps, 1, 10_000),
            ("reinforcement.rewards.discount", reinforcement.rewards.discount.into(), 0.0..=1.0),
            count("scoring.validations", scoring.validations, 1, 1_000_000),
            count("scoring.words", scoring.words, 1, 100_000),
        ])
    }

    fn train(&self, launch: Launch) -> Result<Summary> {
        match self.model.design {
            Design::Graph => imitation::train(self, launch),
            Design::Paper => reinforcement::train(self, launch),
        }
    }

    fn write_data(&self, writer: crate::data::Writer) -> Result<()> {
        match self.model.design {
            Design::Graph => writer.write(self.imitation.rounds, |round| Ok(imitation::lines(self, round))),
            Design::Paper => {
                writer.write(self.reinforcement.iterations, |at| Ok(reinforcement::lines(self, at)))
            }
        }
    }

    fn test_table(scores: &Value) -> String {
        eval::rows_table(&crate::eval::test_rows(scores))
    }
}
