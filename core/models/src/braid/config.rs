//! The shape of an agent's network.

use serde::{Deserialize, Serialize};

use crate::{FileError, Model, ModelConfig};

/// The two kinds of agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Design {
    /// Ours: message passing among the crossings.
    Graph,
    /// The paper's: one hidden layer over a padded word.
    Paper,
}

/// The `[model]` table of an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// Which agent it is.
    pub design: Design,
    /// Ours: the rounds of message passing.
    pub layers: usize,
    /// Ours: the numbers per crossing.
    pub width: usize,
    /// The paper's: the strands.
    pub strands: usize,
    /// The paper's: the length of the padded word.
    pub crossings: usize,
}

impl Config {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<(), String> {
        crate::sizes::check([
            ("layers", self.layers, 1, 64, 1),
            ("width", self.width, 4, 2048, 4),
            ("strands", self.strands, 3, 16, 1),
            ("crossings", self.crossings, 8, 100, 2),
        ])
    }

    /// The configuration of `model`, which must be an agent of this `design`.
    pub fn of(model: &Model, design: Design) -> Result<&Config, FileError> {
        let method =
            |design| if design == Design::Paper { "--method paper" } else { "--method auto, policy or beam" };
        match &model.card.model {
            ModelConfig::Braid(config) if config.design == design => Ok(config),
            ModelConfig::Braid(config) => {
                Err(FileError::Area { found: method(config.design), expected: method(design) })
            }
            other => Err(other.wrong_area("braid")),
        }
    }

    /// Every exactly computed feature that the network is given.
    pub fn exact_inputs(&self) -> Vec<String> {
        let inputs: &[&str] = match self.design {
            Design::Graph => &[
                "the legal moves",
                "each crossing's neighbours along its strands and on its wall",
                "what a move, or passing a neighbour, does to the lower bound",
            ],
            Design::Paper => &["the legal moves"],
        };
        inputs.iter().map(|&input| input.into()).collect()
    }
}
