//! The filter between a generator and the user.

use alloc::collections::BTreeSet;

use serde::Serialize;

use super::{Attempt, Core, Rank};
use crate::Word;

/// A verified cycle other than the identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cycle {
    /// The reduced word.
    pub word: Word,
    /// Its class, where that is known.
    pub class: Option<i64>,
}

/// Lets through cycles that are distinct up to rotation, inversion and conjugation.
#[derive(Clone, Debug)]
pub struct Harvest {
    n: Rank,
    nontrivial_only: bool,
    cores: BTreeSet<Core>,
}

impl Harvest {
    /// With `nontrivial_only`, a cycle must be proved non-trivial: for n ≥ 5 none passes.
    pub fn new(n: Rank, nontrivial_only: bool) -> Harvest {
        Harvest { n, nontrivial_only, cores: BTreeSet::new() }
    }

    /// The attempt's cycle, if it is a new one. The word is judged afresh, whatever the attempt claims.
    pub fn accept(&mut self, attempt: &Attempt) -> Option<Cycle> {
        let judged = Attempt::judge(Word::default(), attempt.word.reduced(), self.n);
        let wanted = if self.nontrivial_only { judged.is_nontrivial() } else { judged.cycle };
        let new = wanted && self.cores.insert(Core::of(&judged.word));
        new.then_some(Cycle { word: judged.word, class: judged.class })
    }
}
