//! What can be read off a braid by following its strands. A strand is named by its starting position,
//! counted from 1.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use serde::Serialize;

use super::Braid;
use crate::Letter;

/// The linking number of two components of a braid's closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Linking {
    /// The first strand of each component. In a pure braid each strand is a component.
    pub strands: [usize; 2],
    /// Half the crossings between the two, counted with their signs.
    pub number: i64,
}

/// The positive crossings less the negative ones.
pub fn exponent_sum(braid: &Braid) -> i64 {
    braid.word().letters().map(|letter| i64::from(letter.signum())).sum()
}

/// The position at which each strand ends.
pub fn permutation(braid: &Braid) -> Vec<usize> {
    let mut ends = vec![0; braid.strands()];
    for (position, strand) in (1..).zip(follow(braid, |_, _| {})) {
        ends[strand - 1] = position;
    }
    ends
}

/// The linking numbers other than 0, in the order of their strands.
pub fn linking_numbers(braid: &Braid) -> Vec<Linking> {
    let ends = permutation(braid);
    let mut components = vec![0; braid.strands()];
    for first in 1..=braid.strands() {
        let mut strand = first;
        while components[strand - 1] == 0 {
            components[strand - 1] = first;
            strand = ends[strand - 1];
        }
    }
    let mut crossings = BTreeMap::new();
    follow(braid, |letter, strands| {
        let [one, other] = strands.map(|strand| components[strand - 1]);
        if one != other {
            *crossings.entry([one.min(other), one.max(other)]).or_insert(0) += i64::from(letter.signum());
        }
    });
    let linked = crossings.into_iter().filter(|&(_, sum)| sum != 0);
    linked.map(|(strands, sum)| Linking { strands, number: sum / 2 }).collect()
}

/// Shows `visit` each crossing with the strands that enter it, the left one first. Gives the strand
/// that ends at each position.
pub(super) fn follow(braid: &Braid, mut visit: impl FnMut(Letter, [usize; 2])) -> Vec<usize> {
    let mut strands: Vec<usize> = (1..=braid.strands()).collect();
    for letter in braid.word().letters() {
        let right = letter.unsigned_abs() as usize;
        visit(letter, [strands[right - 1], strands[right]]);
        strands.swap(right - 1, right);
    }
    strands
}
