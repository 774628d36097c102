//! The settings of a generator.

use relator_algebra::wu::Rank;
use serde::{Deserialize, Serialize};

use crate::Architecture;

/// How a network is told which of R_0…R_n a word lies in (Section 4.3.1). In decoding it is told all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// It is not told.
    Ignore,
    /// Head h of every layer is silenced unless the word lies in R_{h mod (n+1)}.
    Mask,
    /// Tokens for the subgroups come before the word.
    Prompt,
    /// One network per subgroup; the logits of those that hold the word are summed (Remark 4.2).
    Ensemble,
}

/// The shape of a generator: the `[model]` table of a preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The number of generators.
    pub n: Rank,
    /// The use of the multi-label.
    pub method: Method,
    /// The design of a block.
    pub architecture: Architecture,
    /// The number of blocks.
    pub layers: usize,
    /// The width of the residual stream.
    pub width: usize,
    /// Attention heads per block. An LSTM has none, and ignores this.
    pub heads: usize,
    /// The most letters in a word.
    pub max_length: usize,
    /// Whether each position is given the top letters and the depth of the n+1 residuals.
    pub residual_inputs: bool,
    /// Whether the prompt can ask for a cycle of non-zero class.
    pub class_token: bool,
}

/// Names the first of `layers`, `width`, `heads` and `max_length` that is out of its range.
pub(super) fn check_sizes([layers, width, heads, max_length]: [usize; 4]) -> Result<(), String> {
    crate::sizes::check([
        ("layers", layers, 1, 64, 1),
        ("width", width, 2, 2048, 1),
        ("heads", heads, 1, 64, 1),
        ("max_length", max_length, 16, 4096, 1),
    ])
}

/// Refuses heads that the attention kernels cannot take.
pub(super) fn check_heads(width: usize, heads: usize) -> Result<(), String> {
    if !width.is_multiple_of(2 * heads) || width / heads > 128 {
        return Err(format!("model.width ({width}) must split into {heads} heads of an even size up to 128"));
    }
    Ok(())
}

impl Config {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<(), String> {
        check_sizes([self.layers, self.width, self.heads, self.max_length])?;
        let Config { n, width, heads, .. } = self;
        if !self.is_recurrent() {
            check_heads(*width, *heads)?;
        } else if self.method == Method::Mask {
            return Err("the mask method silences attention heads, and an LSTM has none".into());
        }
        if self.method == Method::Mask && *heads <= n.get() {
            return Err(format!(
                "the mask method needs model.heads of at least {}, one per subgroup",
                n.get() + 1
            ));
        }
        if self.class_token && (self.method != Method::Prompt || !n.class_is_known()) {
            return Err("model.class_token needs the prompt method, and n of at most 4".into());
        }
        Ok(())
    }

    /// Whether its layers are LSTMs.
    pub(crate) fn is_recurrent(&self) -> bool {
        self.architecture == Architecture::Lstm
    }

    /// The number of networks whose logits are summed.
    pub(super) fn members(&self) -> usize {
        if self.method == Method::Ensemble { self.n.get() + 1 } else { 1 }
    }

    /// How many of them are transformers: all or none.
    pub(super) fn transformers(&self) -> usize {
        if self.is_recurrent() { 0 } else { self.members() }
    }

    /// The exactly computed features that the network is given, for its card.
    pub fn exact_inputs(&self) -> Vec<String> {
        let residuals = "the top 6 letters and the depth of each residual";
        self.residual_inputs.then(|| residuals.to_owned()).into_iter().collect()
    }
}
