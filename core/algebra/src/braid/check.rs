//! Whether a braid is trivial, whether two are equal, and the simplest reason why not.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Serialize;

use super::{
    Braid, Linking, dynnikov::coordinates_below, exponent_sum, is_trivial, linking_numbers, permutation,
};
use crate::Word;

/// The crossings and strands that the search for a smaller non-trivial braid may read in all.
const SEARCH_STEPS: usize = 4_000_000;

/// Larger coordinates are left out of a reason: nobody reads them, and JSON rounds them.
const SHOWN_BELOW: u64 = 1 << 53;

/// The most numbers that a sentence lists.
const LISTED: usize = 24;

/// What is proved about a braid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// The word, as it was read.
    pub word: Word,
    /// The number of strands.
    pub strands: usize,
    /// Whether the braid is the identity.
    pub trivial: bool,
    /// Why it is not.
    pub reason: Option<Reason>,
    /// Whether it is non-trivial, but trivial without any one strand. `None` if the search ran out.
    pub brunnian: Option<bool>,
    /// The positive crossings less the negative ones.
    pub exponent_sum: i64,
    /// The position at which each strand ends.
    pub permutation: Vec<usize>,
    /// The closure's linking numbers other than 0.
    pub linking_numbers: Vec<Linking>,
}

/// A proof that a braid is not trivial. Strands are named by their starting positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// The signs of its crossings do not cancel.
    ExponentSum {
        /// Their sum.
        sum: i64,
    },
    /// A strand ends in another's place.
    Permutation {
        /// The first such strand.
        strand: usize,
        /// Where it ends.
        end: usize,
    },
    /// Two strands wind round each other.
    Linking(Linking),
    /// Some of the strands are tangled by themselves.
    SubBraid {
        /// Those strands.
        strands: Vec<usize>,
        /// Their braid, freely reduced.
        word: Word,
    },
    /// Its Dynnikov coordinates are not (0, 1) at every strand.
    Coordinates {
        /// The coordinates, unless they grow past 2⁵³.
        pairs: Option<Vec<[i64; 2]>>,
    },
}

/// What is proved about two braids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Equality {
    /// The first word, as it was read.
    pub left: Word,
    /// The second word, as it was read.
    pub right: Word,
    /// The number of strands.
    pub strands: usize,
    /// Whether they are the same braid.
    pub equal: bool,
    /// Why the first times the inverse of the second is not trivial.
    pub reason: Option<Reason>,
}

/// Decides whether `braid` is trivial, and gives the simplest reason why not.
pub fn check(braid: &Braid) -> Check {
    let (sum, ends, links) = (exponent_sum(braid), permutation(braid), linking_numbers(braid));
    let moved = (1..).zip(&ends).find(|(strand, end)| strand != *end);
    let visible = (sum != 0)
        .then_some(Reason::ExponentSum { sum })
        .or(moved.map(|(strand, &end)| Reason::Permutation { strand, end }))
        .or(links.first().copied().map(Reason::Linking));
    let (reason, brunnian) = match visible {
        // Each of these shows in two strands alone, so it survives the removal of any third.
        Some(reason) => (Some(reason), Some(braid.strands() == 2)),
        None if is_trivial(braid) => (None, Some(false)),
        None => {
            let (reason, brunnian) = hidden_reason(braid);
            (Some(reason), brunnian)
        }
    };
    Check {
        word: braid.word().clone(),
        strands: braid.strands(),
        trivial: reason.is_none(),
        reason,
        brunnian,
        exponent_sum: sum,
        permutation: ends,
        linking_numbers: links,
    }
}

/// Decides whether two braids are equal, on the strands of the wider one.
pub fn equal(left: &Braid, right: &Braid) -> Equality {
    let Check { strands, trivial, reason, .. } = check(&left.over(right));
    Equality { left: left.word().clone(), right: right.word().clone(), strands, equal: trivial, reason }
}

/// The reason for a non-trivial pure braid whose linking numbers are all 0, and whether it is Brunnian.
///
/// Strands are removed, in blocks of halving size, as long as the rest stays non-trivial. A strand that
/// is needed stays needed among fewer, so after the blocks of one, none of those left can be spared.
fn hidden_reason(braid: &Braid) -> (Reason, Option<bool>) {
    let mut kept: Vec<usize> = (1..=braid.strands()).collect();
    let (mut tangle, mut steps, mut finished) = (braid.clone(), 0, true);
    let mut block = kept.len();
    'search: while block > 1 {
        block = block.div_ceil(2);
        let mut end = kept.len();
        while end > 0 {
            // Long words cost more for each crossing, because their coordinates are long.
            let crossings = tangle.word().len();
            steps += kept.len() + crossings.saturating_mul(1 + crossings / 20_000).min(SEARCH_STEPS);
            if steps > SEARCH_STEPS {
                finished = false;
                break 'search;
            }
            let start = end.saturating_sub(block);
            let removed: Vec<usize> = (start + 1..=end).collect();
            if let Some(rest) = tangle.without(&removed).ok().filter(|rest| !is_trivial(rest)) {
                tangle = rest;
                kept.drain(start..end);
            }
            end = start;
        }
    }
    if kept.len() < braid.strands() {
        return (Reason::SubBraid { strands: kept, word: tangle.word().reduced() }, Some(false));
    }
    (Reason::Coordinates { pairs: coordinates_below(braid, SHOWN_BELOW) }, finished.then_some(true))
}

impl Check {
    /// The verdict and its reason, for a reader.
    pub fn sentence(&self) -> String {
        match &self.reason {
            None => "Trivial.".into(),
            Some(reason) if self.brunnian == Some(true) && self.strands > 2 => format!(
                "Not trivial, and Brunnian: removing any one strand makes it trivial. As a whole, {}.",
                reason.clause()
            ),
            Some(reason) => format!("Not trivial: {}.", reason.clause()),
        }
    }
}

impl Equality {
    /// The verdict and its reason, for a reader.
    pub fn sentence(&self) -> String {
        match &self.reason {
            None => "Equal.".into(),
            Some(reason) => {
                format!(
                    "Different. The left times the inverse of the right is not trivial: {}.",
                    reason.clause()
                )
            }
        }
    }
}

impl Reason {
    /// The reason, as the end of a sentence.
    pub fn clause(&self) -> String {
        match self {
            Reason::ExponentSum { sum } => format!("its exponent sum is {sum}, and no move changes that"),
            Reason::Permutation { strand, end } => format!("strand {strand} ends in position {end}"),
            Reason::Linking(Linking { strands: [one, other], number }) => {
                format!("strands {one} and {other} have linking number {number}")
            }
            Reason::SubBraid { strands, word } => {
                let strands = match listed(strands) {
                    Some(list) => format!("strands {}", list.join(", ")),
                    None => format!("{} of its strands", strands.len()),
                };
                match listed(word) {
                    Some(list) => format!("{strands} alone form the non-trivial braid [{}]", list.join(",")),
                    None => format!("{strands} alone form a non-trivial braid of {} crossings", word.len()),
                }
            }
            Reason::Coordinates { pairs: Some(pairs) } if 2 * pairs.len() <= LISTED => {
                let pairs: Vec<String> = pairs.iter().map(|[a, b]| format!("({a}, {b})")).collect();
                format!(
                    "its Dynnikov coordinates are {}, and the trivial braid's are all (0, 1)",
                    pairs.join(" ")
                )
            }
            Reason::Coordinates { .. } => "its Dynnikov coordinates are not the trivial braid's".into(),
        }
    }
}

/// Each of `numbers` as text, if they are few enough to read.
fn listed(numbers: &[impl ToString]) -> Option<Vec<String>> {
    (numbers.len() <= LISTED).then(|| numbers.iter().map(ToString::to_string).collect())
}
