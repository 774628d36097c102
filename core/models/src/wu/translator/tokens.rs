//! Expressions as tokens: one for each character that they print as.

use relator_algebra::Letter;
use relator_algebra::notation::Alphabet;
use relator_algebra::wu::{Expression, Factor, Rank};

use crate::wu::encoding::column;

/// Ends an expression, and stands before it and on both sides of a word.
pub const MARK: usize = 0;
const OPEN: usize = 1;
const COMMA: usize = 2;
const CLOSE: usize = 3;
const FIRST_LETTER: usize = 4;

/// How many tokens there are.
pub fn count(n: Rank) -> usize {
    FIRST_LETTER + 2 * n.get()
}

pub fn of_letter(letter: Letter) -> usize {
    FIRST_LETTER + column(letter)
}

fn letter(token: usize, n: Rank) -> Option<Letter> {
    n.letters().nth(token.checked_sub(FIRST_LETTER)?)
}

/// The tokens of an expression. There are none for powers and conjugates, so those are written out.
pub fn of_expression(expression: &Expression) -> Vec<usize> {
    let of_factor = |factor: &Factor| match factor {
        Factor::Commutator(u, v) => {
            [&[OPEN][..], &of_expression(u), &[COMMA], &of_expression(v), &[CLOSE]].concat()
        }
        other => Expression::from(other.clone()).expand().letters().map(of_letter).collect(),
    };
    expression.factors().iter().flat_map(of_factor).collect()
}

/// What a translator wrote for one word.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    /// Its tokens, as they print.
    pub text: String,
    /// Their reading, if the brackets and commas are in order. It may expand to any word.
    pub expression: Option<Expression>,
}

impl Translation {
    pub(super) fn of(tokens: &[usize], n: Rank) -> Translation {
        let alphabet = Alphabet::wu(n);
        let spell = |&token: &usize| match letter(token, n) {
            Some(letter) => alphabet.spell_letter(letter),
            None => ["", "[", ",", "]"][token].into(),
        };
        let expression = product_until(MARK, &mut tokens.iter().copied().chain([MARK]), n);
        Translation { text: tokens.iter().map(spell).collect(), expression }
    }
}

/// Reads one factor or more, and then the token `end`.
fn product_until(end: usize, tokens: &mut impl Iterator<Item = usize>, n: Rank) -> Option<Expression> {
    let mut factors = Vec::new();
    loop {
        factors.push(match tokens.next()? {
            token if token == end && !factors.is_empty() => return Some(factors.into_iter().collect()),
            OPEN => Factor::Commutator(product_until(COMMA, tokens, n)?, product_until(CLOSE, tokens, n)?),
            token => Factor::Letter(letter(token, n)?),
        });
    }
}

#[cfg(test)]
mod tests {
    use relator_algebra::{random::seeded, wu::ExpressionSampler};

    use super::*;

    #[test]
    fn tokens_read_back_as_their_expression_and_not_when_a_bracket_is_missing() {
        let (n, mut random) = (Rank::new(4).unwrap(), seeded(0, 0));
        for _ in 0..50 {
            let sampler = ExpressionSampler { trees: 2, ..ExpressionSampler::default() };
            let (expression, _) = sampler.sample(&mut random, n).unwrap();
            let tokens = of_expression(&expression);
            let whole = Translation { text: expression.to_string(), expression: Some(expression) };
            assert_eq!(Translation::of(&tokens, n), whole);
            for broken in [&tokens[1..], &tokens[..tokens.len() - 1], &[OPEN, COMMA, CLOSE], &[]] {
                assert_eq!(Translation::of(broken, n).expression, None);
            }
        }
    }
}
