//! The generator of cycles in Wu's formula: a decoder that writes a word letter by letter.
//!
//! Section numbers refer to the paper named in [`relator_algebra::wu`].

mod batch;
mod beam;
mod cache;
mod choice;
mod config;
mod encoding;
mod generator;
#[cfg(feature = "appendix")]
mod likelihood;
mod network;
#[cfg(feature = "appendix")]
mod recurrent;
mod sampler;
#[cfg(feature = "appendix")]
pub mod translator;

pub use batch::{Batch, Example};
pub use config::{Config, Method};
pub use generator::{Decoding, Generator, NextLetter, Nucleus, Prediction, Prompt, Strategy};
pub use network::Network;
pub use sampler::Sampler;

/// The name of the shipped model that serves `n`, if there is one.
pub fn shipped_name(n: relator_algebra::wu::Rank, nontrivial: bool) -> String {
    format!("wu-n{n}{}", if nontrivial { "-nontrivial" } else { "" })
}
