//! The shape of an agent's network.

use serde::{Deserialize, Serialize};

/// The `[model]` table of an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The rounds of message passing.
    pub layers: usize,
    /// The numbers per crossing.
    pub width: usize,
}

impl Config {
    /// Names the first setting that cannot work.
    pub fn validate(&self) -> Result<(), String> {
        if !(1..=64).contains(&self.layers) || !(2..=2048).contains(&self.width) || self.width % 2 == 1 {
            return Err("model.layers must be from 1 to 64, and model.width even and at most 2048".into());
        }
        Ok(())
    }
}
