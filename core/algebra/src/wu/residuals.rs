//! Membership in R_0…R_n, decided letter by letter.

use alloc::{vec, vec::Vec};

use super::Rank;
use crate::{Letter, Word};

/// For each of R_0…R_n, whether a word lies in it (Definition 4.1).
pub type Label = Vec<bool>;

/// The reduced images of a word in the n+1 free groups F/R_i.
///
/// For i > 0 the image deletes x_i. For i = 0 it writes x_n as (x_1…x_{n-1})⁻¹. A word lies in R_i
/// exactly when residual i is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Residuals(Vec<Word>);

impl Residuals {
    /// The residuals of `word`, whose letters must not exceed `n`.
    pub fn of(word: &[Letter], n: Rank) -> Residuals {
        let mut residuals = Residuals(vec![Word::default(); n.get() + 1]);
        word.iter().for_each(|&letter| residuals.push(letter));
        residuals
    }

    /// Multiplies the word by `letter` on the right. Pushing `-letter` undoes it.
    pub fn push(&mut self, letter: Letter) {
        let n = self.0.len() as Letter - 1;
        debug_assert!((1..=n).contains(&letter.abs()), "letter {letter} is beyond n = {n}");
        let (zeroth, others) = self.0.split_at_mut(1);
        match letter {
            _ if letter == n => (1..n).rev().for_each(|x| zeroth[0].push_reducing(-x)),
            _ if letter == -n => (1..n).for_each(|x| zeroth[0].push_reducing(x)),
            _ => zeroth[0].push_reducing(letter),
        }
        for (deleted, residual) in (1..).zip(others) {
            if letter.abs() != deleted {
                residual.push_reducing(letter);
            }
        }
    }

    /// The residual words, R_0's first.
    pub fn words(&self) -> &[Word] {
        &self.0
    }

    /// Which subgroups the word lies in.
    pub fn label(&self) -> Label {
        self.0.iter().map(|residual| residual.is_empty()).collect()
    }

    /// Whether the word lies in all n+1 subgroups.
    pub fn all_empty(&self) -> bool {
        self.0.iter().all(|residual| residual.is_empty())
    }
}

/// Whether `word` lies in R_0 ∩ … ∩ R_n. The identity does.
pub fn is_cycle(word: &[Letter], n: Rank) -> bool {
    Residuals::of(word, n).all_empty()
}
