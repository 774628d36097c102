//! A product of commutators, ordered and bracketed so that its conjugators are short.

use alloc::vec::Vec;

use super::{
    Expression, Factor,
    search::{Search, Term},
    spelling::{conjugated, with_powers},
};
use crate::Word;
use crate::letters::shared_suffix;

/// Conjugates nest no deeper than this, which the parser allows.
const DEEPEST: usize = 32;

/// A term, and the word that it expands to.
struct Placed {
    term: Term,
    word: Word,
}

/// A place for a commutator, which there is `seen` conjugated by a neighbour's conjugator, `by`.
struct Place {
    at: usize,
    seen: Word,
    by: Word,
}

impl Search {
    /// The product of `commutators`. As ab = ba^b, each can move past up to `reach` of those that follow it, and
    /// it goes where it is nearest to a neighbour.
    pub fn arranged(&mut self, commutators: &[&Word], reach: usize) -> Option<Expression> {
        let mut placed: Vec<Placed> = Vec::new();
        for &commutator in commutators.iter().rev() {
            let Place { at, seen, by } = self.nearest_place(commutator, &placed, reach)?;
            let term = self.term(&seen)?;
            placed.insert(
                at,
                Placed { term: Term { by: term.by.times(&by), ..term }, word: seen.conjugate(&by) },
            );
        }
        let power = |alike: &[Placed]| match (alike[0].term.clone(), alike.len()) {
            (term, 1) => term,
            (Term { base, by }, exponent) => Term { base: Factor::Power(base, exponent).into(), by },
        };
        let terms: Vec<_> = placed.chunk_by(|a, b| a.word == b.word).map(power).collect();
        Some(written(&terms, 0, 0))
    }

    fn nearest_place(&mut self, commutator: &Word, placed: &[Placed], reach: usize) -> Option<Place> {
        let (mut moved, mut nearest) = (commutator.clone(), None::<Place>);
        for at in 0..=placed.len().min(reach) {
            for neighbour in [at.wrapping_sub(1), at] {
                let by = placed.get(neighbour).map(|neighbour| neighbour.term.by.clone()).unwrap_or_default();
                let seen = moved.conjugate(&by.inverse());
                if nearest.as_ref().is_none_or(|nearest| seen.len() < nearest.seen.len()) {
                    nearest = Some(Place { at, seen, by });
                }
            }
            if let Some(passed) = placed.get(at) {
                moved = moved.conjugate(&passed.word);
                self.spend(moved.len());
            }
        }
        nearest
    }
}

/// The product of `terms`, less the last `shared` letters of every conjugator. Neighbours whose conjugators end
/// alike are conjugated together.
fn written(terms: &[Term], shared: usize, depth: usize) -> Expression {
    let own = |term: &Term| Word::from(&term.by[..term.by.len() - shared]);
    if depth == DEEPEST {
        let (mut product, mut last) = (Expression::default(), Word::default());
        for term in terms {
            product = product.times(with_powers(&last.times(&own(term).inverse()))).times(term.base.clone());
            last = own(term);
        }
        return product.times(with_powers(&last));
    }
    let ending = |term: &Term| term.by.letters().rev().nth(shared);
    let groups = terms.chunk_by(|a, b| ending(a).is_some() && ending(a) == ending(b));
    groups.fold(Expression::default(), |product, group| {
        let first = own(&group[0]);
        let common = group.iter().map(|term| shared_suffix(&own(term), &first)).min().unwrap_or(0);
        let inner = match group {
            [term] => term.base.clone(),
            _ => written(group, shared + common, depth + 1),
        };
        product.times(conjugated(inner, &first[first.len() - common..]))
    })
}
