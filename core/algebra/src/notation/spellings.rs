//! Spellings whose meaning depends on the rest of the word: `1`, `x2` and `s2`.

use alloc::{boxed::Box, format};
use core::ops::Range;

use super::{NotationError, alphabet::Area, error::Parsed, reader::Reader};

/// A word is written in letters or in numbers, and its first generator settles which.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Letters,
    Numbers,
}

/// What the text has held so far.
#[derive(Default)]
pub(super) struct Seen {
    /// A separator, or a bracket that is not round.
    pub list: bool,
    /// A number other than a first 1.
    pub more_than_a_one: bool,
    /// A generator that is not written like `x2` or `s2`.
    pub other_spelling: bool,
    bare: Option<Bare>,
}

/// The places and numbers of the generators written like `x2` or `s2` that could mean something else.
struct Bare {
    first: (Range<usize>, i64),
    greatest: (Range<usize>, i64),
    has_zero: bool,
}

impl Seen {
    pub fn has_bare_zero(&self) -> bool {
        self.bare.as_ref().is_some_and(|bare| bare.has_zero)
    }

    pub fn note_bare(&mut self, span: Range<usize>, number: i64) {
        let this = (span, number);
        let bare =
            self.bare.get_or_insert(Bare { first: this.clone(), greatest: this.clone(), has_zero: false });
        bare.has_zero |= number == 0;
        if number > bare.greatest.1 {
            bare.greatest = this;
        }
    }
}

impl Reader<'_> {
    /// Refuses the generator read from `start` unless the others have the same `style`.
    #[inline]
    pub fn keep_style(&mut self, style: Style, start: usize) -> Parsed<()> {
        if *self.style.get_or_insert(style) == style { Ok(()) } else { Err(self.mixture(style, start)) }
    }

    #[cold]
    fn mixture(&self, style: Style, start: usize) -> Box<NotationError> {
        let span = self.since(start);
        let (readings, help) = match style {
            Style::Letters => (
                ["an entry in a list of numbers", "part of a commutator or product of letters"],
                "write the word all in numbers, or all in letters",
            ),
            Style::Numbers if &self.text.plain[span.clone()] == "1" => (
                ["the first generator", "the identity"],
                "among letters, write a generator by its name and the identity as `()`",
            ),
            Style::Numbers => (
                ["a generator by its number", "an exponent or index that lost its `^` or `_`"],
                "put `^` before an exponent, and write a generator among letters by its name",
            ),
        };
        self.text.ambiguous(span, readings, help)
    }

    /// Refuses the word at `whole` if, now that all of it is known, it has two readings.
    pub fn check_spellings(&self, whole: Range<usize>) -> Parsed<()> {
        let seen = &self.seen;
        match (&self.alphabet.area, &seen.bare) {
            // Text copied from a PDF loses its raising: x²y becomes `x2y`.
            (Area::Wu(_), Some(Bare { first: (span, number), .. })) if seen.other_spelling => {
                let readings = [&*format!("the generator `x_{number}`"), &format!("the power `x^{number}`")];
                Err(self.text.ambiguous(span.clone(), readings, "beside plain letters, write `_` or `^`"))
            }
            (Area::Braid { .. }, Some(Bare { has_zero: true, greatest: (span, number), .. }))
                if !seen.other_spelling =>
            {
                self.generator(number.saturating_add(1), false, span.clone()).map(drop)
            }
            (Area::Braid { .. }, Some(Bare { first: (span, number), .. })) => {
                let from_zero = format!("σ_{} counting from 0 as Sage does", number.saturating_add(1));
                let from_one = format!("σ_{number} counting from 1");
                let help = "say which with --base 0 or --base 1";
                Err(self.text.ambiguous(span.clone(), [&from_zero, &from_one], help))
            }
            (Area::Group(_), _)
                if self.style == Some(Style::Numbers) && !seen.more_than_a_one && !seen.list =>
            {
                let help = "write `[]` for the identity, or `[1]` for the first generator";
                Err(self.text.ambiguous(whole, ["1 as the identity", "1 as the first generator"], help))
            }
            _ => Ok(()),
        }
    }
}
