//! Words labelled with their length, by the paper's reducer (sections 2.2.2 and 2.5.2) or truly.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::relations::Relations;
use super::respell::nearly_geodesic;
use super::tangle::Operations;
use super::{Sampler, TaskError, redraw};
use crate::Word;
use crate::random::{Random, below};
use crate::word::artin;
use crate::word::bs12::Element;

/// The paper tangles a test word with at most this many operations.
const INTENSITY: usize = 3;
/// A label is given up on after this many uniform letters for each of its own.
const LETTERS_PER_LABEL: usize = 16;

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
    /// An example whose label is uniform in `range`, as far as the group has such labels.
    pub fn length_example(
        &self,
        random: &mut Random,
        labels: Labels,
        range: RangeInclusive<usize>,
    ) -> Result<LengthExample, TaskError> {
        let core = redraw("a word with a length in this range", || {
            let label = range.start() + below(random, range.end().saturating_sub(*range.start()) + 1);
            let core = match self.roles.filter(|_| labels == Labels::True) {
                Some(roles) => {
                    // The start of a geodesic is a geodesic.
                    let geodesic = Element::of(&nearly_geodesic(random, label)).geodesic();
                    roles.own(geodesic.get(..label)?)
                }
                None => self.greedy_core(random, label),
            };
            range.contains(&core.len()).then_some(core)
        })?;
        let (tangler, label) = (self.tangler(), core.len());
        let (spelling, exact) = match labels {
            Labels::Paper => (core, false),
            Labels::True => {
                let length = label + below(random, label / 2 + 1);
                (tangler.mixed(random, &core, length), self.lower_bound(&core) == label)
            }
        };
        let word = tangler.tangled(random, &spelling, INTENSITY.min((label / 5).max(2)), Operations::Light);
        Ok(LengthExample { word, label, exact })
    }

    /// Any word with its true length in BS(1,2), and elsewhere with the bound that reduction gives.
    pub fn labelled(&self, word: Word) -> LengthExample {
        let lower = self.lower_bound(&word);
        let label = if self.roles.is_some() { lower } else { self.greedy(&word).len() };
        LengthExample { word, label, exact: lower == label }
    }

    /// A proved lower bound on the length of `word`. In BS(1,2) it is the length.
    pub fn lower_bound(&self, word: &Word) -> usize {
        match (self.roles, &self.relations) {
            (Some(roles), _) => Element::of(&roles.standard(word)).length(),
            (None, Relations::Artin(matrix)) => artin::wall_bound(word, matrix),
            (None, Relations::Listed(_)) => usize::from(self.differ(word, &[])),
        }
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
