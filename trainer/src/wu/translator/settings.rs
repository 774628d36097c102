//! The settings of a translator's run, and the words that they give.

use relator_algebra::Split;
use relator_algebra::random::{Random, seeded};
use relator_algebra::wu::{ExpressionSampler, split_of};
use relator_models::wu::translator::{Config, Pair};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{eval, task};
use crate::areas::{self, Area, bad_settings, check_ranges};
use crate::failure::Result;
use crate::training::{Launch, OptimizerSettings, Summary};
use crate::wu::data::{Purpose, rounds_in, steps_of};

/// `presets/defaults/wu-translator.toml` explains each key.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    pub seed: u64,
    words: u64,
    batch_words: u64,
    pub model: Config,
    pub optimizer: OptimizerSettings,
    sampler: ExpressionSampler,
    pub scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub validations: usize,
    pub words: usize,
}

impl areas::Settings for Settings {
    const DEFAULTS: &str = include_str!("../../../presets/defaults/wu-translator.toml");

    fn validate(&self) -> Result<()> {
        self.model.validate().map_err(bad_settings)?;
        self.optimizer.validate()?;
        let ExpressionSampler { cap, leaf_letters, depth, leaves, trees } = self.sampler;
        check_ranges([
            ("words", self.words as f64, 1.0..=1e12),
            ("batch_words", self.batch_words as f64, 1.0..=4096.0),
            ("sampler.cap", cap as f64, 4.0..=self.model.max_length as f64),
            ("sampler.leaf_letters", leaf_letters as f64, 1.0..=64.0),
            ("sampler.depth", depth as f64, 1.0..=64.0),
            ("sampler.leaves", leaves as f64, 2.0..=64.0),
            ("sampler.trees", trees as f64, 1.0..=64.0),
            ("scoring.validations", self.scoring.validations as f64, 1.0..=1e6),
            ("scoring.words", self.scoring.words as f64, 1.0..=1e5),
        ])?;
        let longest = trees * (leaves * leaf_letters + (leaves - 1) * "[,]".len());
        if longest > self.model.max_tokens {
            return Err(bad_settings(format!("this sampler needs model.max_tokens of at least {longest}")));
        }
        self.held_out(Split::Test, 1, 0).map(drop)
    }

    fn train(&self, launch: Launch) -> Result<Summary> {
        task::train(self, launch)
    }

    fn write_data(&self, writer: crate::data::Writer) -> Result<()> {
        let line = |(expression, word): Pair| json!({ "word": word, "expression": expression.to_string() });
        writer.write(self.rounds(), |round| Ok(self.batches(round)?.into_iter().flatten().map(line)))
    }

    fn test_table(scores: &serde_json::Value) -> String {
        eval::rows_table(&crate::eval::test_rows(scores))
    }
}

impl Settings {
    fn steps(&self) -> u64 {
        self.words.div_ceil(self.batch_words)
    }

    pub fn rounds(&self) -> usize {
        rounds_in(self.steps())
    }

    pub fn batches(&self, round: usize) -> Result<Vec<Vec<Pair>>> {
        let mut random = seeded(self.seed, Purpose::Pretraining.stream(round));
        steps_of(round, self.steps())
            .map(|_| self.pairs(&mut random, Split::Train, self.batch_words as usize))
            .collect()
    }

    /// Pairs whose words begin as no training word does.
    pub fn held_out(&self, split: Split, count: usize, seed: u64) -> Result<Vec<Pair>> {
        self.pairs(&mut seeded(seed, 0), split, count)
    }

    fn pairs(&self, random: &mut Random, split: Split, count: usize) -> Result<Vec<Pair>> {
        let drawn = std::iter::from_fn(|| self.sampler.sample(random, self.model.n)).take(1000 * count);
        let pairs: Vec<Pair> = drawn.filter(|(_, word)| split_of(word) == split).take(count).collect();
        if pairs.len() < count {
            return Err(bad_settings("the sampler gives too few words: raise sampler.cap or sampler.leaves"));
        }
        Ok(pairs)
    }
}
