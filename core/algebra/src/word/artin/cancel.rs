//! Cancellation across commuting letters.

use alloc::{vec, vec::Vec};

use crate::word::{Coxeter, generator};
use crate::{Letter, Word};

/// `word` less every pair x … x⁻¹ with only letters between that commute with x.
///
/// In a right-angled Artin group the result is a shortest word. Each letter costs at most a row of the
/// matrix, however far apart a pair stands.
pub fn cancelled(word: &[Letter], matrix: &Coxeter) -> Word {
    // Places count from 1, and a cancelled letter becomes 0. Each letter links to the one before of its generator.
    let mut kept: Vec<(Letter, u32)> = Vec::with_capacity(word.len() + 1);
    kept.push((0, 0));
    let mut last = vec![0_u32; matrix.rank()];
    for &letter in word {
        let place = last[generator(letter)];
        let (earlier, link) = kept[place as usize];
        let is_last = place as usize + 1 == kept.len();
        if earlier == -letter && (is_last || matrix.neighbours(letter).all(|other| last[other] < place)) {
            last[generator(letter)] = link;
            kept[place as usize].0 = 0;
            kept.truncate(kept.len() - usize::from(is_last));
        } else {
            last[generator(letter)] = kept.len() as u32;
            kept.push((letter, place));
        }
    }
    kept.into_iter().map(|(letter, _)| letter).filter(|&letter| letter != 0).collect()
}
