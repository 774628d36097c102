//! The Wagner-Magyarik protocol as the paper attacks it (sections 2.2.3 and 2.5.3).
//!
//! Two different words are public. A bit is sent as a word that equals one of them. It is a toy: the
//! words are short and the groups easy, so nothing here bears on a real cryptosystem.

use alloc::vec::Vec;

use serde::Serialize;

use super::relations::Relations;
use super::tangle::Operations;
use super::{Sampler, TaskError, Triplet, Variant, redraw};
use crate::random::{Random, below, coin};
use crate::{Letter, Word};

/// The letters of each of the paper's keys.
pub const KEY_LETTERS: usize = 5;
/// A hard key has room for the hidden element and for a spelling of its own.
const HARD_KEY_LETTERS: usize = 50;
const REFERENCE_WORDS: usize = 64;
/// How many generators the words of a general triplet use in an Artin group.
const LOCAL_GENERATORS: usize = 8;

/// One encrypted bit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trial {
    /// The public words, proved different.
    pub keys: [Word; 2],
    /// The secret: 0 or 1.
    pub bit: usize,
    /// It equals `keys[bit]` by construction.
    pub ciphertext: Word,
}

impl Trial {
    /// The ciphertext times the inverse of each key, unreduced. Only that of `bit` is the identity.
    pub fn hypotheses(&self) -> [Word; 2] {
        self.keys.each_ref().map(|key| self.ciphertext.letters().chain(key.inverse_letters()).collect())
    }

    /// The true hypothesis, and then the false one.
    pub(super) fn right_and_wrong(&self) -> [Word; 2] {
        let mut hypotheses = self.hypotheses();
        hypotheses.swap(0, self.bit);
        hypotheses
    }
}

impl Sampler {
    /// Draws two keys, and hides that of `bit` (0 or 1) in about `noise` more letters. The paper puts a
    /// word that equals the identity in front of the key. The hard variant spells it anew.
    pub fn encrypt(
        &self,
        random: &mut Random,
        variant: Variant,
        bit: usize,
        noise: usize,
    ) -> Result<Trial, TaskError> {
        if variant == Variant::Hard {
            let pair = self.hard_pair(random, KEY_LETTERS)?;
            let keys = self.respelled(random, pair.each_ref(), HARD_KEY_LETTERS);
            // Both are spelled, so that the length and the heights do not depend on the bit.
            let ciphertext = self.respelled(random, pair.each_ref(), keys[0].len() + noise)[bit].clone();
            return Ok(Trial { keys, bit, ciphertext });
        }
        let keys = redraw("two keys that are proved different", || {
            let keys = [(); 2].map(|()| self.tangler().uniform(random, KEY_LETTERS));
            self.differ(&keys[0], &keys[1]).then_some(keys)
        })?;
        let ciphertext = self.pad(random, noise).letters().chain(keys[bit].letters()).collect();
        Ok(Trial { keys, bit, ciphertext })
    }

    /// A uniform bit, encrypted.
    pub fn trial(&self, random: &mut Random, variant: Variant, noise: usize) -> Result<Trial, TaskError> {
        let bit = usize::from(coin(random));
        self.encrypt(random, variant, bit, noise)
    }

    fn pad(&self, random: &mut Random, noise: usize) -> Word {
        self.tangler().inflated(random, Word::default(), noise, Operations::All)
    }

    /// A word that equals the identity, of the kind that a true hypothesis is compared with.
    fn identity(&self, random: &mut Random, variant: Variant, noise: usize) -> Result<Word, TaskError> {
        match variant {
            Variant::Paper => Ok(self.pad(random, noise)),
            Variant::Hard => {
                self.trial(random, variant, noise).map(|trial| trial.right_and_wrong()[0].clone())
            }
        }
    }

    /// The words whose mean embedding stands for the identity. An attacker can make them alone.
    pub fn reference_words(
        &self,
        random: &mut Random,
        variant: Variant,
        noise: usize,
    ) -> Result<Vec<Word>, TaskError> {
        (0..REFERENCE_WORDS).map(|_| self.identity(random, variant, noise)).collect()
    }

    /// The identity, with the true and the false hypothesis of a trial as the attack meets them.
    pub fn key_triplet(
        &self,
        random: &mut Random,
        variant: Variant,
        noise: usize,
    ) -> Result<Triplet, TaskError> {
        let [positive, negative] = self.trial(random, variant, noise)?.right_and_wrong();
        Ok(Triplet { anchor: self.identity(random, variant, noise)?, positive, negative, trivial: true })
    }

    /// A triplet for training the attack. Half of the paper's are key triplets, and half a word of about
    /// `noise` letters with itself and a mutation; both are then tangled. Hard ones are all key triplets.
    pub fn attack_triplet(
        &self,
        random: &mut Random,
        variant: Variant,
        noise: usize,
    ) -> Result<Triplet, TaskError> {
        if variant == Variant::Hard {
            return self.key_triplet(random, variant, noise);
        }
        let (local, mut tangler) = (self.local_generators(random), self.tangler());
        let mut triplet = if coin(random) {
            self.key_triplet(random, variant, noise)?
        } else {
            tangler.generators = &local;
            let (anchor, negative) = self.base_and_mutant(random, tangler, noise)?;
            Triplet { positive: anchor.clone(), anchor, negative, trivial: false }
        };
        let count = below(random, triplet.positive.len() / 5 + 1);
        for word in [&mut triplet.positive, &mut triplet.negative] {
            *word = tangler.tangled(random, word, count, Operations::All);
        }
        Ok(triplet)
    }

    fn local_generators(&self, random: &mut Random) -> Vec<Letter> {
        match self.relations {
            Relations::Artin(_) => self.tangler().uniform(random, LOCAL_GENERATORS).to_vec(),
            Relations::Listed(_) => self.generators.clone(),
        }
    }
}
