//! Agents that untangle braids: ours, for any length and any strands, and the paper's.
//!
//! The paper is "An application of neural networks to a problem in knot theory and group theory
//! (untangling braids)".

mod agent;
mod batch;
mod config;
mod network;
mod paper;

pub use agent::{Agent, Preference, Preferences};
pub use batch::Batch;
pub use config::{Config, Design};
pub use network::Network;
pub use paper::{Episode, PaperAgent, PaperNetwork, Rewards};

use relator_algebra::braid::untangle::UntangleError;

/// Why an agent gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    /// The braid does not suit the method.
    #[error(transparent)]
    Method(#[from] UntangleError),
    /// A braid that is larger than the paper's agent can read.
    #[error(
        "this agent of the paper's takes at most {strands} strands and {crossings} crossings; `auto` takes more"
    )]
    TooLarge {
        /// The agent's strands.
        strands: usize,
        /// The length of its input.
        crossings: usize,
    },
    /// The agent's inputs mean nothing for a braid that cannot be untangled.
    #[error("the braid is not trivial, so no move brings it nearer to being untangled")]
    NotTrivial,
    /// The network or its device failed.
    #[error(transparent)]
    Network(#[from] crate::DecodeError),
}
