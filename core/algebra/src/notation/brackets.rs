//! Brackets and their commas: lists of numbers, commutators of letters, and plain grouping.

use alloc::{boxed::Box, format};
use core::mem;

use super::{
    MAX_DEPTH, NotationError,
    error::Parsed,
    expression::{Expression, Product},
    reader::{Reader, Style},
    tokens::closer,
};

impl Reader<'_> {
    /// The bracket that `open`, the next character, begins.
    pub fn bracket(&mut self, open: char) -> Parsed<Expression> {
        let start = self.at();
        self.eat(open);
        self.nested(open, start)
    }

    /// The same in an exponent, where a minus sign just inside it flips `inverted`.
    pub fn signed_bracket(&mut self, open: char, inverted: &mut bool) -> Parsed<Expression> {
        let start = self.at();
        self.eat(open);
        self.skip_blanks();
        *inverted ^= self.eat('-');
        self.nested(open, start)
    }

    fn nested(&mut self, open: char, start: usize) -> Parsed<Expression> {
        if self.depth == MAX_DEPTH {
            let message = format!("brackets are nested more than {MAX_DEPTH} deep");
            return Err(self.text.error(start..start + 1, message, "write the inner brackets out"));
        }
        self.depth += 1;
        let contents = self.contents(Some(open), start);
        self.depth -= 1;
        contents
    }

    /// Reads through the bracket that closes `open`, which is at `start`; without one, to the end.
    pub fn contents(&mut self, open: Option<char>, start: usize) -> Parsed<Expression> {
        // The commutator of the entries so far, and the entry being read. A list is all one entry.
        let (mut commutator, mut entry) = (None, Product::default());
        let (mut separator, mut is_empty, mut has_bare_bracket) = (None, true, false);
        let brackets_before = self.seen.brackets;
        loop {
            self.skip_blanks();
            // A list may end in a comma, as Python's `(1,)` does.
            let may_end = is_empty || self.style == Some(Style::Numbers);
            if may_end && matches!(self.peek(), None | Some(')' | ']' | '}' | '>')) {
                break;
            }
            has_bare_bracket |= self.factors(&mut entry)?;
            is_empty = false;
            let Some(sign @ (',' | ';')) = self.peek() else { break };
            if self.style != Some(Style::Numbers) {
                if (open, sign) != (Some('['), ',') {
                    return Err(self.stray_separator());
                }
                commutator = Some(self.commutator(commutator, mem::take(&mut entry), start)?);
            }
            separator = Some(sign);
            self.eat(sign);
        }
        self.close(open, start)?;

        let has_bracket = self.seen.brackets > brackets_before;
        self.seen.brackets += 1;
        self.seen.list |= separator.is_some() || open.is_some_and(|open| open != '(');
        match (self.style, open) {
            _ if is_empty => {}
            (Some(Style::Numbers), Some('[')) if has_bracket => return Err(self.nested_lists(start)),
            (Some(Style::Numbers), _) if has_bare_bracket && separator.is_some() => {
                return Err(self.nested_lists(start));
            }
            (Some(Style::Numbers), _) => {}
            (_, Some('[')) if commutator.is_some() => return self.commutator(commutator, entry, start),
            (_, Some(open @ ('[' | '<'))) => return Err(self.no_grouping(open, start)),
            _ => {}
        }
        Ok(entry.finish())
    }

    /// `[u,v,w]` is `[[u,v],w]`.
    fn commutator(&self, left: Option<Expression>, entry: Product, start: usize) -> Parsed<Expression> {
        let Some(left) = left else { return Ok(entry.finish()) };
        let commutator = left.commutator(entry.finish());
        self.check_length(commutator.length(), start)?;
        Ok(commutator)
    }

    fn close(&mut self, open: Option<char>, start: usize) -> Parsed<()> {
        let next = self.at()..self.at() + 1;
        match (open.zip(open.and_then(closer)), self.peek()) {
            (None, None) => Ok(()),
            (Some((_, close)), _) if self.eat(close) => Ok(()),
            (None, Some(_)) => {
                Err(self.text.refuse(next, "closes no bracket", "remove it, or open it earlier"))
            }
            (Some((_, close)), None) => {
                Err(self.text.refuse(start..start + 1, "is never closed", &format!("add `{close}`")))
            }
            (Some((open, close)), Some(_)) => Err(self.text.refuse(
                next,
                &format!("cannot close `{open}`"),
                &format!("`{close}` comes first"),
            )),
        }
    }

    fn stray_separator(&self) -> Box<NotationError> {
        let help = "write a product without separators, and a commutator as `[u,v]`";
        self.text.ambiguous(
            self.at()..self.at() + 1,
            ["a product of the words beside it", "their commutator"],
            help,
        )
    }

    fn nested_lists(&self, start: usize) -> Box<NotationError> {
        let [u, v] = [1, 2].map(|generator| self.alphabet.spell_letter(generator));
        let help =
            format!("write a list flat, as in `[1,2,1]`, and a commutator in letters, as in `[{u},{v}]`");
        self.text.ambiguous(
            self.since(start),
            ["lists of letters", "a commutator of numbered generators"],
            &help,
        )
    }

    fn no_grouping(&self, open: char, start: usize) -> Box<NotationError> {
        let other = if open == '[' { "a commutator that lacks its comma" } else { "a subgroup" };
        let help = "group with round brackets, and write a commutator as `[u,v]`";
        self.text.ambiguous(self.since(start), ["the word inside", other], help)
    }
}
