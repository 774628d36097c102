//! Products, powers and conjugates.
//!
//! ```text
//! product  = factor { ["*" | "/"] factor }
//! factor   = atom { "'" } [ ("^" | "**") exponent ]
//! exponent = integer { "'" } | ["-"] atom
//! atom     = generator | integer | bracket
//! ```

use alloc::{boxed::Box, format};

use super::{
    NotationError,
    error::Parsed,
    expression::{Expression, Product},
    reader::Reader,
    spellings::Style,
    tokens::{attempt, caret, closer, integer, is_letter, power},
};

impl Reader<'_> {
    /// Multiplies `product` by the factors up to the next separator or closing bracket. Says whether
    /// one of them is a bracket with no exponent.
    pub fn factors(&mut self, product: &mut Product) -> Parsed<bool> {
        let (mut operand, mut divides, mut has_bare_bracket) = (self.at(), false, false);
        let first = operand;
        loop {
            let start = self.at();
            let is_bracket = self.peek().and_then(closer).is_some();
            let atom = self.atom()?;
            let atom_end = self.at();
            let factor = self.raised(atom, start)?;
            has_bare_bracket |= is_bracket && self.at() == atom_end;
            product.push(if divides { factor.power(-1) } else { factor });
            self.check_length(product.length(), start)?;

            self.skip_blanks();
            match self.peek() {
                None | Some(',' | ';' | ')' | ']' | '}' | '>') => return Ok(has_bare_bracket),
                Some('/') if self.style == Some(Style::Numbers) => {
                    let help = "write the inverse of 2 as `-2`";
                    return Err(self.text.refuse(self.at()..self.at() + 1, "does not divide numbers", help));
                }
                Some(sign @ ('*' | '/')) => {
                    (operand, divides) = (self.at(), sign == '/');
                    self.eat(sign);
                    self.skip_blanks();
                }
                Some(_) if divides => return Err(self.unclear_reach(first, operand + 1)),
                Some(_) => {}
            }
        }
    }

    fn atom(&mut self) -> Parsed<Expression> {
        let start = self.at();
        match self.peek() {
            Some(first) if is_letter(first) => self.named(first),
            Some(open) if closer(open).is_some() => self.bracket(open),
            _ => match attempt(&mut self.rest, integer) {
                Some(number) => self.numbered(number, start),
                None => Err(self.unexpected("a generator or an opening bracket")),
            },
        }
    }

    /// `base`, which began at `start`, with the primes and the exponent that follow it.
    #[inline]
    fn raised(&mut self, base: Expression, start: usize) -> Parsed<Expression> {
        match self.peek_past_blanks() {
            Some('\'' | '^' | '*') => self.primes_and_exponent(base, start),
            _ => Ok(base),
        }
    }

    /// `base`, inverted by each of the primes that come next.
    fn primed(&mut self, base: Expression) -> Expression {
        let mut sign = 1;
        while self.eat('\'') {
            sign = -sign;
        }
        base.power(sign)
    }

    fn primes_and_exponent(&mut self, base: Expression, start: usize) -> Parsed<Expression> {
        let base = self.primed(base);
        let Some(exponent_start) = self.exponent_start() else { return Ok(base) };
        let raised = match attempt(&mut self.rest, power) {
            Some(exponent) => self.primed(base.power(exponent)),
            None => self.conjugated(base, start)?,
        };
        if self.exponent_start().is_some() || self.peek() == Some('\'') {
            return Err(self.unclear_reach(start, exponent_start));
        }
        self.check_length(raised.length(), start)?;
        Ok(raised)
    }

    /// Where the exponent starts, if a caret comes next.
    fn exponent_start(&self) -> Option<usize> {
        let mut after = self.rest;
        attempt(&mut after, caret).map(|()| self.at() + self.rest.len() - after.len())
    }

    /// `u^v`, or `u^-v` or `u^{-v}` for the conjugate of the inverse.
    fn conjugated(&mut self, base: Expression, start: usize) -> Parsed<Expression> {
        attempt(&mut self.rest, caret);
        self.skip_blanks();
        let exponent_start = self.at();
        let mut inverted = self.eat('-');
        let by = match self.peek() {
            Some(open @ ('{' | '(')) => self.exponent_bracket(open, &mut inverted)?,
            Some('[') => self.bracket('[')?,
            Some(first) if is_letter(first) => {
                let by = self.named(first)?;
                if self.peek().is_some_and(is_letter) {
                    return Err(self.unclear_reach(start, exponent_start));
                }
                by
            }
            _ => return Err(self.unexpected("an exponent")),
        };
        if self.style == Some(Style::Numbers) {
            let help = "an exponent is one whole number; write a conjugate in letters";
            return Err(self.text.refuse(self.since(exponent_start), "is not an exponent of a list", help));
        }
        Ok(base.power(if inverted { -1 } else { 1 }).conjugate(by))
    }

    /// The error for `u^vw`, `u^v^w` and `u/vw`, where u begins at `start`, v at `middle`, and w comes
    /// next: w may or may not belong with v.
    #[cold]
    fn unclear_reach(&mut self, start: usize, middle: usize) -> Box<NotationError> {
        let end = start + self.text.plain[self.since(start)].trim_end().len();
        let is_exponent = attempt(&mut self.rest, power).is_some() || self.eat('\'');
        if !is_exponent {
            attempt(&mut self.rest, caret);
            self.skip_blanks();
            self.eat('-');
            if let Err(error) = self.atom() {
                return error;
            }
        }
        let plain = |span| &self.text.plain[span];
        let [u, v, w] = [start..middle, middle..end, self.since(end)].map(|span| abridged(plain(span)));
        let readings = [format!("`({u}{v}){w}`"), format!("`{u}({v}{w})`")];
        self.text.ambiguous(self.since(start), [&readings[0], &readings[1]], "add brackets to say which")
    }
}

/// A part of a suggested reading, unless it is too long to show.
fn abridged(part: &str) -> &str {
    match part.strip_suffix(['^', '/']) {
        _ if part.len() <= 40 => part,
        Some(_) if part.ends_with('/') => "…/",
        Some(_) => "…^",
        None => "…",
    }
}
