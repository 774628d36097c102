//! Whatever proposes words, a network on any backend or a baseline, behind one interface.

use rayon::prelude::*;
use relator_algebra::wu::{self, Attempt, Baseline, Rank, TreeSampler};
use relator_algebra::{Word, random::seeded};
use relator_models::wu::{Decoding, Prompt};

use super::model::AnyGenerator;
use crate::failure::{Failure, Result};

pub enum Proposer<'a> {
    Network { generator: &'a dyn AnyGenerator, decoding: Decoding, nontrivial: bool },
    Baseline { baseline: Baseline, proposer: Box<wu::Proposer>, n: Rank, seed: u64 },
}

impl Proposer<'_> {
    pub fn baseline(baseline: Baseline, n: Rank, sampler: &TreeSampler, seed: u64) -> Result<Self> {
        let proposer = baseline.prepare(n, n.length_cap(), sampler, seed).map_err(Failure::input)?;
        Ok(Proposer::Baseline { baseline, proposer: Box::new(proposer), n, seed })
    }

    /// The reduced `prefix`, if it can be completed.
    pub fn admit(&self, prefix: &Word) -> Result<Word> {
        match self {
            Proposer::Network { generator, .. } => {
                Ok(generator.config().admit(prefix, generator.config().max_length)?)
            }
            Proposer::Baseline { n, .. } => match (prefix.reduced(), n.length_cap()) {
                (prefix, cap) if prefix.len() <= cap => Ok(prefix),
                (prefix, cap) => Err(Failure::Input(format!(
                    "the prefix has {} letters; the limit for n = {n} is {cap}",
                    prefix.len()
                ))),
            },
        }
    }

    /// Enough attempts to keep the device busy, and few enough to keep memory flat and output flowing.
    pub fn attempts_at_once(&self) -> usize {
        match self {
            Proposer::Network { decoding, .. } => {
                (4 * decoding.streams).max(256 * rayon::current_num_threads())
            }
            Proposer::Baseline { .. } => 64 * rayon::current_num_threads(),
        }
    }

    /// `samples` judged attempts at each prefix, in order. `made` attempts came before these, and
    /// used the random streams below that number.
    pub fn attempts(&self, prefixes: &[Word], samples: usize, made: usize) -> Result<Vec<Attempt>> {
        match *self {
            Proposer::Network { generator, decoding, nontrivial } => {
                let prompts: Vec<_> =
                    prefixes.iter().map(|prefix| Prompt { prefix: prefix.clone(), nontrivial }).collect();
                let decoding = Decoding { first_stream: decoding.first_stream + made as u64, ..decoding };
                Ok(judge(&prompts, generator.write(&prompts, samples, &decoding)?, generator.config().n))
            }
            Proposer::Baseline { baseline, ref proposer, n, seed } => {
                let attempt = |index: usize| {
                    let prefix = if baseline.uses_prefix() {
                        prefixes[index / samples].clone()
                    } else {
                        Word::default()
                    };
                    let word = proposer.propose(&prefix, &mut seeded(seed, (made + index) as u64));
                    Attempt::judge(prefix, word, n)
                };
                Ok((0..prefixes.len() * samples).into_par_iter().map(attempt).collect())
            }
        }
    }
}

/// Has the algebra check `words`, of which each prompt got the same number.
pub fn judge(prompts: &[Prompt], words: Vec<Word>, n: Rank) -> Vec<Attempt> {
    let samples = words.len() / prompts.len().max(1);
    let judge =
        |(index, word): (usize, Word)| Attempt::judge(prompts[index / samples].prefix.clone(), word, n);
    words.into_par_iter().enumerate().map(judge).collect()
}
