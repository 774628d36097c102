//! The rows of Tables 2 and 4: a network's choices, beside the shortcuts' on the same words.
//!
//! A network is any function from words to embeddings. Each trial has a random stream of its own, so a
//! row does not depend on how its words are batched, and more trials only add to fewer.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Sampler, Shortcut, TaskError, Triplet, Variant};
use crate::Split;
use crate::Word;
use crate::random::{Random, coin};
use crate::statistics::Share;

/// The word lengths of Table 2.
pub const TRIPLET_LENGTHS: [usize; 10] = [50, 100, 250, 500, 1000, 2500, 5000, 10_000, 15_000, 20_000];
/// The word lengths at which the hard triplets are scored.
pub const HARD_LENGTHS: [usize; 4] = [50, 100, 250, 1000];
/// The noise lengths of Table 4.
pub const NOISES: [usize; 5] = [10, 50, 100, 500, 1000];
/// The margin that the paper asks of a correct triplet.
const CLEAR_MARGIN: f64 = 0.2;
/// A network is handed about this many letters at a time.
const BATCH_LETTERS: usize = 1 << 19;

/// The words that a network is scored on.
#[derive(Clone, Copy, Debug)]
pub struct Exam<'a> {
    /// Draws them.
    pub sampler: &'a Sampler,
    /// Validation words may guide training. Test words never do.
    pub split: Split,
    /// With the split and the row, it fixes the words.
    pub seed: u64,
    /// How many there are in a row.
    pub trials: usize,
}

/// How often a shortcut chose rightly. A coin breaks its ties.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortcutScore {
    /// The rule.
    pub shortcut: Shortcut,
    /// Its share of right choices.
    pub accuracy: Share,
}

/// A row of Table 2 or 4. A margin is the similarity of the right word less that of the wrong one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChoiceRow {
    /// The kind of words.
    pub variant: Variant,
    /// The letters of the anchor, or the noise of the attack.
    pub length: usize,
    /// The share of margins above 0.
    pub accuracy: Share,
    /// The share of margins above 0.2, which the paper asks for.
    pub clear: Share,
    /// The mean margin.
    pub margin: f64,
    /// The standard deviation of the margins.
    pub deviation: f64,
    /// Every shortcut, on the same trials.
    pub shortcuts: Vec<ShortcutScore>,
}

impl ChoiceRow {
    /// The shortcut that was right most often, and the first of those that are level.
    pub fn best_shortcut(&self) -> Option<&ShortcutScore> {
        self.shortcuts.iter().rev().max_by_key(|score| score.accuracy.successes)
    }
}

/// The cosine of the angle between two embeddings, and 0 if one of them is 0.
pub fn similarity(u: &[f32], v: &[f32]) -> f64 {
    let dot = |u: &[f32], v: &[f32]| u.iter().zip(v).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    dot(u, v) / libm::sqrt(dot(u, u) * dot(v, v)).max(f64::MIN_POSITIVE)
}

/// The mean of `embeddings`.
pub fn centroid(embeddings: &[Vec<f32>]) -> Vec<f32> {
    let mean = |at: usize| embeddings.iter().map(|vector| vector[at]).sum::<f32>() / embeddings.len() as f32;
    (0..embeddings.first().map_or(0, Vec::len)).map(mean).collect()
}

/// The tables, which draw from streams of their own.
#[derive(Clone, Copy)]
pub(super) enum Table {
    Triplets,
    Attack,
    References,
    Lengths,
    UniformLengths,
}

/// One trial: the words for the network, and a word with its right and wrong match for the shortcuts.
struct Question {
    embedded: Vec<Word>,
    spelled: [Word; 3],
}

impl Exam<'_> {
    pub(super) fn stream(&self, table: Table, kind: u64, row: usize, trial: usize) -> Random {
        self.split
            .stream(self.seed, ((table as u64) << 58) | (kind << 57) | ((row as u64) << 32) | trial as u64)
    }

    /// A row of Table 2, or of its hard variant.
    pub fn triplets<E: From<TaskError>>(
        &self,
        variant: Variant,
        length: usize,
        embed: impl FnMut(&[Word]) -> Result<Vec<Vec<f32>>, E>,
    ) -> Result<ChoiceRow, E> {
        let ask = |random: &mut Random| {
            let Triplet { anchor, positive, negative, .. } =
                self.sampler.test_triplet(random, variant, length)?;
            let spelled = [anchor, positive, negative];
            Ok(Question { embedded: spelled.to_vec(), spelled })
        };
        self.row(Table::Triplets, variant, length, ask, embed, None)
    }

    /// A row of Table 4, or of its hard variant: which hypothesis is nearer to the identity?
    pub fn attack<E: From<TaskError>>(
        &self,
        variant: Variant,
        noise: usize,
        mut embed: impl FnMut(&[Word]) -> Result<Vec<Vec<f32>>, E>,
    ) -> Result<ChoiceRow, E> {
        let mut random = self.stream(Table::References, variant as u64, noise, 0);
        let identity = centroid(&embed(&self.sampler.reference_words(&mut random, variant, noise)?)?);
        let ask = |random: &mut Random| {
            let trial = self.sampler.trial(random, variant, noise)?;
            let embedded = trial.right_and_wrong().to_vec();
            let [right, wrong] = [trial.bit, 1 - trial.bit].map(|bit| trial.keys[bit].clone());
            Ok(Question { embedded, spelled: [trial.ciphertext, right, wrong] })
        };
        self.row(Table::Attack, variant, noise, ask, embed, Some(&identity))
    }

    /// The right and the wrong word of a question are compared with `reference`, or else with its first.
    fn row<E: From<TaskError>>(
        &self,
        table: Table,
        variant: Variant,
        length: usize,
        ask: impl Fn(&mut Random) -> Result<Question, TaskError>,
        mut embed: impl FnMut(&[Word]) -> Result<Vec<Vec<f32>>, E>,
        reference: Option<&[f32]>,
    ) -> Result<ChoiceRow, E> {
        let shortcuts = self.sampler.shortcuts();
        let (mut right, mut margins) = (vec![0; shortcuts.len()], Vec::new());
        let (mut waiting, mut letters) = (Vec::new(), 0);
        for trial in 0..self.trials {
            let mut random = self.stream(table, variant as u64, length, trial);
            let Question { embedded, spelled: [word, same, other] } = ask(&mut random)?;
            for (count, &shortcut) in right.iter_mut().zip(&shortcuts) {
                let choice = self.sampler.choice(shortcut, &word, [&same, &other]);
                *count += usize::from(choice.map_or_else(|| coin(&mut random), |choice| choice == 0));
            }
            let size = embedded.len();
            letters += embedded.iter().map(|word| word.len() + 1).sum::<usize>();
            waiting.extend(embedded);
            if letters >= BATCH_LETTERS || trial + 1 == self.trials {
                margins.extend(embed(&waiting)?.chunks_exact(size).map(|vectors| {
                    let reference = reference.unwrap_or(&vectors[0]);
                    similarity(reference, &vectors[size - 2]) - similarity(reference, &vectors[size - 1])
                }));
                (waiting, letters) = (Vec::new(), 0);
            }
        }
        let above = |least| Share::new(margins.iter().filter(|&&margin| margin > least).count(), self.trials);
        let margin = mean(margins.iter().copied());
        let deviation = libm::sqrt(mean(margins.iter().map(|each| (each - margin) * (each - margin))));
        let score = |(shortcut, right)| ShortcutScore { shortcut, accuracy: Share::new(right, self.trials) };
        let shortcuts = shortcuts.into_iter().zip(right).map(score).collect();
        let (accuracy, clear) = (above(0.0), above(CLEAR_MARGIN));
        Ok(ChoiceRow { variant, length, accuracy, clear, margin, deviation, shortcuts })
    }
}

/// 0 if there are no values.
pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}
