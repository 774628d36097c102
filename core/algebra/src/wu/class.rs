//! The homotopy class of a cycle, for n ≤ 4. The paper leaves this open (Remark 3.3);
//! `docs/homotopy-class.md` gives the proof.

use alloc::{format, string::String};

use once_cell::race::OnceBox;
use serde::Serialize;

use super::{Label, MagnusSum, Rank, Residuals, is_cycle};
use crate::{Letter, Word};

/// The class of `word` in π_{n+1}(S²): an integer for n = 2, and 0 or 1 for n = 3 and 4. Class 0
/// means a boundary. `None` if the word is not a cycle, or n ≥ 5.
pub fn class(word: &[Letter], n: Rank) -> Option<i64> {
    is_cycle(word, n).then(|| class_of_cycle(word, n))?
}

/// [`class`], for a word already known to be a cycle.
pub(super) fn class_of_cycle(cycle: &[Letter], n: Rank) -> Option<i64> {
    static SUMS: [OnceBox<MagnusSum>; 3] = [const { OnceBox::new() }; 3];
    let monomials = MagnusSum::monomials_of_class(n)?;
    let sum = SUMS[n.get() - Rank::MIN].get_or_init(|| MagnusSum::new(monomials, n).into()).of(cycle);
    Some(if n.get() == 2 { sum } else { sum & 1 })
}

/// A word that had to be a cycle, and is not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the word is not a cycle for n = {n}: it does not lie in R_{outside}")]
pub struct NotACycle {
    n: Rank,
    outside: usize,
}

pub(super) fn require_cycle(word: &[Letter], n: Rank) -> Result<(), NotACycle> {
    let outside = Residuals::of(word, n).label().iter().position(|&inside| !inside);
    outside.map_or(Ok(()), |outside| Err(NotACycle { n, outside }))
}

/// All that the algebra can say about one word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// The number of generators.
    pub n: Rank,
    /// The word as it was given.
    pub word: Word,
    /// Its reduced form.
    pub reduced: Word,
    /// Which of R_0…R_n it lies in.
    pub label: Label,
    /// Whether it lies in all of them. The identity does.
    pub cycle: bool,
    /// Its [`class`].
    pub class: Option<i64>,
}

/// Checks `word`, whose letters must not exceed `n`.
pub fn check(word: &Word, n: Rank) -> Check {
    let reduced = word.reduced();
    let residuals = Residuals::of(&reduced, n);
    let cycle = residuals.all_empty();
    let class = cycle.then(|| class_of_cycle(&reduced, n)).flatten();
    Check { n, word: word.clone(), reduced, label: residuals.label(), cycle, class }
}

impl Check {
    /// One sentence for people about the class of the word.
    pub fn class_sentence(&self) -> String {
        match (self.cycle, self.reduced.is_empty()) {
            (false, _) => "Not a cycle, so it has no homotopy class.".into(),
            (true, true) => format!("The identity: trivial in {}.", homotopy_group(self.n)),
            (true, false) => class_sentence(self.class, self.n),
        }
    }
}

/// One sentence for people about a cycle whose [`class`] came out as `class`.
pub fn class_sentence(class: Option<i64>, n: Rank) -> String {
    let group = homotopy_group(n);
    match class {
        Some(0) => format!("A boundary: trivial in {group}."),
        Some(class) => format!("Non-trivial: class {class} in {group}."),
        None => format!("Its class in {group} is unknown: Relator decides it only for n ≤ 4."),
    }
}

/// The group that the cycles of rank `n` present, as in `π₄(S²) = Z/2`. The values are Toda's.
pub fn homotopy_group(n: Rank) -> &'static str {
    const GROUPS: [&str; Rank::MAX - Rank::MIN + 1] = [
        "π₃(S²) = Z",
        "π₄(S²) = Z/2",
        "π₅(S²) = Z/2",
        "π₆(S²) = Z/12",
        "π₇(S²) = Z/2",
        "π₈(S²) = Z/2",
        "π₉(S²) = Z/3",
        "π₁₀(S²) = Z/15",
        "π₁₁(S²) = Z/2",
        "π₁₂(S²) = Z/2 × Z/2",
    ];
    GROUPS[n.get() - Rank::MIN]
}
