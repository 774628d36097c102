//! The triplets that embeddings are trained on (section 2.2.1) and tested on (section 2.5.1).

use alloc::vec::Vec;

use serde::Serialize;

use super::relations::Relations;
use super::tangle::{Operations, Tangler};
use super::{Sampler, TaskError, Variant, redraw};
use crate::random::{Random, below, coin, shuffle};
use crate::{Letter, Word};

/// Two spellings of one element, and a word that is proved to be another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Triplet {
    /// The word that the others are compared with.
    pub anchor: Word,
    /// It equals the anchor by construction.
    pub positive: Word,
    /// It is proved different from the anchor.
    pub negative: Word,
    /// Whether the anchor is the identity by construction. In a triplet for training, every other
    /// word is proved not to be the identity.
    pub trivial: bool,
}

/// Two neighbouring blocks of `word` exchanged, or a few letters cut from one of its ends.
fn mutated(random: &mut Random, word: &[Letter]) -> Word {
    if coin(random) {
        let mut cuts = [(); 3].map(|()| below(random, word.len() + 1));
        cuts.sort_unstable();
        let [start, middle, end] = cuts;
        return [&word[..start], &word[middle..end], &word[start..middle], &word[end..]].concat().into();
    }
    let cut = word.len().min(1 + below(random, 3));
    if coin(random) { &word[cut..] } else { &word[..word.len() - cut] }.into()
}

/// `word` with 25% to 50% of its letters permuted among their places, or as often replaced.
fn scrambled(random: &mut Random, tangler: Tangler, word: &[Letter]) -> Word {
    let count = (word.len().div_ceil(4) + below(random, word.len() / 4 + 1)).max(2).min(word.len());
    let mut places: Vec<usize> = (0..word.len()).collect();
    shuffle(random, &mut places);
    let (places, mut letters) = (&places[..count], word.to_vec());
    if coin(random) {
        places.iter().for_each(|&place| letters[place] = tangler.letter(random));
    } else {
        places.windows(2).for_each(|pair| letters.swap(pair[0], pair[1]));
    }
    letters.into()
}

impl Sampler {
    /// A triplet of the paper's training: three words tangled equally hard. Half of them start from the
    /// identity, and half from a uniform word of `letters` letters, for which the paper takes 20 to 100.
    pub fn training_triplet(&self, random: &mut Random, letters: usize) -> Result<Triplet, TaskError> {
        let (tangler, trivial) = (self.tangler(), coin(random));
        let (base, other, count) = if trivial {
            let other = redraw("a word that is proved not to be the identity", || {
                let length = 1 + below(random, 5);
                Some(tangler.uniform(random, length)).filter(|word| self.differ(word, &[]))
            })?;
            (Word::default(), other, letters / 4 + below(random, 5 * letters / 4 + 1))
        } else {
            let (base, other) = self.base_and_mutant(random, tangler, letters)?;
            (base, other, if below(random, 5) == 0 { 3 * letters / 2 } else { letters / 2 })
        };
        let [anchor, positive, negative] =
            [&base, &base, &other].map(|word| tangler.tangled(random, word, count, Operations::All));
        Ok(Triplet { anchor, positive, negative, trivial })
    }

    /// A uniform word and a mutation of it, proved different from each other and from the identity.
    pub(super) fn base_and_mutant(
        &self,
        random: &mut Random,
        tangler: Tangler,
        letters: usize,
    ) -> Result<(Word, Word), TaskError> {
        redraw("two different words, neither of which is the identity", || {
            // Where the relators are even, words of one parity may all be equal.
            let length = letters.max(2) + below(random, 2);
            let base = tangler.uniform(random, length);
            let mutant = mutated(random, &base);
            let proved = self.differ(&base, &mutant) && self.differ(&base, &[]) && self.differ(&mutant, &[]);
            proved.then_some((base, mutant))
        })
    }

    /// A triplet of Table 2, in time linear in `length`. The paper's is an unreduced word of `length`
    /// letters, its greedy reduction, and that reduction scrambled. The hard one has three such words.
    pub fn test_triplet(
        &self,
        random: &mut Random,
        variant: Variant,
        length: usize,
    ) -> Result<Triplet, TaskError> {
        if variant == Variant::Hard {
            return self.hard_triplet(random, length);
        }
        redraw("a scrambled word that is proved different", || {
            let anchor = self.unreduced(random, length);
            let positive = self.relations.greedy(&anchor);
            let negative = scrambled(random, self.tangler(), &positive);
            self.differ(&positive, &negative).then_some(Triplet {
                anchor,
                positive,
                negative,
                trivial: false,
            })
        })
    }

    /// A uniform word. One on many generators hardly reduces, so in an Artin group a fifth of the
    /// letters are tangled in: the shrinkage of the paper's Figure 3b.
    pub fn unreduced(&self, random: &mut Random, length: usize) -> Word {
        let tangled = if matches!(self.relations, Relations::Artin(_)) { length / 10 * 2 } else { 0 };
        let word = self.tangler().uniform(random, length - tangled);
        self.tangler().inflated(random, word, length, Operations::Light)
    }
}
