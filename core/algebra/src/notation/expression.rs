//! A word that is not yet written out, but whose length is known.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{iter, ops::Range};

use crate::letters::inverse_letters;
use crate::{Letter, Word};

/// A power of one letter up to this long takes less room written out than as a factor of its own.
const SHORT_RUN: u64 = 8;

#[derive(Default)]
pub(super) struct Expression {
    /// The number of letters once written out. It saturates.
    length: u64,
    shape: Shape,
}

#[derive(Default)]
enum Shape {
    #[default]
    Empty,
    /// One letter, `length` times.
    Run(Letter),
    Letters(Vec<Letter>),
    Product(Vec<Expression>),
    Power(Box<Expression>, i64),
    Conjugate(Box<[Expression; 2]>),
    Commutator(Box<[Expression; 2]>),
}

impl Expression {
    /// Empty parts are dropped here, so that no exponent or number of them costs any time later.
    fn new(length: u64, shape: Shape) -> Expression {
        if length == 0 { Expression::default() } else { Expression { length, shape } }
    }

    pub fn letter(letter: Letter) -> Expression {
        Expression { length: 1, shape: Shape::Run(letter) }
    }

    pub fn letters(letters: Vec<Letter>) -> Expression {
        Expression::new(letters.len() as u64, Shape::Letters(letters))
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn power(self, exponent: i64) -> Expression {
        let length = self.length.saturating_mul(exponent.unsigned_abs());
        match self.shape {
            _ if exponent == 1 => self,
            Shape::Run(letter) => Expression::new(length, Shape::Run(letter * exponent.signum() as Letter)),
            _ => Expression::new(length, Shape::Power(Box::new(self), exponent)),
        }
    }

    pub fn conjugate(self, by: Expression) -> Expression {
        let length = by.length.saturating_mul(2).saturating_add(self.length);
        Expression::new(length, Shape::Conjugate(Box::new([self, by])))
    }

    pub fn commutator(self, other: Expression) -> Expression {
        let length = self.length.saturating_add(other.length).saturating_mul(2);
        Expression::new(length, Shape::Commutator(Box::new([self, other])))
    }

    /// Writes the word out, in time linear in its length and in the number of parts.
    pub fn expand(&self) -> Word {
        let mut letters = Vec::with_capacity(self.length as usize);
        self.write(false, &mut letters);
        letters.into()
    }

    /// Appends the word or its inverse, and says where. A part that recurs is copied, not visited again.
    fn write(&self, inverted: bool, out: &mut Vec<Letter>) -> Range<usize> {
        let start = out.len();
        let end = start + self.length as usize;
        match &self.shape {
            Shape::Empty => {}
            Shape::Run(letter) => out.resize(end, if inverted { -letter } else { *letter }),
            Shape::Letters(letters) if inverted => out.extend(inverse_letters(letters)),
            Shape::Letters(letters) => out.extend(letters),
            Shape::Product(factors) => {
                for place in 0..factors.len() {
                    factors[if inverted { factors.len() - 1 - place } else { place }].write(inverted, out);
                }
            }
            Shape::Power(base, exponent) => {
                base.write(inverted != (*exponent < 0), out);
                while out.len() < end {
                    out.extend_from_within(start..out.len().min(start + end - out.len()));
                }
            }
            Shape::Conjugate(parts) => {
                let inverse = parts[1].write(true, out);
                parts[0].write(inverted, out);
                append_inverse(inverse, out);
            }
            Shape::Commutator(parts) => {
                // The inverse of [u,v] is [v,u], letter for letter.
                let [u, v] = [inverted, !inverted].map(|place| parts[usize::from(place)].write(true, out));
                append_inverse(u, out);
                append_inverse(v, out);
            }
        }
        start..end
    }
}

fn append_inverse(part: Range<usize>, out: &mut Vec<Letter>) {
    let start = out.len();
    out.extend_from_within(part);
    out[start..].reverse();
    out[start..].iter_mut().for_each(|letter| *letter = -*letter);
}

/// A product, gathered factor by factor.
#[derive(Default)]
pub(super) struct Product {
    factors: Vec<Expression>,
    length: u64,
}

impl Product {
    pub fn length(&self) -> u64 {
        self.length
    }

    #[inline]
    pub fn push(&mut self, factor: Expression) {
        self.length = self.length.saturating_add(factor.length);
        match (&factor.shape, self.factors.last_mut()) {
            (Shape::Empty, _) => {}
            (&Shape::Run(letter), last) if factor.length <= SHORT_RUN => {
                if let Some(Expression { length, shape: Shape::Letters(letters) }) = last {
                    letters.extend(iter::repeat_n(letter, factor.length as usize));
                    *length += factor.length;
                } else {
                    self.factors.push(Expression::letters(vec![letter; factor.length as usize]));
                }
            }
            _ => self.factors.push(factor),
        }
    }

    pub fn finish(mut self) -> Expression {
        match self.factors.len() {
            0 | 1 => self.factors.pop().unwrap_or_default(),
            _ => Expression::new(self.length, Shape::Product(self.factors)),
        }
    }
}
