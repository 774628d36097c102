//! The ways to untangle a braid, their limits, and those of them that need no network.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::walls::MAX_SEARCHED;
use super::{Beam, Found, Offer, Untangling, by_length, by_walls, fewest_moves};
use crate::Letter;
use crate::braid::{Braid, HANDLE_MOVES, handle_reduction, is_trivial};
use crate::moves::cancelling;

/// `exact` keeps every word that it has seen.
const MAX_EXACT: usize = 100;
/// Past this, `auto` does without the network, which would take seconds.
const MAX_AUTO_NETWORK: usize = 120;
/// Past this, `auto` goes straight to handle reduction: each word of a search costs its length squared.
const MAX_AUTO_SEARCH: usize = 600;

/// A way to untangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// `beam` where it suits and succeeds, and else the shorter of `walls` and `handle`.
    Auto,
    /// Our network's first choice at every step.
    Policy,
    /// Beam search, guided by our network.
    Beam,
    /// The paper's agent.
    Paper,
    /// A* for the fewest moves.
    Exact,
    /// Cancelling and commuting alone.
    Cancel,
    /// Beam search, guided by the lower bound.
    Walls,
    /// Beam search, guided by length.
    Length,
    /// Dehornoy's handle reduction.
    Handle,
}

/// Why a method cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UntangleError {
    /// No such name.
    #[error("`{0}` is not a method")]
    Unknown(String),
    /// A method that runs a network, where there is none.
    #[error("the method `{0}` needs a network")]
    NeedsNetwork(Method),
    /// A braid past a method's limit.
    #[error("the braid has {found} crossings, and `{method}` takes at most {limit}; `auto` takes more")]
    TooLong {
        /// The method.
        method: Method,
        /// The braid's crossings.
        found: usize,
        /// The method's limit.
        limit: usize,
    },
    /// A braid whose untangling is too long to list.
    #[error("the braid is trivial, but handle reduction takes more than the limit of {} moves", HANDLE_MOVES)]
    TooManyMoves,
}

impl Method {
    /// Every method.
    pub const ALL: [Method; 9] = {
        use Method::*;
        [Auto, Policy, Beam, Paper, Exact, Cancel, Walls, Length, Handle]
    };

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it is, to follow "by".
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Method::Auto => ("auto", "beam, or else the shorter of walls and handle"),
            Method::Policy => ("policy", "the network alone"),
            Method::Beam => ("beam", "beam search with the network"),
            Method::Paper => ("paper", "the paper's agent"),
            Method::Exact => ("exact", "exact search"),
            Method::Cancel => ("cancel", "cancelling and commuting"),
            Method::Walls => ("walls", "beam search on the lower bound"),
            Method::Length => ("length", "beam search on length"),
            Method::Handle => ("handle", "handle reduction"),
        }
    }

    /// The search with our network that this method starts with on `braid`, if any.
    pub fn with_network(self, braid: &Braid) -> Option<Method> {
        match self {
            Method::Auto if braid.word().len() <= MAX_AUTO_NETWORK => Some(Method::Beam),
            Method::Policy | Method::Beam => Some(self),
            _ => None,
        }
    }

    /// Refuses a braid that is too long for this method.
    pub fn admit(self, braid: &Braid) -> Result<(), UntangleError> {
        let limit = match self {
            Method::Auto | Method::Handle => usize::MAX,
            Method::Exact => MAX_EXACT,
            _ => MAX_SEARCHED,
        };
        let found = braid.word().len();
        if found > limit { Err(UntangleError::TooLong { method: self, found, limit }) } else { Ok(()) }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = UntangleError;

    fn from_str(name: &str) -> Result<Method, UntangleError> {
        Method::ALL
            .into_iter()
            .find(|method| method.name() == name)
            .ok_or_else(|| UntangleError::Unknown(name.into()))
    }
}

/// Untangles `braid` with no network, looking at no more than `budget` words.
pub fn untangle(braid: &Braid, method: Method, budget: Option<usize>) -> Result<Untangling, UntangleError> {
    method.admit(braid)?;
    if is_trivial(braid) { search(braid, method, budget) } else { Ok(Untangling::impossible(braid)) }
}

/// [`untangle`] for a trivial `braid`.
fn search(braid: &Braid, method: Method, budget: Option<usize>) -> Result<Untangling, UntangleError> {
    let word = braid.word();
    let beam = |guide: fn(&[Letter]) -> Vec<Offer>| Beam::of_method(word, method, budget).follow(guide);
    let found = match method {
        Method::Policy | Method::Beam | Method::Paper => return Err(UntangleError::NeedsNetwork(method)),
        Method::Auto => {
            let by_handles = search(braid, Method::Handle, None)?;
            if word.len() > MAX_AUTO_SEARCH {
                return Ok(by_handles);
            }
            let searched = search(braid, Method::Walls, budget)?;
            let better = searched.solved && searched.moves.len() <= by_handles.moves.len();
            return Ok(if better { searched } else { by_handles });
        }
        // It keeps each word and each move from it, so a long word costs more.
        Method::Exact => fewest_moves(word, budget.unwrap_or(500_000 * 16 / word.len().max(16))),
        Method::Walls => beam(by_walls),
        Method::Length => beam(by_length),
        Method::Cancel => Found { moves: cancelling(word, &braid.bonds()).1, ..Found::default() },
        Method::Handle => {
            let moves = handle_reduction(braid, HANDLE_MOVES).ok_or(UntangleError::TooManyMoves)?.moves;
            Found { moves, ..Found::default() }
        }
    };
    Ok(Untangling::of(braid, method, found))
}
