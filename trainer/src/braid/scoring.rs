//! Held-out braids, and how a method does on them. Every attempt is replayed.

use rayon::prelude::*;
use relator_algebra::braid::Braid;
use relator_algebra::braid::untangle::{
    self, Beam, Family, Found, Method, Size, Untangling, by_length, by_walls,
};
use relator_algebra::{Split, Word, statistics::Share};
use serde::{Deserialize, Serialize};

use super::model::AnyAgent;
use crate::failure::{Failure, Result};

const fn size(family: Family, strands: usize, crossings: usize) -> Size {
    Size { family, strands, crossings }
}

/// The rows of `eval`. The last has more strands and crossings than the shipped agent has seen.
pub const SIZES: [Size; 12] = [
    size(Family::Uniform, 4, 10),
    size(Family::Uniform, 4, 16),
    size(Family::Uniform, 4, 20),
    size(Family::Reduced, 4, 20),
    size(Family::Reduced, 6, 40),
    size(Family::Reduced, 8, 60),
    size(Family::NoCancel, 4, 20),
    size(Family::NoCancel, 5, 30),
    size(Family::NoCancel, 6, 40),
    size(Family::NoCancel, 8, 60),
    size(Family::Stuck, 4, 20),
    size(Family::Reduced, 16, 100),
];

/// The rows that choose and test a run's best model.
pub const RUN_SIZES: [Size; 4] = [SIZES[2], SIZES[5], SIZES[8], SIZES[10]];

/// The paper's limit on an episode, which holds for a guide alone on uniform words.
const PAPER_MOVES: usize = 50;

/// One method on one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    #[serde(flatten)]
    pub size: Size,
    pub method: String,
    pub solved: Share,
    /// The mean over the solved words.
    pub moves: Option<f64>,
    /// The mean of the lower bound over the same words.
    pub at_least: Option<f64>,
    /// The mean of the lower bound divided by the moves, counting 0 for a failure.
    pub efficiency: f64,
}

/// Words of one size.
pub struct Exam {
    size: Size,
    words: Vec<Word>,
}

impl Exam {
    pub fn new(size: Size, split: Split, seed: u64, count: usize) -> Exam {
        Exam { size, words: size.words(split, seed, count) }
    }

    pub fn braids(&self) -> impl Iterator<Item = Braid> {
        self.words.iter().map(|word| Braid::new(word.clone(), self.size.strands).expect("a drawn word fits"))
    }

    /// The same exam on its first `count` words.
    pub fn first(&self, count: usize) -> Exam {
        Exam { size: self.size, words: self.words[..count.min(self.words.len())].to_vec() }
    }

    /// The most moves that a guide alone may make.
    fn patience(&self) -> usize {
        if self.size.family == Family::Uniform { PAPER_MOVES } else { 8 * self.size.crossings }
    }

    fn row(&self, name: &str, answers: impl Iterator<Item = Untangling>) -> Row {
        let solved = answers.filter(|answer| answer.solved);
        let counts: Vec<(f64, f64)> =
            solved.map(|answer| (answer.moves.len() as f64, answer.at_least.unwrap_or(0) as f64)).collect();
        let sum = |part: fn(&(f64, f64)) -> f64| counts.iter().map(part).sum::<f64>();
        let mean = |part| (!counts.is_empty()).then(|| sum(part) / counts.len() as f64);
        Row {
            size: self.size,
            method: name.into(),
            solved: Share::new(counts.len(), self.words.len()),
            moves: mean(|count| count.0),
            at_least: mean(|count| count.1),
            efficiency: sum(|count| count.1 / count.0) / self.words.len() as f64,
        }
    }

    fn replayed(&self, name: &str, method: Method, found: Vec<Found>) -> Row {
        self.row(name, self.braids().zip(found).map(|(braid, found)| Untangling::of(&braid, method, found)))
    }

    /// A network by `method`, with no fallback.
    pub fn network(&self, agent: &dyn AnyAgent, method: Method, budget: Option<usize>) -> Result<Row> {
        let budget = budget.or((method == Method::Policy).then(|| self.patience()));
        Ok(self.replayed(method.name(), method, agent.attempts(&self.words, method, budget)?))
    }

    /// A method that has no network, at its default budget.
    pub fn baseline(&self, method: Method) -> Result<Row> {
        let answers = self
            .braids()
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|braid| untangle::untangle(&braid, method, None));
        let answers: std::result::Result<Vec<_>, _> = answers.collect();
        Ok(self.row(method.name(), answers.map_err(Failure::other)?.into_iter()))
    }

    /// What `policy` is to beat: cancelling, and the two rules of thumb each followed alone.
    pub fn baselines_alone(&self) -> Result<[Row; 3]> {
        let alone = |method: Method, guide| {
            let found = self.words.par_iter().map(|word| Beam::new(word, 1, self.patience()).follow(guide));
            self.replayed(&format!("{method} alone"), method, found.collect())
        };
        Ok([alone(Method::Walls, by_walls), alone(Method::Length, by_length), self.baseline(Method::Cancel)?])
    }
}
