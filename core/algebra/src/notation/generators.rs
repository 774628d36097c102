//! Which generator a name or a number means, in each area.

use alloc::{boxed::Box, format};
use core::ops::Range;

use super::{
    Base, MAX_STRANDS, NotationError,
    alphabet::{Area, WU_LETTERS},
    error::Parsed,
    expression::Expression,
    names::Names,
    reader::Reader,
    spellings::Style,
    tokens::{Index, index, is_letter},
};
use crate::{Letter, wu::Rank};

/// A name in `wu` or `braid`: one letter, then perhaps an index.
struct Name {
    letter: char,
    index: Option<Index>,
    span: Range<usize>,
}

impl Name {
    /// The letter in lower case, and whether it was a capital.
    fn small_and_inverted(&self) -> (char, bool) {
        (self.letter.to_ascii_lowercase(), self.letter.is_ascii_uppercase())
    }
}

impl Reader<'_> {
    /// The generator whose name begins with `first`, the next character.
    pub fn named(&mut self, first: char) -> Parsed<Expression> {
        let start = self.at();
        let (generator, index) = match &self.alphabet.area {
            Area::Group(names) => self.group_generator(names, start)?,
            Area::Wu(n) => {
                let name = self.name(first, first.len_utf8());
                (self.wu_generator(*n, &name)?, name.index)
            }
            Area::Braid { base, .. } => {
                let name = match self.rest.strip_prefix("sigma").and_then(|mut rest| index(&mut rest)) {
                    Some(_) => self.name('σ', "sigma".len()),
                    None => self.name(first, first.len_utf8()),
                };
                (self.braid_generator(*base, &name)?, name.index)
            }
        };
        self.keep_style(Style::Letters, start)?;
        let Some(power) = index.and_then(|index| index.power) else { return Ok(generator) };
        let raised = generator.power(power);
        self.check_length(raised.length(), start)?;
        Ok(raised)
    }

    /// Reads `letter`, which takes the next `bytes`, and its index.
    #[inline]
    fn name(&mut self, letter: char, bytes: usize) -> Name {
        let start = self.at();
        self.rest = &self.rest[bytes..];
        Name { letter, index: index(&mut self.rest), span: self.since(start) }
    }

    /// The letter that `number`, read from `start`, stands for in a list.
    pub fn numbered(&mut self, number: i64, start: usize) -> Parsed<Expression> {
        self.seen.more_than_a_one |= number != 1 || self.style.is_some();
        self.keep_style(Style::Numbers, start)?;
        match self.alphabet.area {
            _ if number != 0 => self.generator(number.abs(), number < 0, self.since(start)),
            Area::Braid { base: Some(Base::Zero), .. } => {
                let help = "lists always count from 1, and 0 is a blank; --base is for names such as s0";
                Err(self.text.refuse(self.since(start), "has two readings with --base 0", help))
            }
            // Lists of one length are padded with zeros in the paper on untangling braids.
            Area::Braid { .. } => Ok(Expression::default()),
            _ => {
                let help = "generators are counted from 1, and `-1` is the inverse of the first";
                Err(self.text.refuse(self.since(start), "is not a generator", help))
            }
        }
    }

    /// The generator with this positive number, or its inverse, if there are that many.
    #[inline]
    pub fn generator(&self, number: i64, inverted: bool, span: Range<usize>) -> Parsed<Expression> {
        let count = match &self.alphabet.area {
            Area::Wu(n) => n.get(),
            Area::Braid { .. } => self.strands.unwrap_or(MAX_STRANDS).min(MAX_STRANDS).saturating_sub(1),
            Area::Group(names) => names.count(),
        };
        if number > count as i64 {
            return Err(self.beyond(number, count, span));
        }
        Ok(Expression::letter(if inverted { -number } else { number } as Letter))
    }

    #[cold]
    fn beyond(&self, number: i64, count: usize, span: Range<usize>) -> Box<NotationError> {
        let spaces = "put spaces or commas between the numbers of a list";
        let (predicate, help) = match &self.alphabet.area {
            Area::Wu(_) if number <= Rank::MAX as i64 => (
                format!("is generator {number}, but n is {count}"),
                format!("it needs n = {number} or more; for n = {count} {}", self.alphabet.reminder()),
            ),
            Area::Wu(_) => {
                (format!("is beyond n = {count}"), format!("n is at most {}; {spaces}", Rank::MAX))
            }
            Area::Braid { .. } if number < MAX_STRANDS as i64 => (
                format!("is σ_{number}, but the number of strands is {}", count + 1),
                format!("it needs {} strands or more", number + 1),
            ),
            Area::Braid { .. } => (format!("is beyond the limit of {MAX_STRANDS} strands"), spaces.into()),
            Area::Group(_) => {
                (format!("is beyond the last generator, number {count}"), self.alphabet.reminder())
            }
        };
        self.text.refuse(span, &predicate, &help)
    }

    #[cold]
    fn unknown(&self, span: Range<usize>) -> Box<NotationError> {
        self.text.refuse(span, "is not a generator", &self.alphabet.reminder())
    }

    /// The error for `y2`, where only `x` takes an index.
    #[cold]
    fn needless_index(&self, name: &Name, number: i64) -> Box<NotationError> {
        let indexed = if matches!(self.alphabet.area, Area::Wu(_)) { 'x' } else { 's' };
        let letter = name.letter;
        let help =
            format!("write `{letter}^{number}` for a power, or `{indexed}_{number}` for generator {number}");
        self.text.refuse(name.span.clone(), "is not a generator", &help)
    }

    fn wu_generator(&mut self, n: Rank, name: &Name) -> Parsed<Expression> {
        let ((small, inverted), span) = (name.small_and_inverted(), name.span.clone());
        let Some(index) = name.index else {
            self.seen.other_spelling = true;
            let place = WU_LETTERS.iter().position(|&letter| char::from(letter) == small);
            let place = place.ok_or_else(|| self.unknown(span.clone()))?;
            return self.generator(place as i64 + 1, inverted, span);
        };
        match (small, index.number) {
            ('x', 0) if index.bare => {
                let help = "write `x_0` for the product; renumber Sage's generators from x1, or paste its Tietze list";
                Err(self.text.ambiguous(span, ["the product x_1…x_n", "Sage's first generator"], help))
            }
            ('x', 0) => {
                Ok(Expression::letters((1..=n.get() as Letter).collect()).power(1 - 2 * i64::from(inverted)))
            }
            // GAP calls the generators of a free group f1, f2…
            ('x' | 'f', number @ 1..) => {
                if small == 'x' && index.bare && number > 1 {
                    self.seen.note_bare(span.clone(), number);
                }
                self.generator(number, inverted, span)
            }
            _ if small.is_ascii() && WU_LETTERS.contains(&(small as u8)) => {
                Err(self.needless_index(name, index.number))
            }
            _ => Err(self.unknown(span)),
        }
    }

    fn braid_generator(&mut self, base: Option<Base>, name: &Name) -> Parsed<Expression> {
        let ((small, inverted), span) = (name.small_and_inverted(), name.span.clone());
        let is_bare_s = small == 's' && name.index.is_some_and(|index| index.bare);
        self.seen.other_spelling |= !is_bare_s;
        let number = match (small, name.index) {
            ('a'..='z', None) => i64::from(small as u8 - b'a') + 1,
            ('s', Some(Index { number, .. })) if is_bare_s && base.is_none() => {
                // Counted from 0 for now: `check_spellings` refuses the word unless it holds `s0`.
                self.seen.note_bare(span, number);
                let letter = number.min(MAX_STRANDS as i64) as Letter + 1;
                return Ok(Expression::letter(if inverted { -letter } else { letter }));
            }
            ('s', Some(index)) if is_bare_s && base == Some(Base::Zero) => index.number.saturating_add(1),
            ('s' | 'σ', Some(Index { number: 0, .. })) => {
                let help = "σ_1 is the first; Sage's `s0` is read without a subscript, and not with --base 1";
                return Err(self.text.refuse(span, "is not a generator when counting from 1", help));
            }
            ('s' | 'σ', Some(index)) => index.number,
            ('a'..='z', Some(index)) => return Err(self.needless_index(name, index.number)),
            _ => return Err(self.unknown(span)),
        };
        self.generator(number, inverted, span)
    }

    fn group_generator(&mut self, names: &Names, start: usize) -> Parsed<(Expression, Option<Index>)> {
        let mut matches = names.matches(self.rest);
        let Some(shortest) = matches.next() else {
            let mut characters = self.rest.chars();
            characters.next();
            self.rest = characters.as_str();
            if !names.are_single_letters() {
                self.rest = self.rest.trim_start_matches(is_letter);
            }
            index(&mut self.rest);
            return Err(self.unknown(self.since(start)));
        };
        let chosen = match matches.last() {
            None => shortest,
            // With generators a, b and ab, `ab` is the third only where it stands apart from other letters.
            Some(longest)
                if !self.text.plain[..start].ends_with(is_letter)
                    && (longest.index.is_some() || !longest.rest.starts_with(is_letter)) =>
            {
                longest
            }
            Some(longest) => {
                self.rest = longest.rest;
                let [long, short] = [longest, shortest].map(|name| self.alphabet.spell_letter(name.letter));
                let predicate = format!("could be the generator {long}, or begin with the generator {short}");
                return Err(self.text.refuse(
                    self.since(start),
                    &predicate,
                    "put spaces or `*` between the generators",
                ));
            }
        };
        self.rest = chosen.rest;
        Ok((Expression::letter(chosen.letter), chosen.index))
    }
}
