//! Non-trivial cycles by algebra alone, in the pattern of Table 1.
//!
//! Let w be a cycle on n − 1 generators, u = w, and v = w(x_1, …, x_{n-1}·x_n). Then u lies in
//! R_1…R_{n-1}, v lies in R_0, and u ≡ v modulo R_n. So [u^g, v^h] is a cycle whenever g ≡ h modulo R_n.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::{Rank, class, prefix_survives};
use crate::braid::artin::{braid_move, generators};
use crate::{
    Letter, Word,
    random::{self, Random, below, coin},
};

/// A reduced cycle that starts with the reduced form of `prefix`, part of which survives in its core.
///
/// For n ≤ 4 its class is checked to be non-zero; beyond that it is unknown. With a prefix of five
/// letters it has about 65 letters for n = 3 and 120 for n = 4, and then over four times as many for
/// each further n. An empty prefix is replaced by a short random one.
pub fn construct(random: &mut Random, n: Rank, prefix: &[Letter]) -> Word {
    let mut prefix = Word::product(prefix.iter().copied());
    if prefix.is_empty() {
        let length = 1 + below(random, 6);
        prefix = random::reduced_word(random, n.get(), length);
    }
    loop {
        let word = conjugated_lift(random, n.get(), &prefix);
        if word.starts_with(&prefix) && prefix_survives(prefix.len(), &word) && class(&word, n) != Some(0) {
            return word;
        }
    }
}

/// [u^g, v^h], where g⁻¹ starts with `prefix`. The prefix may yet cancel.
fn conjugated_lift(random: &mut Random, n: usize, prefix: &Word) -> Word {
    let mut halves = halves(&short_cycle(random, n - 1), n);
    // The halves agree once this generator is deleted.
    let mut special = n as Letter;
    if below(random, 3) == 0 {
        let crossing = random::letter(random, n - 1);
        halves = halves.map(|half| half.substituted(&braid_move(n, crossing)));
        special -= Letter::from(crossing.abs() == special - 1);
    }
    random::shuffle(random, &mut halves);

    let mut start = prefix.clone();
    let extra = below(random, 3);
    random::extend_reduced(random, n, &mut start, extra);
    // The word ends in h. If h⁻¹ soon parts from g⁻¹, little of the prefix cancels against that end.
    let mut other_start = start.to_vec();
    let places = [start.len() + 1, prefix.len().min(3)];
    for &places in &places[below(random, 2)..] {
        other_start.insert(below(random, places), if coin(random) { special } else { -special });
    }
    let [u, v] = halves;
    u.conjugate(&start.inverse()).commutator(&v.conjugate(&Word::from(other_start).inverse()))
}

/// u and v for the `cycle` w on n − 1 generators.
pub(super) fn halves(cycle: &Word, n: usize) -> [Word; 2] {
    let mut images: Vec<_> = generators(n - 1);
    images[n - 2].push(n as Letter);
    [cycle.clone(), cycle.substituted(&images)]
}

/// A short, cyclically reduced cycle on `n` generators, in a random rotation and direction.
pub(super) fn short_cycle(random: &mut Random, n: usize) -> Word {
    let mut cycle = Word::from(vec![1]);
    if n > 1 {
        let [u, v] = halves(&short_cycle(random, n - 1), n);
        cycle = u.commutator(&v).cyclically_reduced();
        for _ in 0..n {
            let moved = cycle.substituted(&braid_move(n, random::letter(random, n - 1))).cyclically_reduced();
            if moved.len() <= cycle.len() {
                cycle = moved;
            }
        }
    }
    turned(random, &cycle)
}

/// A random rotation of `word` or of its inverse.
pub(super) fn turned(random: &mut Random, word: &Word) -> Word {
    let word = word.rotated(below(random, word.len()));
    if coin(random) { word } else { word.inverse() }
}

/// The distinct rotations of the generator in Table 1, each reduced: the paper's non-trivial validation
/// set. Empty for n ≥ 5.
pub fn nontrivial_examples(n: Rank) -> Vec<Word> {
    if !n.class_is_known() {
        return Vec::new();
    }
    let generator = (2..=n.get()).fold(Word::from(vec![1]), |cycle, n| {
        let [u, v] = halves(&cycle, n);
        u.commutator(&v)
    });
    let mut seen = BTreeSet::new();
    let rotations = (0..generator.len()).map(|start| generator.rotated(start).reduced());
    rotations.filter(|rotation| seen.insert(rotation.clone())).collect()
}
