//! What a word may be used for. Each area has its own rule for keeping the three uses apart.

use serde::{Deserialize, Serialize};

use crate::random::{Random, seeded};

/// The use of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    /// To learn from.
    Train,
    /// To choose among checkpoints.
    Validation,
    /// For the reported scores.
    Test,
}

impl Split {
    /// This split's stream number `index`, of which the top two bits are ignored. Two splits never
    /// share a stream, whatever their seeds.
    pub fn stream(self, seed: u64, index: u64) -> Random {
        seeded(seed, ((self as u64 + 1) << 62) | (index & (u64::MAX >> 2)))
    }
}
