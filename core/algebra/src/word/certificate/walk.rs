//! A certificate as lines that a reader can step through.

use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::ops::Range;

use serde::Serialize;

use super::rewriting::Rules;
use super::{Certificate, Lemma, Reason, Step, Tape, explain, invariants};
use crate::moves::{Kind, Move};
use crate::word::typeset::{listed, signed};
use crate::word::{Family, Group, Verdict, quotient};
use crate::{Letter, Word};

/// The letters that a line shows on each side of the place where something happens.
const CONTEXT: usize = 16;

/// The lines at the start of a digest. A value costs a reading of the word, so there it is a fifth as many.
const DIGEST: usize = 2_000;

/// One line of a proof: a word on the way, or a beginning of U or V with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    /// The heading of the part that it belongs to.
    pub part: String,
    /// Its place in that part, counted from 0.
    pub step: usize,
    /// Whether the part rewrites a word, rather than reading it letter by letter.
    pub rewrites: bool,
    /// The letters that are shown.
    pub word: Word,
    /// How many letters are left out before them, and after.
    pub hidden: [usize; 2],
    /// Those of the shown letters that are new.
    pub made: Range<usize>,
    /// Those of the shown letters that the next line rewrites.
    pub next: Range<usize>,
    /// Why the word equals the one before, or else what its value is.
    pub note: String,
}

/// The lines of a checked certificate. They are made on demand, because there can be millions.
pub struct Walk {
    group: Group,
    certificate: Certificate,
    parts: Vec<Part>,
    /// The part and the step of the last line, and its word.
    place: Option<(usize, usize, Tape)>,
}

struct Part {
    heading: String,
    word: Word,
    /// `None` where the word is read letter by letter, and not rewritten.
    edits: Option<Vec<Edit>>,
}

struct Edit {
    at: usize,
    from: Word,
    to: Word,
    why: Why,
}

enum Why {
    Move(Kind),
    Step(Reason),
    Rule,
}

impl Part {
    fn lines(&self) -> usize {
        1 + self.edits.as_ref().map_or(self.word.len(), Vec::len)
    }

    fn of_moves(heading: &str, word: Word, moves: &[Move]) -> Part {
        let mut tape = Tape::new(&word);
        let edit = |step: &Move| {
            let (from, to) = tape.make(step);
            Edit { at: step.at, from, to, why: Why::Move(step.kind) }
        };
        Part { heading: heading.into(), edits: Some(moves.iter().map(edit).collect()), word }
    }

    fn of_steps(heading: String, word: &[Letter], steps: &[Step]) -> Part {
        let edit = |Step { at, from, to, by }: Step| Edit { at, from, to, why: Why::Step(by) };
        Part { heading, word: word.into(), edits: Some(steps.iter().cloned().map(edit).collect()) }
    }
}

impl Walk {
    /// The lines of `certificate` about two words, which the headings call `names`. `None` if it proves nothing.
    pub fn new(
        group: &Group,
        words: [&[Letter]; 2],
        names: [&str; 2],
        certificate: Certificate,
    ) -> Option<Walk> {
        let ([left, right], [first, second]) = (words, names);
        (certificate.check(group, left, right) != Verdict::Unknown).then_some(())?;
        let (whole, each) = (format!("From {first} to {second}"), names.into_iter().zip(words));
        let parts = match &certificate {
            Certificate::Moves { moves } => vec![Part::of_moves(&whole, left.into(), moves)],
            Certificate::Parabolic { moves, .. } => {
                vec![Part::of_moves(&format!("Dividing {first} by {second}"), quotient(left, right), moves)]
            }
            Certificate::Relators { lemmas, steps } => {
                let lemma = |(number, Lemma { left, right, steps }): (usize, &Lemma)| {
                    Part::of_steps(
                        format!("Lemma {number}: {} = {}", group.typeset(left), group.typeset(right)),
                        left,
                        steps,
                    )
                };
                (1..).zip(lemmas).map(lemma).chain([Part::of_steps(whole, left, steps)]).collect()
            }
            Certificate::Rewriting { order, rules, .. } => {
                let system = Rules::new(rules, order, group)?;
                let part = |(name, word): (&str, &[Letter])| {
                    let mut edits = Vec::new();
                    system.rewrite(word, |at, rule| {
                        let [from, to] = rules[rule].clone();
                        edits.push(Edit { at, from, to, why: Why::Rule });
                    });
                    Part { heading: format!("Rewriting {name}"), word: word.into(), edits: Some(edits) }
                };
                each.map(part).collect()
            }
            _ => each
                .map(|(name, word)| Part {
                    heading: format!("Reading {name}"),
                    word: word.into(),
                    edits: None,
                })
                .collect(),
        };
        Some(Walk { group: group.clone(), certificate, parts, place: None })
    }

    /// The number of lines.
    pub fn count(&self) -> usize {
        self.parts.iter().map(Part::lines).sum()
    }

    /// Every line of a short proof. Of a long one: the first lines, some evenly spaced, and each part's ends.
    pub fn digest(&mut self) -> Vec<Line> {
        let reads = self.parts.iter().any(|part| part.edits.is_none());
        let (count, first) = (self.count(), if reads { DIGEST / 5 } else { DIGEST });
        let stride = count.saturating_sub(first).div_ceil(first / 4).max(1);
        let mut borders = vec![0];
        self.parts.iter().for_each(|part| borders.push(borders[borders.len() - 1] + part.lines()));
        let is_border = |index: usize| borders.binary_search(&index).is_ok();
        let is_kept = |&index: &usize| {
            index < first || index.is_multiple_of(stride) || is_border(index) || is_border(index + 1)
        };
        (0..count).filter(is_kept).filter_map(|index| self.line(index)).collect()
    }

    /// The line with this index, counted from 0. A rewriting goes on from the line that was asked for last.
    pub fn line(&mut self, mut index: usize) -> Option<Line> {
        let is_reached = |part: &Part| index.checked_sub(part.lines()).map(|rest| index = rest).is_none();
        let number = self.parts.iter().position(is_reached)?;
        let part = &self.parts[number];
        let (mut tape, made, next, note) = match &part.edits {
            None => {
                let read = &part.word[..index];
                (Tape::new(read), index.saturating_sub(1)..index, None, self.value(read)?)
            }
            Some(edits) => {
                let kept = self.place.take().filter(|place| place.0 == number);
                let (_, done, mut tape) = kept.unwrap_or_else(|| (number, 0, Tape::new(&part.word)));
                edits
                    .iter()
                    .take(index)
                    .skip(done)
                    .try_for_each(|edit| tape.replace(edit.at, &edit.from, &edit.to))?;
                edits[..done]
                    .iter()
                    .skip(index)
                    .rev()
                    .try_for_each(|edit| tape.replace(edit.at, &edit.to, &edit.from))?;
                let (last, next) =
                    (edits[..index].last(), edits.get(index).map(|edit| edit.at..edit.at + edit.from.len()));
                let start = next.as_ref().map_or(0, |next| next.start);
                let made = last.map_or(start..start, |edit| edit.at..edit.at + edit.to.len());
                (tape, made, next, last.map(|edit| self.note(edit)).unwrap_or_default())
            }
        };
        let length = tape.length();
        let start = made.start.saturating_sub(CONTEXT).min(length.saturating_sub(2 * CONTEXT));
        let start = if length <= 3 * CONTEXT { 0 } else { start };
        let end = length
            .min(start + if length <= 3 * CONTEXT { length } else { 2 * CONTEXT + made.len().min(CONTEXT) });
        let shown =
            |range: Range<usize>| range.start.clamp(start, end) - start..range.end.clamp(start, end) - start;
        let (word, hidden) = (tape.up_to(end)[start..].into(), [start, length - end]);
        self.place = Some((number, index, tape));
        Some(Line {
            rewrites: part.edits.is_some(),
            part: part.heading.clone(),
            step: index,
            word,
            hidden,
            made: shown(made),
            next: shown(next.unwrap_or(0..0)),
            note,
        })
    }

    fn note(&self, Edit { from, to, why, .. }: &Edit) -> String {
        let set = |word: &[Letter]| self.group.typeset(word);
        let equation = format!("{} = {}", set(from), set(to));
        match why {
            Why::Move(Kind::Cancel | Kind::Insert) | Why::Step(Reason::Free) => {
                if to.is_empty() {
                    format!("cancel {}", set(from))
                } else {
                    format!("insert {}", set(to))
                }
            }
            Why::Move(Kind::Commute) => {
                format!("{} and {} commute", set(&[from[0].abs()]), set(&[from[1].abs()]))
            }
            Why::Move(Kind::Braid) => format!("{equation}, by the braid relation"),
            Why::Step(Reason::Relator(index)) => {
                format!("{equation}, by the relator {}", set(&self.group.relators()[*index]))
            }
            Why::Step(Reason::Lemma(index)) => format!("{equation}, by Lemma {}", index + 1),
            Why::Rule => format!("by the rule {} → {}", set(from), set(to)),
        }
    }

    fn value(&self, word: &[Letter]) -> Option<String> {
        Some(match (&self.certificate, self.group.family()) {
            (Certificate::Affine { .. }, Family::Bs12(roles)) => {
                explain::map(&invariants::affine(word, *roles), &self.group)
            }
            (Certificate::Abelian { weights, modulus, .. }, _) => {
                format!("sum {}", signed(invariants::weight(word, weights, *modulus)?))
            }
            (Certificate::Permutation { images, point, .. }, _) => {
                format!("{point} ↦ {}", invariants::image(word, images, *point)?)
            }
            (Certificate::Burau { generators, modulus, left, right, .. }, _) => {
                let vector = invariants::burau(word, &self.certificate, &self.group)?;
                let place = left.iter().zip(right).position(|(left, right)| left != right)?;
                match vector.len() * modulus.len() {
                    ..=24 => format!("({})", listed(vector.iter().map(ToString::to_string), ", ")),
                    _ => format!("{} at {}", vector[place], self.group.typeset(&[generators[place]])),
                }
            }
            _ => return None,
        })
    }
}
