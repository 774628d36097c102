//! The hard variants: words of one length, spelled independently, that differ by a well hidden element.
//!
//! In BS(1,2) that is a^±105, which the affine groups mod 3, 5 and 7 do not see. In an Artin group it is
//! [s², t²], which the Coxeter group does not see. Elsewhere it is any commutator. A coin decides which
//! side has it, so that looking at one word alone tells nothing.

use alloc::vec::Vec;

use super::relations::Relations;
use super::respell::Levels;
use super::tangle::{Operations, Tangler, apply};
use super::{Sampler, TaskError, Triplet, redraw};
use crate::moves::{Bond, Bonds};
use crate::random::{Random, below, coin};
use crate::word::bs12::Roles;
use crate::{Letter, Word};

/// The hard words of an Artin group use only this many generators.
const HARD_GENERATORS: usize = 5;
const HIDDEN_POWER: usize = 3 * 5 * 7;
const MIXING_ROUNDS: usize = 8;

/// The first generators, or the first that include two which do not commute.
pub(super) fn generators(bonds: &impl Bonds) -> Vec<Letter> {
    let all = 1..=bonds.generators() as Letter;
    let mut pairs = all.clone().flat_map(|t| (1..t).map(move |s| [s, t]));
    let pair = pairs.find(|&[s, t]| bonds.bond(s, t) != Bond::Commute).map_or(Vec::new(), Vec::from);
    let others = all.filter(|generator| !pair.contains(generator));
    pair.iter().copied().chain(others).take(HARD_GENERATORS).collect()
}

impl Tangler<'_> {
    /// `word` grown to about `length` letters by rounds of relators, relations and free reduction.
    pub(super) fn mixed(&self, random: &mut Random, word: &[Letter], length: usize) -> Word {
        let mut word = Word::from(word);
        for _ in 0..MIXING_ROUNDS {
            let mut letters = self.inflated(random, word, length, Operations::Relators).to_vec();
            if let Relations::Artin(bonds) = self.relations {
                for at in 0..letters.len() {
                    _ = coin(random) && apply(bonds, &mut letters, at, true);
                }
                word = self.relations.greedy(&letters);
            } else {
                word = Word::product(letters);
            }
        }
        word
    }

    fn commutator(&self, random: &mut Random) -> Word {
        let [u, v] = [(); 2].map(|()| match self.relations {
            Relations::Artin(_) => Word::from([self.letter(random); 2].as_slice()),
            Relations::Listed(_) => {
                let length = 1 + below(random, 2);
                self.uniform(random, length)
            }
        });
        u.commutator(&v)
    }
}

impl Sampler {
    fn hard_tangler(&self) -> Tangler<'_> {
        Tangler { relations: &self.relations, generators: &self.hard_generators }
    }

    pub(super) fn hard_triplet(&self, random: &mut Random, length: usize) -> Result<Triplet, TaskError> {
        let [one, other] = self.hard_pair(random, length / 4)?;
        let [anchor, positive, negative] = self.respelled(random, [&one, &one, &other], length);
        Ok(Triplet { anchor, positive, negative, trivial: false })
    }

    /// A uniform word of `letters` letters, without and with the hidden element, in either order.
    pub(super) fn hard_pair(&self, random: &mut Random, letters: usize) -> Result<[Word; 2], TaskError> {
        let tangler = self.hard_tangler();
        let mut pair =
            redraw("a commutator that is proved not to be the identity, for the hard variant", || {
                let (word, at) = (tangler.uniform(random, letters), below(random, letters + 1));
                let with = |middle: &[Letter]| Word::from([&word[..at], middle, &word[at..]].concat());
                let Some(Roles { a, .. }) = self.roles else {
                    let hidden = tangler.commutator(random);
                    return self.differ(&hidden, &[]).then(|| [with(&[]), with(&hidden)]);
                };
                // The two are kept equally long, or a reducer would tell them apart without finding either.
                let share = below(random, HIDDEN_POWER + 1);
                let pair = [with(&[-a; HIDDEN_POWER][..share]), with(&[a; HIDDEN_POWER][share..])];
                (self.lower_bound(&pair[0]) == self.lower_bound(&pair[1])).then_some(pair)
            })?;
        pair.swap(0, usize::from(coin(random)));
        Ok(pair)
    }

    /// New spellings, independent and within a letter of one length: `length`, unless one needs more.
    pub(super) fn respelled<const N: usize>(
        &self,
        random: &mut Random,
        words: [&Word; N],
        length: usize,
    ) -> [Word; N] {
        let tangler = self.hard_tangler();
        let spellings = if let Some(roles) = self.roles {
            let elements = words.map(|word| Levels::of(&roles.standard(word)));
            let span = Levels::span(&elements);
            elements.map(|element| roles.own(&element.spelled(random, span, length)))
        } else {
            words.map(|word| tangler.mixed(random, word, length))
        };
        let length = spellings.iter().map(|word| word.len()).fold(length, usize::max);
        spellings.map(|word| tangler.padded(random, word, length))
    }
}
