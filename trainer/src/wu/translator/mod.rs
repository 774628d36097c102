//! The translator from words to commutators (Appendix D.3): its settings, its data and its use.

pub mod eval;
mod task;

use std::path::Path;

use burn::backend::Flex;
use relator_algebra::random::{Random, seeded};
use relator_algebra::wu::{ExpressionSampler, FactorMethod, Factoring, Split};
use relator_models::wu::translator::{Config, Pair, Translator};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::data::{Purpose, STEPS_PER_ROUND};
use crate::areas::{self, Area, bad_settings, check_ranges};
use crate::failure::Result;
use crate::files;
use crate::training::{Launch, OptimizerSettings, Summary};

/// `presets/defaults/wu-translator.toml` explains each key.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    seed: u64,
    words: u64,
    batch_words: u64,
    model: Config,
    optimizer: OptimizerSettings,
    sampler: ExpressionSampler,
    scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scoring {
    validations: usize,
    words: usize,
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
        let line = |(expression, word): &Pair| json!({ "word": word, "expression": expression.to_string() });
        writer.write(self.rounds(), |round| Ok(self.batches(round)?.iter().flatten().map(line).collect()))
    }

    fn test_table(scores: &serde_json::Value) -> String {
        eval::rows_table(&eval::test_rows(scores))
    }
}

impl Settings {
    fn steps(&self) -> u64 {
        self.words.div_ceil(self.batch_words)
    }

    fn rounds(&self) -> usize {
        self.steps().div_ceil(STEPS_PER_ROUND) as usize
    }

    fn batches(&self, round: usize) -> Result<Vec<Vec<Pair>>> {
        let mut random = seeded(self.seed, Purpose::Pretraining.stream(round));
        let steps = STEPS_PER_ROUND.min(self.steps() - round as u64 * STEPS_PER_ROUND);
        (0..steps).map(|_| self.pairs(&mut random, Split::Train, self.batch_words as usize)).collect()
    }

    /// Pairs whose words begin as no training word does.
    fn held_out(&self, split: Split, count: usize, seed: u64) -> Result<Vec<Pair>> {
        self.pairs(&mut seeded(seed, 0), split, count)
    }

    fn pairs(&self, random: &mut Random, split: Split, count: usize) -> Result<Vec<Pair>> {
        let drawn = std::iter::from_fn(|| self.sampler.sample(random, self.model.n)).take(1000 * count);
        let pairs: Vec<Pair> = drawn.filter(|(_, word)| Split::of(word) == split).take(count).collect();
        if pairs.len() < count {
            return Err(bad_settings("the sampler gives too few words: raise sampler.cap or sampler.leaves"));
        }
        Ok(pairs)
    }
}

/// A translator on the CPU, which is done with a word before a GPU has compiled.
pub struct Adviser(Translator<Flex>);

impl Adviser {
    pub fn open(path: &Path) -> Result<Adviser> {
        let translator = Translator::load(&files::open_model(path)?, &Default::default());
        translator.map(Adviser).map_err(|error| files::unusable(path, error))
    }

    /// Offers its translation of the word, if it can read that.
    pub fn advise(&self, factoring: &mut Factoring) -> Result<()> {
        let words = Vec::from_iter(Some(factoring.reduced()).filter(|word| self.0.config.reads(word)));
        for translation in pollster::block_on(self.0.translate(&words))? {
            if let Some(expression) = &translation.expression {
                factoring.offer(expression, FactorMethod::Translator);
            }
        }
        Ok(())
    }
}
