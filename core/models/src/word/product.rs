//! Our architecture. An embedding joins the vectors of up to three parts, each behind a learned gate.
//! A length is a sum of terms, one for each letter or level, or is read off the rotations.

use burn::module::{Module, Param};
use burn::nn::Linear;
use burn::tensor::backend::{Backend, ExecutionError};
use burn::tensor::{Tensor, activation::sigmoid};
use relator_algebra::{Word, word::tasks::Labels};
use relator_kernels::{Layers, Rows, matrix, select_rows};

use super::levels::Levels;
use super::pooling::{Perceptron, Pooling};
use super::representation::{Planes, Rotations, unit};
use super::window::Window;
use super::{Config, Kind, ProductConfig};
use crate::layers::{Initial, linear, project};

/// A gate is the sigmoid of this many times its parameter, so that it can shut in a short run.
const GATE_SCALE: f64 = 4.0;
/// Taken from each letter's logit, because most letters stay.
const RELUCTANCE: f64 = 4.0;

/// Where a read-out stands among the two.
pub fn read_out(labels: Labels) -> usize {
    usize::from(labels == Labels::True)
}

/// In a finite group a long word cancels in no window, but its rotations name its element.
#[derive(Module, Debug)]
struct Reader<B: Backend> {
    length: Perceptron<B>,
    /// `[1, 1]`: the gate of the window's estimate, which is added.
    window_gate: Param<Rows<B>>,
}

#[derive(Module, Debug)]
pub struct Product<B: Backend> {
    pub(super) rotations: Option<Rotations<B>>,
    planes: Option<Planes<B>>,
    window: Option<Window<B>>,
    pooling: Option<Pooling<B>>,
    /// `[2, rotations + 2]`: a gate for each rotation, the planes and the window. The first row is for
    /// words that the rotations cover, and the second for the rest.
    gates: Option<Param<Rows<B>>>,
    /// How much of a word each letter takes away, for each read-out.
    savings: Option<Linear<B>>,
    reader: Option<Reader<B>>,
    pub(super) levels: Option<Levels<B>>,
}

impl<B: Backend> Product<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let ProductConfig { rotations, rotation_size, planes, window_layers, window_width, .. } =
            config.product;
        let (embeds, windowed) = (config.kind != Kind::Length, window_layers > 0);
        let rotated = config.lawful_generators().filter(|_| config.has_rotations());
        Product {
            rotations: rotated.map(|generators| Rotations::new(generators, rotations, rotation_size, device)),
            planes: (embeds && planes > 0).then(|| Planes::new(config.generators, planes, device)),
            window: windowed.then(|| Window::new(config, device)),
            pooling: (embeds && windowed).then(|| Pooling::new(window_width, window_width, device)),
            gates: embeds.then(|| Initial::Constant(0.0).parameter([2, rotations + 2], device)),
            savings: (!embeds).then(|| linear(window_width, 2, device)),
            reader: (!embeds && rotated.is_some()).then(|| Reader {
                length: Perceptron::new(rotations * rotation_size, 1, device),
                window_gate: Initial::Constant(0.0).parameter([1, 1], device),
            }),
            levels: config.has_levels().then(|| Levels::new(config, device)),
        }
    }
}

impl<B: Layers> Product<B> {
    /// An embedding before its normalisation, `[words, outputs]`.
    pub async fn embed(&self, config: &Config, words: &[&Word]) -> Result<Rows<B>, ExecutionError> {
        let (blocks, gates) =
            (config.product.rotations, self.gates.as_ref().expect("an embedding has gates"));
        let covered = |word: &Word| self.rotations.as_ref().is_some_and(|rotations| rotations.cover(word));
        let gates = select_rows(gates.val(), words.iter().map(|word| i32::from(!covered(word))).collect());
        let gates = sigmoid(gates * GATE_SCALE);
        let mut parts = Vec::new();
        if let Some(rotations) = &self.rotations {
            // They learn from laws alone: through a long word, the gradient is noise until the relators hold.
            let vectors = rotations.detached().forward(words).await?;
            let gates = gates.clone().narrow(1, 0, blocks) * (blocks as f64).sqrt().recip();
            parts.push(vectors * Tensor::cat(vec![gates; config.product.rotation_size], 1));
        }
        if let Some(planes) = &self.planes {
            parts.push(planes.forward(words).await? * gates.clone().narrow(1, blocks, 1));
        }
        if let Some((window, pooling)) = self.window.as_ref().zip(self.pooling.as_ref()) {
            let (x, packing) = window.forward(config, words);
            parts.push(unit(pooling.forward(x, packing)) * gates.narrow(1, blocks + 1, 1));
        }
        Ok(Tensor::cat(parts, 1))
    }

    /// The estimated lengths, `[words, 1]`.
    pub async fn measure(
        &self,
        config: &Config,
        words: &[&Word],
        labels: Labels,
    ) -> Result<Rows<B>, ExecutionError> {
        if let Some(levels) = self.levels.as_ref().filter(|_| labels == Labels::True) {
            return levels.forward(words).await;
        }
        let (window, savings) =
            self.window.as_ref().zip(self.savings.as_ref()).expect("a length has a window");
        let (x, packing) = window.forward(config, words);
        let logits = project(savings, x).narrow(1, read_out(labels), 1);
        let letters = matrix(words.iter().map(|word| word.len() as f32).collect(), 1, &logits.device());
        // One letter may answer for a cancelling pair.
        let left = letters - packing.sums(sigmoid(logits + -RELUCTANCE)) * 2.0;
        let Some((reader, rotations)) =
            self.reader.as_ref().zip(self.rotations.as_ref()).filter(|_| labels == Labels::True)
        else {
            return Ok(left);
        };
        let read = reader.length.forward(rotations.detached().forward(words).await?);
        Ok(read + left * sigmoid(reader.window_gate.val() * GATE_SCALE))
    }
}
