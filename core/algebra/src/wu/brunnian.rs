//! Cycles as braids.
//!
//! Let strand n+1 wind round n straight strands, once round strand i for each x_i. This embeds the free
//! group in the braid group, and removing strand i deletes x_i. So a cycle other than the identity is a
//! Brunnian braid: non-trivial, but trivial without any one of its strands.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::{NotACycle, Rank, class::require_cycle};
use crate::{Letter, Word, braid::Braid};

/// A cycle and its braid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BrunnianBraid {
    /// The cycle, as it was given.
    pub word: Word,
    /// The braid, as a freely reduced word in σ_1…σ_n.
    pub braid: Word,
    /// n + 1.
    pub strands: usize,
}

/// A word that gives no Brunnian braid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrunnianError {
    /// It lies outside some R_i.
    #[error(transparent)]
    NotACycle(#[from] NotACycle),
    /// It reduces to the empty word.
    #[error("the word is the identity, so its braid is trivial: give a cycle that does not cancel")]
    Identity,
}

/// The image of any `word` under x_i ↦ σ_n…σ_{i+1}·σ_i²·σ_{i+1}⁻¹…σ_n⁻¹, freely reduced. It is Brunnian
/// when the word is not the identity and lies in R_1…R_n: no strand stands for R_0.
pub fn winding_braid(word: &Word, n: Rank) -> Braid {
    let last = n.get() as Letter;
    let winding = |i| Word::from(vec![i, i]).conjugate(&(i + 1..=last).map(|crossing| -crossing).collect());
    let crossings = word.substituted(&(1..=last).map(winding).collect::<Vec<_>>());
    Braid::new(crossings, n.get() + 1).expect("σ_1…σ_n are the crossings of n+1 strands")
}

/// The [`winding_braid`] of the cycle `word`.
pub fn brunnian_braid(word: &[Letter], n: Rank) -> Result<BrunnianBraid, BrunnianError> {
    require_cycle(word, n)?;
    let word = Word::from(word);
    let braid = winding_braid(&word, n);
    if braid.word().is_empty() {
        return Err(BrunnianError::Identity);
    }
    Ok(BrunnianBraid { word, braid: braid.word().clone(), strands: braid.strands() })
}
