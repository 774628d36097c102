//! The words that WPNet is trained and tested on, its scores, and the shortcuts that it must beat.
//!
//! The tasks are those of Fink, "Learning the Word Problem: Geodesic Lengths and Cryptographic
//! Applications" (arXiv:2607.26241), whose sections are cited by number, and hard variants of them. They
//! serve any group. Words called equal are so by construction, and words called different are proved so
//! or drawn again.

mod clusters;
mod exam;
mod hard;
mod length_exam;
mod lengths;
mod protocol;
mod relations;
mod respell;
mod shortcuts;
mod tangle;
mod triplets;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub use clusters::Clusters;
pub use exam::{ChoiceRow, Exam, HARD_LENGTHS, NOISES, ShortcutScore, TRIPLET_LENGTHS, centroid, similarity};
pub use length_exam::{BUCKETS, LengthRow, LengthScore, LengthShortcut, UNIFORM_LENGTHS};
pub use lengths::{Labels, LengthExample};
pub use protocol::{KEY_LETTERS, Trial};
pub use shortcuts::Shortcut;
pub use triplets::Triplet;

use super::bs12::Roles;
use super::{Effort, Family, Group, Separator, Solver};
use crate::Letter;
use relations::{Relations, Relators};
use tangle::Tangler;

/// How often a draw is repeated before the group is taken to have no such words.
const DRAWS: usize = 400;

/// Why a group gives no words for a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// Nothing can be proved different from anything.
    #[error(
        "no word of this group could be proved different from the identity, so there are no pairs to tell \
         apart: the group is trivial, or has no small quotient"
    )]
    NothingDiffers,
    /// The group is too small, or too hard, for this task.
    #[error("{DRAWS} draws in this group did not give {0}")]
    Exhausted(&'static str),
}

/// How the words of a triplet or an attack are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// As in the paper, where the spelling gives the answer away.
    Paper,
    /// So that it does not.
    Hard,
}

/// Draws the words of every task in one group.
#[derive(Clone, Debug)]
pub struct Sampler {
    separator: Separator,
    solver: Solver,
    relations: Relations,
    /// If the group is BS(1,2).
    roles: Option<Roles>,
    generators: Vec<Letter>,
    hard_generators: Vec<Letter>,
}

impl Sampler {
    /// Prepares to draw from `group`. For a general presentation that takes a search.
    pub fn new(group: &Group) -> Result<Sampler, TaskError> {
        let (separator, generators) =
            (Separator::new(group), Vec::from_iter(1..=group.generators() as Letter));
        if !generators.iter().any(|&generator| separator.different(&[generator], &[])) {
            return Err(TaskError::NothingDiffers);
        }
        let (relations, hard_generators) = match group.family() {
            Family::Artin(matrix) => (Relations::Artin(matrix.clone()), hard::generators(matrix)),
            _ => (Relations::Listed(Relators::new(group.generators(), group.relators())), generators.clone()),
        };
        let roles = if let Family::Bs12(roles) = group.family() { Some(*roles) } else { None };
        let solver = Solver::new(group, Effort::default());
        Ok(Sampler { separator, solver, relations, roles, generators, hard_generators })
    }

    fn differ(&self, left: &[Letter], right: &[Letter]) -> bool {
        self.separator.different(left, right)
    }

    fn tangler(&self) -> Tangler<'_> {
        Tangler { relations: &self.relations, generators: &self.generators }
    }
}

/// The first that `draw` gives. An error says what was `wanted`.
fn redraw<T>(wanted: &'static str, mut draw: impl FnMut() -> Option<T>) -> Result<T, TaskError> {
    (0..DRAWS).find_map(|_| draw()).ok_or(TaskError::Exhausted(wanted))
}
