//! The number n of generators.

use core::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Letter, Word};

/// The n of Wu's formula, known to lie between [`Rank::MIN`] and [`Rank::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Rank(u8);

/// An n that Relator does not serve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("n must be a whole number from {} to {}", Rank::MIN, Rank::MAX)]
pub struct RankError;

impl Rank {
    /// The least n: π_3(S²).
    pub const MIN: usize = 2;
    /// The greatest n: one for each of the letters x y z p q r s t u v w.
    pub const MAX: usize = 11;
    /// The n whose alphabet holds every other.
    pub(super) const GREATEST: Rank = Rank(Rank::MAX as u8);

    /// Checks that `n` is in range.
    pub fn new(n: usize) -> Result<Rank, RankError> {
        (Rank::MIN..=Rank::MAX).contains(&n).then_some(Rank(n as u8)).ok_or(RankError)
    }

    /// The number of generators.
    pub fn get(self) -> usize {
        self.0.into()
    }

    /// Whether [`class`](super::class) can tell the homotopy class of a cycle.
    pub fn class_is_known(self) -> bool {
        self.0 <= 4
    }

    /// The most letters in a training word or a completion: Appendix C for n = 3, 4, 5, continued.
    pub fn length_cap(self) -> usize {
        (200 * (self.get() - 2)).max(100)
    }

    /// The word whose normal closure is R_`index`.
    pub fn relator(self, index: usize) -> Word {
        let generators = if index == 0 { 1..=self.get() } else { index..=index };
        generators.map(|generator| generator as Letter).collect()
    }

    /// The 2n letters, in the order x_1, x_1⁻¹, x_2, x_2⁻¹…
    pub fn letters(self) -> impl Iterator<Item = Letter> + Clone {
        (1..=Letter::from(self.0)).flat_map(|generator| [generator, -generator])
    }
}

impl TryFrom<usize> for Rank {
    type Error = RankError;

    fn try_from(n: usize) -> Result<Rank, RankError> {
        Rank::new(n)
    }
}

impl From<Rank> for usize {
    fn from(n: Rank) -> usize {
        n.get()
    }
}

impl FromStr for Rank {
    type Err = RankError;

    fn from_str(text: &str) -> Result<Rank, RankError> {
        Rank::new(text.parse().map_err(|_| RankError)?)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
