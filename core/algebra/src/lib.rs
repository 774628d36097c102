//! Words in groups, exactly: notation, algorithms, samplers and classical baselines.
//!
//! Whatever Relator calls proved is computed here. The crate needs only `alloc`, so the command line
//! and the page run the same code.

#![no_std]

extern crate alloc;

mod bleu;
pub mod braid;
pub mod moves;
pub mod notation;
mod prose;
pub mod random;
mod split;
pub mod statistics;
pub mod word;
mod words;
pub mod wu;

pub use bleu::bleu;
pub use prose::counted;
pub use split::Split;
pub use words::{Letter, Word};
