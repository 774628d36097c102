//! SeqGAN (Yu, Zhang, Wang and Yu, 2017): a generator follows the policy gradient of a discriminator's
//! belief that its words are real. To save time, rollouts start from a few cuts and not from every letter.

use burn::backend::Flex;
use burn::module::AutodiffModule;
use burn::tensor::Tensor;
use relator_algebra::{Split, Word, wu::split_of};
use relator_models::archive::Arrays;
use relator_models::parameters;
use relator_models::wu::{Config, Decoding, Generator, Network, Nucleus, Prompt, Strategy};

use super::classifier::Classifier;
use super::{Cpu, Learner, Outcome};
use crate::failure::{Failure, Result};
use crate::wu::model::AnyGenerator;

/// The real words in a round, and as many of the generator's.
const WORDS: usize = 16;
/// The parts that a word is cut into, and the rollouts from each cut.
const PARTS: usize = 3;
const ROLLOUTS: usize = 2;
const TEST_WORDS: usize = 128;

pub struct SeqGan {
    config: Config,
    generator: Learner<Network<Cpu>>,
    discriminator: Learner<Classifier<Cpu>>,
    decoding: Decoding,
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

impl SeqGan {
    /// A generator with these `weights`, which will learn at `rate`, and an untrained discriminator.
    pub fn new(config: &Config, weights: &Arrays, rate: f64, decoding: Decoding) -> Result<SeqGan> {
        let device = Default::default();
        let network =
            parameters::load(Network::new(config, &device), weights, &device).map_err(Failure::other)?;
        let (generator, discriminator) = (Learner::new(network, rate), Learner::classifier(config.n));
        Ok(SeqGan { config: config.clone(), generator, discriminator, decoding })
    }

    fn complete(&mut self, prefixes: &[Word], nucleus: Nucleus) -> Result<Vec<Word>> {
        let (config, network) = (self.config.clone(), self.generator.module.valid());
        let generator = Generator::<Flex> { config, network, device: Default::default() };
        let prompts = prefixes.iter().map(|prefix| Prompt { prefix: prefix.clone(), nontrivial: false });
        let decoding = Decoding { strategy: Strategy::Nucleus(nucleus), ..self.decoding };
        self.decoding.first_stream += prefixes.len() as u64;
        generator.write(&Vec::from_iter(prompts), 1, &decoding)
    }

    /// Samples from the policy itself, with no cut-off.
    fn roll_out(&mut self, prefixes: &[Word]) -> Result<Vec<Word>> {
        self.complete(prefixes, Nucleus { top_p: 1.0, temperature: 1.0 })
    }

    /// Up to `count` of the generator's words, and then as many real ones, with which are real.
    fn mixed(
        &mut self,
        count: usize,
        real: &mut impl Iterator<Item = Word>,
    ) -> Result<(Vec<Word>, Vec<bool>)> {
        let may_train_on = |word: &Word| split_of(word) == Split::Train;
        let mut words = self.roll_out(&vec![Word::default(); count])?;
        words.retain(may_train_on);
        let fakes = words.len();
        words.extend(real.filter(may_train_on).take(fakes.max(1)));
        let answers = (0..words.len()).map(|index| index >= fakes).collect();
        Ok((words, answers))
    }

    /// Credits each token with the rise in the expected belief over its part of the word.
    fn reward(&mut self, words: &[Word]) -> Result<()> {
        let cut = |word: &Word, part: usize| Word::from(&word[..word.len() * part / PARTS]);
        let cuts =
            words.iter().flat_map(|word| (1..PARTS).flat_map(move |part| vec![cut(word, part); ROLLOUTS]));
        let rollouts = self.roll_out(&Vec::from_iter(cuts))?;
        let (at_cuts, at_ends) = (self.discriminator.beliefs(&rollouts), self.discriminator.beliefs(words));
        let mut advantages = Vec::new();
        for ((word, at_cuts), &at_end) in
            words.iter().zip(at_cuts.chunks((PARTS - 1) * ROLLOUTS)).zip(&at_ends)
        {
            let values = Vec::from_iter(
                [mean(&at_ends)].into_iter().chain(at_cuts.chunks(ROLLOUTS).map(mean)).chain([at_end]),
            );
            let part_of = |token: usize| (1..PARTS).filter(|part| word.len() * part / PARTS <= token).count();
            advantages.extend((0..=word.len()).map(part_of).map(|part| values[part + 1] - values[part]));
        }
        let device = Default::default();
        let likelihoods = self.generator.module.log_probabilities(&self.config, words, &device);
        self.generator.descend(-(likelihoods * Tensor::from_floats(&advantages[..], &device)).mean());
        Ok(())
    }

    /// Trains the discriminator alone for `rounds`, and both for as many; then completes the `prefixes`
    /// as the paper samples. The objective is the last discriminator's mean belief that a word is fake.
    pub fn run(
        mut self,
        mut real: impl Iterator<Item = Word>,
        rounds: usize,
        prefixes: &[Word],
    ) -> Result<Outcome> {
        let first = self.roll_out(&vec![Word::default(); TEST_WORDS])?;
        for round in 0..2 * rounds {
            let (words, answers) = self.mixed(WORDS, &mut real)?;
            self.discriminator.learn(&words, &answers);
            let fakes = &words[..answers.partition_point(|real| !real)];
            if round >= rounds && !fakes.is_empty() {
                self.reward(fakes)?;
            }
        }
        let (words, answers) = self.mixed(TEST_WORDS, &mut real)?;
        let last = self.roll_out(&vec![Word::default(); TEST_WORDS])?;
        Ok(Outcome {
            objective: [&first, &last].map(|words| f64::from(1.0 - mean(&self.discriminator.beliefs(words)))),
            accuracy: Some(self.discriminator.accuracy(&words, &answers)),
            words: self.complete(prefixes, Nucleus::PAPER)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use relator_algebra::random::{below, seeded};

    use super::*;
    use crate::{presets, training::fresh_weights, wu::Settings};

    #[test]
    fn a_generator_learns_from_the_discriminator_alone_to_write_positive_words() {
        let _turn = crate::testing::seeded_backend();
        let changes =
            ["model.max_length=16", "model.method=ignore", "model.residual_inputs=false"].map(String::from);
        let config = presets::resolve::<Settings>("wu-tiny", &changes).unwrap().model;
        let weights = fresh_weights(0, || Network::new(&config, &Default::default())).unwrap();
        let mut random = seeded(0, 0);
        let real = std::iter::repeat_with(|| {
            (0..=below(&mut random, 8)).map(|_| 1 + below(&mut random, 2) as i32).collect()
        });
        let gan = SeqGan::new(&config, &weights, 1e-2, Decoding::default()).unwrap();
        let Outcome { words, objective: [before, after], .. } =
            gan.run(real, 30, &vec![Word::default(); 100]).unwrap();
        assert!(after < before, "from {before} to {after}");
        let letters: Vec<_> = words.iter().flat_map(Word::letters).collect();
        assert!(letters.iter().filter(|&&letter| letter > 0).count() > letters.len() * 4 / 5, "{words:?}");
    }
}
