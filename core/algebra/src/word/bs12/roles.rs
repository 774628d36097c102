//! BS(1,2) under other names, such as ⟨t, x | t⁻¹ x t = x²⟩.

use super::{A, B};
use crate::{Letter, Word};

/// The letters of a presentation that play a and b in b a b⁻¹ = a².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    /// The letter that is doubled.
    pub a: Letter,
    /// The letter that doubles it.
    pub b: Letter,
}

impl Roles {
    /// The roles in `bs12`.
    pub const STANDARD: Roles = Roles { a: A, b: B };

    pub(crate) fn recognise(generators: usize, relators: &[Word]) -> Option<Roles> {
        let (2, [relator]) = (generators, relators) else { return None };
        let spells = |roles: &Roles| {
            let own = roles.relator();
            (0..own.len())
                .any(|start| [&own, &own.inverse()].iter().any(|own| own.rotated(start) == *relator))
        };
        [(A, B), (A, -B), (B, A), (B, -A)].into_iter().map(|(a, b)| Roles { a, b }).find(spells)
    }

    pub(crate) fn relator(self) -> Word {
        self.own(&[B, A, -B, -A, -A])
    }

    /// A word of the presentation, with 1 for a and 2 for b.
    pub fn standard(self, word: &[Letter]) -> Word {
        let rename =
            |&letter: &Letter| letter.signum() * if letter.abs() == self.a { A } else { B * self.b.signum() };
        word.iter().map(rename).collect()
    }

    /// A word with 1 for a and 2 for b, in the letters of the presentation.
    pub fn own(self, word: &[Letter]) -> Word {
        word.iter().map(|&letter| letter.signum() * if letter.abs() == A { self.a } else { self.b }).collect()
    }
}
