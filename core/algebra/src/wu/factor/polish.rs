//! Commutators and conjugates inside the long words that an expression still holds.

use alloc::string::ToString;

use super::{
    Expression, Factor,
    conjugacy::Conjugate,
    handles::{handles, repeats},
    pairs::exact_pairs,
    search::{SHORT, Search, UNLIMITED},
    spelling::{UNIT, cheaper, conjugated, cost, spelled},
    wicks::is_balanced,
};
use crate::Word;

/// How many repeats of a word are tried.
const REPEATS: usize = 4;
/// How many pairs of arguments are tried for a product inside.
const PAIRS: usize = 3;

impl Search {
    /// `expression`, with each argument and exponent as short as it is found to be.
    pub fn polished(&mut self, expression: &Expression) -> Expression {
        let polish = |factor: &Factor| match factor {
            Factor::Letter(_) => factor.clone(),
            Factor::Commutator(u, v) => Factor::Commutator(self.part(u), self.part(v)),
            Factor::Power(base, exponent) => Factor::Power(self.polished(base), *exponent),
            Factor::Conjugate(base, by) => Factor::Conjugate(self.polished(base), self.part(by)),
        };
        expression.factors().iter().map(polish).collect()
    }

    fn part(&mut self, expression: &Expression) -> Expression {
        let polished = self.polished(expression);
        if is_plain_tree(&polished) {
            return polished;
        }
        let mixed = self.mixed(&expression.expand());
        // `[x,y]z` is no easier to read than `XYxyz`.
        let characters = |expression: &Expression| expression.to_string().len();
        let is_clearer = mixed.is_product_of_commutators() || characters(&mixed) <= characters(&polished);
        if is_clearer { cheaper(polished, mixed) } else { polished }
    }

    /// `found`, or `word` as one commutator if that is cheaper once an argument in [F,F] is a product. The search
    /// prices such an argument in letters, and so passes over it.
    pub fn or_with_product_inside(&mut self, mut found: Expression, word: &Word) -> Expression {
        if is_plain_tree(&found) {
            return found;
        }
        let (class, target) = (self.class(word), Conjugate::of(word));
        // An argument that costs under a third of its letters is a good tree already.
        let is_product = |search: &mut Search, word: &Word| {
            is_balanced(word) && (word.len() <= SHORT || 3 * search.class(word).floor() > UNIT * word.len())
        };
        for (_, pair) in
            class.pairs.iter().filter(|(_, pair)| pair.iter().any(|word| is_balanced(word))).take(PAIRS)
        {
            if self.spend(12 * word.len()) && pair.iter().any(|word| is_product(self, word)) {
                for [u, v] in exact_pairs(pair, &target) {
                    found = cheaper(found, self.mixed(&u).commutator(self.mixed(&v)));
                }
            }
        }
        found
    }

    /// Any reduced word, as letters with commutators and conjugates among them.
    fn mixed(&mut self, word: &Word) -> Expression {
        let whole = self.argument(word, UNLIMITED).unwrap_or_else(|| spelled(word));
        if is_plain_tree(&whole) || !self.spend(word.len().pow(2) / 16) {
            return whole;
        }
        let whole = self.or_with_product_inside(whole, word);
        let mut best = (cost(&spelled(word)), None);
        let mut keep = |before: Word, middle: Expression, after: Word| {
            let total = cost(&spelled(&before)) + cost(&middle) + cost(&spelled(&after));
            if total < best.0 && before.len() + after.len() < word.len() {
                best = (total, Some((before, middle, after)));
            }
        };
        for repeat in repeats(word, 0..word.len(), 0).into_iter().take(REPEATS) {
            let (by, after) = word[repeat.inverse..].split_at(repeat.length);
            keep(word[..repeat.start].into(), conjugated(spelled(&word[repeat.gap()]), by), after.into());
            for handle in handles(word, repeat) {
                let (commutator, rest) = handle.split(word);
                let class = self.class(&commutator);
                for term in self.anchored(&class, &commutator) {
                    self.spend(word.len());
                    keep(term.by.inverse(), term.base, term.by.times(&rest));
                }
            }
        }
        let Some((before, middle, after)) = best.1 else { return whole };
        let middle = self.polished(&middle);
        cheaper(whole, self.mixed(&before).times(middle).times(self.mixed(&after)))
    }
}

/// Whether `expression` is a tree of commutators whose leaves are too short to hold another.
fn is_plain_tree(expression: &Expression) -> bool {
    match expression.factors() {
        [Factor::Commutator(u, v)] => is_plain_tree(u) && is_plain_tree(v),
        factors => factors.len() <= 5 && factors.iter().all(|factor| matches!(factor, Factor::Letter(_))),
    }
}
