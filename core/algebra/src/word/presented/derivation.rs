//! From uses of a system's rules to a proof that cites only relators and its own lemmas.

use alloc::{vec, vec::Vec};

use super::system::{Origin, Rule, System, Use};
use crate::letters::cancelling;
use crate::word::budget::Budget;
use crate::word::certificate::{Certificate, Lemma, Reason, Step};
use crate::{Letter, Word};

/// Lemmas are written out in place while that makes no more steps than this, and four for each use.
const WRITTEN_OUT: usize = 60;

/// A word, and the steps that led to it.
#[derive(Clone, Default)]
pub(super) struct Derivation {
    pub word: Word,
    steps: Vec<Step>,
    lemmas: Vec<Lemma>,
}

impl Derivation {
    pub fn new(word: &[Letter]) -> Derivation {
        Derivation { word: word.into(), ..Derivation::default() }
    }

    pub fn certificate(self) -> Certificate {
        Certificate::Relators { lemmas: self.lemmas, steps: self.steps }
    }

    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    pub fn replace(&mut self, at: usize, letters: usize, to: &[Letter], by: Reason) {
        self.steps.push(Step { at, from: self.word[at..at + letters].into(), to: to.into(), by });
        self.word = [&self.word[..at], to, &self.word[at + letters..]].concat().into();
    }

    /// Cancels freely, with one step for each nest of pairs.
    pub fn cancel(&mut self) {
        let (mut head, mut rest) = (Vec::with_capacity(self.word.len()), &self.word[..]);
        while let Some(&next) = rest.first() {
            let pairs = cancelling(&head, rest);
            if pairs == 0 {
                head.push(next);
            } else {
                let at = head.len() - pairs;
                let from = head.drain(at..).chain(rest[..pairs].iter().copied()).collect();
                self.steps.push(Step { at, from, to: Word::default(), by: Reason::Free });
            }
            rest = &rest[pairs.max(1)..];
        }
        self.word = head.into();
    }

    /// Goes on with `other`, a derivation of the letters from `at` on. The caller brings the word up to date.
    pub fn append(&mut self, other: Derivation, at: usize) {
        let known = self.lemmas.len();
        let moved = |step: Step, at: usize| {
            let by = if let Reason::Lemma(index) = step.by { Reason::Lemma(known + index) } else { step.by };
            Step { at: step.at + at, by, ..step }
        };
        self.steps.extend(other.steps.into_iter().map(|step| moved(step, at)));
        for Lemma { left, right, steps } in other.lemmas {
            self.lemmas.push(Lemma {
                left,
                right,
                steps: steps.into_iter().map(|step| moved(step, 0)).collect(),
            });
        }
    }

    /// Goes on with `other`, a derivation of the whole word.
    pub fn then(mut self, mut other: Derivation) -> Derivation {
        self.word = core::mem::take(&mut other.word);
        self.append(other, 0);
        self
    }

    /// The same steps backwards, which end at `start`.
    pub fn reversed(self, start: &[Letter]) -> Derivation {
        let steps = self.steps.into_iter().rev().map(|step| Step { from: step.to, to: step.from, ..step });
        Derivation { word: start.into(), steps: steps.collect(), lemmas: self.lemmas }
    }

    /// The derivation that `uses` make, which ends at `word`. `None` if that takes more than `room` steps.
    pub fn of(system: &System, uses: &[Use], word: Word, room: usize) -> Option<Derivation> {
        let sizes = written_out_sizes(system, uses);
        let total = uses.iter().fold(0_usize, |total, used| total.saturating_add(sizes[used.rule as usize]));
        let is_lemma = |&rule: &usize| sizes[rule] > 1 && total > WRITTEN_OUT + 4 * uses.len();
        let (mut cited, mut derivation, mut room) =
            (Vec::new(), Derivation { word, ..Derivation::default() }, Budget(room as u64));
        for rule in (0..sizes.len()).filter(is_lemma) {
            let steps = steps(system, &[Use::new(0, rule)], &cited, &mut room)?;
            let Rule { left, right, .. } = &system.rules[rule];
            cited.push(rule as u32);
            derivation.lemmas.push(Lemma { left: left.clone(), right: right.clone(), steps });
        }
        derivation.steps = steps(system, uses, &cited, &mut room)?;
        Some(derivation)
    }
}

/// For each rule, how many steps it takes without lemmas; or 0 if `uses` do not rest on it.
fn written_out_sizes(system: &System, uses: &[Use]) -> Vec<usize> {
    let parts =
        |rule: usize| if let Origin::Derived(uses) = &system.rules[rule].origin { &uses[..] } else { &[] };
    let (mut sizes, mut pending) = (vec![0; system.rules.len()], uses.to_vec());
    while let Some(Use { rule, .. }) = pending.pop() {
        if core::mem::replace(&mut sizes[rule as usize], 1) == 0 {
            pending.extend(parts(rule as usize));
        }
    }
    // A rule rests only on earlier ones.
    for rule in 0..sizes.len() {
        if sizes[rule] > 0 {
            sizes[rule] = parts(rule)
                .iter()
                .fold(0_usize, |size, part| size.saturating_add(sizes[part.rule as usize]))
                .max(1);
        }
    }
    sizes
}

/// `uses` as steps, with each rule written out unless it is among the `lemmas`.
fn steps(system: &System, uses: &[Use], lemmas: &[u32], room: &mut Budget) -> Option<Vec<Step>> {
    let (mut steps, mut pending): (Vec<Step>, Vec<Use>) = (vec![], uses.iter().rev().copied().collect());
    while let Some(used) = pending.pop() {
        let Rule { left, right, origin } = &system.rules[used.rule as usize];
        let by = match (lemmas.binary_search(&used.rule).ok(), origin) {
            (Some(number), _) => Reason::Lemma(number),
            (None, Origin::Free) => Reason::Free,
            (None, Origin::Relator(index)) => Reason::Relator(*index),
            (None, Origin::Derived(parts)) => {
                let placed = parts.iter().map(|&part| Use { at: part.at + used.at, ..part });
                if used.backwards {
                    pending.extend(placed.map(Use::undone))
                } else {
                    pending.extend(placed.rev())
                }
                continue;
            }
        };
        room.spend(1 + (left.len() + right.len()) / 16)?;
        let (from, to) = if used.backwards { (right, left) } else { (left, right) };
        let at = used.at as usize;
        if steps.pop_if(|last| (last.at, &last.from, &last.to) == (at, to, from)).is_none() {
            steps.push(Step { at, from: from.clone(), to: to.clone(), by });
        }
    }
    Some(steps)
}
