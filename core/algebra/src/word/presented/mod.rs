//! Methods for any presentation. The problem is undecidable, so each works within a budget.

mod abelian;
mod permutations;
mod rotations;

use alloc::vec::Vec;

use super::Group;
use crate::Letter;
use abelian::Character;
use permutations::Action;

/// Homomorphisms to groups in which words are easy to compare.
#[derive(Clone, Debug)]
pub(super) struct Images {
    characters: Vec<Character>,
    /// By increasing degree.
    actions: Vec<Action>,
}

impl Images {
    pub fn find(group: &Group, budget: usize, seed: u64) -> Images {
        Images { characters: abelian::characters(group), actions: permutations::actions(group, budget, seed) }
    }

    pub fn separate(&self, left: &[Letter], right: &[Letter]) -> bool {
        self.characters.iter().any(|character| character.value(left) != character.value(right))
            || self.actions.iter().any(|action| action.image(left) != action.image(right))
    }
}
