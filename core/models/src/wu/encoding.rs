//! From words to rows of one-hot features, and from output columns to letters.
//!
//! A sequence is the start token, then for the prompt method a token for each subgroup that holds
//! the word, perhaps the class token, and a separator; then the letters. The features of a row are
//! its token, its position (GPT-2 only), and for each residual six letters and a depth.

use burn::tensor::backend::Backend;
use relator_algebra::{Letter, Word, wu::Residuals};
use relator_kernels::OneHot;

use super::{Config, Method};
use crate::Architecture;

const RESIDUAL_LETTERS: usize = 6;
const DEPTH_CLASSES: usize = 32;

// Tokens are numbered from the end of the letters.
const START: usize = 0;
const SEPARATOR: usize = 1;
const NONTRIVIAL: usize = 2;
const FIRST_SUBGROUP: usize = 3;

/// x_1, x_1⁻¹, x_2… are 0, 1, 2…, as tokens and as output columns.
pub fn column(letter: Letter) -> usize {
    2 * (letter.unsigned_abs() as usize - 1) + usize::from(letter < 0)
}

/// Exact below 16, then in steps of 8.
fn depth_class(depth: usize) -> usize {
    if depth < 16 { depth } else { (14 + depth / 8).min(DEPTH_CLASSES - 1) }
}

impl Config {
    /// The output column of the end token, which follows the letters.
    pub(super) fn end_column(&self) -> usize {
        2 * self.n.get()
    }

    pub(super) fn outputs(&self) -> usize {
        self.end_column() + 1
    }

    /// The letter of an output column, or `None` for the end token.
    pub(super) fn letter(&self, column: usize) -> Option<Letter> {
        self.n.letters().nth(column)
    }

    fn tokens(&self) -> usize {
        2 * self.n.get() + FIRST_SUBGROUP + self.n.get() + 1
    }

    /// The most rows that a word of `letters` letters takes, prompt included.
    pub fn rows_for(&self, letters: usize) -> usize {
        letters + FIRST_SUBGROUP + self.n.get() + 1
    }

    fn positions(&self) -> usize {
        if self.architecture == Architecture::Gpt2 { self.rows_for(self.max_length) } else { 0 }
    }

    fn residuals(&self) -> usize {
        if self.residual_inputs { self.n.get() + 1 } else { 0 }
    }

    /// The columns of the one-hot matrix, rounded up for a GPU's tiles.
    pub(super) fn features(&self) -> usize {
        let per_residual = RESIDUAL_LETTERS * self.outputs() + DEPTH_CLASSES;
        (self.tokens() + self.positions() + self.residuals() * per_residual).next_multiple_of(16)
    }

    /// The one-hot matrix of rows with these `features`.
    pub(super) fn one_hot<B: Backend>(&self, features: &[i32], device: &B::Device) -> OneHot<B> {
        OneHot::new(features, self.features_per_row(), self.features(), device)
    }

    /// The ones in each row of the one-hot matrix.
    pub(super) fn features_per_row(&self) -> usize {
        1 + self.positions().min(1) + self.residuals() * (RESIDUAL_LETTERS + 1)
    }
}

/// A sequence as it is being written, by a sampler or from a training word.
#[derive(Clone, Debug)]
pub struct Sequence {
    word: Word,
    residuals: Residuals,
    rows: usize,
    /// The features of the rows that the network has not yet been given.
    unread: Vec<i32>,
    /// What LSTMs hold of the other rows. A transformer has a cache instead.
    #[cfg(feature = "appendix")]
    pub memory: Vec<f32>,
}

impl Sequence {
    /// A sequence that holds only the prompt for a word with this `label`.
    pub fn new(config: &Config, label: &[bool], nontrivial: bool) -> Sequence {
        let residuals = Residuals::of(&[], config.n);
        let mut sequence = Sequence {
            word: Word::default(),
            residuals,
            rows: 0,
            unread: Vec::new(),
            #[cfg(feature = "appendix")]
            memory: Vec::new(),
        };
        let mut prompt = vec![START];
        if config.method == Method::Prompt {
            prompt.extend((FIRST_SUBGROUP..).zip(label).filter_map(|(token, &holds)| holds.then_some(token)));
            prompt.extend((nontrivial && config.class_token).then_some(NONTRIVIAL));
            prompt.push(SEPARATOR);
        }
        prompt.into_iter().for_each(|token| sequence.add_row(config, config.end_column() + token));
        sequence
    }

    pub fn push(&mut self, config: &Config, letter: Letter) {
        self.word.push(letter);
        self.residuals.push(letter);
        self.add_row(config, column(letter));
    }

    pub fn word(&self) -> &Word {
        &self.word
    }

    /// The rows so far, prompt included.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Moves the features of the rows added since the last call to the end of `features`.
    pub fn read_into(&mut self, features: &mut Vec<i32>) {
        features.append(&mut self.unread);
    }

    fn add_row(&mut self, config: &Config, token: usize) {
        let mut offset = 0;
        let mut one_of = |value: usize, choices: usize| {
            self.unread.push((offset + value) as i32);
            offset += choices;
        };
        one_of(token, config.tokens());
        if config.positions() > 0 {
            one_of(self.rows, config.positions());
        }
        for residual in &self.residuals.words()[..config.residuals()] {
            let mut from_the_top = residual.letters().rev();
            for _ in 0..RESIDUAL_LETTERS {
                one_of(from_the_top.next().map_or(config.end_column(), column), config.outputs());
            }
            one_of(depth_class(residual.len()), DEPTH_CLASSES);
        }
        self.rows += 1;
    }
}
