//! Generators without a network: the paper's three (Section 4.2), and controls that show what each
//! score is worth.

use alloc::string::String;
use core::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Rank, SamplerError, TreeSampler, Trees, construct,
    construct::{short_cycle, turned},
    searches::{evolve, greedy},
};
use crate::{
    Letter, Word,
    random::{self, Random},
};

/// A way to propose cycles without a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Baseline {
    /// Random search: a word of all the R_i but one, in the hope that it lies in that one too.
    Random,
    /// The (1+1) evolutionary algorithm, from a word of R_1.
    Evolutionary,
    /// Appends the letter that does most to empty the residuals.
    Greedy,
    /// [`construct`]: the algebra alone.
    Construct,
    /// p·z·p⁻¹ for a fixed cycle z. It completes every prefix p, always with the same core.
    ConjugationTrick,
    /// p·z²·p⁻¹·z′ for rotations z and z′ of a fixed cycle. Its cores differ, but all decompose.
    ProductTrick,
    /// A sampled boundary: always a cycle, and always trivial.
    Boundary,
}

/// A name that is not a [`Baseline`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no method `{0}`: choose from {names}", names = Baseline::ALL.map(Baseline::name).join(", "))]
pub struct UnknownBaseline(String);

impl Baseline {
    /// Every baseline, the paper's first.
    pub const ALL: [Baseline; 7] = [
        Baseline::Random,
        Baseline::Evolutionary,
        Baseline::Greedy,
        Baseline::Construct,
        Baseline::ConjugationTrick,
        Baseline::ProductTrick,
        Baseline::Boundary,
    ];

    /// Its name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Baseline::Random => "random",
            Baseline::Evolutionary => "evolutionary",
            Baseline::Greedy => "greedy",
            Baseline::Construct => "construct",
            Baseline::ConjugationTrick => "conjugation-trick",
            Baseline::ProductTrick => "product-trick",
            Baseline::Boundary => "boundary",
        }
    }

    /// Whether its words start with the prefix. Judge the others' attempts with an empty prefix.
    pub fn uses_prefix(self) -> bool {
        !matches!(self, Baseline::Random | Baseline::Evolutionary | Baseline::Boundary)
    }

    /// Gets ready to propose. Searches and samplers stay within `cap` letters; the words of
    /// `Construct` and of the tricks are as long as they come.
    pub fn prepare(
        self,
        n: Rank,
        cap: usize,
        sampler: &TreeSampler,
        seed: u64,
    ) -> Result<Proposer, SamplerError> {
        let trees = || TreeSampler { match_lengths: false, ..sampler.clone() }.prepare(n, cap, seed);
        let fixed_cycle = || short_cycle(&mut random::seeded(seed, 0), n.get());
        let method = match self {
            Baseline::Random => Method::Random(trees()?),
            Baseline::Evolutionary => Method::Evolutionary,
            Baseline::Greedy => Method::Greedy,
            Baseline::Construct => Method::Construct,
            Baseline::ConjugationTrick => Method::ConjugationTrick(fixed_cycle()),
            Baseline::ProductTrick => Method::ProductTrick(fixed_cycle()),
            Baseline::Boundary => Method::Boundary(trees()?),
        };
        Ok(Proposer { n, cap, method })
    }
}

impl FromStr for Baseline {
    type Err = UnknownBaseline;

    fn from_str(name: &str) -> Result<Baseline, UnknownBaseline> {
        let named = Baseline::ALL.into_iter().find(|baseline| baseline.name() == name);
        named.ok_or_else(|| UnknownBaseline(name.into()))
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A [`Baseline`] that is ready to propose.
#[derive(Clone, Debug)]
pub struct Proposer {
    n: Rank,
    cap: usize,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Random(Trees),
    Evolutionary,
    Greedy,
    Construct,
    ConjugationTrick(Word),
    ProductTrick(Word),
    Boundary(Trees),
}

impl Proposer {
    /// One attempt: a reduced word, which may or may not be a cycle.
    pub fn propose(&self, prefix: &[Letter], random: &mut Random) -> Word {
        let prefix = Word::product(prefix.iter().copied());
        match &self.method {
            Method::Random(trees) => trees.candidate(random),
            Method::Evolutionary => evolve(random, self.n, self.cap),
            Method::Greedy => greedy(random, self.n, &prefix, self.cap),
            Method::Construct => construct(random, self.n, &prefix),
            Method::ConjugationTrick(cycle) => enclosed(random, &prefix, cycle),
            Method::ProductTrick(cycle) => {
                let enclosed = enclosed(random, &prefix, &cycle.times(cycle));
                loop {
                    let word = enclosed.times(&turned(random, cycle));
                    if word.cyclically_reduced().len() == enclosed.len() + cycle.len() {
                        return word;
                    }
                }
            }
            Method::Boundary(trees) => trees.boundary(random),
        }
    }
}

/// p·z·p⁻¹, with the `cycle` z turned so that nothing cancels. Such a turn exists because z uses two
/// generators or more, each with both signs.
fn enclosed(random: &mut Random, prefix: &Word, cycle: &Word) -> Word {
    loop {
        let word = turned(random, cycle).conjugate(&prefix.inverse());
        if word.len() == cycle.len() + 2 * prefix.len() {
            return word;
        }
    }
}
