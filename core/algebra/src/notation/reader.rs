//! The parser's state, and what may surround a whole word: `$…$`, a full stop, a strand count.

use alloc::{boxed::Box, format, string::String};
use core::ops::Range;

use super::{
    Alphabet, MAX_STRANDS, NotationError,
    alphabet::{Area, BRAID_E},
    error::Parsed,
    expression::Expression,
    spellings::{Seen, Style},
    text::Text,
    tokens::{attempt, closer, is_letter, strand_count},
};
use crate::Word;

/// Pairs that may enclose the whole text.
pub(super) const ENCLOSURES: [(&str, &str); 5] =
    [("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"), ("\"", "\""), ("`", "`")];

pub(super) struct Reader<'a> {
    pub alphabet: &'a Alphabet,
    pub text: &'a Text<'a>,
    /// The plain text still to be read, which stops at `end`.
    pub rest: &'a str,
    end: usize,
    /// The number of open brackets.
    pub depth: usize,
    /// The number of brackets that have been closed.
    pub closed: usize,
    pub style: Option<Style>,
    pub strands: Option<usize>,
    pub seen: Seen,
}

/// A word, and what its text said besides.
pub(super) struct Reading {
    pub word: Word,
    /// The strands, if the alphabet or the text states them.
    pub stated_strands: Option<usize>,
    pub style: Option<Style>,
    /// Whether it holds Sage's `s0`.
    pub counts_from_zero: bool,
    /// Its place in the plain text, without its surroundings.
    pub span: Range<usize>,
}

impl Reading {
    /// The stated strands, or else the fewest that the word needs.
    pub fn strands(&self) -> usize {
        self.stated_strands.unwrap_or_else(|| self.word.rank() + 1)
    }
}

pub(super) fn read(alphabet: &Alphabet, source: &str) -> Parsed<Reading> {
    let text = Text::new(source);
    Reader::new(alphabet, &text, 0..text.plain.len()).read()
}

impl<'a> Reader<'a> {
    /// A reader of the plain text at `span`.
    pub fn new(alphabet: &'a Alphabet, text: &'a Text<'a>, span: Range<usize>) -> Reader<'a> {
        let strands = if let Area::Braid { strands, .. } = alphabet.area { strands } else { None };
        let (end, rest, seen) = (span.end, &text.plain[span], Seen::default());
        Reader { alphabet, text, rest, end, depth: 0, closed: 0, style: None, strands, seen }
    }

    pub fn read(mut self) -> Parsed<Reading> {
        let span = self.strip_surroundings();
        let word = self.whole_word()?.expand();
        let counts_from_zero = self.seen.has_bare_zero();
        Ok(Reading { word, stated_strands: self.strands, style: self.style, counts_from_zero, span })
    }

    /// Drops what surrounds the word, and gives the place of what is left.
    pub fn strip_surroundings(&mut self) -> Range<usize> {
        loop {
            let before = self.rest.len();
            self.skip_blanks();
            self.cut_end(self.rest.len() - self.rest.trim_end_matches(' ').len());
            let is_enclosed = |(open, close): &(&str, &str)| {
                self.rest.strip_prefix(open).is_some_and(|inner| inner.ends_with(close))
            };
            if let Some((open, close)) = ENCLOSURES.into_iter().find(is_enclosed) {
                self.rest = &self.rest[open.len()..];
                self.cut_end(close.len());
            } else if let Some(sentence) = self.rest.strip_suffix(['.', ';'])
                // Several dots stand for letters left out.
                && sentence.ends_with(|last| last != '.')
            {
                self.cut_end(1);
            }
            if self.rest.len() == before {
                return self.at()..self.end;
            }
        }
    }

    fn cut_end(&mut self, bytes: usize) {
        self.rest = &self.rest[..self.rest.len() - bytes];
        self.end -= bytes;
    }

    fn whole_word(&mut self) -> Parsed<Expression> {
        if self.is_identity()? {
            return Ok(Expression::default());
        }
        let start = self.at();
        let word = if matches!(self.alphabet.area, Area::Braid { .. })
            && let Some((open, digits)) = attempt(&mut self.rest, strand_count)
        {
            self.counted_braid(start, open, digits)?
        } else {
            self.contents(None, start)?
        };
        self.check_spellings(start..self.end)?;
        Ok(word)
    }

    /// Whether the whole text is a name of the identity.
    fn is_identity(&self) -> Parsed<bool> {
        let angled = self.rest.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).map(str::trim);
        Ok(match (&self.alphabet.area, self.rest) {
            (_, "<identity> of ...") => true,
            _ if matches!(angled, Some("identity" | "identity ...")) => true,
            (Area::Group(_), "1") => true,
            (Area::Group(names), "e" | "ε") => names.matches(self.rest).next().is_none(),
            (Area::Braid { strands: None, .. }, "e") => {
                let help = "write `[]` for the identity or `[5]` for σ_5, or give --strands";
                return Err(self.text.ambiguous(self.at()..self.end, ["the identity", "σ_5"], help));
            }
            (Area::Braid { strands: Some(strands), .. }, "e") => *strands <= BRAID_E as usize,
            (_, "e" | "ε") => true,
            (Area::Braid { .. }, _) => angled == Some("e"),
            _ => false,
        })
    }

    /// The rest of `BR[3,{1,-2}]`, from the list on.
    fn counted_braid(&mut self, start: usize, open: char, digits: &str) -> Parsed<Expression> {
        let first = start + self.text.plain[start..].find(digits).unwrap_or(0);
        let (span, strands) = (first..first + digits.len(), digits.parse().unwrap_or(usize::MAX));
        if !(1..=MAX_STRANDS).contains(&strands) {
            let help = format!("the strand count comes first, and is from 1 to {MAX_STRANDS}");
            return Err(self.text.refuse(span, "is not a number of strands", &help));
        }
        if let Some(given) = self.strands.replace(strands).filter(|&given| given != strands) {
            let message = format!("this braid has {strands} strands, but --strands is {given}");
            return Err(self.text.error(span, message, "leave out --strands"));
        }
        let word = self.bracket('{')?;
        self.skip_blanks();
        if !closer(open).is_some_and(|close| self.eat(close)) {
            return Err(self.unexpected("a closing bracket"));
        }
        self.skip_blanks();
        if self.rest.is_empty() { Ok(word) } else { Err(self.unexpected("the end of the braid")) }
    }

    /// The position in the plain text.
    pub fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.at()
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// The next character that is not a blank.
    pub fn peek_past_blanks(&self) -> Option<char> {
        self.rest.trim_start_matches(' ').chars().next()
    }

    pub fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    pub fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(' ');
    }

    /// Refuses the text from `start` on if its `length` is beyond the limit.
    #[inline]
    pub fn check_length(&self, length: u64, start: usize) -> Parsed<()> {
        if length <= self.alphabet.limit as u64 { Ok(()) } else { Err(self.too_long(start)) }
    }

    #[cold]
    fn too_long(&self, start: usize) -> Box<NotationError> {
        let predicate = format!("takes the word past the limit of {} letters", self.alphabet.limit);
        let help = "letters are counted before they cancel, and each commutator doubles them";
        self.text.refuse(self.since(start), &predicate, help)
    }

    /// The error for whatever comes next, where `expected` should.
    pub fn unexpected(&self, expected: &str) -> Box<NotationError> {
        let at = self.at();
        let Some(next) = self.peek() else {
            let message = format!("expected {expected}, but the word ends");
            return self.text.error(at..at, message, "finish the word, or remove its last sign");
        };
        let after = &self.rest[next.len_utf8()..];
        let command = if next == '\\' { after.len() - after.trim_start_matches(is_letter).len() } else { 0 };
        let span = at..at + next.len_utf8() + command;
        let found = match next {
            '!'..='~' => format!("`{}`", self.text.quote(span.clone())),
            _ if next.is_control() => format!("U+{:04X}", next as u32),
            _ => format!("`{}` (U+{:04X})", self.text.quote(span.clone()), next as u32),
        };
        let is_dots =
            ["…", "⋯", "..", "\\dots", "\\ldots", "\\cdots"].iter().any(|dots| self.rest.starts_with(dots));
        let help: String = match next {
            _ if is_dots => "write out every letter".into(),
            '-' | '+' => "a sign belongs to a number or an exponent, as in `-2` or `^-1`".into(),
            '_' => "a subscript is a number, straight after a generator's name".into(),
            '=' => "give one word, not an equation".into(),
            '.' => "write a product with `*` or a space, and use whole numbers".into(),
            '$' | '"' | '`' => "this sign can only enclose the whole word, in a pair".into(),
            '\\' => "write this without the LaTeX command".into(),
            '*' | '/' | '^' | '\'' | ',' | ';' | ')' | ']' | '}' | '>' => {
                "something is missing before this sign, or a sign is left over".into()
            }
            _ => self.alphabet.reminder(),
        };
        self.text.error(span, format!("expected {expected}, but found {found}"), &help)
    }
}
