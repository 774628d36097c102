//! The translator of Appendix D.3: an encoder and a decoder, from a reduced word to commutators.

mod network;
mod tokens;

use relator_algebra::{Word, wu::Expression, wu::Rank};
use relator_kernels::Kernels;
use serde::{Deserialize, Serialize};

pub use network::Network;
pub use tokens::Translation;

use super::config::{check_heads, check_sizes};
use crate::{Architecture, DecodeError, FileError, Model, ModelConfig, parameters};

/// The words that are translated side by side.
const STREAMS: usize = 32;

/// An expression of letters and commutators, and the reduced word that it expands to.
pub type Pair = (Expression, Word);

/// The tokens that the loss on these `pairs` is the mean of.
pub fn predictions(pairs: &[Pair]) -> usize {
    pairs.iter().map(|(expression, _)| tokens::of_expression(expression).len() + 1).sum()
}

/// The shape of a translator: the `[model]` table of its preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The number of generators.
    pub n: Rank,
    /// The design of a block.
    pub architecture: Architecture,
    /// The blocks of the encoder, and as many of the decoder.
    pub layers: usize,
    /// The width of the residual stream.
    pub width: usize,
    /// Attention heads per block.
    pub heads: usize,
    /// The most letters in a word.
    pub max_length: usize,
    /// The most letters, brackets and commas in an expression.
    pub max_tokens: usize,
}

impl Config {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<(), String> {
        check_sizes([self.layers, self.width, self.heads, self.max_length])?;
        check_heads(self.width, self.heads)?;
        if self.architecture == Architecture::Lstm {
            return Err("a translator's model.architecture must be rotary or gpt2".into());
        }
        crate::sizes::check([("max_tokens", self.max_tokens, 5, 512, 1)])
    }

    /// Whether a translator of this shape can read the reduced `word`.
    pub fn reads(&self, word: &Word) -> bool {
        word.rank() <= self.n.get() && word.len() <= self.max_length
    }
}

/// A network on a device, with its settings.
#[derive(Clone, Debug)]
pub struct Translator<B: Kernels> {
    /// The network's settings.
    pub config: Config,
    /// The network.
    pub network: Network<B>,
    /// Where its weights are.
    pub device: B::Device,
}

impl<B: Kernels> Translator<B> {
    /// Puts `model` on `device`.
    pub fn load(model: &Model, device: &B::Device) -> Result<Self, FileError> {
        let ModelConfig::WuTranslator(config) = &model.card.model else {
            return Err(model.card.model.wrong_area("wu-translator"));
        };
        let network = parameters::load(Network::new(config, device), &model.weights, device)?;
        Ok(Translator { config: config.clone(), network, device: device.clone() })
    }

    /// What the network writes for each of the `words`, which it must [read](Config::reads), by taking
    /// the likeliest token at every step: unchecked and never retried.
    pub async fn translate(&self, words: &[&Word]) -> Result<Vec<Translation>, DecodeError> {
        let mut translations = Vec::new();
        for words in words.chunks(STREAMS) {
            let written = self.network.decode(&self.config, words, &self.device).await?;
            translations.extend(written.iter().map(|tokens| Translation::of(tokens, self.config.n)));
        }
        Ok(translations)
    }
}
