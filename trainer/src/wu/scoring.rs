//! The paper's protocol on held-out prefixes, shared by training, `eval` and `reproduce`.

use std::collections::HashSet;

use relator_algebra::Split;
use relator_algebra::wu::{self, Attempt, Baseline, Rank, Scores, TreeSampler};
use relator_algebra::{Word, random::seeded};
use relator_models::wu::{Config, Decoding, Example, Strategy};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::{model::AnyGenerator, proposer::Proposer};
use crate::failure::{Failure, Result};

/// The prefix lengths of a test. Validation uses the first.
pub const PREFIX_LENGTHS: [usize; 2] = [5, 10];

const LOSS_WORDS: usize = 64;

/// How much is scored, and against which record of training.
#[derive(Clone, Copy)]
pub struct Protocol<'a> {
    pub n: Rank,
    pub prefixes: usize,
    pub samples: usize,
    pub seed: u64,
    pub seen: Option<&'a HashSet<u64>>,
}

/// The scores of one method at one prefix length.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub method: String,
    /// Whether the network's prompt asked for a non-trivial cycle.
    pub nontrivial_prompt: bool,
    pub prefix_length: usize,
    #[serde(flatten)]
    pub scores: Scores,
}

/// Cross-entropy per token on words that are never trained on (Figures 3 and 4).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Losses {
    /// On words like the paper's training words.
    pub paper: Option<f64>,
    /// On boundaries.
    pub trivial: Option<f64>,
    /// On the rotations of Table 1's generator, for n ≤ 4.
    pub nontrivial: Option<f64>,
}

/// The words behind [`Losses`], the same for every model of one n and length.
pub struct LossWords([Vec<Example>; 3]);

impl LossWords {
    pub fn new(config: &Config) -> Result<LossWords> {
        let trees = TreeSampler::default().prepare(config.n, config.max_length, 0).map_err(Failure::input)?;
        let mut random = seeded(0, 0);
        let mut held_out = |draw: fn(&wu::Trees, &mut _) -> Word| {
            let words = std::iter::repeat_with(|| draw(&trees, &mut random)).take(100 * LOSS_WORDS);
            words
                .filter(|word| wu::split_of(word) == Split::Validation)
                .take(LOSS_WORDS)
                .map(Example::whole)
                .collect()
        };
        let rotations =
            wu::nontrivial_examples(config.n).into_iter().filter(|word| word.len() <= config.max_length);
        let rotations = rotations.map(|word| Example { nontrivial: true, ..Example::whole(word) }).collect();
        Ok(LossWords([held_out(wu::Trees::partial), held_out(wu::Trees::boundary), rotations]))
    }

    pub fn losses(&self, generator: &dyn AnyGenerator) -> Result<Losses> {
        let [paper, trivial, nontrivial] = self.0.each_ref().map(|words| generator.mean_loss(words));
        Ok(Losses { paper: paper?, trivial: trivial?, nontrivial: nontrivial? })
    }
}

/// What is measured during training.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validation {
    #[serde(flatten)]
    pub row: Row,
    pub losses: Losses,
    /// Rows that were asked for beside the one that chooses the best model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Row>,
}

/// A way of decoding and a prefix length.
pub type Case = (Strategy, usize);

impl Validation {
    /// The share of attempts that are what the prompt asked for.
    pub fn value(&self) -> f64 {
        let Row { scores, nontrivial_prompt, .. } = &self.row;
        scores.nontrivial_per_sample.filter(|_| *nontrivial_prompt).unwrap_or(scores.per_sample).value
    }
}

impl Protocol<'_> {
    /// The scoring of a run with these `settings`.
    pub fn of(settings: &Settings) -> Self {
        let (n, scoring) = (settings.model.n, &settings.scoring);
        Protocol { n, prefixes: scoring.prefixes, samples: scoring.samples, seed: 0, seen: None }
    }

    pub fn held_out(&self, split: Split, prefix_length: usize) -> Vec<Word> {
        wu::held_out_prefixes(self.n, prefix_length, split, self.prefixes, self.seed)
    }

    /// The scores of `attempts`, which come `samples` in a row for each prefix.
    pub fn row(&self, method: &str, prefix_length: usize, attempts: &[Attempt]) -> Row {
        let seen = self.seen.map(|seen| move |core| seen.contains(&core));
        let scores = Scores::of(attempts, self.samples, self.n, seen.as_ref().map(|seen| seen as _));
        Row { method: method.into(), nontrivial_prompt: false, prefix_length, scores }
    }

    fn score(&self, proposer: &Proposer, split: Split, prefix_length: usize) -> Result<Row> {
        let attempts = proposer.attempts(&self.held_out(split, prefix_length), self.samples, 0)?;
        Ok(match proposer {
            Proposer::Network { decoding, nontrivial, .. } => {
                let method =
                    if matches!(decoding.strategy, Strategy::Beam { .. }) { "beam" } else { "network" };
                Row { nontrivial_prompt: *nontrivial, ..self.row(method, prefix_length, &attempts) }
            }
            Proposer::Baseline { baseline, .. } => {
                Protocol { seen: None, ..*self }.row(baseline.name(), prefix_length, &attempts)
            }
        })
    }

    pub fn validate(
        &self,
        generator: &dyn AnyGenerator,
        decoding: Decoding,
        words: &LossWords,
        also: &[Case],
    ) -> Result<Validation> {
        let row = |&(strategy, length): &Case| {
            let (decoding, nontrivial) = (Decoding { strategy, ..decoding }, generator.config().class_token);
            self.score(&Proposer::Network { generator, decoding, nontrivial }, Split::Validation, length)
        };
        let also = also.iter().map(row).collect::<Result<_>>()?;
        Ok(Validation {
            row: row(&(decoding.strategy, PREFIX_LENGTHS[0]))?,
            losses: words.losses(generator)?,
            also,
        })
    }

    /// A row for each of `lengths`: with the class token if the model has one, and then without.
    pub fn test(
        &self,
        generator: &dyn AnyGenerator,
        decoding: Decoding,
        lengths: &[usize],
    ) -> Result<Vec<Row>> {
        let prompts =
            [true, false].into_iter().filter(|&nontrivial| generator.config().class_token || !nontrivial);
        let cases = prompts.flat_map(|nontrivial| lengths.iter().map(move |&length| (nontrivial, length)));
        let row = |(nontrivial, length)| {
            self.score(&Proposer::Network { generator, decoding, nontrivial }, Split::Test, length)
        };
        cases.map(row).collect()
    }

    pub fn baseline(&self, baseline: Baseline, sampler: &TreeSampler, prefix_length: usize) -> Result<Row> {
        self.score(&Proposer::baseline(baseline, self.n, sampler, self.seed)?, Split::Test, prefix_length)
    }
}
