//! Words in groups, exactly: notation, algorithms, samplers and classical baselines.
//!
//! Whatever Relator calls proved is computed here. The crate needs only `alloc`, so the command line
//! and the page run the same code.

#![no_std]

extern crate alloc;

pub mod braid;
mod letters;
pub mod moves;
pub mod notation;
mod picture;
mod prose;
pub mod random;
mod split;
pub mod statistics;
pub mod word;
mod words;
pub mod wu;

pub use picture::Format;
pub use prose::counted;
pub use split::Split;
pub use words::{Letter, Word};
