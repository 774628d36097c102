//! What a search found, checked, and in a reader's words.

use alloc::{format, string::String, vec::Vec};

use serde::Serialize;

use super::{Method, lower_bound};
use crate::braid::Braid;
use crate::moves::{Move, replay};
use crate::{Word, counted};

/// What a search claims.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The moves that it made, or none if it gave up.
    pub moves: Vec<Move>,
    /// The words that it looked at.
    pub nodes: usize,
    /// A lower bound on the moves that it has proved on its way.
    pub at_least: usize,
}

/// The answer to `braid untangle`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Untangling {
    /// The braid, as it was read.
    #[serde(flatten)]
    pub braid: Braid,
    /// Decided exactly, whatever the search found.
    pub trivial: bool,
    /// Whether `moves` leave the empty word.
    pub solved: bool,
    /// The method that made `moves`. None for a braid that is not trivial.
    pub method: Option<Method>,
    /// They have been replayed.
    pub moves: Vec<Move>,
    /// What they leave.
    pub rest: Word,
    /// No untangling has fewer moves. None for a braid that is not trivial.
    pub at_least: Option<usize>,
    /// Whether `moves` are proved to be the fewest.
    pub fewest: bool,
    /// The words that the search looked at.
    pub nodes: usize,
}

impl Untangling {
    /// The answer for a braid that was proved not to be trivial.
    pub fn impossible(braid: &Braid) -> Untangling {
        Untangling {
            braid: braid.clone(),
            trivial: false,
            solved: false,
            method: None,
            moves: Vec::new(),
            rest: braid.word().clone(),
            at_least: None,
            fewest: false,
            nodes: 0,
        }
    }

    /// Replays what `method` has `found` for the trivial `braid`.
    pub fn of(braid: &Braid, method: Method, found: Found) -> Untangling {
        let Found { moves, nodes, at_least } = found;
        let rest = replay(braid.word(), &moves, &braid.bonds()).expect("searches make only legal moves");
        let (solved, at_least) = (rest.is_empty(), at_least.max(lower_bound(braid.word())));
        let fewest = solved && moves.len() == at_least;
        let (braid, method, at_least) = (braid.clone(), Some(method), Some(at_least));
        Untangling { braid, trivial: true, solved, method, moves, rest, at_least, fewest, nodes }
    }

    /// The verdict, in a sentence or two.
    pub fn sentence(&self) -> String {
        let (Some(method), Some(at_least)) = (self.method, self.at_least) else {
            return "The braid is not trivial, so no moves untangle it.".into();
        };
        let (moves, by) = (counted(self.moves.len(), "move"), method.description());
        match (self.solved, self.fewest) {
            _ if self.braid.word().is_empty() => {
                "The braid has no crossings: there is nothing to untangle.".into()
            }
            (true, true) => format!("Untangled in {moves} by {by}. No untangling is shorter."),
            (true, false) => {
                format!("Untangled in {moves} by {by}. Every untangling takes at least {at_least}.")
            }
            (false, _) => format!(
                "The braid is trivial, but {by} did not untangle it. That takes at least {at_least} moves."
            ),
        }
    }
}
