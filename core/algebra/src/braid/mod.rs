//! Braids: deciding them exactly, untangling them move by move, and drawing them.

pub(crate) mod artin;
mod braid_word;
mod check;
pub mod diagram;
mod dynnikov;
mod garside;
mod handles;
mod invariants;
mod removal;
pub mod untangle;

pub use artin::artin_action;
pub use braid_word::{Braid, MAX_CROSSINGS, StrandError, Strands};
pub use check::{Check, Equality, Reason, check, equal};
pub use dynnikov::{dynnikov_coordinates, is_trivial};
pub use garside::{NormalForm, NormalFormError, normal_form};
pub use handles::{HANDLE_MOVES, HandleReduction, handle_reduction};
pub use invariants::{Linking, exponent_sum, linking_numbers, permutation};
pub use removal::{Removal, RemovalError, remove_strands};
