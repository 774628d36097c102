//! Artin groups in which every m is 2, 3 or ∞. Nothing here is sound for another matrix.

mod burau;
mod cancel;
mod decide;
mod pushes;
mod support;
mod trace;

pub use burau::{separates, wall_bound};
pub use cancel::cancelled;
pub(super) use decide::{bounds, decide, measure};
pub(super) use support::support;
