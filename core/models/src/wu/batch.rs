//! Training words, packed end to end into a fixed number of rows.

use std::cmp::Reverse;
use std::iter::{Peekable, repeat_n};
use std::ops::Range;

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

    /// The same words without padding, dealt into batches of close to `rows` rows each.
    pub fn split(&self, config: &Config, rows: usize) -> Vec<Batch> {
        let ends = self.lengths.iter().scan(0, |end, length| {
            *end += length;
            Some(*end - length..*end)
        });
        let mut sequences: Vec<_> = ends.zip(&self.examples).collect();
        sequences.sort_by_key(|(rows, _)| Reverse(rows.len()));
        let mut parts = vec![Batch::empty(); self.rows(config).div_ceil(rows).min(sequences.len())];
        for (Range { start, end }, example) in sequences {
            let part = parts.iter_mut().min_by_key(|part| part.features.len()).expect("a word has a part");
            let [first, last] = [start, end].map(|row| self.targets.partition_point(|target| target.0 < row));
            let (offset, per_row, subgroups) =
                (part.rows(config), config.features_per_row(), config.n.get() + 1);
            part.targets.extend(
                self.targets[first..last].iter().map(|&(row, column)| (row - start + offset, column)),
            );
            part.features.extend(&self.features[start * per_row..end * per_row]);
            part.labels.extend(&self.labels[start * subgroups..end * subgroups]);
            part.lengths.push(end - start);
            part.examples.push(example.clone());
        }
        parts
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
