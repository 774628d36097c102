//! The ways to write a word as one commutator.
//!
//! By Wicks's theorem, a cyclically reduced word is a commutator exactly when some rotation of it is spelled
//! ABCA⁻¹B⁻¹C⁻¹, where C may be empty. Each such form gives a pair of arguments.

use alloc::vec::Vec;

use super::pairs::Pair;
use crate::letters::generator;
use crate::{Letter, Word, wu::Rank};

/// A periodic word can have very many forms, which are much alike.
const MAX_FORMS: usize = 12;

/// The exponent sum of each generator.
pub(super) fn exponent_sums(word: &[Letter]) -> [i64; Rank::MAX] {
    let mut sums = [0; Rank::MAX];
    word.iter().for_each(|&letter| sums[generator(letter)] += i64::from(letter.signum()));
    sums
}

/// Whether `word` lies in [F,F].
pub(super) fn is_balanced(word: &[Letter]) -> bool {
    exponent_sums(word) == [0; Rank::MAX]
}

/// A pair for each Wicks form of the cyclically reduced `core`, up to [`MAX_FORMS`]. Its commutator is a rotation of `core`.
pub(super) fn forms(core: &[Letter]) -> Vec<Pair> {
    if core.is_empty() || !is_balanced(core) {
        return Vec::new();
    }
    let half = core.len() / 2;
    let widths = mirrored_widths(core);
    let is_piece = |start: usize, length: usize| {
        widths[half + (2 * start + length + half) % (2 * half)] >= length as isize
    };
    // A piece that could grow at both ends would make its neighbours cancel, so only the widest are tried.
    let centres = (half..3 * half).filter(|&centre| widths[centre] > 0);
    let mut pieces: Vec<_> = centres
        .map(|centre| ((centre - widths[centre] as usize) / 2 % half, widths[centre] as usize))
        .collect();
    pieces.sort_unstable();

    // A is the longest of the three, and the longer the better.
    let mut longest: Vec<_> =
        pieces.iter().filter(|piece| 3 * piece.1 >= half).map(|&(start, a)| (a, start)).collect();
    longest.sort_unstable();

    let mut forms = Vec::new();
    for &(a, start) in longest.iter().rev() {
        let next = (start + a) % half;
        let following = pieces[pieces.partition_point(|piece| piece.0 < next)..].iter();
        let shorter =
            following.take_while(|piece| piece.0 == next && a + piece.1 < half).map(|piece| piece.1);
        for b in shorter.chain([half - a]) {
            let c = half - a - b;
            if a >= b.max(c) && is_piece(next, b) && (c == 0 || is_piece(next + b, c)) {
                let form = Word::from(core).rotated(start);
                let (ab, c_a_inverse) = (&form[..a + b], &form[a + b..half + a]);
                forms.push([Word::from(ab).inverse(), Word::from(c_a_inverse).inverse()]);
            }
            if forms.len() == MAX_FORMS {
                return forms;
            }
        }
    }
    forms
}

/// At index i + j, the length of the widest stretch i..j whose inverse lies half a turn further on, or −1.
/// Such stretches nest as palindromes do, so Manacher's algorithm finds them all in linear time.
fn mirrored_widths(core: &[Letter]) -> Vec<isize> {
    let half = core.len() / 2;
    let opposite = |at: usize| -core[if at < half { at + half } else { at - half }];
    let mut widths: Vec<isize> = Vec::with_capacity(3 * half);
    let (mut leader, mut reach) = (0, 0);
    for centre in 0..3 * half {
        let known = match (2 * reach as isize) - centre as isize {
            room @ 1.. => widths[2 * leader - centre].min(room),
            _ => -((centre % 2) as isize),
        };
        let mut end = (centre as isize + known) as usize / 2;
        while end < centre.min(core.len())
            && core[end] == opposite(centre - end - 1)
            && core[centre - end - 1] == opposite(end)
        {
            end += 1;
        }
        widths.push(2 * end as isize - centre as isize);
        if end > reach {
            (leader, reach) = (centre, end);
        }
    }
    widths
}
