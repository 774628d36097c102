//! A trained network, ready to complete prefixes.

use relator_algebra::{Letter, Word};
use relator_kernels::Kernels;
use serde::Serialize;

use super::{Config, Network, Sampler, beam, cache::Cache, choice::to_probabilities, encoding::Sequence};
use crate::{DecodeError, FileError, Model, ModelConfig, parameters};

/// What a network is asked to write: a cycle that starts with `prefix`.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// It is reduced before use.
    pub prefix: Word,
    /// Asks for a non-zero class, if the model has a class token.
    pub nontrivial: bool,
}

/// Sampling among the likeliest tokens.
#[derive(Clone, Copy, Debug)]
pub struct Nucleus {
    /// The probability that they must cover, in (0, 1].
    pub top_p: f32,
    /// Divides the logits. Positive.
    pub temperature: f32,
}

impl Nucleus {
    /// The paper's settings.
    pub const PAPER: Nucleus = Nucleus { top_p: 0.9, temperature: 1.0 };
}

/// How tokens are chosen.
#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// Independent samples.
    Nucleus(Nucleus),
    /// The best few words of a beam search.
    Beam {
        /// Multiplies the log-probability of a letter that the word already has.
        repetition_penalty: f32,
    },
}

impl Strategy {
    /// The paper's sampling.
    pub const NUCLEUS: Strategy = Strategy::Nucleus(Nucleus::PAPER);
    /// The paper's beam search.
    pub const BEAM: Strategy = Strategy::Beam { repetition_penalty: 1.2 };
}

/// The settings of one run of decoding.
#[derive(Clone, Copy, Debug)]
pub struct Decoding {
    /// How tokens are chosen.
    pub strategy: Strategy,
    /// Attempt i draws from stream `first_stream + i` of this seed, however attempts are batched.
    pub seed: u64,
    /// See `seed`.
    pub first_stream: u64,
    /// Stops words earlier than the model's own `max_length`.
    pub max_length: usize,
    /// The most sequences that are decoded side by side.
    pub streams: usize,
    /// The most bytes of key-value cache, unless one prefix alone needs more.
    pub cache_bytes: u64,
}

impl Default for Decoding {
    fn default() -> Decoding {
        let (max_length, cache_bytes) = (usize::MAX, 256 << 20);
        Decoding {
            strategy: Strategy::NUCLEUS,
            seed: 0,
            first_stream: 0,
            max_length,
            streams: 64,
            cache_bytes,
        }
    }
}

/// The network's estimate for one token.
#[derive(Clone, Debug, Serialize)]
pub struct NextLetter {
    /// `None` for the end of the word.
    pub letter: Option<Letter>,
    /// The network's raw output.
    pub logit: f32,
    /// After the inverse of the last letter is banned.
    pub probability: f32,
}

/// The network's estimate of what follows a word.
#[derive(Clone, Debug, Serialize)]
pub struct Prediction {
    /// The reduced word.
    pub word: Word,
    /// x_1, x_1⁻¹, x_2…, and last the end of the word.
    pub next: Vec<NextLetter>,
}

/// A network on a device, with its settings. Clones share the weights.
#[derive(Clone, Debug)]
pub struct Generator<B: Kernels> {
    /// The network's settings.
    pub config: Config,
    /// The network.
    pub network: Network<B>,
    /// Where its weights are.
    pub device: B::Device,
}

impl<B: Kernels> Generator<B> {
    /// Puts `model` on `device`.
    pub fn load(model: &Model, device: &B::Device) -> Result<Self, FileError> {
        let ModelConfig::Wu(config) = &model.card.model else {
            return Err(model.card.model.wrong_area("wu"));
        };
        let network = parameters::load(Network::new(config, device), &model.weights, device)?;
        Ok(Generator { config: config.clone(), network, device: device.clone() })
    }

    /// The logits and probabilities of the token after the prompt's prefix.
    pub async fn predict(&self, prompt: &Prompt) -> Result<Prediction, DecodeError> {
        let mut sequence = self.begin(prompt, self.config.max_length)?;
        let word = sequence.word().clone();
        let logits = Cache::new(self, 1, word.len()).advance([(0, &mut sequence)].into_iter()).await?;
        let mut probabilities = logits.clone();
        to_probabilities(&mut probabilities, &word, 1.0);
        let next = logits.into_iter().zip(probabilities).enumerate().map(|(column, (logit, probability))| {
            NextLetter { letter: self.config.letter(column), logit, probability }
        });
        Ok(Prediction { word, next: next.collect() })
    }

    /// `samples` words for each prompt, in order: the network alone, unchecked and never retried.
    pub async fn complete(
        &self,
        prompts: &[Prompt],
        samples: usize,
        decoding: &Decoding,
    ) -> Result<Vec<Word>, DecodeError> {
        match decoding.strategy {
            Strategy::Nucleus(nucleus) => {
                let repeated = prompts.iter().flat_map(|prompt| std::iter::repeat_n(prompt.clone(), samples));
                let mut sampler = Sampler::new(self, repeated.collect(), nucleus, decoding);
                while sampler.step().await? {}
                Ok(sampler.into_words())
            }
            Strategy::Beam { repetition_penalty } => {
                beam::search(self, prompts, samples, repetition_penalty, decoding).await
            }
        }
    }

    /// The sequence that holds `prompt`, for a word of at most `max_length` letters.
    pub(super) fn begin(&self, prompt: &Prompt, max_length: usize) -> Result<Sequence, DecodeError> {
        let prefix = self.config.admit(&prompt.prefix, max_length)?;
        let mut sequence =
            Sequence::new(&self.config, &vec![true; self.config.n.get() + 1], prompt.nontrivial);
        prefix.letters().for_each(|letter| sequence.push(&self.config, letter));
        Ok(sequence)
    }

    /// The longest word, and how many sequences to decode side by side.
    pub(super) fn limits(&self, decoding: &Decoding) -> (usize, usize) {
        let Config { layers, width, max_length, .. } = self.config;
        let max_length = max_length.min(decoding.max_length);
        let numbers =
            self.config.rows_for(max_length) as u64 * (self.config.members() * layers * 2 * width) as u64;
        let fitting = decoding.cache_bytes / (numbers * size_of::<f32>() as u64);
        (max_length, fitting.min(decoding.streams as u64).max(1) as usize)
    }
}

impl Config {
    /// The reduced `prefix`, if a network can read it within `max_length` letters.
    pub fn admit(&self, prefix: &Word, max_length: usize) -> Result<Word, DecodeError> {
        let prefix = prefix.reduced();
        if prefix.rank() > self.n.get() {
            Err(DecodeError::Letter { found: prefix.rank(), n: self.n.get() })
        } else if prefix.len() > max_length {
            Err(DecodeError::Length { found: prefix.len(), limit: max_length })
        } else {
            Ok(prefix)
        }
    }
}
