//! The checker.

use alloc::{vec, vec::Vec};

use super::rewriting::Rules;
use super::{Certificate, Lemma, Reason, Step, Subgroup, Tape, invariants};
use crate::braid::{self, Braid};
use crate::moves::replay;
use crate::word::{Coxeter, Family, Group, Verdict, generator, quotient};
use crate::{Letter, Word};

/// Longer braids take too long to bring to Garside's normal form.
const GARSIDE_LETTERS: usize = 20_000;

impl Certificate {
    /// What the certificate proves about two words of `group`: unknown, if anything in it is wrong.
    pub fn check(&self, group: &Group, left: &[Letter], right: &[Letter]) -> Verdict {
        match (is_word(left, group) && is_word(right, group)).then(|| self.proves_equal(group, [left, right]))
        {
            Some(Some(true)) => Verdict::Equal,
            Some(Some(false)) => Verdict::Different,
            _ => Verdict::Unknown,
        }
    }

    fn proves_equal(&self, group: &Group, words @ [u, v]: [&[Letter]; 2]) -> Option<bool> {
        match (self, group.family()) {
            (Certificate::Affine { left, right }, Family::Bs12(roles)) => {
                let [first, second] = words.map(|word| invariants::affine(word, *roles));
                (first == *left && second == *right).then_some(left == right)
            }
            (Certificate::Moves { moves }, Family::Artin(matrix)) => {
                (*replay(u, moves, matrix).ok()? == *v).then_some(true)
            }
            (Certificate::Relators { lemmas, steps }, _) => {
                derives(group, lemmas, steps, words).map(|()| true)
            }
            (Certificate::Abelian { weights, modulus, left, right }, _) => {
                let weight = |word: &[Letter]| invariants::weight(word, weights, *modulus);
                let respects = weights.len() == group.generators()
                    && group.relators().iter().all(|relator| weight(relator) == Some(0));
                respects.then(|| differ(words.map(weight), left, right))?
            }
            (Certificate::Permutation { images, point, left, right }, _) => acts(images, group)
                .then(|| differ(words.map(|word| invariants::image(word, images, *point)), left, right))?,
            (Certificate::Burau { left, right, .. }, _) => {
                differ(words.map(|word| invariants::burau(word, self, group)), left, right)
            }
            (Certificate::Parabolic { moves, subgroup, generators, trivial }, Family::Artin(matrix)) => {
                let core = replay(&quotient(u, v), moves, matrix).ok()?.cyclically_reduced();
                is_trivial_in(*subgroup, generators, &core, matrix).filter(|found| found == trivial)
            }
            (Certificate::Rewriting { order, rules, left, right }, _) => {
                let rules = Rules::new(rules, order, group).filter(|rules| rules.are_complete_for(group))?;
                differ(words.map(|word| Some(rules.normal_form(word))), left, right)
            }
            _ => None,
        }
    }
}

pub(super) fn is_word(word: &[Letter], group: &Group) -> bool {
    word.iter().all(|letter| (1..=group.generators()).contains(&(letter.unsigned_abs() as usize)))
}

/// `Some(false)`, for "not equal", if the values are those claimed and they differ.
fn differ<T: PartialEq>([first, second]: [Option<T>; 2], left: &T, right: &T) -> Option<bool> {
    (first? == *left && second? == *right && left != right).then_some(false)
}

/// Whether `images` are permutations of the same points, under which every relator fixes every point.
fn acts(images: &[Vec<u8>], group: &Group) -> bool {
    let Some(degree) = images.first().and_then(|row| u8::try_from(row.len()).ok()) else { return false };
    let is_permutation =
        |row: &Vec<u8>| row.len() == usize::from(degree) && (1..=degree).all(|point| row.contains(&point));
    let is_fixed = |point| {
        group.relators().iter().all(|relator| invariants::image(relator, images, point) == Some(point))
    };
    images.len() == group.generators() && images.iter().all(is_permutation) && (1..=degree).all(is_fixed)
}

fn derives(group: &Group, lemmas: &[Lemma], steps: &[Step], [start, end]: [&[Letter]; 2]) -> Option<()> {
    let relators: Vec<Word> = group.relators().iter().map(Word::necklace).collect();
    let mut proved: Vec<Word> = Vec::new();
    let chains = lemmas.iter().map(|lemma| (&lemma.left[..], &lemma.right[..], &lemma.steps[..]));
    for (start, end, steps) in chains.chain([(start, end, steps)]) {
        is_word(start, group).then_some(())?;
        let mut tape = Tape::new(start);
        for Step { at, from, to, by } in steps {
            let cited: &[Letter] = match *by {
                Reason::Free => &[],
                Reason::Relator(index) => relators.get(index)?,
                Reason::Lemma(index) => proved.get(index)?,
            };
            tape.replace(*at, from, to)?;
            (is_word(to, group) && *quotient(from, to).necklace() == *cited).then_some(())?;
        }
        (tape.up_to(tape.length()) == end).then_some(())?;
        proved.push(quotient(start, end).necklace());
    }
    Some(())
}

/// Whether `word` is trivial, if it is a word in `generators` and they span such a `subgroup`.
fn is_trivial_in(subgroup: Subgroup, generators: &[Letter], word: &Word, matrix: &Coxeter) -> Option<bool> {
    let listed = || (1..).zip(generators.iter().copied()).filter(|&(_, generator)| generator != 0);
    let mut places: Vec<Option<Letter>> = vec![None; matrix.rank()];
    for (place, s) in listed() {
        (s > 0 && places.get_mut(generator(s))?.replace(place).is_none()).then_some(())?;
    }
    let is_allowed = |apart: u32, m: u32| match subgroup {
        Subgroup::Braid => m == [1, 3, 2][apart.min(2) as usize],
        Subgroup::RightAngled => m != 3,
    };
    listed().all(|(i, s)| listed().all(|(j, t)| is_allowed(i.abs_diff(j), matrix.m(s, t)))).then_some(())?;
    let own = word
        .letters()
        .map(|letter| Some(letter.signum() * places[generator(letter)]?))
        .collect::<Option<Word>>()?;
    match subgroup {
        Subgroup::RightAngled => Some(piles_up_to_nothing(word, matrix)),
        Subgroup::Braid => {
            let braid = Braid::new(own, generators.len() + 1).ok()?;
            Some(match (word.len() <= GARSIDE_LETTERS).then(|| braid::normal_form(&braid)) {
                Some(Ok(form)) => form.inf == 0 && form.factors.is_empty(),
                _ => braid::dynnikov_coordinates(&braid).iter().all(|[a, b]| a.is_zero() && b.is_one()),
            })
        }
    }
}

/// Each generator has a pile. A letter goes on its own, and puts a blank on those that it does not commute
/// with; or it takes its inverse off the top, with the blanks (Crisp, Godelle and Wiest, 2009).
fn piles_up_to_nothing(word: &[Letter], matrix: &Coxeter) -> bool {
    // A pile's letters, each with the blanks just under it; and the blanks on top.
    let (mut piles, mut blanks) = (vec![Vec::new(); matrix.rank()], vec![0_i32; matrix.rank()]);
    for &letter in word {
        let own = generator(letter);
        let cancelled = piles[own].pop_if(|(top, _)| *top == -letter && blanks[own] == 0);
        match cancelled {
            Some((_, under)) => blanks[own] = under,
            None => piles[own].push((letter, core::mem::take(&mut blanks[own]))),
        }
        matrix.neighbours(letter).for_each(|other| blanks[other] += if cancelled.is_some() { -1 } else { 1 });
    }
    piles.iter().all(Vec::is_empty)
}
