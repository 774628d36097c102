//! A word of [F,F] as a product of commutators, by a beam search over the handles to take out.

use alloc::{rc::Rc, vec, vec::Vec};

use super::{
    Expression, Factor,
    conjugacy::split_tail,
    handles::{Handle, first_handle, handles, repeats, travel},
    search::{Search, Term, UNLIMITED, insert_sorted},
    spelling::{UNIT, conjugated, cost, with_powers},
};
use crate::Word;

/// The width of the beam while the budget lasts. After that it is 1.
const WIDTH: usize = 8;
/// With the budget spent, handles are sought this near to the last one.
const WINDOW: usize = 24;
/// For each commutator, work that the budget does not bound looks at about this many letters.
const LETTERS_EACH: usize = 20_000;
/// Conjugates nest no deeper than this, which the parser allows.
const DEEPEST: usize = 32;

/// The word, as some commutators times a rest.
struct State {
    taken: Vec<Rc<Word>>,
    rest: Word,
    /// The least that the commutators cost.
    least: usize,
    /// A guess at what their conjugators cost.
    travel: usize,
    /// Where in `rest` the last of them was.
    cursor: usize,
}

impl State {
    fn estimate(&self) -> usize {
        self.least + self.travel + UNIT * split_tail(&self.rest).0.len()
    }
}

impl Search {
    /// A product of conjugates of commutators for the non-empty reduced `word` of [F,F].
    pub fn product(&mut self, word: &Word) -> Option<Expression> {
        let (mut best, mut limit) = (None, UNLIMITED);
        // Neither the floors nor the beam may take the steps that are needed to use what they find.
        let reserve = self.steps / 3;
        self.steps -= reserve;
        self.class(word);
        self.steps += reserve;
        let mut beam = vec![State { taken: Vec::new(), rest: word.clone(), least: 0, travel: 0, cursor: 0 }];
        while !beam.is_empty() {
            for state in &beam {
                let floor = self.class(&state.rest).as_term;
                if floor.is_some_and(|floor| state.least + floor < limit)
                    && (best.is_none() || self.steps > 0)
                {
                    let found = self.arranged(state, word.len())?;
                    if cost(&found) < limit {
                        (limit, best) = (cost(&found), Some(found));
                    }
                }
            }
            let is_wide = self.steps > reserve;
            if !is_wide && best.is_some() {
                break;
            }
            beam.truncate(if is_wide { WIDTH } else { 1 });
            beam = self.successors(&beam, limit, is_wide);
        }
        best
    }

    /// The states with one more commutator taken out that may come in under `limit`, best first.
    fn successors(&mut self, beam: &[State], limit: usize, is_wide: bool) -> Vec<State> {
        let mut promising: Vec<(usize, &State, Word, State)> = Vec::new();
        for state in beam {
            for handle in self.candidates(state) {
                let (commutator, rest) = handle.split(&state.rest);
                self.spend(state.rest.len());
                if rest.is_empty() || promising.iter().any(|other| other.3.rest == rest) {
                    continue;
                }
                let (middle, tail) = split_tail(&commutator);
                let span = tail.len().min(handle.0[0])..handle.0[3];
                let travel = state.travel + UNIT * travel(span.clone(), state.cursor, state.rest.len()) / 2;
                let next = State { taken: Vec::new(), rest, least: state.least, travel, cursor: span.start };
                let guess = next.estimate() + UNIT * middle.len() / 2;
                insert_sorted(&mut promising, (guess, state, commutator, next), |entry| entry.0);
            }
        }
        promising.truncate(if is_wide { 2 * WIDTH } else { 1 });
        let mut successors = Vec::new();
        for (_, state, commutator, mut next) in promising {
            let class = self.class(&commutator);
            // The rest is one commutator, or two at least.
            let rest = self.class(&next.rest).as_term.unwrap_or(2 * "x,y".len() * UNIT);
            if next.least + class.floor() + rest >= limit {
                continue;
            }
            next.least += self.anchors(&class).first().map_or(0, |anchor| anchor.cost);
            next.taken = state.taken.iter().cloned().chain([Rc::new(commutator)]).collect();
            insert_sorted(&mut successors, next, State::estimate);
        }
        successors
    }

    fn candidates(&mut self, State { rest, cursor, .. }: &State) -> Vec<Handle> {
        let cursor = rest.len().min(*cursor);
        let window = match self.spend(rest.len().pow(2) / 16) {
            true => 0..rest.len(),
            false => cursor.saturating_sub(WINDOW)..rest.len().min(cursor + WINDOW),
        };
        let sure = first_handle(rest, cursor.saturating_sub(WINDOW)).or_else(|| first_handle(rest, 0));
        let likely = repeats(rest, window, cursor).into_iter().flat_map(|repeat| handles(rest, repeat));
        likely
            .take(if self.steps > 0 { usize::MAX } else { 2 + LETTERS_EACH / rest.len() })
            .chain(sure)
            .collect()
    }

    /// The commutators of a state whose rest is one too. As ab = ba^b, each can move past others for the price
    /// of a conjugator, and it goes where it is nearest to a neighbour.
    fn arranged(&mut self, state: &State, letters: usize) -> Option<Expression> {
        let mut terms: Vec<(Term, Word)> = Vec::new();
        let places = 2 + LETTERS_EACH / letters;
        for commutator in state.taken.iter().map(Rc::as_ref).chain([&state.rest]).rev() {
            let (mut moved, mut nearest) = (commutator.clone(), None::<(usize, Word, Word)>);
            for place in 0..=terms.len().min(places) {
                for neighbour in [place.wrapping_sub(1), place] {
                    let by = match terms.get(neighbour) {
                        Some((term, _)) => term.by.clone(),
                        None => Word::default(),
                    };
                    let seen = moved.conjugate(&by.inverse());
                    if nearest.as_ref().is_none_or(|nearest| seen.len() < nearest.1.len()) {
                        nearest = Some((place, seen, by));
                    }
                }
                if let Some((_, passed)) = terms.get(place) {
                    moved = moved.conjugate(passed);
                    self.spend(moved.len());
                }
            }
            let (place, seen, by) = nearest?;
            let term = self.term(&seen)?;
            terms.insert(place, (Term { by: term.by.times(&by), ..term }, seen.conjugate(&by)));
        }
        let power = |alike: &[(Term, Word)]| match alike {
            [(term, _)] => term.clone(),
            _ => Term {
                base: Factor::Power(alike[0].0.base.clone(), alike.len()).into(),
                by: alike[0].0.by.clone(),
            },
        };
        let terms: Vec<_> = terms.chunk_by(|a, b| a.1 == b.1).map(power).collect();
        Some(written(&terms, 0, 0))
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
        let alike = |term: &Term| {
            own(term).letters().rev().zip(first.letters().rev()).take_while(|(a, b)| a == b).count()
        };
        let common = group.iter().map(alike).min().unwrap_or(0);
        let inner = match group {
            [term] => term.base.clone(),
            _ => written(group, shared + common, depth + 1),
        };
        product.times(conjugated(inner, &first[first.len() - common..]))
    })
}
