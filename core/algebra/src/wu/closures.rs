//! Random words of a single normal closure R_i (Section 4.1).

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Rank;
use crate::{
    Letter, Word,
    random::{self, Random, below, coin},
};

/// How a word of R_i, a leaf of a commutator tree, is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leaves {
    /// A uniform Dyck word. Each pair of brackets becomes a letter and its inverse, or the two parts
    /// of a relator, all choices alike.
    #[default]
    Bracket,
    /// The same, but an innermost pair is always a relator, and any other is a letter and its inverse
    /// seven times in ten.
    Innermost,
    /// A product of conjugates of the relator by independent words, as in formula (1).
    Naive,
}

/// Draws words of one R_i.
#[derive(Clone, Debug)]
pub(super) struct Closure {
    leaves: Leaves,
    n: Rank,
    /// The relator and its inverse.
    relators: [Word; 2],
    most_pairs: usize,
}

impl Closure {
    /// The sampler of R_`index`, with the sizes of Appendix C.
    pub fn new(leaves: Leaves, n: Rank, index: usize) -> Closure {
        let most_pairs = if index > 0 { 30 } else { 13 - n.get().clamp(3, 5) };
        let relator = n.relator(index);
        Closure { leaves, n, relators: [relator.inverse(), relator], most_pairs }
    }

    /// The same sampler for words of another size.
    pub fn with_most_pairs(self, most_pairs: usize) -> Closure {
        Closure { most_pairs, ..self }
    }

    /// A reduced, non-empty word.
    pub fn sample(&self, random: &mut Random) -> Word {
        loop {
            let pairs = 1 + below(random, self.most_pairs);
            let word = match self.leaves {
                Leaves::Naive => self.conjugates(random, pairs),
                Leaves::Bracket | Leaves::Innermost => self.brackets(random, pairs),
            };
            if !word.is_empty() {
                return word;
            }
        }
    }

    /// Each factor spends one pair on its relator, and one on each letter of its conjugator.
    fn conjugates(&self, random: &mut Random, mut pairs: usize) -> Word {
        let mut word = Word::default();
        while pairs > 0 {
            let length = below(random, pairs);
            let conjugator = random::reduced_word(random, self.n.get(), length);
            word = word.times(&self.relators[below(random, 2)].conjugate(&conjugator));
            pairs -= length + 1;
        }
        word
    }

    fn brackets(&self, random: &mut Random, pairs: usize) -> Word {
        let mut word = Word::from(Vec::with_capacity(2 * pairs + 2 * self.n.get()));
        let mut closers: Vec<&[Letter]> = Vec::with_capacity(pairs);
        let mut opens = true;
        for remaining in (0..2 * pairs).rev() {
            let height = if opens { closers.len() + 1 } else { closers.len() - 1 };
            let next_opens = remaining > 0 && dyck_word_opens(random, height, remaining);
            let letters = if opens {
                let [opener, closer] = self.pair(random, !next_opens);
                closers.push(closer);
                opener
            } else {
                closers.pop().unwrap_or_default()
            };
            letters.iter().for_each(|&letter| word.push_reducing(letter));
            opens = next_opens;
        }
        word
    }

    /// Two words whose product is the identity or a rotation of the relator or its inverse.
    fn pair(&self, random: &mut Random, innermost: bool) -> [&[Letter]; 2] {
        const INVERSES: [[Letter; 2]; Rank::MAX] = {
            let (mut pairs, mut index) = ([[0; 2]; Rank::MAX], 0);
            while index < Rank::MAX {
                pairs[index] = [index as Letter + 1, -(index as Letter) - 1];
                index += 1;
            }
            pairs
        };
        let (n, splits) = (self.n.get(), 2 * self.relators[0].len());
        let choice = match self.leaves {
            Leaves::Innermost if innermost || below(random, 10) >= 7 => n + below(random, splits),
            Leaves::Innermost => below(random, n),
            _ => below(random, n + splits),
        };
        let (left, right) = match choice.checked_sub(n) {
            None => INVERSES[choice].split_at(1),
            Some(split) => self.relators[split % 2].split_at(split / 2),
        };
        if coin(random) { [left, right] } else { [right, left] }
    }
}

/// Whether a uniform Dyck word, at `height` with `remaining` brackets to go, opens one next. The odds
/// are a ratio of ballot numbers.
fn dyck_word_opens(random: &mut Random, height: usize, remaining: usize) -> bool {
    below(random, 2 * remaining * (height + 1)) >= height * (remaining + height + 2)
}
