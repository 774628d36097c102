//! A pre-norm transformer decoder over packed rows, from one-hot features to logits.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::backend::Backend;
use relator_kernels::{Activation, Layers, Norm, OneHot, Rows, Spans};
use serde::{Deserialize, Serialize};

use crate::layers::{Initial, LayerNorm, project};

/// The designs of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Architecture {
    /// Rotary positions, root-mean-square norm, squared ReLU, and no biases or gains.
    Rotary,
    /// The paper's: learned positions, layer norm, GELU and biases.
    Gpt2,
    /// No transformer: a generator whose layers are LSTMs (Appendix D.1).
    Lstm,
}

/// The dimensions of a [`Transformer`].
#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    pub architecture: Architecture,
    pub features: usize,
    pub layers: usize,
    pub width: usize,
    pub heads: usize,
    pub outputs: usize,
}

#[derive(Module, Debug)]
struct Block<B: Backend> {
    attention_norm: Option<LayerNorm<B>>,
    qkv: Linear<B>,
    mix: Linear<B>,
    feed_norm: Option<LayerNorm<B>>,
    up: Linear<B>,
    down: Linear<B>,
}

#[derive(Module, Debug)]
pub struct Transformer<B: Backend> {
    embedding: Linear<B>,
    blocks: Vec<Block<B>>,
    final_norm: Option<LayerNorm<B>>,
    head: Linear<B>,
    heads: usize,
    rotary: bool,
}

impl<B: Backend> Transformer<B> {
    /// The parameters are drawn when they are first used.
    pub fn new(dimensions: Dimensions, device: &B::Device) -> Self {
        let Dimensions { architecture, features, layers, width, heads, outputs } = dimensions;
        let gpt2 = architecture == Architecture::Gpt2;
        let linear = |inputs, outputs| {
            let initial = if gpt2 { Initial::Normal(0.02) } else { Initial::for_inputs(inputs) };
            initial.linear([inputs, outputs], gpt2, device)
        };
        let norm = || gpt2.then(|| LayerNorm::new(width, device));
        let block = |_| Block {
            attention_norm: norm(),
            qkv: linear(width, 3 * width),
            mix: linear(width, width),
            feed_norm: norm(),
            up: linear(width, 4 * width),
            down: linear(4 * width, width),
        };
        let embedding = Initial::Normal(if gpt2 { 0.02 } else { 0.1 });
        Transformer {
            embedding: embedding.linear([features, width], false, device),
            blocks: (0..layers).map(block).collect(),
            final_norm: norm(),
            head: linear(width, outputs),
            heads,
            rotary: !gpt2,
        }
    }
}

impl<B: Layers> Transformer<B> {
    /// `[rows, features]` to `[rows, outputs]`.
    ///
    /// `attend` is called once per block, in order, and takes `[rows, 3 × width]` to `[rows, width]`:
    /// over the rows themselves in training, and over a cache in decoding.
    pub fn forward(
        &self,
        features: &OneHot<B>,
        spans: &Spans<B>,
        attend: &mut impl FnMut(Rows<B>) -> Rows<B>,
    ) -> Rows<B> {
        let mut x = B::look_up(features, self.embedding.weight.val()); // [rows, width]
        let activation = if self.rotary { Activation::SquareRelu } else { Activation::Gelu };
        for block in &self.blocks {
            let qkv = project(&block.qkv, normalize(&block.attention_norm, x.clone()));
            let qkv = if self.rotary { B::rotate(qkv, spans, self.heads) } else { qkv };
            x = project(&block.mix, attend(qkv)) + x;

            let hidden = project(&block.up, normalize(&block.feed_norm, x.clone())); // [rows, 4 × width]
            x = project(&block.down, B::activate(hidden, activation)) + x;
        }
        project(&self.head, normalize(&self.final_norm, x))
    }
}

fn normalize<B: Layers>(norm: &Option<LayerNorm<B>>, x: Rows<B>) -> Rows<B> {
    match norm {
        Some(LayerNorm { gamma, beta }) => {
            B::affine(B::norm(x, Norm::Standard), Some(gamma.val()), beta.val())
        }
        None => B::normalize(x),
    }
}
