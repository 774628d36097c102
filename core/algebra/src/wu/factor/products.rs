//! A word of [F,F] as a product of commutators, by a beam search over the handles and powers to take out.

use alloc::{rc::Rc, vec, vec::Vec};
use core::ops::Range;

use super::{
    Expression,
    handles::{Handle, first_handle, handles, repeats, travel},
    insert_sorted,
    runs::Run,
    search::{Search, UNLIMITED},
    spelling::{UNIT, cost},
};
use crate::Word;
use crate::letters::split_tail;

/// The width of the beam while the budget lasts. After that it is 1.
const WIDTH: usize = 8;
/// With the budget spent, handles are sought this near to the last one.
const WINDOW: usize = 24;
/// For each commutator, work that the budget does not bound looks at about this many letters.
const LETTERS_EACH: usize = 20_000;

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

/// A word as a commutator, or a power of one, times a rest.
struct Step {
    commutator: Word,
    rest: Word,
    /// Where in the word it was, and how many letters it has without its conjugator and its exponent.
    span: Range<usize>,
    letters: usize,
}

/// A step from `state` to `next`, before the class of its commutator has been priced.
struct Candidate<'a> {
    guess: usize,
    state: &'a State,
    commutator: Word,
    next: State,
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
                    let commutators: Vec<&Word> =
                        state.taken.iter().map(Rc::as_ref).chain([&state.rest]).collect();
                    let found = self.arranged(&commutators, 2 + LETTERS_EACH / word.len())?;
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
        let mut promising: Vec<Candidate> = Vec::new();
        for state in beam {
            for Step { commutator, rest, span, letters } in self.steps_from(state) {
                self.spend(state.rest.len());
                if rest.is_empty() || promising.iter().any(|other| other.next.rest == rest) {
                    continue;
                }
                let travel = state.travel + UNIT * travel(span.clone(), state.cursor, state.rest.len()) / 2;
                let next = State { taken: Vec::new(), rest, least: state.least, travel, cursor: span.start };
                let guess = next.estimate() + UNIT * letters / 2;
                insert_sorted(&mut promising, Candidate { guess, state, commutator, next }, |candidate| {
                    candidate.guess
                });
            }
        }
        promising.truncate(if is_wide { 2 * WIDTH } else { 1 });
        let mut successors = Vec::new();
        for Candidate { state, commutator, mut next, .. } in promising {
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

    fn steps_from(&mut self, state: &State) -> Vec<Step> {
        let by_handle = |handle: Handle| {
            let (commutator, rest) = handle.split(&state.rest);
            let (middle, tail) = split_tail(&commutator);
            let (span, letters) = (tail.len().min(handle.0[0])..handle.0[3], middle.len());
            Step { commutator, rest, span, letters }
        };
        let mut steps: Vec<Step> = self.handles_of(state).into_iter().map(by_handle).collect();
        if let Some(run) = (self.steps > 0).then(|| Run::longest(&state.rest)).flatten() {
            for (commutator, rest) in run.splits(&state.rest) {
                if self.class(&commutator).as_term.is_some() {
                    steps.push(Step { commutator, rest, span: run.span.clone(), letters: run.period });
                }
            }
        }
        steps
    }

    fn handles_of(&mut self, State { rest, cursor, .. }: &State) -> Vec<Handle> {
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
}
