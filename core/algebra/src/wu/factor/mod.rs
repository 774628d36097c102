//! Words written as short products of commutators, such as `[[x,y],[x,yz]]` (Appendix D.3).
//!
//! `wicks` and `pairs` find the arguments of one commutator, and `search` applies that recursively, pruned by
//! `classes`. A word that is not one commutator loses `handles` and `runs` until it is, in `products`, and
//! `arrangement` orders those. Last, `polish` looks inside long leaves.
//! `docs/factoring.md` describes the method.

mod answer;
mod arrangement;
mod classes;
mod conjugacy;
mod expression;
mod handles;
mod pairs;
mod polish;
mod products;
mod runs;
mod sampler;
mod search;
mod spelling;
mod wicks;

pub use answer::{FactorMethod, Factoring};
pub use expression::{Expression, Factor};
pub use sampler::ExpressionSampler;

use alloc::vec::Vec;

use crate::{Letter, Word};
use conjugacy::root;
use search::Search;
use spelling::cheaper;

/// The default budget: so many steps, and so many more for each letter of the reduced word.
const STEPS: usize = 1_500_000;
const STEPS_PER_LETTER: usize = 2_000;

/// The most letters in a reduced word that [`factor`] takes.
const MAX_LETTERS: usize = 10_000;

/// A word past the limit of [`factor`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the word has {0} letters once reduced, and factoring takes at most {MAX_LETTERS}")]
pub struct TooLongToFactor(usize);

/// The shortest product of commutators that the exact method finds for `word`, in the letters of `wu`.
///
/// The search compares alternatives for `budget_steps`. After that it finishes by the first that it meets, in
/// time at most quadratic in the length. Every letter must be one of [`Rank::GREATEST`](super::Rank::GREATEST).
pub fn factor(word: &[Letter], budget_steps: Option<usize>) -> Result<Factoring, TooLongToFactor> {
    let mut answer = Factoring::new(word);
    if answer.reduced().len() > MAX_LETTERS {
        return Err(TooLongToFactor(answer.reduced().len()));
    }
    let budget_steps = budget_steps.unwrap_or(STEPS + STEPS_PER_LETTER * answer.reduced().len());
    if answer.is_in_commutator_subgroup()
        && let Some(expression) = shortest(answer.reduced(), budget_steps)
    {
        answer.offer(&expression, FactorMethod::Wicks);
    }
    Ok(answer)
}

fn shortest(word: &Word, budget_steps: usize) -> Option<Expression> {
    if word.is_empty() {
        return Some(Expression::default());
    }
    let for_polish = budget_steps / 6;
    let mut search = Search::new(budget_steps - for_polish);
    let (root, exponent) = root(word);
    let is_power_of_product = exponent > 1 && search.class(&root).as_term.is_none();
    let power = is_power_of_product.then(|| search.product(&root)).flatten();
    let mut found = search.product(word)?;
    if let Some(base) = power {
        found = cheaper(found, Factor::Power(base, exponent).into());
    }
    search.steps += for_polish;
    let found = search.polished(&found);
    Some(search.or_with_product_inside(found, word))
}

/// Puts `item` after those whose key is no greater.
fn insert_sorted<T, K: Ord>(items: &mut Vec<T>, item: T, key: impl Fn(&T) -> K) {
    let own = key(&item);
    items.insert(items.partition_point(|other| key(other) <= own), item);
}
