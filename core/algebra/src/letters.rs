//! What is read off a stretch of letters, without building a word.

use core::cmp::Ordering;

use crate::Letter;

/// The place of a letter's generator, counted from 0.
pub(crate) fn generator(letter: Letter) -> usize {
    letter.unsigned_abs() as usize - 1
}

/// The letters of the inverse, left to right.
pub(crate) fn inverse_letters(word: &[Letter]) -> impl DoubleEndedIterator<Item = Letter> + Clone {
    word.iter().rev().map(|letter| -letter)
}

/// Each run of one letter, as its generator and exponent.
pub(crate) fn syllables(word: &[Letter]) -> impl Iterator<Item = (Letter, i64)> {
    word.chunk_by(|one, next| one == next)
        .map(|run| (run[0].abs(), run.len() as i64 * i64::from(run[0].signum())))
}

/// How many letters both words begin with.
pub(crate) fn shared_prefix(left: &[Letter], right: &[Letter]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

/// How many letters both words end with.
pub(crate) fn shared_suffix(left: &[Letter], right: &[Letter]) -> usize {
    left.iter().rev().zip(right.iter().rev()).take_while(|(left, right)| left == right).count()
}

/// How many letters at the end of `left` cancel those at the start of `right`.
pub(crate) fn cancelling(left: &[Letter], right: &[Letter]) -> usize {
    left.iter().rev().zip(right).take_while(|(left, right)| **left == -**right).count()
}

/// The reduced word g⁻¹cg as its cyclic reduction c, and g.
pub(crate) fn split_tail(word: &[Letter]) -> (&[Letter], &[Letter]) {
    let ends = cancelling(word, word);
    word[ends..].split_at(word.len() - 2 * ends)
}

/// The length of the shortest word of which `letters` are a power.
pub(crate) fn period(letters: &[Letter]) -> usize {
    let is_period = |&period: &usize| {
        letters[period] == letters[0]
            && letters.len().is_multiple_of(period)
            && letters[period..] == letters[..letters.len() - period]
    };
    (1..=letters.len() / 2).find(is_period).unwrap_or(letters.len())
}

/// Where the least rotation of `word` starts. Two candidates race; where they first differ, the greater one
/// and all it has passed are out.
pub(crate) fn least_rotation(word: &[Letter]) -> usize {
    let letter = |at: usize| word[if at < word.len() { at } else { at - word.len() }];
    let (mut best, mut rival, mut matched) = (0, 1, 0);
    while rival < word.len() && matched < word.len() {
        match letter(best + matched).cmp(&letter(rival + matched)) {
            Ordering::Equal => matched += 1,
            Ordering::Less => (rival, matched) = (rival + matched + 1, 0),
            Ordering::Greater => {
                best = rival.max(best + matched + 1);
                (rival, matched) = (best + 1, 0);
            }
        }
    }
    best
}
