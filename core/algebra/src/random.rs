//! Seeded randomness that is the same on every platform.

use rand::{RngExt, SeedableRng};

use crate::{Letter, Word};

/// The one generator that Relator draws from.
pub type Random = rand::rngs::ChaCha8Rng;

/// The generator for `seed`. Different `stream`s of one seed are independent, so work that is split
/// among threads or batches draws the same numbers however it is scheduled.
pub fn seeded(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// A uniform index in `0..bound`, drawn as 32 bits so that wasm and native code agree.
pub fn below(random: &mut Random, bound: usize) -> usize {
    random.random_range(0..bound as u32) as usize
}

/// True or false, with equal chances.
pub fn coin(random: &mut Random) -> bool {
    random.random()
}

/// Puts `items` in a uniform order.
pub fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(random, last + 1));
    }
}

/// A uniform letter: one of the first `generators` generators, or its inverse.
pub fn letter(random: &mut Random, generators: usize) -> Letter {
    let drawn = below(random, 2 * generators) as Letter;
    (drawn / 2 + 1) * (1 - 2 * (drawn % 2))
}

/// Appends `count` letters to `word`, each uniform among those that do not cancel the one before.
pub fn extend_reduced(random: &mut Random, generators: usize, word: &mut Word, count: usize) {
    let length = word.len() + count;
    while word.len() < length {
        let next = letter(random, generators);
        if word.last() != Some(&-next) {
            word.push(next);
        }
    }
}

/// A uniform reduced word of `length` letters.
pub fn reduced_word(random: &mut Random, generators: usize, length: usize) -> Word {
    let mut word = Word::default();
    extend_reduced(random, generators, &mut word, length);
    word
}

/// The hash of the word with no letters.
pub(crate) const EMPTY_HASH: u64 = 0x9e37_79b9_7f4a_7c15;

/// The hash of a word one `letter` longer, by SplitMix64's finaliser. Held-out prefixes are defined
/// by it, so changing it would put trained models' own training words among their test words.
pub(crate) fn extend_hash(hash: u64, letter: Letter) -> u64 {
    let hash = hash.wrapping_add(i64::from(letter).cast_unsigned());
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}

/// A fixed hash of `word`, the same on every platform.
pub(crate) fn hash(word: &[Letter]) -> u64 {
    word.iter().copied().fold(EMPTY_HASH, extend_hash)
}
