//! A trained network at work, on any number of words, in bounded memory.

use relator_algebra::Word;
use relator_algebra::word::tasks::{Labels, similarity};
use relator_kernels::{Kernels, Rows};
use serde::Serialize;

use super::network::Lengths;
use super::{Architecture, Config, Kind, Network};
use crate::device::read_finite;
use crate::{DeviceError, FileError, Model, ModelConfig, parameters};

/// The most letters in a word that a network reads.
pub const MAX_LETTERS: usize = 100_000;

/// Why there is no estimate.
#[derive(Debug, thiserror::Error)]
pub enum EstimateError {
    /// A letter that the model's group lacks.
    #[error("the word uses generator {found}, but the model's group has {generators}")]
    Letter {
        /// The generator.
        found: usize,
        /// How many the model knows.
        generators: usize,
    },
    /// A word of more than [`MAX_LETTERS`].
    #[error("the word has {0} letters, but a model reads at most {MAX_LETTERS}")]
    Length(usize),
    /// A length from an embedding, or the reverse.
    #[error("this {0} model cannot answer that question")]
    Kind(Kind),
    /// The output could not be read.
    #[error(transparent)]
    Device(#[from] DeviceError),
}

/// An exact answer, with any estimate beside it.
#[derive(Clone, Debug, Serialize)]
pub struct Estimated<A> {
    /// What the algebra says.
    #[serde(flatten)]
    pub proved: A,
    /// See [`Estimator::similarity`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f32>,
    /// The estimated length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<usize>,
}

/// A network on a device. All that it says is an estimate.
#[derive(Clone, Debug)]
pub struct Estimator<B: Kernels> {
    /// Its shape.
    pub config: Config,
    /// Its weights.
    pub network: Network<B>,
}

/// The rows of `x`, on the host.
async fn read<B: Kernels>(x: Rows<B>) -> Result<Vec<Vec<f32>>, EstimateError> {
    let [_, columns] = x.dims();
    Ok(read_finite(x).await?.chunks(columns).map(<[f32]>::to_vec).collect())
}

fn likeliest(logits: &[f32]) -> usize {
    (1..logits.len()).fold(0, |best, class| if logits[class] > logits[best] { class } else { best })
}

impl<B: Kernels> Estimator<B> {
    /// Puts `model` on `device`.
    pub fn load(model: &Model, device: &B::Device) -> Result<Self, FileError> {
        let ModelConfig::Word(config) = &model.card.model else {
            return Err(model.card.model.wrong_area("word"));
        };
        let network = parameters::load(Network::new(config, device), &model.weights, device)?;
        Ok(Estimator { config: config.clone(), network })
    }

    /// Checks `words` and cuts them into batches. Only a batch of one word may pass the budget.
    fn batches<'a>(&self, words: &'a [Word], lengths: bool) -> Result<Vec<Vec<&'a Word>>, EstimateError> {
        let Config { kind, generators, architecture, product, .. } = &self.config;
        if lengths != (*kind == Kind::Length) {
            return Err(EstimateError::Kind(*kind));
        }
        // A walk keeps nothing for each letter, where the other parts keep several rows.
        let only_walks = *architecture == Architecture::Product && product.window_layers == 0;
        let (most_words, most_letters) = if only_walks { (2048, 1 << 21) } else { (64, 1 << 13) };
        let (mut batches, mut longest) = (Vec::<Vec<&Word>>::new(), 0);
        for word in words {
            if word.len() > MAX_LETTERS {
                return Err(EstimateError::Length(word.len()));
            }
            if word.rank() > *generators {
                return Err(EstimateError::Letter { found: word.rank(), generators: *generators });
            }
            longest = word.len().max(longest);
            match batches.last_mut() {
                Some(batch) if batch.len() < most_words && (batch.len() + 1) * longest <= most_letters => {
                    batch.push(word)
                }
                _ => {
                    batches.push(vec![word]);
                    longest = word.len();
                }
            }
        }
        Ok(batches)
    }

    /// A unit vector for each word, from an embedding or attack model.
    pub async fn embed(&self, words: &[Word]) -> Result<Vec<Vec<f32>>, EstimateError> {
        let mut vectors = Vec::with_capacity(words.len());
        for batch in self.batches(words, false)? {
            vectors.extend(
                read(self.network.embed(&self.config, &batch).await.map_err(DeviceError::from)?).await?,
            );
        }
        Ok(vectors)
    }

    /// The cosine of two words' vectors: near 1 if the network takes them for equal.
    pub async fn similarity(&self, u: &Word, v: &Word) -> Result<f32, EstimateError> {
        let vectors = self.embed(&[u.clone(), v.clone()]).await?;
        Ok(similarity(&vectors[0], &vectors[1]).clamp(-1.0, 1.0) as f32)
    }

    /// The length of each word's shortest spelling, or the paper's label for it, from a length model.
    pub async fn lengths(&self, words: &[Word], labels: Labels) -> Result<Vec<usize>, EstimateError> {
        let mut lengths = Vec::with_capacity(words.len());
        for batch in self.batches(words, true)? {
            let (x, length): (_, fn(&[f32]) -> usize) =
                match self.network.measure(&self.config, &batch, labels).await.map_err(DeviceError::from)? {
                    Lengths::Numbers(numbers) => (numbers, |number| number[0].round() as usize),
                    Lengths::Logits(logits) => (logits, likeliest),
                };
            lengths.extend(read(x).await?.iter().map(|row| length(row)));
        }
        Ok(lengths)
    }
}
