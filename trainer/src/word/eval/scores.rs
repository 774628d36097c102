//! Which rows a model is scored on, and how many trials each can afford.

use std::ops::RangeInclusive;
use std::time::Instant;

use relator_algebra::Split;
use relator_algebra::Word;
use relator_algebra::word::tasks::{
    BUCKETS, ChoiceRow, Exam, HARD_LENGTHS, Labels, LengthRow, NOISES, Sampler, TRIPLET_LENGTHS, TaskError,
    UNIFORM_LENGTHS, Variant,
};
use relator_models::word::Kind;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::word::model::AnyEstimator;

/// A row that is short of time still has this many trials.
const FEWEST_TRIALS: usize = 10;

/// How thoroughly to score.
#[derive(Clone, Copy, Serialize)]
pub struct Effort {
    /// In each row.
    pub trials: usize,
    /// Rows of longer words are left out.
    pub longest: usize,
    pub hard_only: bool,
    /// The dearest rows get fewer trials, so that all take about this long.
    pub seconds: Option<f64>,
}

impl Effort {
    pub const FULL: Effort = Effort { trials: 1000, longest: usize::MAX, hard_only: false, seconds: None };
}

/// A model's table. One of its two kinds of row is empty.
#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    pub choices: Vec<ChoiceRow>,
    pub lengths: Vec<LengthRow>,
    /// Why the group has no words for some rows.
    pub skipped: Vec<String>,
}

enum Row {
    Choice(Variant, usize),
    Bucket(Labels, RangeInclusive<usize>),
    Uniform(usize),
}

impl Row {
    fn all(kind: Kind) -> Vec<Row> {
        let (paper, hard): (&[usize], &[usize]) = match kind {
            Kind::Embedding => (&TRIPLET_LENGTHS, &HARD_LENGTHS),
            Kind::Attack => (&NOISES, &NOISES),
            Kind::Length => {
                let buckets =
                    [Labels::Paper, Labels::True].map(|labels| BUCKETS.map(|to| Row::Bucket(labels, to)));
                return buckets.into_iter().flatten().chain(UNIFORM_LENGTHS.map(Row::Uniform)).collect();
            }
        };
        let rows =
            |variant, lengths: &'static [usize]| lengths.iter().map(move |&at| Row::Choice(variant, at));
        rows(Variant::Paper, paper).chain(rows(Variant::Hard, hard)).collect()
    }

    fn length(&self) -> usize {
        match self {
            Row::Choice(_, length) | Row::Uniform(length) => *length,
            Row::Bucket(_, bucket) => *bucket.end(),
        }
    }

    /// About how many letters the network reads in a trial.
    fn letters(&self) -> usize {
        (self.length() + 50) * if matches!(self, Row::Choice(..)) { 3 } else { 1 }
    }
}

/// Why a row has no score.
enum Stop {
    NoWords(TaskError),
    Failed(Failure),
}

impl From<TaskError> for Stop {
    fn from(error: TaskError) -> Stop {
        Stop::NoWords(error)
    }
}

pub struct Scorer<'a> {
    pub sampler: &'a Sampler,
    pub estimator: &'a AnyEstimator,
    pub kind: Kind,
    pub seed: u64,
}

impl Scorer<'_> {
    pub fn score(&self, effort: Effort) -> Result<Scores> {
        let mut rows = Row::all(self.kind);
        let shortest = rows[0].length();
        rows.retain(|row| row.length() <= effort.longest);
        if rows.is_empty() {
            return Err(Failure::Input(format!(
                "the first row of this model's table is for {shortest} letters"
            )));
        }
        rows.retain(|row| !effort.hard_only || matches!(row, Row::Choice(Variant::Hard, _)));

        let trials = |row: &Row, most: usize| (most / row.letters()).max(FEWEST_TRIALS).min(effort.trials);
        let mut most = usize::MAX;
        if let Some(seconds) = effort.seconds {
            let affordable = (seconds * self.letters_per_second()?) as usize;
            most = affordable;
            while most > 0
                && rows.iter().map(|row| trials(row, most) * row.letters()).sum::<usize>() > affordable
            {
                most = most / 5 * 4;
            }
        }

        let (mut scores, progress) = (Scores::default(), indicatif::ProgressBar::new(rows.len() as u64));
        for row in progress.wrap_iter(rows.iter()) {
            match self.add(&mut scores, row, trials(row, most)) {
                Err(Stop::Failed(failure)) => return Err(failure),
                Err(Stop::NoWords(cause)) => scores.skipped.push(cause.to_string()),
                Ok(()) => {}
            }
        }
        progress.finish_and_clear();
        scores.skipped.dedup();
        Ok(scores)
    }

    fn add(&self, scores: &mut Scores, row: &Row, trials: usize) -> std::result::Result<(), Stop> {
        let exam = Exam { sampler: self.sampler, split: Split::Test, seed: self.seed, trials };
        let embed = |words: &[Word]| self.estimator.embed(words).map_err(Stop::Failed);
        let measure =
            |labels| move |words: &[Word]| self.estimator.lengths(words, labels).map_err(Stop::Failed);
        match *row {
            Row::Choice(variant, noise) if self.kind == Kind::Attack => {
                scores.choices.push(exam.attack(variant, noise, embed)?)
            }
            Row::Choice(variant, length) => scores.choices.push(exam.triplets(variant, length, embed)?),
            Row::Bucket(labels, ref bucket) => {
                scores.lengths.push(exam.lengths(labels, bucket.clone(), measure(labels))?)
            }
            Row::Uniform(letters) => {
                scores.lengths.push(exam.uniform_lengths(letters, measure(Labels::True))?)
            }
        }
        Ok(())
    }

    /// Of drawing and reading together. It is timed twice, because a GPU compiles the first time.
    fn letters_per_second(&self) -> Result<f64> {
        let row =
            if self.kind == Kind::Length { Row::Uniform(200) } else { Row::Choice(Variant::Paper, 250) };
        let time = || {
            let started = Instant::now();
            match self.add(&mut Scores::default(), &row, FEWEST_TRIALS) {
                Err(Stop::Failed(failure)) => Err(failure),
                _ => Ok(started.elapsed().as_secs_f64()),
            }
        };
        Ok((FEWEST_TRIALS * row.letters()) as f64 / time()?.min(time()?))
    }
}
