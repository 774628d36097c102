//! The generators that a word uses. They span the Artin group of their own matrix (van der Lek, 1983).

use alloc::{vec, vec::Vec};

use crate::braid::Braid;
use crate::word::{Coxeter, generator};
use crate::{Letter, Word};

/// The generators of `words`, in order.
pub(in crate::word) fn support(words: &[&[Letter]], matrix: &Coxeter) -> Vec<Letter> {
    let mut is_used = vec![false; matrix.rank()];
    words.iter().copied().flatten().for_each(|&letter| is_used[generator(letter)] = true);
    (1..).zip(is_used).filter_map(|(generator, is_used)| is_used.then_some(generator)).collect()
}

/// `word` with each generator replaced by its place in `generators`, counted from 1.
pub(super) fn renumbered(word: &[Letter], generators: &[Letter], matrix: &Coxeter) -> Word {
    let mut places = vec![0; matrix.rank() + 1];
    (1..).zip(generators).for_each(|(place, &generator)| places[generator as usize] = place);
    word.iter().map(|letter| letter.signum() * places[letter.unsigned_abs() as usize]).collect()
}

pub(super) fn is_right_angled(generators: &[Letter], matrix: &Coxeter) -> bool {
    generators.iter().all(|&s| generators.iter().all(|&t| matrix.m(s, t) != 3))
}

/// `word` as a braid, if its generators span a braid group, and which of them is each σ.
pub(super) fn as_braid(word: &[Letter], matrix: &Coxeter) -> Option<(Vec<Letter>, Braid)> {
    let generators = as_crossings(&support(&[word], matrix), matrix)?;
    let braid = Braid::new(renumbered(word, &generators, matrix), generators.len() + 1).ok()?;
    Some((generators, braid))
}

/// `generators` as σ_1, σ_2… of a braid group, with 0 for each σ that is left out, if they can be.
fn as_crossings(generators: &[Letter], matrix: &Coxeter) -> Option<Vec<Letter>> {
    let neighbours = |s: Letter| generators.iter().copied().filter(move |&t| t != s && matrix.m(s, t) != 2);
    let is_on_path = |&s: &Letter| neighbours(s).count() <= 2 && neighbours(s).all(|t| matrix.m(s, t) == 3);
    generators.iter().all(is_on_path).then_some(())?;
    let mut crossings = Vec::new();
    for &end in generators.iter().filter(|&&s| neighbours(s).count() < 2) {
        let mut next = (!crossings.contains(&end)).then_some(end);
        crossings.extend(next.filter(|_| !crossings.is_empty()).map(|_| 0));
        while let Some(s) = next {
            crossings.push(s);
            next = neighbours(s).find(|t| !crossings.contains(t));
        }
    }
    // What no path reaches lies on a cycle.
    generators.iter().all(|s| crossings.contains(s)).then_some(crossings)
}

/// For each generator, the first of those that are conjugate to it by a chain of braid relations.
pub(super) fn conjugacy_classes(matrix: &Coxeter) -> Vec<usize> {
    let mut classes = vec![usize::MAX; matrix.rank()];
    for first in 0..matrix.rank() {
        let mut reached = vec![first];
        while let Some(place) = reached.pop() {
            if classes[place] == usize::MAX {
                classes[place] = first;
                let s = place as Letter + 1;
                let is_new =
                    |&other: &usize| classes[other] == usize::MAX && matrix.m(s, other as Letter + 1) == 3;
                reached.extend(matrix.neighbours(s).filter(is_new));
            }
        }
    }
    classes
}
