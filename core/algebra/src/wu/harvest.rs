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

/// A [`Cycle`] that the algebra has judged, as no other can be made. Many can be judged side by side.
#[derive(Clone, Debug)]
pub struct Verified {
    cycle: Cycle,
    core: Core,
}

impl Verified {
    /// `word`, if it is a cycle other than the identity.
    pub fn of(word: &Word, n: Rank) -> Option<Verified> {
        let Attempt { word, cycle, class, .. } = Attempt::judge(Word::default(), word.reduced(), n);
        cycle.then(|| Verified { core: Core::of(&word), cycle: Cycle { word, class } })
    }
}

/// Lets through cycles that are distinct up to rotation, inversion and conjugation.
#[derive(Clone, Debug)]
pub struct Harvest {
    nontrivial_only: bool,
    cores: BTreeSet<Core>,
}

impl Harvest {
    /// With `nontrivial_only`, a cycle must be proved non-trivial: for n ≥ 5 none passes.
    pub fn new(nontrivial_only: bool) -> Harvest {
        Harvest { nontrivial_only, cores: BTreeSet::new() }
    }

    /// The cycle, if it is a new one.
    pub fn admit(&mut self, Verified { cycle, core }: Verified) -> Option<Cycle> {
        let wanted = !self.nontrivial_only || cycle.class.is_some_and(|class| class != 0);
        (wanted && self.cores.insert(core)).then_some(cycle)
    }
}
