//! Braids: deciding them exactly, untangling them move by move, and drawing them.

mod braid_word;
pub mod diagram;

pub use braid_word::{Braid, StrandError, Strands};
