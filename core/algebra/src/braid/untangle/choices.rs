//! The moves among which a search or an agent chooses.

use alloc::vec::Vec;

use crate::Letter;
use crate::braid::Strands;
use crate::moves::{Bond, Bonds, Kind, Move, kind_at};

/// No move that is offered here depends on the number of strands.
pub(super) const BONDS: Strands = Strands(usize::MAX);

/// The choices that belong to one crossing: its rewrite, and four insertions.
pub const SLOTS: usize = 5;

/// A move, and its place in a table with a row per crossing and [`SLOTS`] columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The move.
    pub step: Move,
    /// `crossing × SLOTS + column`.
    pub slot: usize,
}

/// Every cancellation, commutation and braid move, and every insertion that sets up a braid move.
///
/// Handle reduction inserts in no other way, so these choices can untangle every trivial braid.
pub fn choices(word: &[Letter]) -> Vec<Choice> {
    let mut choices = Vec::with_capacity(2 * word.len());
    for (at, pair) in word.windows(2).enumerate() {
        let (first, second) = (pair[0], pair[1]);
        let mut offer = |column, kind, place, letter| {
            choices.push(Choice { step: Move { kind, at: place, letter }, slot: at * SLOTS + column });
        };
        if let Some(kind) = kind_at(&word[at..], &BONDS) {
            offer(0, kind, at, first);
        }
        if BONDS.bond(first, second) != Bond::Braid {
            continue;
        }
        // A letter that is there already needs no insertion.
        for (column, third) in [(1, first), (2, -first)] {
            if word.get(at + 2) != Some(&third) && kind_at(&[first, second, third], &BONDS).is_some() {
                offer(column, Kind::Insert, at + 2, third);
            }
        }
        for (column, lead) in [(3, second), (4, -second)] {
            if word[..at].last() != Some(&lead) && kind_at(&[lead, first, second], &BONDS).is_some() {
                offer(column, Kind::Insert, at, -lead);
            }
        }
    }
    choices
}
