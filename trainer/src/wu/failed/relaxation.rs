//! Gradient descent on words, by giving each position a probability for each letter.

use burn::module::Param;
use burn::tensor::{Tensor, TensorData, activation::softmax};
use rand::RngExt;
use relator_algebra::{Word, random::Random, wu::Rank};

use super::{Cpu, Learner, Outcome};

const RATE: f64 = 0.3;
/// A logit that leaves the other letters no probability.
const CERTAIN: f32 = 1e3;

/// The probabilities of the letters, `[words, length, 2n]`, in the order of [`Rank::letters`].
pub type Relaxed = Tensor<Cpu, 3>;

/// A search for a word of `length` letters after each prefix.
#[derive(Clone, Copy)]
pub struct Relaxation<'a> {
    pub n: Rank,
    pub prefixes: &'a [Word],
    pub length: usize,
    pub steps: usize,
}

impl Relaxation<'_> {
    /// Minimises the `objective`, a mean over the words, and then takes each position's likeliest letter.
    /// `barrier` weighs [`cancellation`] against it.
    pub fn minimise(
        &self,
        barrier: f64,
        random: &mut Random,
        mut objective: impl FnMut(Relaxed, &mut Random) -> Tensor<Cpu, 1>,
    ) -> Outcome {
        let shape = [self.prefixes.len(), self.length, 2 * self.n.get()];
        let positions = self.prefixes.iter().flat_map(|prefix| (0..self.length).map(|at| prefix.get(at)));
        let is_given = positions.flat_map(|given| self.n.letters().map(move |letter| given == Some(&letter)));
        let start = is_given.map(|given| if given { CERTAIN } else { random.random_range(-1.0..1.0) });
        let start = Tensor::from_data(TensorData::new(start.collect(), shape), &Default::default());
        let mut logits = Learner::new(Param::from_tensor(start), RATE);

        let mut values = Vec::new();
        for step in 0..=self.steps {
            let relaxed = softmax(logits.module.val(), 2);
            let value = objective(relaxed.clone(), random);
            values.push(value.clone().into_scalar().into());
            if step < self.steps {
                logits.descend(value + cancellation(relaxed) * barrier);
            }
        }
        let logits: Vec<f32> = logits.module.val().into_data().iter().collect();
        let words = logits.chunks(shape[1] * shape[2]).map(|logits| self.likeliest(logits)).collect();
        Outcome { words, objective: [values[0], values[self.steps]], accuracy: None }
    }

    /// The inverse of the letter before is banned, so the word is reduced.
    fn likeliest(&self, logits: &[f32]) -> Word {
        let mut word = Word::default();
        for row in logits.chunks(2 * self.n.get()) {
            let allowed = self.n.letters().zip(row).filter(|(letter, _)| word.last() != Some(&-letter));
            let (letter, _) =
                allowed.max_by(|a, b| a.1.total_cmp(b.1)).expect("there are four letters or more");
            word.push(letter);
        }
        word
    }
}

/// A barrier against a letter beside its inverse. Without it the identity would win: it is in every R_i.
fn cancellation(relaxed: Relaxed) -> Tensor<Cpu, 1> {
    let [words, length, letters] = relaxed.dims();
    let inverses = relaxed.clone().reshape([words, length, letters / 2, 2]).flip([3]).flatten(2, 3);
    let cancels = (relaxed.narrow(1, 0, length - 1) * inverses.narrow(1, 1, length - 1)).sum_dim(2);
    -(-cancels + (1.0 + 1e-4)).log().sum() / words as f64
}
