//! Commutator expressions: what they expand to, how they are written, and how long they are.

use alloc::{vec, vec::Vec};
use core::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::{Letter, Word, notation::Alphabet, wu::Rank};

/// A product of factors. It prints in the notation that `wu check` reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Expression(Vec<Factor>);

/// One factor of an [`Expression`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Factor {
    /// A generator or its inverse.
    Letter(Letter),
    /// `[u,v]`, which is u⁻¹v⁻¹uv.
    Commutator(Expression, Expression),
    /// `u^k`.
    Power(Expression, usize),
    /// `u^(v)`, which is v⁻¹uv.
    Conjugate(Expression, Expression),
}

impl Expression {
    /// A word, letter by letter.
    pub fn word(letters: &[Letter]) -> Expression {
        letters.iter().copied().map(Factor::Letter).collect()
    }

    /// `[self,v]`.
    pub fn commutator(self, v: Expression) -> Expression {
        Factor::Commutator(self, v).into()
    }

    /// The factors of `self`, and then those of `other`.
    pub fn times(mut self, other: Expression) -> Expression {
        self.0.extend(other.0);
        self
    }

    /// The factors, left to right.
    pub fn factors(&self) -> &[Factor] {
        &self.0
    }

    /// The inverse, which is just as long.
    pub fn inverse(&self) -> Expression {
        let invert = |factor: &Factor| match factor {
            Factor::Letter(letter) => Factor::Letter(-letter),
            Factor::Commutator(u, v) => Factor::Commutator(v.clone(), u.clone()),
            Factor::Power(base, exponent) => Factor::Power(base.inverse(), *exponent),
            Factor::Conjugate(base, by) => Factor::Conjugate(base.inverse(), by.clone()),
        };
        self.0.iter().rev().map(invert).collect()
    }

    /// The reduced word. Each level of commutators can double it, so the caller bounds the depth.
    pub fn expand(&self) -> Word {
        self.evaluate(&|u, v| u.expand().commutator(&v.expand()))
    }

    /// Whether the letters outside the square brackets cancel, which shows the expression to be a product of
    /// conjugates of commutators.
    pub fn is_product_of_commutators(&self) -> bool {
        self.evaluate(&|_, _| Word::default()).is_empty()
    }

    fn evaluate(&self, commutator: &dyn Fn(&Expression, &Expression) -> Word) -> Word {
        let mut product = Word::default();
        for factor in &self.0 {
            let (word, times) = match factor {
                Factor::Letter(letter) => {
                    product.push_reducing(*letter);
                    continue;
                }
                Factor::Commutator(u, v) => (commutator(u, v), 1),
                Factor::Power(base, exponent) => (base.evaluate(commutator), *exponent),
                Factor::Conjugate(base, by) => {
                    (base.evaluate(commutator).conjugate(&by.evaluate(commutator)), 1)
                }
            };
            (0..times).flat_map(|_| word.letters()).for_each(|letter| product.push_reducing(letter));
        }
        product
    }

    /// The number of characters that it prints as, square brackets apart: `[x,y]` has length 3, and so is
    /// shorter than `XYxy`.
    pub fn length(&self) -> usize {
        let as_base = |base: &Expression| base.length() + base.bracket_length();
        let length = |factor: &Factor| match factor {
            Factor::Letter(_) => 1,
            Factor::Commutator(u, v) => u.length() + ",".len() + v.length(),
            Factor::Power(base, exponent) => as_base(base) + "^".len() + digits(*exponent),
            Factor::Conjugate(base, by) => as_base(base) + "^()".len() + by.length(),
        };
        self.0.iter().map(length).sum()
    }

    /// The number of round brackets that it needs to take an exponent.
    pub(super) fn bracket_length(&self) -> usize {
        if matches!(self.0[..], [Factor::Letter(_) | Factor::Commutator(..)]) { 0 } else { "()".len() }
    }

    fn write_as_base(&self, out: &mut Formatter) -> fmt::Result {
        if self.bracket_length() == 0 { write!(out, "{self}^") } else { write!(out, "({self})^") }
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

impl From<Factor> for Expression {
    fn from(factor: Factor) -> Expression {
        Expression(vec![factor])
    }
}

impl FromIterator<Factor> for Expression {
    fn from_iter<I: IntoIterator<Item = Factor>>(factors: I) -> Expression {
        Expression(factors.into_iter().collect())
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return out.write_str("[]");
        }
        let alphabet = Alphabet::wu(Rank::GREATEST);
        self.0.iter().try_for_each(|factor| match factor {
            Factor::Letter(letter) => out.write_str(&alphabet.spell_letter(*letter)),
            Factor::Commutator(u, v) => write!(out, "[{u},{v}]"),
            Factor::Power(base, exponent) => base.write_as_base(out).and_then(|()| write!(out, "{exponent}")),
            Factor::Conjugate(base, by) => base.write_as_base(out).and_then(|()| write!(out, "({by})")),
        })
    }
}
