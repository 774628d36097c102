//! The word problem: equality and length in BS(1,2), in Artin groups and in any presented group.

pub mod artin;
pub mod bs12;
mod coxeter;
mod group;
mod presented;
mod reading;
mod separator;
pub mod tasks;

pub use coxeter::Coxeter;
pub use group::{Family, Group};
pub use separator::Separator;

/// The most generators that a group may have.
pub const MAX_GENERATORS: usize = 1_000;

/// The most letters that a group's relators may have together, once they are written out.
pub const MAX_RELATOR_LETTERS: usize = 1_000_000;

/// The place of a letter's generator, counted from 0.
fn generator(letter: crate::Letter) -> usize {
    letter.unsigned_abs() as usize - 1
}

/// The place of a letter in the list a, a⁻¹, b, b⁻¹…
fn slot(letter: crate::Letter) -> usize {
    2 * generator(letter) + usize::from(letter < 0)
}

/// The letters of the first `generators` generators, by [`slot`].
fn letters(generators: usize) -> impl Iterator<Item = crate::Letter> + Clone {
    (1..=generators as crate::Letter).flat_map(|letter| [letter, -letter])
}
