//! Brackets and their commas: lists of numbers, commutators of letters, and plain grouping.

use alloc::{boxed::Box, format};
use core::mem;

use super::{
    MAX_DEPTH, NotationError,
    error::Parsed,
    expression::{Expression, Product},
    reader::Reader,
    spellings::Style,
    tokens::{attempt, closer, integer},
};

impl Reader<'_> {
    /// The bracket that `open`, the next character, begins.
    pub fn bracket(&mut self, open: char) -> Parsed<Expression> {
        let start = self.at();
        self.eat(open);
        self.nested(open, start)
    }

    /// The same in an exponent that is no integer. A minus sign just inside it flips `inverted`.
    pub fn exponent_bracket(&mut self, open: char, inverted: &mut bool) -> Parsed<Expression> {
        let start = self.at();
        self.eat(open);
        self.skip_blanks();
        if attempt(&mut self.rest, integer).is_some() {
            self.skip_blanks();
            return Err(if self.at_close() {
                self.unclosed(Some(open), start)
            } else {
                self.unexpected("the exponent to end")
            });
        }
        *inverted ^= self.eat('-');
        self.skip_blanks();
        if self.at_close() {
            return Err(self.unexpected("an exponent"));
        }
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
        let closed_before = self.closed;
        loop {
            self.skip_blanks();
            // A list may end in a comma, as Python's `(1,)` does.
            let may_end = is_empty || self.style == Some(Style::Numbers);
            if may_end && self.at_close() {
                break;
            }
            has_bare_bracket |= self.factors(&mut entry)?;
            is_empty = false;
            let Some(sign @ (',' | ';')) = self.peek() else { break };
            if self.style != Some(Style::Numbers) {
                // The comma of the sentence in which the word stood.
                if open.is_none() && self.rest == "," {
                    self.eat(sign);
                    break;
                }
                if (open, sign) != (Some('['), ',') {
                    return Err(self.stray_separator());
                }
                commutator = Some(self.commutator(commutator, mem::take(&mut entry), start)?);
            }
            separator = Some(sign);
            self.eat(sign);
        }
        if !open.and_then(closer).map_or(self.rest.is_empty(), |close| self.eat(close)) {
            return Err(self.unclosed(open, start));
        }

        let has_bracket = self.closed > closed_before;
        self.closed += 1;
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

    /// Whether a closing bracket or the end comes next.
    fn at_close(&self) -> bool {
        matches!(self.peek(), None | Some(')' | ']' | '}' | '>'))
    }

    /// The error where what comes next does not close `open`, which is at `start`.
    fn unclosed(&self, open: Option<char>, start: usize) -> Box<NotationError> {
        let next = self.at()..self.at() + 1;
        let Some((open, close)) = open.zip(open.and_then(closer)) else {
            return self.text.refuse(next, "closes no bracket", "remove it, or open it earlier");
        };
        if self.rest.is_empty() {
            self.text.refuse(start..start + 1, "is never closed", &format!("add `{close}`"))
        } else {
            self.text.refuse(next, &format!("cannot close `{open}`"), &format!("`{close}` comes first"))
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
