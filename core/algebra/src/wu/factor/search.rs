//! The recursive search for a word as one commutator, whose arguments may be commutators again.
//!
//! It is a branch and bound. It goes down from the word, through arguments that give the word exactly, and is
//! pruned by the floors of their classes. Where that leaves room for a conjugator, it also tries the anchors.

use alloc::{rc::Rc, vec::Vec};

use hashbrown::HashMap;

use super::{
    Expression,
    classes::{Anchor, Class},
    conjugacy::{Conjugate, shortest},
    pairs::{Pair, exact_pairs},
    spelling::{UNIT, conjugated, cost, costs_at_least, spelled},
};
use crate::Word;
use crate::letters::split_tail;

/// No cost reaches this limit.
pub(super) const UNLIMITED: usize = usize::MAX / 4;

/// A word of at most this many letters is short.
pub(super) const SHORT: usize = 16;

/// How far above its floor a tree with no conjugator is sought.
const TREE_ALLOWANCES: [usize; 3] = [2, 6, 12];

/// A conjugator costs a letter on each side, at least.
const LEAST_CONJUGATOR: usize = 2 * UNIT;

/// A commutator, or a power of one, conjugated by a word.
#[derive(Clone)]
pub(super) struct Term {
    pub base: Expression,
    pub by: Word,
}

impl Term {
    fn written(&self) -> Expression {
        conjugated(self.base.clone(), &self.by)
    }
}

/// A cost to beat, and the term that has it, if there is one yet.
type Best = (usize, Option<Term>);

pub(super) struct Search {
    /// By their cores.
    pub classes: HashMap<Word, Rc<Class>>,
    /// Whether terms may have conjugators.
    conjugates: bool,
    /// For each word, its cheapest term and the cost of that, or a limit under which it has none: without
    /// conjugators, and with them.
    terms: [HashMap<Word, Best>; 2],
    /// The steps that are left. A step is about one letter of a word that is looked at.
    pub steps: usize,
}

impl Search {
    pub fn new(steps: usize) -> Search {
        Search { classes: HashMap::new(), conjugates: true, terms: Default::default(), steps }
    }

    /// Takes `steps` from the budget, and says whether any are left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    /// The same for work on `word`, of `per_letter` steps for each letter. A short word is searched even with
    /// the budget spent, as that takes a bounded time and a long word falls into many such.
    pub fn spend_on(&mut self, word: &Word, per_letter: usize) -> bool {
        self.spend(per_letter * word.len()) || word.len() <= SHORT
    }

    /// The two words of `pair`, written so that their commutator costs less than `limit`.
    pub fn arguments(&mut self, pair: &Pair, limit: usize) -> Option<[Expression; 2]> {
        // The shorter is the quicker to rule out.
        let first = usize::from(pair[1].len() < pair[0].len());
        let (short, long) = (&pair[first], &pair[1 - first]);
        let floor = self.class(long).floor();
        let short = self.argument(short, limit.checked_sub(UNIT + floor)?)?;
        let long = self.argument(long, limit - UNIT - cost(&short))?;
        Some(if first == 0 { [short, long] } else { [long, short] })
    }

    /// `word` in letters or as a term, if that costs less than `limit`.
    pub fn argument(&mut self, word: &Word, limit: usize) -> Option<Expression> {
        let class = self.class(word);
        let may_fit =
            class.in_letters < limit && !costs_at_least(split_tail(word).1, limit - class.in_letters);
        let plain = may_fit.then(|| spelled(word)).filter(|plain| cost(plain) < limit);
        let term = self.term_in(&class, word, plain.as_ref().map_or(limit, cost));
        term.as_ref().map(Term::written).or(plain)
    }

    /// The cheapest term that is found for `word`, if it is a commutator or a power of one.
    ///
    /// Anchors are dear to find. A tree with no conjugator needs none, and makes a tight limit, so it is sought
    /// first, under limits that rise from the floor.
    pub fn term(&mut self, word: &Word) -> Option<Term> {
        let class = self.class(word);
        let floor = class.as_term?;
        self.conjugates = false;
        let tree = TREE_ALLOWANCES.iter().find_map(|units| self.term_in(&class, word, floor + units * UNIT));
        self.conjugates = true;
        let limit = tree.as_ref().map_or(UNLIMITED, |tree| cost(&tree.base));
        self.term_in(&class, word, limit).or(tree)
    }

    fn term_in(&mut self, class: &Class, word: &Word, limit: usize) -> Option<Term> {
        let floor = class.as_term.filter(|&floor| floor < limit)?;
        let has_room = self.conjugates && floor + LEAST_CONJUGATOR < limit;
        match self.terms[usize::from(has_room)].get(word) {
            Some((cost, Some(term))) => return (*cost < limit).then(|| term.clone()),
            Some((searched, None)) if *searched >= limit => return None,
            _ => {}
        }
        let mut best = (limit, None);
        if has_room {
            best.1 = self.term_in(class, word, floor + LEAST_CONJUGATOR);
            if best.1.is_some() {
                return best.1;
            }
            self.anchored(class, word).into_iter().for_each(|term| keep(&mut best, term));
        }
        self.descend(class, word, &mut best);
        self.terms[usize::from(has_room)].insert(word.clone(), best.clone());
        best.1
    }

    /// `word`, of `class`, as a conjugate of each anchor.
    pub fn anchored(&mut self, class: &Class, word: &Word) -> Vec<Term> {
        let (target, anchors) = (Conjugate::of(word), self.anchors(class));
        self.spend(2 * anchors.len() * word.len());
        let term = |anchor: &Anchor| Term {
            base: anchor.expression.clone(),
            by: shortest(anchor.word.paths_to(&target)),
        };
        anchors.iter().map(term).collect()
    }

    /// Tries to better `best` with a commutator that needs no conjugator.
    fn descend(&mut self, class: &Class, word: &Word, best: &mut Best) {
        let target = Conjugate::of(word);
        for (floor, pair) in &class.pairs {
            if *floor >= best.0 || !self.spend_on(word, 12) {
                break;
            }
            for pair in exact_pairs(pair, &target) {
                if let Some([u, v]) = self.arguments(&pair, best.0) {
                    keep(best, Term { base: u.commutator(v), by: Word::default() });
                }
            }
        }
    }
}

fn keep(best: &mut Best, term: Term) {
    let cost = cost(&term.written());
    if cost < best.0 {
        *best = (cost, Some(term));
    }
}
