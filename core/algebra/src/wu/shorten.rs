//! A search for a shorter cycle of the same homotopy class.

use core::iter;

use serde::Serialize;

use super::{NotACycle, Rank, class, class::require_cycle, thetas::search};
use crate::{Letter, Word, random};

/// The default budget of [`shorten`].
pub const SHORTEN_STEPS: usize = 200_000;

/// The outcome of [`shorten`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shortened {
    /// The cycle, as it was given.
    pub word: Word,
    /// The shortest cycle of its class that was found.
    pub shortest: Word,
    /// The class of both, where it is known.
    pub class: Option<i64>,
    /// How many steps of the budget were used.
    pub steps: usize,
}

/// A cycle of the same class as `word`, and no longer.
///
/// - For a boundary that is the identity.
/// - For n = 2 it is a shortest word of the class.
/// - For n = 3 and 4 there is one other class, so any cycle of it will do. The result is the best that a
///   search finds in `budget_steps`, and need not resemble `word`.
/// - For n ≥ 5 the class cannot be checked, so the word is only conjugated, which is known to keep it.
pub fn shorten(word: &[Letter], n: Rank, budget_steps: usize, seed: u64) -> Result<Shortened, NotACycle> {
    require_cycle(word, n)?;
    let word = Word::from(word);
    let conjugate = word.cyclically_reduced();
    let wanted = class(&conjugate, n);
    let (found, steps) = match wanted {
        None => (None, 0),
        Some(0) => (Some(Word::default()), 0),
        Some(area) if n.get() == 2 => (Some(enclosing(area)), 0),
        Some(_) => {
            let (found, steps) = search(&mut random::seeded(seed, 0), n, conjugate.clone(), budget_steps);
            (Some(found), steps)
        }
    };
    let verified = found.filter(|found| found.len() < conjugate.len() && class(found, n) == wanted);
    Ok(Shortened { word, shortest: verified.unwrap_or(conjugate), class: wanted, steps })
}

/// For n = 2 a cycle is a closed path in the plane, and its class is the signed area inside. The least
/// perimeter belongs to a near-square whose last row is filled in part.
fn enclosing(area: i64) -> Word {
    let cells = area.unsigned_abs();
    let width = (cells - 1).isqrt() + 1;
    let (rows, rest) = (cells / width, cells % width);
    let sides = [(1, width), (2, rows), (-1, width - rest), (2, 1), (-1, rest), (-2, rows + 1)];
    let path =
        Word::product(sides.into_iter().flat_map(|(letter, count)| iter::repeat_n(letter, count as usize)));
    if area > 0 { path } else { path.inverse() }
}
