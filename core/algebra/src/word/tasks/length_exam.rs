//! The rows of Table 3: a network's estimates of length, beside the shortcuts' on the same words.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::exam::{Table, mean};
use super::{Exam, Labels, LengthExample, Shortcut, TaskError};
use crate::Word;
use crate::statistics::Share;

/// The buckets of Table 3. The paper discards labels below 2.
pub const BUCKETS: [RangeInclusive<usize>; 10] =
    [2..=19, 20..=39, 40..=59, 60..=79, 80..=99, 100..=119, 120..=139, 140..=159, 160..=179, 180..=200];

/// The letters of the uniform words that are scored as well.
pub const UNIFORM_LENGTHS: [usize; 4] = [20, 50, 100, 200];

/// How near some estimates are to the labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LengthScore {
    /// The share that equal their label.
    pub exact: Share,
    /// The mean absolute error.
    pub mean_error: f64,
}

impl LengthScore {
    fn of(errors: &[isize]) -> LengthScore {
        LengthScore {
            exact: Share::new(errors.iter().filter(|&&error| error == 0).count(), errors.len()),
            mean_error: mean(errors.iter().map(|error| error.abs() as f64)),
        }
    }
}

/// The score of a shortcut, which is allowed to subtract its commonest error in the row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LengthShortcut {
    /// The rule.
    pub shortcut: Shortcut,
    /// How near it comes.
    pub score: LengthScore,
}

/// A row of Table 3.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LengthRow {
    /// Where the labels come from.
    pub labels: Labels,
    /// The least and the greatest label, or for uniform words their number of letters twice.
    pub bucket: [usize; 2],
    /// Whether the words are uniform, and not drawn by their label.
    pub uniform: bool,
    /// The mean number of letters that the network read.
    pub mean_letters: f64,
    /// The share of labels that are proved to be the true length. The others are upper bounds.
    pub proved: Share,
    /// The network's.
    pub score: LengthScore,
    /// Each shortcut's.
    pub shortcuts: Vec<LengthShortcut>,
}

impl Exam<'_> {
    /// A row of Table 3: words whose labels lie in `bucket`.
    pub fn lengths<E: From<TaskError>>(
        &self,
        labels: Labels,
        bucket: RangeInclusive<usize>,
        estimate: impl FnOnce(&[Word]) -> Result<Vec<usize>, E>,
    ) -> Result<LengthRow, E> {
        let draw = |trial| {
            let mut random = self.stream(Table::Lengths, labels as u64, *bucket.end(), trial);
            let example = self.sampler.length_example(&mut random, labels, bucket.clone())?;
            // Training has no use for a proof of the paper's labels, so it is tried only here.
            let exact = example.exact || self.sampler.lower_bound(&example.word) == example.label;
            Ok(LengthExample { exact, ..example })
        };
        let examples = (0..self.trials).map(draw).collect::<Result<Vec<_>, TaskError>>()?;
        let least = examples.iter().map(|example| example.label).fold(*bucket.start(), usize::min);
        self.length_row(labels, [least, *bucket.end()], &examples, estimate)
    }

    /// The same for uniform words of `letters` letters, with true labels.
    pub fn uniform_lengths<E>(
        &self,
        letters: usize,
        estimate: impl FnOnce(&[Word]) -> Result<Vec<usize>, E>,
    ) -> Result<LengthRow, E> {
        let draw = |trial| {
            let mut random = self.stream(Table::UniformLengths, 0, letters, trial);
            self.sampler.labelled(self.sampler.unreduced(&mut random, letters))
        };
        let examples: Vec<LengthExample> = (0..self.trials).map(draw).collect();
        Ok(LengthRow { uniform: true, ..self.length_row(Labels::True, [letters; 2], &examples, estimate)? })
    }

    fn length_row<E>(
        &self,
        labels: Labels,
        bucket: [usize; 2],
        examples: &[LengthExample],
        estimate: impl FnOnce(&[Word]) -> Result<Vec<usize>, E>,
    ) -> Result<LengthRow, E> {
        let words: Vec<Word> = examples.iter().map(|example| example.word.clone()).collect();
        let errors = |estimates: Vec<usize>| -> Vec<isize> {
            estimates
                .iter()
                .zip(examples)
                .map(|(&guess, example)| guess as isize - example.label as isize)
                .collect()
        };
        let shortcuts = Shortcut::OF_LENGTH.map(|shortcut| {
            let mut errors =
                errors(words.iter().map(|word| self.sampler.shortened(shortcut, word)).collect());
            let offset = commonest(&errors);
            errors.iter_mut().for_each(|error| *error -= offset);
            LengthShortcut { shortcut, score: LengthScore::of(&errors) }
        });
        Ok(LengthRow {
            labels,
            bucket,
            uniform: false,
            mean_letters: mean(words.iter().map(|word| word.len() as f64)),
            proved: Share::new(examples.iter().filter(|example| example.exact).count(), examples.len()),
            score: LengthScore::of(&errors(estimate(&words)?)),
            shortcuts: shortcuts.into(),
        })
    }
}

fn commonest(values: &[isize]) -> isize {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(value, _)| value)
}

impl LengthRow {
    /// The rows of neighbouring buckets as one, each weighted by its trials.
    pub fn pooled(rows: &[LengthRow]) -> Option<LengthRow> {
        let (first, last) = (rows.first()?, rows.last()?);
        let trials: usize = rows.iter().map(|row| row.proved.trials).sum();
        let share = |of: &dyn Fn(&LengthRow) -> Share| {
            Share::new(rows.iter().map(|row| of(row).successes).sum(), trials)
        };
        let average = |of: &dyn Fn(&LengthRow) -> f64| {
            rows.iter().map(|row| of(row) * row.proved.trials as f64).sum::<f64>() / trials.max(1) as f64
        };
        let score = |of: &dyn Fn(&LengthRow) -> &LengthScore| LengthScore {
            exact: share(&|row| of(row).exact),
            mean_error: average(&|row| of(row).mean_error),
        };
        let shortcuts = first.shortcuts.iter().enumerate().map(|(at, each)| LengthShortcut {
            shortcut: each.shortcut,
            score: score(&|row| &row.shortcuts[at].score),
        });
        Some(LengthRow {
            bucket: [rows.iter().map(|row| row.bucket[0]).min()?, last.bucket[1]],
            mean_letters: average(&|row| row.mean_letters),
            proved: share(&|row| row.proved),
            score: score(&|row| &row.score),
            shortcuts: shortcuts.collect(),
            ..*first
        })
    }
}
