//! Artin groups in which every m is 2, 3 or ∞. Nothing here is sound for another matrix.

mod burau;
mod cancel;

pub use burau::{separates, wall_bound};
pub use cancel::cancelled;
