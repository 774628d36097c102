//! Training words, packed end to end into a fixed number of rows.

use std::iter::{Peekable, repeat_n};

use relator_algebra::{Word, wu::Residuals};

use super::Config;
use super::encoding::{Sequence, column};

/// A word to train on.
#[derive(Clone, Debug)]
pub struct Example {
    /// Reduced, and no longer than the model's `max_length`.
    pub word: Word,
    /// How many of its first letters were handed to the network, and so are not to be predicted.
    pub given: usize,
    /// Whether it is a cycle that is proved non-trivial.
    pub nontrivial: bool,
}

impl Example {
    /// A word to be predicted from its first letter on, with no claim about its class.
    pub fn whole(word: Word) -> Example {
        Example { word, given: 0, nontrivial: false }
    }
}

/// One step's input and targets, on the host.
#[derive(Clone, Debug)]
pub struct Batch {
    examples: Vec<Example>,
    /// The rows of each sequence. Padding is sequences of one row.
    pub(super) lengths: Vec<usize>,
    /// `[rows, features_per_row]`.
    pub(super) features: Vec<i32>,
    /// `[rows, n + 1]`: the multi-label of each row's word.
    pub(super) labels: Vec<f32>,
    /// The row and the output column of each prediction.
    pub(super) targets: Vec<(usize, usize)>,
}

impl Batch {
    /// Takes examples until the next would not fit in `rows` rows, and pads the rest.
    pub fn pack(
        config: &Config,
        examples: &mut Peekable<impl Iterator<Item = Example>>,
        rows: usize,
    ) -> Batch {
        let mut batch = Batch::empty();
        while let Some(example) =
            examples.next_if(|next| batch.rows(config) + config.rows_for(next.word.len()) <= rows)
        {
            let label = Residuals::of(&example.word, config.n).label();
            batch.add(config, example, &label);
        }
        batch.pad(config, rows)
    }

    /// Packs every example. `rows` must be enough for the longest.
    pub fn pack_all(config: &Config, examples: Vec<Example>, rows: usize) -> Vec<Batch> {
        assert!(
            examples.iter().all(|example| config.rows_for(example.word.len()) <= rows),
            "a word does not fit"
        );
        let mut examples = examples.into_iter().peekable();
        std::iter::from_fn(|| examples.peek().is_some().then(|| Batch::pack(config, &mut examples, rows)))
            .collect()
    }

    /// The words that it holds.
    pub fn examples(&self) -> &[Example] {
        &self.examples
    }

    /// The same words and targets for another network, which is told that every word is a cycle.
    pub(super) fn as_cycles_for(&self, config: &Config, row_multiple: usize) -> Batch {
        let mut batch = Batch::empty();
        let label = vec![true; config.n.get() + 1];
        self.examples.iter().for_each(|example| batch.add(config, example.clone(), &label));
        let rows = batch.rows(config).next_multiple_of(row_multiple);
        batch.pad(config, rows)
    }

    /// The number of tokens to be predicted.
    pub fn tokens(&self) -> usize {
        self.targets.len()
    }

    pub(super) fn rows(&self, config: &Config) -> usize {
        self.features.len() / config.features_per_row()
    }

    fn empty() -> Batch {
        Batch { examples: vec![], lengths: vec![], features: vec![], labels: vec![], targets: vec![] }
    }

    fn add(&mut self, config: &Config, example: Example, label: &[bool]) {
        let mut sequence = Sequence::new(config, label, example.nontrivial);
        let last_prompt_row = self.rows(config) + sequence.rows() - 1;
        let columns = example.word.letters().map(column).chain([config.end_column()]);
        self.targets.extend((last_prompt_row..).zip(columns).skip(example.given));
        example.word.letters().for_each(|letter| sequence.push(config, letter));
        sequence.read_into(&mut self.features);
        self.labels.extend(repeat_n(label, sequence.rows()).flatten().map(|&holds| f32::from(holds)));
        self.lengths.push(sequence.rows());
        self.examples.push(example);
    }

    fn pad(mut self, config: &Config, rows: usize) -> Batch {
        self.lengths.extend(repeat_n(1, rows - self.rows(config)));
        self.features.resize(rows * config.features_per_row(), 0);
        self.labels.resize(rows * (config.n.get() + 1), 0.0);
        self
    }
}
