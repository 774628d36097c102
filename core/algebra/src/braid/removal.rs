//! Removing strands from a braid.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::{Braid, invariants::follow, is_trivial};
use crate::{Letter, Word};

/// A braid, and what is left of it without some strands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Removal {
    /// The braid, as it was given.
    pub word: Word,
    /// The strands that were removed, by their starting positions, in order.
    pub removed: Vec<usize>,
    /// The crossings among the other strands. Nothing is cancelled.
    pub braid: Word,
    /// The number of strands that are left.
    pub strands: usize,
    /// Whether what is left is trivial.
    pub trivial: bool,
}

/// Strands that cannot be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RemovalError {
    /// The braid has no such strand.
    #[error("there is no strand {strand}: this braid's strands are numbered from 1 to {strands}")]
    NoSuchStrand {
        /// The strand that was asked for.
        strand: usize,
        /// The braid's strands.
        strands: usize,
    },
    /// They are all the strands.
    #[error("that removes every strand, and a braid needs at least one")]
    NothingLeft,
}

impl Braid {
    /// This braid without the strands that start at the positions `removed`, counted from 1.
    pub fn without(&self, removed: &[usize]) -> Result<Braid, RemovalError> {
        let strands = self.strands();
        let mut is_kept = vec![true; strands];
        for &strand in removed {
            let place = is_kept.get_mut(strand.wrapping_sub(1));
            *place.ok_or(RemovalError::NoSuchStrand { strand, strands })? = false;
        }
        // The position of each kept strand among the kept ones.
        let (mut positions, mut kept): (Vec<Letter>, Letter) = (Vec::with_capacity(strands), 0);
        for &is_kept in &is_kept {
            kept += Letter::from(is_kept);
            positions.push(kept);
        }
        let mut word = Word::default();
        follow(self, |letter, [left, right]| {
            if is_kept[left - 1] && is_kept[right - 1] {
                word.push(positions[left - 1] * letter.signum());
                positions.swap(left - 1, right - 1);
            }
        });
        Braid::new(word, kept as usize).map_err(|_| RemovalError::NothingLeft)
    }
}

/// Removes the strands that start at the positions `removed`, and decides what is left.
pub fn remove_strands(braid: &Braid, removed: &[usize]) -> Result<Removal, RemovalError> {
    let rest = braid.without(removed)?;
    let mut removed = removed.to_vec();
    removed.sort_unstable();
    removed.dedup();
    let (word, trivial) = (braid.word().clone(), is_trivial(&rest));
    Ok(Removal { word, removed, braid: rest.word().clone(), strands: rest.strands(), trivial })
}
