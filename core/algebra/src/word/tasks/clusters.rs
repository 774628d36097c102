//! A few elements, each in many spellings, for a map of their embeddings.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::{DRAWS, Sampler, tangle::Operations};
use crate::Word;
use crate::random::Random;

/// The most elements. A small group may give fewer.
const ELEMENTS: usize = 6;
const SPELLINGS: usize = 8;
const ELEMENT_LETTERS: usize = 5;
const SPELLING_LETTERS: usize = 60;

/// Elements that are proved different, and tangled spellings of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clusters {
    /// A short word for each. The first is the identity.
    pub elements: Vec<Word>,
    /// How many spellings each has.
    pub spellings: usize,
    /// The spellings of the first element, then those of the second…
    pub words: Vec<Word>,
}

impl Sampler {
    /// Draws the words of a map: in all the generators, or in the `few` of the hard variants.
    pub fn clusters(&self, random: &mut Random, few: bool) -> Clusters {
        let (mut elements, mut tangler) = (vec![Word::default()], self.tangler());
        if few {
            tangler.generators = &self.hard_generators;
        }
        for _ in 0..DRAWS {
            let word = tangler.uniform(random, ELEMENT_LETTERS).reduced();
            if elements.len() < ELEMENTS && elements.iter().all(|other| self.differ(&word, other)) {
                elements.push(word);
            }
        }
        let each = elements.iter().flat_map(|element| [element; SPELLINGS]);
        let words = each
            .map(|word| tangler.inflated(random, word.clone(), SPELLING_LETTERS, Operations::All))
            .collect();
        Clusters { elements, spellings: SPELLINGS, words }
    }
}
