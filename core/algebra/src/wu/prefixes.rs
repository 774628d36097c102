//! The prefixes that a generator is asked to complete (Section 5), and which of them are held out.

use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::iter;

use super::Rank;
use crate::{
    Letter, Split, Word,
    random::{self, Random},
};

/// How many letters decide the split of a word.
const DECIDING: usize = 5;

/// The split of `word`, once and for all: a tenth for testing, a tenth for validation, and the rest for
/// training, with all that are shorter than five letters.
pub fn split_of(word: &[Letter]) -> Split {
    match word.get(..DECIDING).map(|start| random::hash(start) % 10) {
        Some(0) => Split::Test,
        Some(1) => Split::Validation,
        _ => Split::Train,
    }
}

/// A uniform reduced word of `length` letters in `split`. Below five letters nothing is held out, and
/// `split` is ignored.
pub fn random_prefix(random: &mut Random, n: Rank, length: usize, split: Split) -> Word {
    loop {
        let mut prefix = random::reduced_word(random, n.get(), length.min(DECIDING));
        if length < DECIDING || split_of(&prefix) == split {
            random::extend_reduced(random, n.get(), &mut prefix, length.saturating_sub(DECIDING));
            return prefix;
        }
    }
}

/// `count` distinct reduced words of `length` letters in `split`, or all of them if fewer exist, in a
/// uniform order.
pub fn held_out_prefixes(n: Rank, length: usize, split: Split, count: usize, seed: u64) -> Vec<Word> {
    let random = &mut random::seeded(seed, 0);
    // Drawing until enough are new is safe only when the split holds well over `count` words.
    let at_least = (2 * n.get() as u64 - 1).saturating_pow(length.min(64) as u32);
    if length >= DECIDING && at_least / 32 > count as u64 {
        let mut seen = BTreeSet::new();
        let drawn = iter::repeat_with(|| random_prefix(random, n, length, split));
        return drawn.filter(|prefix| seen.insert(prefix.clone())).take(count).collect();
    }
    let mut prefixes = vec![Word::default()];
    for reached in 1..=length {
        let longer = prefixes.iter().flat_map(|prefix| {
            n.letters().map(move |letter| Word::product(prefix.letters().chain([letter])))
        });
        let wanted = |word: &Word| reached < DECIDING || split_of(word) == split;
        prefixes = longer.filter(|word| word.len() == reached && wanted(word)).collect();
    }
    prefixes.retain(|prefix| split_of(prefix) == split);
    random::shuffle(random, &mut prefixes);
    prefixes.truncate(count);
    prefixes
}
