//! Methods for any presentation. The problem is undecidable, so each works within a budget.

mod abelian;
mod completion;
mod decide;
mod derivation;
mod descent;
mod images;
mod long_bonds;
mod order;
mod permutations;
mod rotations;
mod system;

pub(super) use decide::Presented;
pub(super) use images::Images;
pub use order::Order;
