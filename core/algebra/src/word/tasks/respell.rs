//! Fresh spellings of an element of BS(1,2), and elements of a chosen length.
//!
//! A word is a walk on levels: b^±1 goes up or down, and a^±1 at level j adds ±2^j to a number x. The
//! element is x and the last level. So any walk with the right end spells it, once a letter or so for
//! each level has put x right.

use alloc::{vec, vec::Vec};

use crate::random::{Random, below, coin, shuffle};
use crate::{Letter, Word};

const A: Letter = 1;
const B: Letter = 2;
/// The most a's that the top level may need before the walk goes one level higher.
const TOP_DIGIT: i32 = 2;

/// The exponent sum of a on each level of a word.
pub(super) struct Levels {
    lowest: i32,
    sums: Vec<i32>,
    end: i32,
}

/// The level before each letter of `word`, and after the last.
fn heights(word: &[Letter]) -> impl Iterator<Item = i32> + Clone + '_ {
    let after = word.iter().scan(0, |height, letter| {
        *height += letter / B;
        Some(*height)
    });
    [0].into_iter().chain(after)
}

fn power(generator: Letter, exponent: i32) -> impl Iterator<Item = Letter> {
    core::iter::repeat_n(generator * exponent.signum(), exponent.unsigned_abs() as usize)
}

impl Levels {
    pub fn of(word: &[Letter]) -> Levels {
        let (lowest, highest, end) = heights(word)
            .fold((0, 0, 0), |(low, high, _), height| (height.min(low), height.max(high), height));
        let mut sums = vec![0; (highest - lowest + 1) as usize];
        heights(word).zip(word).for_each(|(height, letter)| sums[(height - lowest) as usize] += letter % B);
        Levels { lowest, sums, end }
    }

    fn at(&self, level: i32) -> i32 {
        usize::try_from(level - self.lowest).ok().and_then(|index| self.sums.get(index)).map_or(0, |&sum| sum)
    }

    fn highest(&self) -> i32 {
        self.lowest + self.sums.len() as i32 - 1
    }

    /// Roughly x, in units of the highest level.
    fn top_digit(&self) -> i32 {
        self.sums.iter().fold(0, |carry, sum| carry / 2 + sum)
    }

    /// The lowest and highest level that serve all of `elements`, so that no height gives one away.
    pub fn span(elements: &[Levels]) -> (i32, i32) {
        elements.iter().fold((0, 0), |(low, high), element| {
            let mut top = element.top_digit();
            let mut highest = element.highest();
            while top.abs() > TOP_DIGIT {
                (top, highest) = (top / 2, highest + 1);
            }
            (low.min(element.lowest), high.max(highest))
        })
    }

    /// A random spelling that visits both ends of `span`, in somewhat under `length` letters if it can.
    pub fn spelled(&self, random: &mut Random, (low, high): (i32, i32), length: usize) -> Word {
        let stops = if self.end >= 0 { [0, low, high, self.end] } else { [0, high, low, self.end] };
        let legs = [0, 1, 2].map(|leg| stops[leg + 1] - stops[leg]);
        let steps: usize = legs.iter().map(|leg| leg.unsigned_abs() as usize).sum();
        // What is kept back is for the corrections, on the levels that the walk may add as well.
        let spare = length.saturating_sub(steps + (high - low) as usize + length.isqrt());
        let mut parts: [Vec<Letter>; 3] = legs.map(|leg| power(B, leg).collect());
        for _ in 0..spare / 4 {
            parts[below(random, 3)].extend([B, -B]);
        }
        for _ in 0..spare / 2 {
            parts[below(random, 3)].push(if coin(random) { A } else { -A });
        }
        // The top level's letters have the sign of x. One of the other sign hides that from a count.
        parts[below(random, 3)].extend(power(A, -self.top_digit().signum()));
        parts.iter_mut().for_each(|part| shuffle(random, part));
        self.corrected(random, &parts.concat())
    }

    /// `walk` with the a's that make it this element, each level's at a uniform visit.
    fn corrected(&self, random: &mut Random, walk: &[Letter]) -> Word {
        let drawn = Levels::of(walk);
        let (mut digits, mut carry) = (Vec::new(), 0);
        for level in drawn.lowest..=drawn.highest() {
            let missing = self.at(level) - drawn.at(level) + carry;
            let sign = if coin(random) { 1 } else { -1 };
            let digit = if level == drawn.highest() { missing } else { missing % 2 * sign };
            digits.push(digit);
            carry = (missing - digit) / 2;
        }
        let (mut visits, mut chosen) = (vec![0; digits.len()], vec![0; digits.len()]);
        let levels = heights(walk).map(|height| (height - drawn.lowest) as usize).enumerate();
        for (at, level) in levels.clone() {
            visits[level] += 1;
            if below(random, visits[level]) == 0 {
                chosen[level] = at;
            }
        }
        let digit_at = |at, level: usize| if chosen[level] == at { digits[level] } else { 0 };
        levels.flat_map(|(at, level)| power(A, digit_at(at, level)).chain(walk.get(at).copied())).collect()
    }
}

/// A word shaped like a geodesic, of about `length` letters: down, up through random digits, and down.
pub(super) fn nearly_geodesic(random: &mut Random, length: usize) -> Word {
    let [before, after] = [(); 2].map(|()| below(random, 101));
    // In hundredths of a letter, a level costs a step, a third of a digit, and its part of the two descents.
    let levels = 100 * length / (133 + before + after) + 2;
    let descent = |share: usize| power(B, -((levels * share / 100) as i32));
    let ascent = (0..levels).flat_map(|_| [B].into_iter().chain(power(A, below(random, 3) as i32 - 1)));
    let word: Word = descent(before).chain(ascent).chain(descent(after)).collect();
    if coin(random) { word.inverse() } else { word }
}
