//! Taking a power out of a word in one step, where handles would take one factor at a time.

use alloc::vec::Vec;
use core::ops::Range;

use super::wicks::is_balanced;
use crate::letters::{shared_prefix, shared_suffix};
use crate::{Letter, Word};

/// The longest base of a power that is sought.
const LONGEST_PERIOD: usize = 256;

/// A stretch of a word that goes at least twice through a word of [F,F].
pub(super) struct Run {
    pub span: Range<usize>,
    pub period: usize,
}

impl Run {
    /// The longest in `word`. Every such stretch holds a multiple of its period, and is found from there.
    pub fn longest(word: &[Letter]) -> Option<Run> {
        let mut runs = Vec::new();
        for period in (4..=LONGEST_PERIOD.min(word.len() / 2)).step_by(2) {
            let mut at = 0;
            while at + period < word.len() {
                let start = at - shared_suffix(&word[..at], &word[..at + period]);
                let end = at + period + shared_prefix(&word[at..], &word[at + period..]);
                if end - start >= 2 * period && is_balanced(&word[start..start + period]) {
                    runs.push(Run { span: start..end, period });
                }
                at = (at + period).max(end - period);
            }
        }
        runs.into_iter().max_by_key(|run| run.span.len() - run.period)
    }

    /// Ways to write `word` as a conjugate of a power of the base, times a shorter rest. The neighbours may have
    /// cancelled a part of the power at each end.
    pub fn splits<'a>(&self, word: &'a Word) -> impl Iterator<Item = (Word, Word)> + use<'a> {
        let (before, whole) = (Word::from(&word[..self.span.start]), self.span.len() / self.period);
        let base = &word[self.span.start..][..self.period];
        let splits = (whole..=whole + 2).map(move |exponent| {
            let power = Word::from(base.repeat(exponent)).conjugate(&before.inverse());
            let rest = power.inverse().times(word);
            (power, rest)
        });
        splits.filter(|(_, rest)| rest.len() < word.len())
    }
}
