//! An LSTM that says yes or no to a word, whose letters may be mixtures.

use burn::backend::Flex;
use burn::module::{AutodiffModule, Module};
use burn::nn::{Linear, LinearConfig};
use burn::tensor::activation::{log_sigmoid, sigmoid};
use burn::tensor::{Tensor, TensorData, backend::Backend};
use relator_algebra::{Word, wu::Rank};
use relator_kernels::{Layers, Rows};
use relator_models::Lstm;

use super::{Cpu, Learner};

const WIDTH: usize = 32;
const RATE: f64 = 1e-2;

#[derive(Module, Debug)]
pub struct Classifier<B: Backend> {
    reader: Lstm<B>,
    verdict: Linear<B>,
    n: usize,
}

impl<B: Layers> Classifier<B> {
    /// The logit of yes for each word, from `letters`, `[rows, 2n]`: words of these `lengths`, end to end.
    pub fn logits(&self, letters: Rows<B>, lengths: &[usize]) -> Tensor<B, 1> {
        let ends = lengths.iter().copied().enumerate();
        self.verdict.forward(self.reader.read(letters, lengths, ends)).flatten(0, 1)
    }

    fn judge(&self, words: &[Word]) -> Tensor<B, 1> {
        let alphabet = (1..=self.n as i32).flat_map(|generator| [generator, -generator]);
        // The blank row at the end belongs to no word, and is there in case all are empty.
        let letters = words.iter().flat_map(Word::letters).chain([0]);
        let ones: Vec<f32> =
            letters.flat_map(|own| alphabet.clone().map(move |letter| f32::from(letter == own))).collect();
        let shape = [ones.len() / (2 * self.n), 2 * self.n];
        let letters = Rows::from_data(TensorData::new(ones, shape), &Default::default());
        self.logits(letters, &Vec::from_iter(words.iter().map(|word| word.len())))
    }
}

impl Learner<Classifier<Cpu>> {
    pub fn classifier(n: Rank) -> Self {
        let device = Default::default();
        let (reader, verdict) =
            (Lstm::new(2 * n.get(), WIDTH, &device), LinearConfig::new(WIDTH, 1).init(&device));
        Learner::new(Classifier { reader, verdict, n: n.get() }, RATE)
    }

    /// One step towards the right `answers` for these `words`.
    pub fn learn(&mut self, words: &[Word], answers: &[bool]) {
        let signs: Vec<f32> = answers.iter().map(|&yes| if yes { 1.0 } else { -1.0 }).collect();
        let margins = self.module.judge(words) * Tensor::from_floats(&signs[..], &Default::default());
        self.descend(-log_sigmoid(margins).mean());
    }

    /// Its probability of yes for each word.
    pub fn beliefs(&self, words: &[Word]) -> Vec<f32> {
        let frozen: Classifier<Flex> = self.module.valid();
        sigmoid(frozen.judge(words)).into_data().iter().collect()
    }

    /// The share of `words` that it answers rightly.
    pub fn accuracy(&self, words: &[Word], answers: &[bool]) -> f64 {
        let right =
            self.beliefs(words).into_iter().zip(answers).filter(|&(belief, &yes)| (belief > 0.5) == yes);
        right.count() as f64 / words.len() as f64
    }
}
