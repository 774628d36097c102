//! The paper's network (Section 2.3): overlapping chunks as nodes, a BiLSTM, gated GINE blocks, pooling.
//!
//! Nodes are joined at distances 1 and 2, so the graph is a band, and shifted rows carry the messages.

use burn::module::{Initializer, Module, Param};
use burn::nn::{Dropout, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::tensor::activation::{gelu, relu, sigmoid};
use burn::tensor::{Tensor, backend::Backend};
use relator_algebra::{Letter, Word};
use relator_kernels::Rows;

use super::lstm::BiLstm;
use super::packing::{Packing, look_up, matrix, token};
use super::pooling::{Perceptron, Pooling};
use super::{Config, GraphConfig, Kind, Letters, Recurrence};

/// A chunk starts at every second letter.
const STRIDE: usize = 2;
/// An edge's type is the distance of its nodes.
const EDGE_TYPES: usize = 2;
const SINUSOIDS: usize = 7;

/// The encoding of Section 2.2. Padding is all zeros.
fn sinusoids(letter: Letter, generators: usize) -> [f32; SINUSOIDS] {
    let (g, share) = (letter as f32, letter as f32 / generators as f32);
    let ((sin, cos), (slow_sin, slow_cos)) = (g.sin_cos(), (g / 10.0).sin_cos());
    if letter == 0 {
        [0.0; SINUSOIDS]
    } else {
        [share, sin, cos, slow_sin, slow_cos, g.signum(), share.abs()]
    }
}

/// The paper's AlgebraicBlock.
#[derive(Module, Debug)]
struct Block<B: Backend> {
    message: Perceptron<B>,
    gate: Linear<B>,
    norm: LayerNorm<B>,
}

impl<B: Backend> Block<B> {
    /// Equations 2 to 4, on `[nodes, width]`.
    fn forward(&self, x: Rows<B>, edges: &Rows<B>, packing: &Packing<B>) -> Rows<B> {
        let gathered = (1..=EDGE_TYPES).fold(x.clone(), |sum, distance| {
            let sent = relu(x.clone() + edges.clone().narrow(0, distance - 1, 1));
            let [before, after] = packing.neighbours(sent, distance);
            sum + before + after
        });
        let message = self.message.forward(gathered);
        let gate = sigmoid(self.gate.forward(Tensor::cat(vec![x.clone(), message.clone()], 1)));
        self.norm.forward(x + gate * message)
    }
}

#[derive(Module, Debug)]
struct Classifier<B: Backend> {
    hidden: Linear<B>,
    logits: Linear<B>,
}

#[derive(Module, Debug)]
pub struct Graph<B: Backend> {
    /// `[1 + 2 × generators, width]`.
    letters: Option<Param<Rows<B>>>,
    encoder: BiLstm<B>,
    /// `[edge types, width]`.
    edges: Param<Rows<B>>,
    blocks: Vec<Block<B>>,
    global_token: Option<Param<Rows<B>>>,
    pooling: Pooling<B>,
    classifier: Option<Classifier<B>>,
}

impl<B: Backend> Graph<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let GraphConfig { chunk, width, layers, outputs, max_length, .. } = config.graph;
        let vectors = |count, std| Initializer::Normal { mean: 0.0, std }.init([count, width], device);
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        let (learned, classifies) = (config.graph.letters == Letters::Learned, config.kind == Kind::Length);
        let letters_per_step = if config.graph.recurrence == Recurrence::Nodes { chunk } else { 1 };
        let block = |_| Block {
            message: Perceptron::new(width, width, device),
            gate: linear(2 * width, width),
            norm: LayerNormConfig::new(width).init(device),
        };
        Graph {
            letters: learned.then(|| vectors(1 + 2 * config.generators, 1.0)),
            encoder: BiLstm::new(letters_per_step * if learned { width } else { SINUSOIDS }, width, device),
            edges: vectors(EDGE_TYPES, 0.1),
            blocks: (0..layers).map(block).collect(),
            global_token: config.graph.global_token.then(|| vectors(1, 0.1)),
            pooling: Pooling::new(width, if classifies { width } else { outputs }, device),
            classifier: classifies.then(|| Classifier {
                hidden: linear(width, width),
                logits: linear(width, 2 * (max_length + 1)),
            }),
        }
    }

    /// `[letters, features]`, and the mask that is 0 for padding.
    fn encode(&self, letters: &[Letter], generators: usize) -> (Rows<B>, Rows<B>) {
        let device = &self.edges.device();
        let mask = matrix(letters.iter().map(|&letter| f32::from(letter != 0)).collect(), 1, device);
        let Some(table) = &self.letters else {
            let features = letters.iter().flat_map(|&letter| sinusoids(letter, generators));
            return (matrix(features.collect(), SINUSOIDS, device), mask);
        };
        let tokens = letters.iter().map(|&letter| token(letter, generators)).collect();
        (look_up(table.val(), tokens) * mask.clone(), mask)
    }

    /// The first state of each node, `[rows, width]`.
    fn nodes(&self, config: &Config, words: &[&Word], counts: &[usize], packing: &Packing<B>) -> Rows<B> {
        let (chunk, generators) = (config.graph.chunk, config.generators);
        let letter = |word: usize, node, offset| {
            words[word].get(STRIDE * node + offset).map_or(0, |found: &Letter| *found)
        };
        if config.graph.recurrence == Recurrence::Chunk {
            return self.encoder.summary(chunk, |offset| {
                let at = |place: &Option<_>| place.map_or(0, |(word, node)| letter(word, node, offset));
                self.encode(&packing.places.iter().map(at).collect::<Vec<_>>(), generators)
            });
        }
        let outputs = self.encoder.outputs(counts.iter().copied().fold(1, usize::max), |node| {
            let chunks = (0..words.len() * chunk).map(|index| letter(index / chunk, node, index % chunk));
            let (features, _) = self.encode(&chunks.collect::<Vec<_>>(), generators);
            let (mask, size) =
                (counts.iter().map(|&count| f32::from(node < count)).collect(), features.dims()[1]);
            (features.reshape([words.len(), chunk * size]), matrix(mask, 1, &self.edges.device()))
        });
        let row = |place: &Option<_>| place.map_or(0, |(word, node)| node * words.len() + word) as i32;
        look_up(outputs, packing.places.iter().map(row).collect())
    }

    /// An embedding before its normalisation, `[words, outputs]`; or the logits of the lengths,
    /// `[words, 2 × (max_length + 1)]`, for the paper's labels and then the true ones.
    pub fn forward(&self, config: &Config, words: &[&Word]) -> Rows<B> {
        let counts: Vec<usize> = words.iter().map(|word| word.len().div_ceil(STRIDE).max(1)).collect();
        let (packing, edges) = (Packing::new(&counts, EDGE_TYPES, &self.edges.device()), self.edges.val());
        let mut x = self.nodes(config, words, &counts, &packing);
        let mut read = x.clone();
        for block in &self.blocks {
            x = block.forward(x, &edges, &packing);
            read = if config.graph.jumping_knowledge { read + x.clone() } else { x.clone() };
        }
        if let Some(token) = &self.global_token {
            read = read + token.val();
        }
        let pooled = self.pooling.forward(read, &packing);
        match &self.classifier {
            Some(Classifier { hidden, logits }) => {
                let dropout = Dropout { prob: config.graph.dropout };
                logits.forward(dropout.forward(gelu(hidden.forward(pooled))))
            }
            None => pooled,
        }
    }
}
