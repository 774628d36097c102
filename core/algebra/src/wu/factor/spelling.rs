//! Short spellings that need no search, and the cost by which the search compares expressions.

use core::iter;

use super::{Expression, Factor};
use crate::letters::{shared_prefix, split_tail};
use crate::{Letter, Word};

/// The cost of one unit of [`Expression::length`].
pub(super) const UNIT: usize = 1024;

/// A repeated stretch is written as a power if it has at most this many letters.
const LONGEST_PERIOD: usize = 12;

/// The length, with the number of letters to break ties: `[[x,y],y]` is preferred to `[XYx,y]`.
pub(super) fn cost(expression: &Expression) -> usize {
    UNIT * expression.length() + letter_count(expression)
}

fn letter_count(expression: &Expression) -> usize {
    let count = |factor: &Factor| match factor {
        Factor::Letter(_) => 1,
        Factor::Power(base, _) => letter_count(base),
        Factor::Commutator(u, v) | Factor::Conjugate(u, v) => letter_count(u) + letter_count(v),
    };
    expression.factors().iter().map(count).sum()
}

pub(super) fn cheaper(first: Expression, second: Expression) -> Expression {
    if cost(&second) < cost(&first) { second } else { first }
}

/// The reduced `word` with no commutator, but as a conjugate and with powers where those are shorter.
pub(super) fn spelled(word: &[Letter]) -> Expression {
    match split_tail(word) {
        (middle, tail @ [_, _, _, ..]) => cheaper(with_powers(word), conjugated(with_powers(middle), tail)),
        _ => with_powers(word),
    }
}

/// `base` conjugated by `by`, as an exponent or written out on both sides.
pub(super) fn conjugated(base: Expression, by: &[Letter]) -> Expression {
    let exponent = with_powers(by);
    if exponent.length() >= "^()".len() + base.bracket_length() {
        Factor::Conjugate(base, exponent).into()
    } else {
        with_powers(&Word::from(by).inverse()).times(base).times(exponent)
    }
}

/// `word` in letters and powers.
pub(super) fn with_powers(word: &[Letter]) -> Expression {
    let factor = |(base, exponent): (&[Letter], usize)| match exponent {
        1 => Factor::Letter(base[0]),
        _ => Factor::Power(with_powers(base), exponent),
    };
    powers(word).map(factor).collect()
}

/// Whether `word` must cost `limit` or more, as a conjugator or otherwise. It is quicker to tell than to spell.
pub(super) fn costs_at_least(word: &[Letter], limit: usize) -> bool {
    word.len() > limit / UNIT && powers(word).nth(limit / UNIT).is_some()
}

/// The bases and exponents of `word`, taking at each place the power that saves the most, or else a letter.
fn powers(mut word: &[Letter]) -> impl Iterator<Item = (&[Letter], usize)> {
    iter::from_fn(move || {
        let (mut best, mut saving) = ((word.get(..1)?, 1), 0);
        for period in 1..1 + LONGEST_PERIOD.min(word.len() / 2) {
            if (word[period] == word[0]) & (word[2 * period - 1] == word[period - 1]) {
                let repeats = shared_prefix(word, &word[period..]) / period;
                // Among spellings of equal length, the power has fewer letters.
                let signs = if period == 1 { "^2".len() } else { "()^2".len() };
                let saves = (repeats * period + 1).saturating_sub(signs);
                if saves > saving {
                    (best, saving) = ((&word[..period], repeats + 1), saves);
                }
            }
        }
        word = &word[best.0.len() * best.1..];
        Some(best)
    })
}
