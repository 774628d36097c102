//! Words labelled with their length, by the paper's reducer (sections 2.2.2 and 2.5.2) or truly.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::respell::nearly_geodesic;
use super::tangle::Operations;
use super::{Sampler, TaskError, redraw};
use crate::Word;
use crate::random::{Random, below};
use crate::word::bs12::Element;

/// The paper tangles a test word with at most this many operations.
const INTENSITY: usize = 3;
/// A label is given up on after this many uniform letters for each of its own.
const LETTERS_PER_LABEL: usize = 16;
/// After this many true labels out of range, the next is taken as it is.
const PATIENCE: usize = 8;

/// Where a length comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Labels {
    /// The paper's greedy reducer, which in BS(1,2) is far from the truth. The word is what the
    /// reducer left, after three operations at most.
    Paper,
    /// The geodesic length in BS(1,2), and elsewhere an upper bound that may be proved exact. The word
    /// is respelled, in up to half as many letters again.
    True,
}

/// A word, and the length of a word that equals it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LengthExample {
    /// What the network reads.
    pub word: Word,
    /// An upper bound on the length of the element.
    pub label: usize,
    /// Whether the label is proved to be the length. If not, the label is only a bound.
    pub exact: bool,
}

impl Sampler {
    /// An example whose label is about uniform in `range`. Where the group has few elements that long,
    /// a true label may be less.
    pub fn length_example(
        &self,
        random: &mut Random,
        labels: Labels,
        range: RangeInclusive<usize>,
    ) -> Result<LengthExample, TaskError> {
        let mut misses = 0;
        let (core, lower, label) = redraw("a word with a length in this range", || {
            let length = range.start() + below(random, range.end().saturating_sub(*range.start()) + 1);
            let core = match self.roles.filter(|_| labels == Labels::True) {
                // The start of a geodesic is a geodesic.
                Some(roles) => {
                    roles.own(Element::of(&nearly_geodesic(random, length)).geodesic().get(..length)?)
                }
                None => self.greedy_core(random, length),
            };
            let (lower, label) =
                if labels == Labels::True { self.solver.bounds(&core) } else { (0, core.len()) };
            misses += 1;
            (range.contains(&label) || (labels == Labels::True && misses > PATIENCE))
                .then_some((core, lower, label))
        })?;
        let (tangler, letters) = (self.tangler(), core.len());
        let spelling = match labels {
            Labels::Paper => core,
            Labels::True => {
                let length = letters + below(random, letters / 2 + 1);
                tangler.mixed(random, &core, length)
            }
        };
        let word = tangler.tangled(random, &spelling, INTENSITY.min((label / 5).max(2)), Operations::Light);
        Ok(LengthExample { word, label, exact: lower == label })
    }

    /// Any word with its true length, or with the best bound that is quickly found.
    pub fn labelled(&self, word: Word) -> LengthExample {
        let (lower, label) = self.solver.bounds(&word);
        LengthExample { word, label, exact: lower == label }
    }

    /// A proved lower bound on the length of `word`. In BS(1,2) it is the length.
    pub fn lower_bound(&self, word: &Word) -> usize {
        self.solver.bounds(word).0
    }

    /// What the paper takes for a geodesic. It equals `word`, and is often not the shortest that does.
    pub fn greedy(&self, word: &Word) -> Word {
        self.relations.greedy(word)
    }

    /// The greedy reduction of uniform letters, which are drawn until it has `length` of its own.
    fn greedy_core(&self, random: &mut Random, length: usize) -> Word {
        let (mut core, mut drawn) = (Vec::new(), 0);
        while core.len() < length && drawn < LETTERS_PER_LABEL * length {
            let letters = self.tangler().uniform(random, length - core.len());
            self.relations.multiply(&mut core, &letters);
            drawn += letters.len();
        }
        core.into()
    }
}
