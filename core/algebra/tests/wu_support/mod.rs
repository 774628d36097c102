//! Shorthand for the tests of Wu's formula.

use relator_algebra::{Word, notation::Alphabet, wu::Rank};

pub fn rank(n: usize) -> Rank {
    Rank::new(n).unwrap()
}

pub fn read(text: &str) -> Word {
    Alphabet::wu(rank(Rank::MAX)).read(text).unwrap()
}
