//! The paper's greedy algorithm and evolutionary method (Section 4.2).

use alloc::vec::Vec;

use super::{Leaves, Rank, Residuals, closures::Closure};
use crate::{
    Letter, Word,
    random::{self, Random, below},
};

/// Mutations in one run of the evolutionary method, as in the authors' code.
const MUTATIONS: usize = 400;

/// Extends `prefix` by the best letter, ties at random, until it is a cycle or has `cap` letters.
pub(super) fn greedy(random: &mut Random, n: Rank, prefix: &Word, cap: usize) -> Word {
    let mut word = prefix.clone();
    let mut residuals = Residuals::of(&word, n);
    let mut scored = Vec::new();
    while word.len() < cap && (word.is_empty() || !residuals.all_empty()) {
        scored.clear();
        let allowed = n.letters().filter(|&letter| word.last() != Some(&-letter));
        scored.extend(allowed.map(|letter| (points(&residuals, n, &word, letter), letter)));
        let most = scored.iter().map(|&(points, _)| points).max();
        scored.retain(|&(points, _)| Some(points) == most);
        let (_, letter) = scored[below(random, scored.len())];
        word.push(letter);
        residuals.push(letter);
    }
    word
}

/// The score of `letter` after `word`, by the rules of the authors' code.
///
/// A residual gives three points to the inverse of its top. When that inverse is banned, because it
/// would cancel the end of the word, the residual gives one point to a letter that continues its relator.
fn points(residuals: &Residuals, n: Rank, word: &Word, letter: Letter) -> usize {
    let n = n.get() as Letter;
    let continues = |index: Letter, top: Letter| match index {
        0 if top > 0 => letter == top % n + 1,
        0 => top == -(-letter % n + 1) && letter < 0,
        _ => letter.abs() == index,
    };
    let points = |(index, residual): (Letter, &Word)| match residual.last() {
        Some(&top) if top == -letter => 3,
        Some(top) if word.last() == Some(top) && continues(index, *top) => 1,
        _ => 0,
    };
    (0..).zip(residuals.words()).map(points).sum()
}

/// The (1+1) evolutionary algorithm, from a naive word of R_1. A mutant is kept if its residuals have
/// fewer letters in all.
///
/// The paper substitutes letters. Its code, which this follows, inserts one four times in five, and
/// deletes one otherwise.
pub(super) fn evolve(random: &mut Random, n: Rank, cap: usize) -> Word {
    let mut word = Closure::new(Leaves::Naive, n, 1).with_most_pairs((cap / 2).clamp(1, 30)).sample(random);
    let distance = |word: &Word| Residuals::of(word, n).words().iter().map(|left| left.len()).sum::<usize>();
    let mut least = distance(&word);
    for _ in 0..MUTATIONS {
        if least == 0 {
            break;
        }
        let mut letters = word.to_vec();
        if below(random, 5) > 0 {
            letters.insert(below(random, word.len() + 1), random::letter(random, n.get()));
        } else {
            letters.remove(below(random, word.len()));
        }
        let mutant = Word::product(letters);
        let mutant_distance = distance(&mutant);
        if (1..=cap).contains(&mutant.len()) && mutant_distance < least {
            (word, least) = (mutant, mutant_distance);
        }
    }
    word
}
