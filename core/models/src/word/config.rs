//! The settings of a network for the word problem. `trainer/presets/defaults/word.toml` explains each key.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The paper's three tasks (Table 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A unit vector for each word, the same for equal words.
    Embedding,
    /// The length of a shortest spelling.
    Length,
    /// An embedding that is trained on Wagner-Magyarik ciphertexts.
    Attack,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Kind::Embedding => "embedding",
            Kind::Length => "length",
            Kind::Attack => "attack",
        })
    }
}

/// The name of the model that serves the named `group`, if one is shipped.
pub fn shipped_name(group: &str, kind: Kind) -> String {
    format!("word-{group}-{kind}")
}

/// The two designs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Architecture {
    /// Ours: products of learned matrices, and sums of learned terms.
    Product,
    /// The paper's graph network (Section 2.3).
    Graph,
}

/// How the graph network reads a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Letters {
    /// Seven fixed functions of its number (Section 2.2).
    Sinusoidal,
    /// A learned vector.
    Learned,
}

/// What the graph network's BiLSTM runs along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recurrence {
    /// The letters of each chunk.
    Chunk,
    /// The nodes of each word, with their chunks flattened.
    Nodes,
}

/// The `[model.graph]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GraphConfig {
    /// The encoding of a letter.
    pub letters: Letters,
    /// The direction of the BiLSTM.
    pub recurrence: Recurrence,
    /// The letters in a node.
    pub chunk: usize,
    /// The numbers in a node's state.
    pub width: usize,
    /// The rounds of message passing.
    pub layers: usize,
    /// Whether the sum of all layers is pooled, or only the last.
    pub jumping_knowledge: bool,
    /// Whether a learned vector is added to each node before pooling.
    pub global_token: bool,
    /// The size of an embedding.
    pub outputs: usize,
    /// The classifier's largest length.
    pub max_length: usize,
    /// The share of the classifier's inputs that training drops.
    pub dropout: f64,
}

/// The `[model.product]` table. A part with a count of 0 is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProductConfig {
    /// The number of orthogonal representations.
    pub rotations: usize,
    /// The dimension of each.
    pub rotation_size: usize,
    /// They represent the subgroup on this many first generators.
    pub rotated_generators: usize,
    /// The number of planes that the letters turn and shift.
    pub planes: usize,
    /// The layers that read each letter among its neighbours.
    pub window_layers: usize,
    /// Their width.
    pub window_width: usize,
    /// How far to each side a letter is paired with others.
    pub reach: usize,
    /// The layers that read the letters by their learned level.
    pub level_layers: usize,
    /// Their width.
    pub level_width: usize,
}

/// The shape of a network: the `[model]` table of a preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The task.
    pub kind: Kind,
    /// The number of the group's generators.
    pub generators: usize,
    /// Which of the two tables below counts.
    pub architecture: Architecture,
    /// Whether each word is freely reduced before the network reads it.
    pub freely_reduced: bool,
    /// Our design.
    pub product: ProductConfig,
    /// The paper's.
    pub graph: GraphConfig,
}

impl Config {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<(), String> {
        let Config { product, graph, .. } = self;
        let ours = self.architecture == Architecture::Product;
        crate::sizes::check([
            ("generators", self.generators, 1, if self.has_levels() { 16 } else { 1024 }, 1),
            ("product.rotations", product.rotations, 0, 128, 1),
            ("product.rotation_size", product.rotation_size, 2, 32, 2),
            ("product.rotated_generators", product.rotated_generators, 1, 128, 1),
            ("product.planes", product.planes, 0, 1024, 2),
            (
                "product.window_layers",
                product.window_layers,
                usize::from(ours && self.kind == Kind::Length),
                32,
                1,
            ),
            ("product.window_width", product.window_width, 2, 512, 2),
            ("product.reach", product.reach, 1, 32, 1),
            ("product.level_layers", product.level_layers, 0, 32, 1),
            ("product.level_width", product.level_width, 2, 512, 2),
            ("graph.chunk", graph.chunk, 2, 16, 1),
            ("graph.width", graph.width, 2, 1024, 2),
            ("graph.layers", graph.layers, 0, 32, 1),
            ("graph.outputs", graph.outputs, 2, 1024, 2),
            ("graph.max_length", graph.max_length, 2, 4096, 1),
        ])?;
        if !(0.0..=0.9).contains(&graph.dropout) {
            return Err(format!("model.graph.dropout is {}, but must be from 0 to 0.9", graph.dropout));
        }
        if ours && product.rotations + product.planes + product.window_layers == 0 {
            return Err("model.product needs rotations, planes or window_layers".into());
        }
        Ok(())
    }

    /// The exactly computed features that the network is given, for its card.
    pub fn exact_inputs(&self) -> Vec<String> {
        self.freely_reduced.then(|| "the freely reduced word".to_owned()).into_iter().collect()
    }

    pub(super) fn has_levels(&self) -> bool {
        self.architecture == Architecture::Product
            && self.kind == Kind::Length
            && self.product.level_layers > 0
    }

    pub(super) fn has_rotations(&self) -> bool {
        self.architecture == Architecture::Product && !self.has_levels() && self.product.rotations > 0
    }

    /// If a part learns from [`Laws`](super::Laws), the number of first generators that they may use.
    pub fn lawful_generators(&self) -> Option<usize> {
        let rotated = self.generators.min(self.product.rotated_generators);
        self.has_rotations().then_some(rotated).or(self.has_levels().then_some(self.generators))
    }
}
