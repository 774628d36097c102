//! The paper's network (Section 2.3): overlapping chunks as nodes, a BiLSTM, gated GINE blocks, pooling.
//!
//! Nodes are joined at distances 1 and 2, so the graph is a band, and needs no list of edges.

use burn::module::{Module, Param};
use burn::nn::{Dropout, Linear};
use burn::tensor::{Tensor, backend::Backend};
use relator_algebra::{Letter, Word};
use relator_kernels::{Activation, GatedBlock, Layers, Packing, Rows, matrix, select_rows};

use super::lstm::BiLstm;
use super::pooling::{Perceptron, Pooling, stacked};
use super::tokens::token;
use super::{Config, GraphConfig, Kind, Letters, Recurrence};
use crate::layers::{Initial, LayerNorm, linear, project};

/// A chunk starts at every second letter.
const STRIDE: usize = 2;
/// An edge's type is the distance of its nodes.
const EDGE_TYPES: usize = GatedBlock::REACH;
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

impl<B: Layers> Block<B> {
    /// Equations 2 to 4, on `[nodes, width]`.
    fn forward(&self, x: Rows<B>, edges: &Rows<B>, packing: &Packing) -> Rows<B> {
        let layers = [&self.message.first, &self.message.second, &self.gate].into_iter().flat_map(stacked);
        let norm = [&self.norm.gamma, &self.norm.beta].map(|row| row.val().unsqueeze());
        let parameters = [edges.clone()].into_iter().chain(layers).chain(norm).collect();
        B::fused(GatedBlock(packing.clone()), [x, Tensor::cat(parameters, 0)])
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
        let vectors = |count, std| Initial::Normal(std).parameter([count, width], device);
        let linear = |inputs, outputs| linear(inputs, outputs, device);
        let (learned, classifies) = (config.graph.letters == Letters::Learned, config.kind == Kind::Length);
        let letters_per_step = if config.graph.recurrence == Recurrence::Nodes { chunk } else { 1 };
        let block = |_| Block {
            message: Perceptron::new(width, width, device),
            gate: linear(2 * width, width),
            norm: LayerNorm::new(width, device),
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

    /// A row of features for each of `letters`. That of padding is zero.
    fn encode(&self, letters: &[Letter], generators: usize) -> Rows<B> {
        let device = &self.edges.device();
        let Some(table) = &self.letters else {
            let features = letters.iter().flat_map(|&letter| sinusoids(letter, generators));
            return matrix(features.collect(), SINUSOIDS, device);
        };
        let mask = matrix(letters.iter().map(|&letter| f32::from(letter != 0)).collect(), 1, device);
        select_rows(table.val(), letters.iter().map(|&letter| token(letter, generators)).collect()) * mask
    }
}

/// Padding and then the letters that occur in `words`, and the words as places in that list.
fn renumbered(words: &[&Word], generators: usize) -> (Vec<Letter>, Vec<Vec<u32>>) {
    let (mut letters, mut places) = (vec![0], vec![None; 1 + 2 * generators]);
    let mut place = |letter| {
        *places[token(letter, generators) as usize].get_or_insert_with(|| {
            letters.push(letter);
            letters.len() as u32 - 1
        })
    };
    let words = words.iter().map(|word| word.letters().map(&mut place).collect()).collect();
    (letters, words)
}

impl<B: Layers> Graph<B> {
    /// The first state of each node, `[rows, width]`. Nothing reads that of a blank row.
    fn nodes(&self, config: &Config, words: &[&Word], counts: &[usize], packing: &Packing) -> Rows<B> {
        let (chunk, (letters, words)) = (config.graph.chunk, renumbered(words, config.generators));
        let features = self.encode(&letters, config.generators);
        let places = packing.places.iter().map(|place| place.unwrap_or_default());
        if config.graph.recurrence == Recurrence::Chunk {
            let rests = places.map(|(word, node)| &words[word][STRIDE * node..]);
            let chunks: Vec<&[u32]> = rests.map(|rest| &rest[..chunk.min(rest.len())]).collect();
            let wanted: Vec<_> = chunks.iter().map(|chunk| 0..chunk.len()).enumerate().collect();
            return self.encoder.forward(features, &chunks, 1, &wanted);
        }
        let flattened = |(word, count): (&Vec<u32>, &usize)| {
            let read = |(node, offset)| {
                (offset * letters.len()) as u32
                    + word.get(STRIDE * node + offset).map_or(0, |place: &u32| *place)
            };
            (0..count * chunk).map(|at| (at / chunk, at % chunk)).map(read).collect()
        };
        let sequences: Vec<Vec<u32>> = words.iter().zip(counts).map(flattened).collect();
        let wanted: Vec<_> = places.map(|(word, node)| (word, node..node + 1)).collect();
        self.encoder.forward(
            features,
            &sequences.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            chunk,
            &wanted,
        )
    }

    /// An embedding before its normalisation, `[words, outputs]`; or the logits of the lengths,
    /// `[words, 2 × (max_length + 1)]`, for the paper's labels and then the true ones.
    pub fn forward(&self, config: &Config, words: &[&Word]) -> Rows<B> {
        let counts: Vec<usize> = words.iter().map(|word| word.len().div_ceil(STRIDE).max(1)).collect();
        let (packing, edges) = (Packing::new(&counts, EDGE_TYPES), self.edges.val());
        let mut x = self.nodes(config, words, &counts, &packing);
        let mut earlier = Vec::new();
        for block in &self.blocks {
            earlier.extend(config.graph.jumping_knowledge.then(|| x.clone()));
            x = block.forward(x, &edges, &packing);
        }
        let mut read = earlier.into_iter().fold(x, |sum, x| sum + x);
        if let Some(token) = &self.global_token {
            read = read + token.val();
        }
        let pooled = self.pooling.forward(read, packing);
        match &self.classifier {
            Some(Classifier { hidden, logits }) => {
                let dropout = Dropout { prob: config.graph.dropout };
                project(logits, dropout.forward(B::activate(project(hidden, pooled), Activation::Gelu)))
            }
            None => pooled,
        }
    }
}
