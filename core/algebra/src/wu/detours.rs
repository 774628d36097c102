//! Other words that equal a given one modulo each of several R_i.

use alloc::vec::Vec;

use super::Rank;
use crate::{Letter, Word};

/// The reduced words of at most `longest` letters that equal `path` modulo R_i for each i in `indices`.
/// The search tries one more letter at a time, and gives what it has once `tries` is down to 0.
pub(super) fn detours(
    path: &Word,
    n: Rank,
    indices: &[usize],
    longest: usize,
    tries: &mut usize,
) -> Vec<Word> {
    let mut gap = Gap::new(n, indices);
    path.inverse_letters().for_each(|letter| gap.push(letter));
    let mut found = Vec::new();
    close(&mut gap, &mut Vec::new(), longest, tries, &mut found);
    found
}

fn close(gap: &mut Gap, word: &mut Vec<Letter>, left: usize, tries: &mut usize, found: &mut Vec<Word>) {
    for letter in gap.n.letters() {
        if *tries == 0 || word.last() == Some(&-letter) {
            continue;
        }
        *tries -= 1;
        gap.push(letter);
        let needed = gap.letters_needed();
        if needed < left {
            word.push(letter);
            if needed == 0 {
                found.push(word[..].into());
            }
            close(gap, word, left - 1, tries, found);
            word.pop();
        }
        gap.push(-letter);
    }
}

/// Some residuals of a word, kept so as to bound how many more letters it takes to empty them.
struct Gap {
    n: Rank,
    /// For each chosen i > 0: i, the residual, and how often each generator occurs in it.
    deletions: Vec<(Letter, Word, [u16; Rank::MAX])>,
    /// The Cayley graph of F/R_0 is a tree of n-gons, with x_i from corner i − 1 to corner i. These are
    /// the corners where the word enters and leaves each polygon on its way, if R_0 is chosen.
    polygons: Option<Vec<(usize, usize)>>,
    /// The length of the shortest way through those polygons.
    distance: usize,
}

impl Gap {
    fn new(n: Rank, indices: &[usize]) -> Gap {
        let deleted = indices.iter().filter(|&&index| index > 0);
        let deletions = deleted.map(|&index| (index as Letter, Word::default(), [0; Rank::MAX])).collect();
        Gap { n, deletions, polygons: indices.contains(&0).then(Vec::new), distance: 0 }
    }

    fn push(&mut self, letter: Letter) {
        let (n, generator) = (self.n.get(), letter.unsigned_abs() as usize);
        for (deleted, residual, counts) in &mut self.deletions {
            if *deleted != letter.abs() {
                let count = &mut counts[generator - 1];
                *count = if residual.last() == Some(&-letter) { *count - 1 } else { *count + 1 };
                residual.push_reducing(letter);
            }
        }
        if let Some(polygons) = &mut self.polygons {
            let corners = (generator - 1, if generator == n { 0 } else { generator });
            let (from, to) = if letter > 0 { corners } else { (corners.1, corners.0) };
            let entry = polygons.pop_if(|(_, exit)| *exit == from).map_or(from, |(entry, _)| entry);
            let across = |exit: usize| entry.abs_diff(exit).min(n - entry.abs_diff(exit));
            self.distance = self.distance + across(to) - across(from);
            if entry != to {
                polygons.push((entry, to));
            }
        }
    }

    /// A lower bound, which is 0 only when all the chosen residuals are empty.
    fn letters_needed(&self) -> usize {
        let most = |generator| self.deletions.iter().map(move |(_, _, counts)| counts[generator]).max();
        self.distance.max((0..self.n.get()).filter_map(most).map(|count: u16| usize::from(count)).sum())
    }
}
