//! The word problem: equality and length in BS(1,2), in Artin groups and in any presented group.

mod answers;
pub mod artin;
mod ball;
pub mod bs12;
mod budget;
pub mod certificate;
mod coxeter;
mod group;
pub mod picture;
mod presented;
mod reading;
mod search;
mod separator;
mod solver;
pub mod tasks;
mod typeset;

use crate::letters::{generator, inverse_letters};

pub use answers::{Bound, Equality, Length, Verdict};
pub use budget::Effort;
pub use certificate::{Certificate, Line, Walk};
pub use coxeter::Coxeter;
pub use group::{Family, Group};
pub use separator::Separator;
pub use solver::Solver;

/// The most generators that a group may have.
pub const MAX_GENERATORS: usize = 1_000;

/// The most letters that a group's relators may have together, once they are written out.
pub const MAX_RELATOR_LETTERS: usize = 1_000_000;

/// The most steps that a proof may have, besides four for each letter of its words.
const MAX_PROOF_STEPS: usize = 1_000_000;

/// The most steps that a proof about words of this many letters may have.
fn proof_room(letters: usize) -> usize {
    MAX_PROOF_STEPS + 4 * letters
}

/// U V⁻¹, letter for letter.
fn quotient(left: &[crate::Letter], right: &[crate::Letter]) -> crate::Word {
    left.iter().copied().chain(inverse_letters(right)).collect()
}

/// The place of a letter in the list a, a⁻¹, b, b⁻¹…
fn slot(letter: crate::Letter) -> usize {
    2 * generator(letter) + usize::from(letter < 0)
}

/// The letters of the first `generators` generators, by [`slot`].
fn letters(generators: usize) -> impl Iterator<Item = crate::Letter> + Clone {
    (1..=generators as crate::Letter).flat_map(|letter| [letter, -letter])
}
