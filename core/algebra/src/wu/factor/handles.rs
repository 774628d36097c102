//! Taking one commutator out of any word.
//!
//! If a word holds a·P·b·Q·a⁻¹·R·b⁻¹, for letters a and b, then that stretch is a commutator times RQP. On a
//! surface that the word bounds, the two pairs of letters are the ends of arcs that cross, and so span a handle.

use alloc::vec::Vec;
use core::{cmp::Reverse, ops::Range};

use super::insert_sorted;
use crate::letters::cancelling;
use crate::{Letter, Word};

/// How many repeats are tried as the first arc, and how many second arcs with each.
const REPEATS: usize = 12;
const CROSSINGS: usize = 3;
/// A second arc ends within this many letters of the first repeat, and is measured no further than `PROBE`.
const REACH: usize = 12;
const PROBE: usize = 64;

/// The places of a, b, a⁻¹ and b⁻¹, in increasing order.
#[derive(Clone, Copy)]
pub(super) struct Handle(pub [usize; 4]);

impl Handle {
    fn of(first: [usize; 2], second: [usize; 2]) -> Handle {
        let mut places = [first[0], first[1], second[0], second[1]];
        places.sort_unstable();
        Handle(places)
    }

    /// `word` as a commutator times a rest, which is shorter than `word` by four letters or more.
    pub fn split(self, word: &Word) -> (Word, Word) {
        let [a, b, a_inverse, b_inverse] = self.0;
        let stretches =
            [0..a, a_inverse + 1..b_inverse, b + 1..a_inverse, a + 1..b, b_inverse + 1..word.len()];
        let rest = Word::product(stretches.into_iter().flat_map(|stretch| word[stretch].iter().copied()));
        (word.times(&rest.inverse()), rest)
    }
}

/// A stretch of a word whose inverse comes later.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub start: usize,
    pub length: usize,
    /// Where the inverse starts.
    pub inverse: usize,
}

impl Repeat {
    /// The places between the stretch and its inverse.
    pub fn gap(self) -> Range<usize> {
        self.start + self.length..self.inverse
    }
}

/// The repeats within `window` that are longest for their gap and nearest to `cursor`, best first.
pub(super) fn repeats(word: &[Letter], window: Range<usize>, cursor: usize) -> Vec<Repeat> {
    let mut best: Vec<(isize, Repeat)> = Vec::new();
    for left in window.clone() {
        for right in (left + 2..window.end).filter(|&right| word[right] == -word[left]) {
            if word[left + 1] == -word[right - 1] {
                continue;
            }
            let length = cancelling(&word[window.start..=left], &word[right..window.end]);
            let repeat = Repeat { start: left + 1 - length, length, inverse: right };
            let travel = travel(repeat.start..right + length, cursor, word.len());
            let rank = (2 * repeat.gap().len() + travel) as isize - 8 * length as isize;
            if best.get(REPEATS - 1).is_none_or(|last| rank < last.0) {
                insert_sorted(&mut best, (rank, repeat), |entry| entry.0);
                best.truncate(REPEATS);
            }
        }
    }
    best.into_iter().map(|(_, repeat)| repeat).collect()
}

/// About how many letters of conjugator a commutator at `span` needs, after one at `cursor`.
pub(super) fn travel(span: Range<usize>, cursor: usize, length: usize) -> usize {
    let from_cursor = span.start.saturating_sub(cursor).max(cursor.saturating_sub(span.end));
    from_cursor.min(span.start).min(length - span.end)
}

/// Handles of `repeat` and a second arc, which runs from its gap to just outside it.
pub(super) fn handles(word: &[Letter], repeat: Repeat) -> impl Iterator<Item = Handle> {
    let Repeat { start, length, inverse } = repeat;
    let (gap, end) = (repeat.gap(), inverse + length);
    let first = [gap.start - 1, gap.end];
    // The repeat may have run a letter or two into the second arc by chance.
    let overlap = 2.min(length - 1);
    let mut best = Vec::new();
    for outer in
        (start.saturating_sub(REACH)..start + overlap).rev().chain(end - overlap..word.len().min(end + REACH))
    {
        for inner in gap.clone().filter(|&inner| word[inner] == -word[outer]) {
            let (leftward, rightward, distance) = match outer < gap.start {
                true => (&word[..=outer], &word[inner..gap.end], start.abs_diff(outer + 1)),
                false => (&word[gap.start..=inner], &word[outer..], end.abs_diff(outer)),
            };
            let matched = cancelling(leftward, &rightward[..rightward.len().min(PROBE)]);
            let merit = 2 * matched + REACH - distance;
            // Parallel arcs span the same handle, and the nearest comes first.
            if best.iter().all(|&(_, [a, b]): &(_, [usize; 2])| a + b != inner + outer) {
                insert_sorted(&mut best, (Reverse(merit), [inner, outer]), |entry| entry.0);
                best.truncate(CROSSINGS);
            }
        }
    }
    best.into_iter().map(move |(_, second)| Handle::of(first, second))
}

/// The handle that closes first after `from`, in linear time. From 0, every non-empty reduced word of [F,F]
/// has one: the letters between the first letter to meet its inverse and that inverse have theirs outside.
pub(super) fn first_handle(word: &[Letter], from: usize) -> Option<Handle> {
    let mut latest: Vec<(Letter, usize)> = Vec::new();
    let inverse_of = |places: &[(Letter, usize)], at: usize| {
        places.iter().find(|(letter, _)| *letter == -word[at]).map(|&(_, place)| [place, at])
    };
    let first = (from..word.len()).find_map(|at| {
        latest.retain(|(letter, _)| *letter != word[at]);
        latest.push((word[at], at));
        inverse_of(&latest, at)
    })?;
    latest.retain(|(_, place)| first[0] < *place && *place < first[1]);
    let outside = (1..word.len()).flat_map(|away| [first[0].wrapping_sub(away), first[1] + away]);
    let second = outside.filter(|&at| at < word.len()).find_map(|at| inverse_of(&latest, at))?;
    Some(Handle::of(first, second))
}
