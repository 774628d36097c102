//! Which trivial braids an agent may learn from.
//!
//! Short trivial words are so few that fresh draws would repeat training words. So each word's use is
//! decided by its hash, and no word is learned from, even half-way through an untangling, unless it is
//! for training. Our agent cannot tell a word from its mirror image, or from its copy on other strands,
//! so those share one hash.

use crate::random::{EMPTY_HASH, extend_hash};
use crate::{Letter, Split};

/// The top 32 bits of the hash of each trivial word in `tests/data`, sorted, as big-endian bytes.
static REFERENCE_WORDS: &[u8] = include_bytes!("reference_words.bin");

/// What `word` may be used for: a sixteenth of all words for testing, and as many for validation.
pub fn split_of(word: &[Letter]) -> Split {
    let lowest = word.iter().map(|letter| letter.abs()).min().unwrap_or(1);
    let standard = word.iter().map(|letter| (letter.abs() - lowest + 1) * letter.signum() * word[0].signum());
    let hash = standard.fold(EMPTY_HASH, extend_hash);
    let fingerprint = ((hash >> 32) as u32).to_be_bytes();
    match hash % 16 {
        0 => Split::Test,
        _ if REFERENCE_WORDS.as_chunks().0.binary_search(&fingerprint).is_ok() => Split::Test,
        1 => Split::Validation,
        _ => Split::Train,
    }
}
