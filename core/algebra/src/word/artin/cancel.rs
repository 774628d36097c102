//! Cancellation across commuting letters.

use alloc::{vec, vec::Vec};

use crate::moves::{Kind, Move};
use crate::word::{Coxeter, generator};
use crate::{Letter, Word};

/// `word` less every pair x … x⁻¹ with only letters between that commute with x.
///
/// In a right-angled Artin group the result is a shortest word. Each letter costs at most a row of the
/// matrix, however far apart a pair stands.
pub fn cancelled(word: &[Letter], matrix: &Coxeter) -> Word {
    cancelled_if(word, matrix, |_, _| true)
}

/// The same, adding its moves to `moves` until there would be more than `most`.
pub(super) fn cancelled_by_moves(
    word: &[Letter],
    matrix: &Coxeter,
    moves: &mut Vec<Move>,
    most: usize,
) -> Word {
    let mut work = 8 * most;
    cancelled_if(word, matrix, |pair_onwards, length| {
        if moves.len() + pair_onwards.len() > most || pair_onwards.len() > work {
            return false;
        }
        work -= pair_onwards.len();
        let mut at = length;
        for &(letter, _) in pair_onwards.iter().rev().filter(|(letter, _)| *letter != 0) {
            at -= 1;
            moves.push(Move {
                kind: if letter == pair_onwards[0].0 { Kind::Cancel } else { Kind::Commute },
                at,
                letter,
            });
        }
        true
    })
}

/// `agrees` is shown the places from the first letter of a pair on, and how many letters are kept so far.
fn cancelled_if(
    word: &[Letter],
    matrix: &Coxeter,
    mut agrees: impl FnMut(&[(Letter, u32)], usize) -> bool,
) -> Word {
    // Places count from 1, and a cancelled letter becomes 0. Each letter links to the one before of its generator.
    let mut kept: Vec<(Letter, u32)> = Vec::with_capacity(word.len() + 1);
    kept.push((0, 0));
    let (mut last, mut length) = (vec![0_u32; matrix.rank()], 0);
    for &letter in word {
        let place = last[generator(letter)];
        let (earlier, link) = kept[place as usize];
        let is_last = place as usize + 1 == kept.len();
        if earlier == -letter
            && (is_last || matrix.neighbours(letter).all(|other| last[other] < place))
            && agrees(&kept[place as usize..], length)
        {
            length -= 1;
            last[generator(letter)] = link;
            kept[place as usize].0 = 0;
            kept.truncate(kept.len() - usize::from(is_last));
        } else {
            length += 1;
            last[generator(letter)] = kept.len() as u32;
            kept.push((letter, place));
        }
    }
    kept.into_iter().map(|(letter, _)| letter).filter(|&letter| letter != 0).collect()
}
