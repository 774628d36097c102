//! What a network is trained on, and the losses of Section 2.4 with our own.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use burn::tensor::backend::{Backend, ExecutionError};
use relator_algebra::Word;
use relator_algebra::word::tasks::{Labels, LengthExample, Triplet};
use relator_kernels::{Layers, Rows, matrix};
use serde::{Deserialize, Serialize};

use super::network::Lengths;
use super::representation::Rotations;
use super::{Config, Network};

/// An error in a length counts as its square below this, and as its size above.
const ROUNDED_ERROR: f64 = 0.25;

/// The paper's two losses on triplets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TripletLoss {
    /// Each anchor must pick its positive from all the positives and negatives of the batch.
    InfoNce,
    /// Each anchor must be nearer to its positive than to its negative, by a margin.
    Margin,
}

/// The `[contrast]` table: how triplets are scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contrast {
    /// The loss.
    pub loss: TripletLoss,
    /// InfoNCE divides similarities by this.
    pub temperature: f64,
    /// The margin, as a distance on the unit sphere.
    pub margin: f64,
    /// The weight of the pull of identity words towards their centroid.
    pub gravity: f64,
}

/// Pairs of short words, which say what the relators are and what they do not imply.
#[derive(Clone, Debug)]
pub struct Laws {
    /// Words that differ by one relator.
    pub equal: Vec<[Word; 2]>,
    /// Words that are proved different. Relators come to hold exactly only in steps that have none.
    pub different: Vec<[Word; 2]>,
    /// The weight of the different pairs.
    pub repulsion: f64,
}

/// The examples of one step.
#[derive(Clone, Debug)]
pub enum Examples {
    /// For an embedding or an attack.
    Triplets {
        /// At least one.
        triplets: Vec<Triplet>,
        /// The false-negative mask, `[triplets, 2 × triplets]`: whether each anchor is proved different
        /// from each positive, and then from each negative. No other pair is pushed apart.
        apart: Vec<bool>,
    },
    /// At least one word, each with the kind of its label.
    Lengths(Vec<(LengthExample, Labels)>),
}

/// Everything for one step.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The task's own examples.
    pub examples: Examples,
    /// There if the network has [`Config::lawful_generators`].
    pub laws: Option<Laws>,
}

fn triplet_words(triplets: &[Triplet]) -> Vec<&Word> {
    let parts: [fn(&Triplet) -> &Word; 3] = [|one| &one.anchor, |one| &one.positive, |one| &one.negative];
    parts.iter().flat_map(|part| triplets.iter().map(part)).collect()
}

impl Batch {
    /// The words of the examples. Anchors come first, then positives, then negatives.
    pub fn words(&self) -> Vec<&Word> {
        match &self.examples {
            Examples::Triplets { triplets, .. } => triplet_words(triplets),
            Examples::Lengths(examples) => examples.iter().map(|(example, _)| &example.word).collect(),
        }
    }
}

fn squares<B: Backend, const D: usize>(x: Tensor<B, D>) -> Tensor<B, D> {
    x.clone() * x
}

/// The sum of −log softmax at the `targets`, one for each row.
fn cross_entropy<B: Layers>(logits: Rows<B>, targets: impl Iterator<Item = usize>) -> Tensor<B, 1> {
    let targets: Vec<i32> = targets.map(|target| target as i32).collect();
    B::cross_entropy(logits.clone(), Tensor::from_data(&targets[..], &logits.device()))
}

impl Contrast {
    /// The mean loss of unit `embeddings`: the anchors, the positives and the negatives of some
    /// triplets, of which these are `trivial`. [`Examples::Triplets`] explains `apart`.
    pub fn loss<B: Layers>(&self, embeddings: Rows<B>, trivial: &[bool], apart: &[bool]) -> Tensor<B, 1> {
        let (count, device) = (trivial.len(), embeddings.device());
        let part = |first: usize, parts: usize| embeddings.clone().narrow(0, first * count, parts * count);
        let contrast = match self.loss {
            TripletLoss::InfoNce => {
                let is_own = |index: usize| index / (2 * count) == index % (2 * count);
                let mask = apart
                    .iter()
                    .enumerate()
                    .map(|(index, apart)| if *apart || is_own(index) { 0.0 } else { -1e4 });
                let logits = B::multiply(part(0, 1), part(1, 2).transpose()) / self.temperature;
                cross_entropy(logits + matrix(mask.collect(), 2 * count, &device), 0..count) / count as f64
            }
            TripletLoss::Margin => {
                let distance = |other| (squares(part(0, 1) - part(other, 1)).sum_dim(1) + 1e-6).sqrt();
                relu(distance(1) - distance(2) + self.margin).mean()
            }
        };
        let identities = 2.0 * trivial.iter().filter(|trivial| **trivial).count().max(1) as f32;
        let shares = trivial.iter().chain(trivial).map(|&trivial| f32::from(trivial) / identities);
        let shares = matrix::<B>(shares.collect(), 2 * count, &device);
        let spread = squares(part(0, 2) - B::multiply(shares.clone(), part(0, 2))).sum_dim(1);
        contrast + B::multiply(shares, spread).sum() * self.gravity
    }
}

impl Laws {
    /// Each block is judged alone, so that none can leave the work to another.
    async fn loss<B: Layers>(&self, rotations: &Rotations<B>) -> Result<Tensor<B, 1>, ExecutionError> {
        let cosines =
            rotations.cosines(&self.equal.iter().chain(&self.different).collect::<Vec<_>>()).await?;
        let failure = cosines.clone().narrow(0, 0, self.equal.len()).mean().neg() + 1.0;
        if self.different.is_empty() {
            return Ok(failure);
        }
        let different = squares(relu(cosines.narrow(0, self.equal.len(), self.different.len()))).mean();
        Ok(failure + different * self.repulsion)
    }
}

impl<B: Layers> Network<B> {
    /// The mean loss of `batch`.
    pub async fn loss(
        &self,
        config: &Config,
        contrast: &Contrast,
        batch: &Batch,
    ) -> Result<Tensor<B, 1>, ExecutionError> {
        let mut loss = match &batch.examples {
            Examples::Triplets { triplets, apart } => {
                let trivial: Vec<bool> = triplets.iter().map(|triplet| triplet.trivial).collect();
                contrast.loss(self.embed(config, &batch.words()).await?, &trivial, apart)
            }
            Examples::Lengths(examples) => self.length_loss(config, examples).await?,
        };
        if let Some((product, laws)) = self.product.as_ref().zip(batch.laws.as_ref()) {
            if let Some(rotations) = &product.rotations {
                loss = loss + laws.loss(rotations).await?;
            }
            if let Some(levels) = &product.levels {
                loss = loss + levels.disagreement(&laws.equal).mean();
            }
        }
        Ok(loss)
    }

    async fn length_loss(
        &self,
        config: &Config,
        examples: &[(LengthExample, Labels)],
    ) -> Result<Tensor<B, 1>, ExecutionError> {
        let mut sums = Vec::new();
        for labels in [Labels::Paper, Labels::True] {
            let chosen = examples.iter().filter(|(_, theirs)| *theirs == labels);
            let (words, lengths): (Vec<&Word>, Vec<usize>) =
                chosen.map(|(example, _)| (&example.word, example.label)).unzip();
            if words.is_empty() {
                continue;
            }
            sums.push(match self.measure(config, &words, labels).await? {
                Lengths::Logits(logits) => {
                    cross_entropy(logits, lengths.iter().map(|&length| length.min(config.graph.max_length)))
                }
                Lengths::Numbers(numbers) => {
                    let lengths =
                        matrix(lengths.iter().map(|&length| length as f32).collect(), 1, &numbers.device());
                    ((squares(numbers - lengths) + ROUNDED_ERROR * ROUNDED_ERROR).sqrt() - ROUNDED_ERROR)
                        .sum()
                }
            });
        }
        Ok(Tensor::cat(sums, 0).sum() / examples.len() as f64)
    }
}
