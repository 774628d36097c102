//! Equality and length in an Artin group: invariants first, then moves, then the solved subgroups.

use alloc::{string::ToString, vec, vec::Vec};

use super::burau::{Burau, Wide};
use super::support::{as_braid, conjugacy_classes, is_right_angled, renumbered, support};
use super::trace::{ROUNDS, Trace};
use super::{cancelled, wall_bound};
use crate::braid;
use crate::letters::shared_prefix;
use crate::moves::{Kind, Move};
use crate::word::certificate::{Certificate, Subgroup};
use crate::word::{Bound, Coxeter, answers::Measure, ball, budget::Budget, generator, proof_room, quotient};
use crate::{Letter, Word};

/// The rounds of search that cost little more than reading the word.
const HASTY_ROUNDS: usize = 2;

pub(in crate::word) fn decide(
    left: &[Letter],
    right: &[Letter],
    matrix: &Coxeter,
    budget: &mut Budget,
) -> Option<Certificate> {
    exponent_sums(left, right, matrix)
        // A small modulus gives numbers that a reader can check.
        .or_else(|| burau::<7>(left, right, matrix))
        .or_else(|| burau::<61>(left, right, matrix))
        .or_else(|| by_moves(left, right, matrix, budget))
}

fn exponent_sums(left: &[Letter], right: &[Letter], matrix: &Coxeter) -> Option<Certificate> {
    let classes = conjugacy_classes(matrix);
    let [left, right] = [left, right].map(|word| {
        let mut sums = vec![0; matrix.rank()];
        word.iter().for_each(|&letter| sums[classes[generator(letter)]] += i64::from(letter.signum()));
        sums
    });
    let class = (0..matrix.rank()).find(|&class| left[class] != right[class])?;
    let weights = classes.iter().map(|&other| i64::from(other == class)).collect();
    Some(Certificate::Abelian { weights, modulus: 0, left: left[class], right: right[class] })
}

fn burau<const BITS: u32>(left: &[Letter], right: &[Letter], matrix: &Coxeter) -> Option<Certificate> {
    let generators = support(&[left, right], matrix);
    let (vector, own) = (Burau::<BITS>::new(generators.len()), matrix.restricted(&generators));
    let [start, left, right] = [&[], left, right].map(|word| {
        vector
            .after(&renumbered(word, &generators, matrix), &own)
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
    });
    let (modulus, q) = (Burau::<BITS>::PRIME.to_string(), vector.q().to_string());
    (left != right).then_some(Certificate::Burau {
        generators,
        modulus,
        q,
        cosines: Vec::new(),
        start,
        left,
        right,
    })
}

/// Shortens both words, and then the quotient of what is left of them.
fn by_moves(left: &[Letter], right: &[Letter], matrix: &Coxeter, budget: &mut Budget) -> Option<Certificate> {
    let room = proof_room(left.len() + right.len());
    let [there, back] = [left, right].map(|word| {
        let mut trace = Trace::new(word, matrix, room / 4);
        budget.lend(budget.0 / 4, |budget| trace.shorten(0, 1, budget));
        trace
    });
    let [first, second] = crate::word::separator::differing_parts(&there.word, &back.word);
    let shared = shared_prefix(&there.word, &back.word);
    let shifted = |step: &Move| Move { at: step.at + shared, ..*step };
    let mut direct = Trace::new(first, matrix, room / 2);
    if direct.reach(second, budget) {
        let moves =
            there.moves.into_iter().chain(direct.moves.iter().map(shifted)).chain(undone(right, &back.moves));
        return Some(Certificate::Moves { moves: moves.collect() });
    }
    let mut rest = Trace::new(&quotient(first, second), matrix, room / 2 - second.len());
    rest.shorten(0, HASTY_ROUNDS, budget);
    let solved = if rest.word.is_empty() { None } else { by_subgroup(left, right, matrix, budget) };
    if !matches!(solved, Some(Certificate::Parabolic { trivial: false, .. })) {
        rest.untangle(budget).unwrap_or_else(|| rest.shorten(0, ROUNDS.len(), budget));
    }
    if !rest.word.is_empty() {
        return solved;
    }
    // U = P·F·S and V = P·G·S. Writing G⁻¹G after F leaves F·G⁻¹ to be emptied.
    let insertions = second.iter().rev().zip(shared + first.len()..);
    let insertions = insertions.map(|(letter, at)| Move { kind: Kind::Insert, at, letter: -letter });
    let within = rest.moves.iter().map(shifted);
    let moves = there.moves.into_iter().chain(insertions).chain(within).chain(undone(right, &back.moves));
    Some(Certificate::Moves { moves: moves.collect() })
}

/// Decides the words if their quotient, as it is or after a hasty search, lies in a solved subgroup.
fn by_subgroup(
    left: &[Letter],
    right: &[Letter],
    matrix: &Coxeter,
    budget: &mut Budget,
) -> Option<Certificate> {
    let whole = quotient(left, right);
    in_subgroup(&whole, &[], matrix).or_else(|| {
        let mut trace = Trace::new(&whole, matrix, proof_room(whole.len()));
        budget.lend(budget.0 / 2, |budget| trace.shorten(0, HASTY_ROUNDS, budget));
        in_subgroup(&trace.word, &trace.moves, matrix)
    })
}

/// The moves that lead back to `word` from where `moves` take it.
fn undone(word: &[Letter], moves: &[Move]) -> Vec<Move> {
    let mut tape = crate::word::certificate::Tape::new(word);
    let mut back: Vec<Move> = moves
        .iter()
        .map(|step| {
            let after = tape.make(step).1;
            Move { at: step.at, ..Move { at: 0, ..*step }.undone(&after) }
        })
        .collect();
    back.reverse();
    back
}

/// Decides whether `word`, to which `moves` have led, is trivial.
fn in_subgroup(word: &Word, moves: &[Move], matrix: &Coxeter) -> Option<Certificate> {
    let core = word.cyclically_reduced();
    let generators = support(&[&core], matrix);
    let (subgroup, trivial, generators) = if is_right_angled(&generators, matrix) {
        (Subgroup::RightAngled, cancelled(&core, matrix).is_empty(), generators)
    } else {
        let (generators, braid) = as_braid(&core, matrix)?;
        (Subgroup::Braid, braid::is_trivial(&braid), generators)
    };
    Some(Certificate::Parabolic { moves: moves.to_vec(), subgroup, generators, trivial })
}

/// The lower bound that costs no search, for a word in which nothing cancels.
fn floor(word: &[Letter], matrix: &Coxeter) -> (usize, Bound) {
    if is_right_angled(&support(&[word], matrix), matrix) {
        (word.len(), Bound::RightAngled)
    } else {
        (wall_bound(word, matrix), Bound::Walls)
    }
}

pub(in crate::word) fn bounds(word: &[Letter], matrix: &Coxeter, budget: &mut Budget) -> (usize, usize) {
    let word = cancelled(word, matrix);
    let (lower, _) = floor(&word, matrix);
    if lower == word.len() {
        return (lower, lower);
    }
    let mut trace = Trace::new(&word, matrix, proof_room(word.len()));
    trace.shorten(lower, 1, budget);
    (lower, trace.word.len())
}

pub(in crate::word) fn measure(word: &[Letter], matrix: &Coxeter, budget: &mut Budget) -> Measure {
    let reduced = cancelled(word, matrix);
    let (lower, lower_by) = floor(&reduced, matrix);
    let mut trace = Trace::new(word, matrix, proof_room(word.len()));
    budget.lend(budget.0 / 2, |budget| trace.shorten(lower, ROUNDS.len(), budget));
    let mut measure = Measure {
        witness: trace.word,
        certificate: Certificate::Moves { moves: trace.moves },
        lower,
        lower_by,
    };
    let (lower, lower_by) = floor(&cancelled(&measure.witness, matrix), matrix);
    measure.raise(lower, lower_by);
    // Only a trace that ran out of room ends longer than the cancelled word.
    let mut rival = Some(reduced);
    if measure.lower < measure.witness.len() && measure.lower_by == Bound::Walls {
        let distance = exhaust(&measure.witness, matrix, budget);
        // Every relator has even length.
        measure.raise(distance.at_least + (distance.at_least + word.len()) % 2, Bound::Exhaustion);
        rival = distance.path.or(rival);
    }
    if let Some(rival) = rival.filter(|rival| rival.len() < measure.witness.len())
        && let Some(certificate @ (Certificate::Moves { .. } | Certificate::Parabolic { trivial: true, .. })) =
            by_moves(word, &rival, matrix, budget)
    {
        (measure.witness, measure.certificate) = (rival, certificate);
    }
    measure
}

/// Looks through the shorter words in the generators of `word`. Others cannot help (Charney and Paris, 2014).
fn exhaust(word: &[Letter], matrix: &Coxeter, budget: &mut Budget) -> ball::Distance {
    let generators = support(&[word], matrix);
    let (vector, own) = (Wide::new(generators.len()), matrix.restricted(&generators));
    let ends = [&[], word].map(|word| vector.after(&renumbered(word, &generators, matrix), &own));
    let letters: Vec<Letter> = crate::word::letters(generators.len()).collect();
    let step = |point: &Vec<u64>, letter, budget: &mut Budget| {
        budget.spend(8 * point.len()).map(|()| vector.at(point).after(&[letter], &own))
    };
    let mut distance =
        budget.lend(budget.0 / 2, |budget| ball::distance(ends, &letters, word.len() - 1, budget, step));
    let named = |letter: Letter| letter.signum() * generators[generator(letter)];
    distance.path = distance.path.map(|path| path.letters().map(named).collect());
    distance
}
