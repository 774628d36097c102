//! The numbering of letters in the tables of a network.

use relator_algebra::Letter;

/// The row of a letter in a vocabulary: padding (0), the generators, and then their inverses.
pub fn token(letter: Letter, generators: usize) -> i32 {
    if letter >= 0 { letter } else { generators as i32 - letter }
}
