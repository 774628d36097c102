//! The operations of the networks for the word problem.

mod block;
mod dense;
mod lstm;
mod packing;
mod pooling;
mod rotations;
mod walk;

pub use block::GatedBlock;
pub use lstm::{LstmPass, lstm_step};
pub use packing::Packing;
pub use pooling::AttentionPooling;
pub use rotations::rotations;
pub use walk::walk;
