//! Words as people write and paste them: one grammar, with an [`Alphabet`] for each area.
//!
//! Conjugates and commutators are those of Section 3 of the paper on Wu's formula: u^v = v⁻¹uv and
//! [u,v] = u⁻¹v⁻¹uv. Text with two readings is refused. `docs/notation.md` lists the spellings.
//!
//! Reading takes three steps, each linear. `text` rewrites Unicode and LaTeX as plain text; `grammar`
//! parses that into an `expression`, which knows its length; and only a word within the limit is
//! written out.
//!
//! ```
//! use relator_algebra::{notation::Alphabet, wu::Rank};
//!
//! let alphabet = Alphabet::wu(Rank::new(3).unwrap());
//! let word = alphabet.read("[x₁, y²]").unwrap();
//! assert_eq!(alphabet.spell(&word), "XYYxyy");
//! assert_eq!(alphabet.read("xyp").unwrap_err().column(), 3);
//! ```

mod alphabet;
mod brackets;
mod equation;
mod error;
mod expression;
mod generators;
mod grammar;
mod names;
mod reader;
mod source;
mod spellings;
mod text;
mod tokens;

pub use alphabet::{Alphabet, Base};
pub use error::NotationError;
pub use source::Language;

/// The most letters that a word, or any part of it, may have once it is written out.
pub const MAX_LETTERS: usize = 10_000_000;

/// The most brackets that may be open at once.
pub const MAX_DEPTH: usize = 200;

/// The most strands that a braid may have.
pub const MAX_STRANDS: usize = 100_000;

/// The most letters in the name of a group's generator.
pub const MAX_NAME_LETTERS: usize = 32;
