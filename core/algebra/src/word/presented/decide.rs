//! Equality and length in any presented group: quotients, then rewriting, then search.

use alloc::{boxed::Box, vec, vec::Vec};

use once_cell::race::OnceBox;

use super::descent::ROUNDS;
use super::{
    Images, Order, completion::Completion, derivation::Derivation, rotations::Rotations, system::System,
};
use crate::letters::shared_prefix;
use crate::word::certificate::{Certificate, Reason};
use crate::word::separator::differing_parts;
use crate::word::{
    Bound, Effort, Group, answers::Measure, ball, budget::Budget, letters, proof_room, quotient,
};
use crate::{Letter, Word, random};

/// How many orders of each kind completion is tried with.
const ORDERS: usize = 6;

/// The rounds of search that cost little more than reading the word.
const HASTY_ROUNDS: usize = 2;

/// What is learned about a group. Completions take the longest, so each waits until a question needs it.
#[derive(Clone, Debug)]
pub(in crate::word) struct Presented {
    relators: Vec<Word>,
    letters: Vec<Letter>,
    images: Images,
    rotations: Rotations,
    dehn: System,
    effort: Effort,
    shortlex: OnceBox<Completion>,
    wreath: OnceBox<Option<Completion>>,
}

/// The generators in their own order, then backwards, then shuffled.
fn orders(generators: usize, wreath: bool, seed: u64) -> impl Iterator<Item = Order> {
    let (mut ranks, mut random) = ((0..generators as u32).collect::<Vec<_>>(), random::seeded(seed, 1));
    let mut all = vec![ranks.clone(), ranks.iter().rev().copied().collect()];
    for _ in 0..4 * ORDERS {
        random::shuffle(&mut random, &mut ranks);
        all.extend((!all.contains(&ranks)).then(|| ranks.clone()));
    }
    all.dedup();
    all.into_iter().take(ORDERS).map(move |ranks| Order { wreath, ranks })
}

impl Presented {
    pub fn new(group: &Group, effort: Effort) -> Presented {
        Presented {
            relators: group.relators().to_vec(),
            letters: letters(group.generators()).collect(),
            images: Images::find(group, (effort.budget / 16) as usize, effort.seed),
            rotations: Rotations::new(group),
            dehn: System::dehn(group, &mut Budget(effort.budget / 4)),
            effort,
            shortlex: OnceBox::new(),
            wreath: OnceBox::new(),
        }
    }

    fn completed(&self, wreath: bool) -> Option<Completion> {
        let run = |order| Completion::run(&self.relators, order, &mut Budget(self.effort.budget / 200));
        orders(self.letters.len() / 2, wreath, self.effort.seed).map(run).find(|run| run.is_complete)
    }

    /// A complete system for shortlex if one is found, else the beginning of one.
    fn shortlex(&self) -> &Completion {
        self.shortlex.get_or_init(|| {
            Box::new(self.completed(false).unwrap_or_else(|| {
                let order = Order { wreath: false, ranks: (0..self.letters.len() as u32 / 2).collect() };
                Completion::run(&self.relators, order, &mut Budget(self.effort.budget / 10))
            }))
        })
    }

    /// A complete system for a wreath product order, if there is none for shortlex.
    fn wreath(&self) -> Option<&Completion> {
        let complete = || if self.shortlex().is_complete { None } else { self.completed(true) };
        self.wreath.get_or_init(|| Box::new(complete())).as_ref()
    }

    pub fn decide(&self, left: &[Letter], right: &[Letter], budget: &mut Budget) -> Option<Certificate> {
        let by_forms = |completion: Option<&Completion>, budget: &mut Budget| {
            budget.lend(budget.0 / 2, |budget| by_normal_forms(completion?, left, right, budget))
        };
        let by_search = |rounds, budget: &mut Budget| {
            budget.lend(budget.0 / 2, |budget| self.by_search(left, right, rounds, budget))
        };
        (self.images.separate(left, right))
            // These two cite no lemma, and so give the proofs that are easiest to read.
            .or_else(|| self.directly(left, right, budget))
            .or_else(|| budget.lend(budget.0 / 8, |budget| by_rules(&self.dehn, left, right, budget)?.ok()))
            .or_else(|| by_forms(Some(self.shortlex()).filter(|completion| completion.is_complete), budget))
            // Normal forms for a wreath product order can be exponentially long, and their proofs too.
            .or_else(|| by_search(HASTY_ROUNDS, budget))
            .or_else(|| by_forms(self.wreath(), budget))
            .or_else(|| by_search(ROUNDS.len(), budget))
            .or_else(|| {
                let order = self.shortlex().order.clone();
                let longer =
                    budget.lend(budget.0 / 4 * 3, |budget| Completion::run(&self.relators, order, budget));
                by_normal_forms(&longer, left, right, budget)
            })
    }

    /// A short search from one short word to the other.
    fn directly(&self, left: &[Letter], right: &[Letter], budget: &mut Budget) -> Option<Certificate> {
        let round = ROUNDS[2];
        (left.len().max(right.len()) <= round.width).then_some(())?;
        let (long, short) = if left.len() >= right.len() { (left, right) } else { (right, left) };
        let mut back = Derivation::new(short);
        back.cancel();
        let there = self.rotations.respell(long, round, budget, |word| word == &back.word[..])?;
        let whole = there.then(back.reversed(short));
        Some(if left.len() >= right.len() { whole } else { whole.reversed(left) }.certificate())
    }

    fn by_search(
        &self,
        left: &[Letter],
        right: &[Letter],
        rounds: usize,
        budget: &mut Budget,
    ) -> Option<Certificate> {
        let [there, back] =
            [left, right].map(|word| budget.lend(budget.0 / 4, |budget| self.shortened(word, 0, 1, budget)));
        let [first, second] = differing_parts(&there.word, &back.word);
        let shared = shared_prefix(&there.word, &back.word);
        let mut rest = budget
            .lend(budget.0 / 4 * 3, |budget| self.shortened(&quotient(first, second), 0, rounds, budget));
        if !rest.word.is_empty() {
            let (system, mut uses) = (&self.wreath()?.system, Vec::new());
            let nothing = system.reduced(&rest.word, &mut uses, budget).filter(|form| form.is_empty())?;
            rest = rest.then(Derivation::of(system, &uses, nothing, proof_room(0) / 2)?);
        }
        // U = P·F·S and V = P·G·S. Writing G⁻¹G after F leaves F·G⁻¹ to be emptied.
        let (at, detour) = (shared + first.len(), [&quotient(&[], second), second].concat());
        let mut whole = there;
        if !detour.is_empty() {
            whole.replace(at, 0, &detour, Reason::Free);
        }
        whole.append(rest, shared);
        Some(whole.then(back.reversed(right)).certificate())
    }

    /// Shortens `word` with the rules that are known, and with a search of so many `rounds`, in turn.
    fn shortened(&self, word: &[Letter], floor: usize, rounds: usize, budget: &mut Budget) -> Derivation {
        let (mut derivation, room) = (Derivation::new(word), proof_room(word.len()) / 4);
        derivation.cancel();
        let mut level = 0;
        while level <= rounds && derivation.word.len() > floor && derivation.steps() < room {
            let before = derivation.word.len();
            self.rotations.descend(&mut derivation, floor, &ROUNDS[..level], budget);
            for system in [&self.dehn, &self.shortlex().system] {
                let mut uses = Vec::new();
                let shorter = system
                    .reduced(&derivation.word, &mut uses, budget)
                    .filter(|word| word.len() < derivation.word.len());
                if let Some(further) = shorter.and_then(|word| Derivation::of(system, &uses, word, 2 * room))
                {
                    derivation = derivation.then(further);
                }
            }
            level += usize::from(derivation.word.len() == before);
        }
        derivation
    }

    /// Where every relator has even length, equal words have the same parity.
    fn with_parity(&self, bound: usize, word: &[Letter]) -> usize {
        let is_even = self.relators.iter().all(|relator| relator.len().is_multiple_of(2));
        if is_even { bound + (bound + word.len()) % 2 } else { bound }
    }

    pub fn bounds(&self, word: &[Letter], budget: &mut Budget) -> (usize, usize) {
        let lower = || self.with_parity(self.images.abelian_bound(word), word);
        match self.shortlex().system.reduced(word, &mut Vec::new(), budget) {
            Some(form) if self.shortlex().is_complete => (form.len(), form.len()),
            shorter => (lower(), shorter.map_or(word.len(), |shorter| shorter.len())),
        }
    }

    pub fn measure(&self, word: &[Letter], budget: &mut Budget) -> Measure {
        if let Some(measure) = budget.lend(budget.0 / 2, |budget| self.by_shortlex(word, budget)) {
            return measure;
        }
        let lower = self.with_parity(self.images.abelian_bound(word), word);
        let found = budget.lend(budget.0 / 3, |budget| self.shortened(word, lower, ROUNDS.len(), budget));
        let mut measure = Measure {
            witness: found.word.clone(),
            certificate: found.certificate(),
            lower,
            lower_by: Bound::Abelian,
        };
        if measure.lower < measure.witness.len() {
            let distance = budget.lend(budget.0 / 2, |budget| self.distance(&measure.witness, budget));
            measure.raise(self.with_parity(distance.at_least, word), Bound::Exhaustion);
            if let Some(rival) = distance.path.filter(|rival| rival.len() < measure.witness.len())
                && let Some(certificate @ Certificate::Relators { .. }) = self.decide(word, &rival, budget)
            {
                (measure.witness, measure.certificate) = (rival, certificate);
            }
        }
        measure
    }

    fn by_shortlex(&self, word: &[Letter], budget: &mut Budget) -> Option<Measure> {
        self.shortlex().is_complete.then_some(())?;
        let mut uses = Vec::new();
        let witness = self.shortlex().system.reduced(word, &mut uses, budget)?;
        let proof = Derivation::of(&self.shortlex().system, &uses, witness.clone(), proof_room(word.len()))?;
        Some(Measure {
            lower: witness.len(),
            lower_by: Bound::Shortlex,
            witness,
            certificate: proof.certificate(),
        })
    }

    /// Looks through the shorter words: in the group itself if it has normal forms, else in its quotients.
    fn distance(&self, word: &[Letter], budget: &mut Budget) -> ball::Distance {
        let enough = word.len() - usize::from(self.with_parity(word.len() - 1, word) == word.len());
        let in_group = self.wreath().and_then(|Completion { system, .. }| {
            let form = |word: &[Letter], budget: &mut Budget| system.reduced(word, &mut Vec::new(), budget);
            let ends = [Word::default(), budget.lend(budget.0 / 4, |budget| form(word, budget))?];
            let step =
                |point: &Word, letter, budget: &mut Budget| form(&[point, &[letter][..]].concat(), budget);
            Some(ball::distance(ends, &self.letters, enough, budget, step))
        });
        in_group.unwrap_or_else(|| self.images.distance(word, &self.letters, enough, budget))
    }
}

/// Rewrites both words: a proof if they come to the same, and otherwise what they come to.
fn by_rules(
    system: &System,
    left: &[Letter],
    right: &[Letter],
    budget: &mut Budget,
) -> Option<Result<Certificate, [Word; 2]>> {
    let (mut there, mut back) = (Vec::new(), Vec::new());
    let forms = [system.reduced(left, &mut there, budget)?, system.reduced(right, &mut back, budget)?];
    if forms[0] != forms[1] {
        return Some(Err(forms));
    }
    there.extend(back.into_iter().rev().map(|used| used.undone()));
    Some(
        Ok(Derivation::of(system, &there, right.into(), proof_room(left.len() + right.len()))?.certificate()),
    )
}

fn by_normal_forms(
    completion: &Completion,
    left: &[Letter],
    right: &[Letter],
    budget: &mut Budget,
) -> Option<Certificate> {
    by_rules(&completion.system, left, right, budget)?
        .map_or_else(|[left, right]| completion.separate(left, right, budget), Some)
}
