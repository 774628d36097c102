//! Activation maximisation: a classifier is trained for each R_i, and then a word is moved until all
//! say yes. As in Linder and Seelig (2021), they read sampled letters, whose gradient is passed
//! straight through to the probabilities.

use burn::module::Module;
use burn::tensor::{Tensor, TensorData, activation::log_sigmoid};
use rand::RngExt;
use relator_algebra::random::{self, Random, below, coin};
use relator_algebra::wu::{Rank, Residuals, Trees, split_of};
use relator_algebra::{Split, Word};

use super::relaxation::{Relaxation, Relaxed};
use super::{Learner, Outcome};

const BATCH_WORDS: usize = 32;
const TEST_WORDS: usize = 256;
const BARRIER: f64 = 0.05;

/// A word of up to `length` letters. A quarter are uniform, like those that the search starts from. The rest
/// are products of words of R_`index`, of which a third become near misses by a swap or a change.
fn example(trees: &Trees, n: Rank, index: usize, length: usize, random: &mut Random) -> Word {
    let kind = below(random, 4);
    if kind == 0 {
        let length = length - below(random, length / 2);
        return random::reduced_word(random, n.get(), length);
    }
    let factors = (0..1 + length / 8).map(|_| trees.single(random, index));
    let grow = |word: Word, factor| {
        Some(word.times(&factor)).filter(|longer| longer.len() <= length).unwrap_or(word)
    };
    let mut letters = factors.fold(Word::default(), grow).to_vec();
    if !letters.is_empty() && kind == 1 {
        let [first, second] = [(); 2].map(|()| below(random, letters.len()));
        if coin(random) {
            letters.swap(first, second);
        } else {
            letters[first] = random::letter(random, n.get());
        }
    }
    Word::product(letters)
}

/// One letter for each position, drawn by its probabilities.
fn sampled(relaxed: &Relaxed, random: &mut Random) -> Relaxed {
    let (mut rows, [.., letters]) = (Vec::<f32>::from_iter(relaxed.to_data().iter()), relaxed.dims());
    for row in rows.chunks_mut(letters) {
        let mut point: f32 = random.random();
        let drawn = row.iter().position(|chance| {
            point -= chance;
            point < 0.0
        });
        row.fill(0.0);
        row[drawn.unwrap_or(0)] = 1.0;
    }
    Tensor::from_data(TensorData::new(rows, relaxed.dims()), &relaxed.device())
}

/// Trains each classifier for `lessons` steps, and minimises the mean of their −log P(yes).
pub fn maximise_activation(
    relaxation: Relaxation,
    trees: &Trees,
    lessons: usize,
    random: &mut Random,
) -> Outcome {
    let Relaxation { n, length, prefixes, .. } = relaxation;
    let train = |index: usize| {
        let mut examples = |count: usize| -> (Vec<Word>, Vec<bool>) {
            let words = std::iter::repeat_with(|| example(trees, n, index, length, random));
            let words = words.filter(|word| !word.is_empty() && split_of(word) == Split::Train).take(count);
            words.map(|word| (word.clone(), Residuals::of(&word, n).label()[index])).unzip()
        };
        let mut classifier = Learner::classifier(n);
        for _ in 0..lessons {
            let (words, answers) = examples(BATCH_WORDS);
            classifier.learn(&words, &answers);
        }
        let (words, answers) = examples(TEST_WORDS);
        (classifier.module.clone().no_grad(), classifier.accuracy(&words, &answers))
    };
    let (classifiers, accuracies): (Vec<_>, Vec<_>) = (0..=n.get()).map(train).unzip();

    let (lengths, count) = (vec![length; prefixes.len()], classifiers.len() as f64);
    let outcome = relaxation.minimise(BARRIER, random, |relaxed, random| {
        let letters = (sampled(&relaxed, random) + relaxed.clone() - relaxed.detach()).flatten(0, 1);
        let logits = classifiers.iter().map(|classifier| classifier.logits(letters.clone(), &lengths));
        -log_sigmoid(Tensor::cat(logits.collect(), 0)).mean()
    });
    Outcome { accuracy: Some(accuracies.iter().sum::<f64>() / count), ..outcome }
}

#[cfg(test)]
mod tests {
    use relator_algebra::{random::seeded, wu::TreeSampler};

    use super::*;

    #[test]
    fn the_classifiers_learn_and_the_words_move_to_please_them() {
        let _turn = crate::testing::seeded_backend();
        let (n, prefixes) = (Rank::new(2).unwrap(), vec![Word::from(vec![1, 2]); 32]);
        let trees = TreeSampler::default().prepare(n, 100, 0).unwrap();
        let relaxation = Relaxation { n, prefixes: &prefixes, length: 6, steps: 160 };
        let outcome = maximise_activation(relaxation, &trees, 100, &mut seeded(0, 0));
        let [before, after] = outcome.objective;
        assert!(after < 0.6 * before, "from {before} to {after}");
        assert!(outcome.accuracy.unwrap() > 0.75, "{:?}", outcome.accuracy);
    }
}
