//! A proved lower bound on the moves that untangle a braid.
//!
//! Follow two strands along the braid and count their signed crossings. Each crossing takes that count
//! over one *wall*, the gap between two neighbouring integers. For walls u and v, let W(u, v) be the sum
//! of ± 1, the product of the signs, over all crossings of u that come before a crossing of v. In a
//! trivial braid W(v, u) = −W(u, v), and the empty word has W = 0.
//!
//! Cancelling and inserting leave W alone. A commutation changes one entry by 1, between walls on four
//! different strands. A braid move changes three entries by 1, one for each two of the three pairs
//! among its strands. So the commutations number at least the sum of |W| over the former entries; the
//! braid moves on three strands at least the largest of its three sums; and the cancellations at
//! least half the length.

use alloc::{vec, vec::Vec};

use crate::Letter;
use crate::moves::{Kind, Move};

/// The longest word whose walls are counted, and so the longest that is searched.
pub(super) const MAX_SEARCHED: usize = 4_000;

/// No sequence of moves, insertions included, empties the trivial `word` in fewer.
pub fn lower_bound(word: &[Letter]) -> usize {
    if word.len() <= MAX_SEARCHED { Walls::of(word).bound() } else { word.len() / 2 }
}

/// Two strands, named by where they start, the lower first.
type Pair = [u32; 2];

/// The walls that a trivial braid crosses, and how they interlock.
pub struct Walls {
    /// The wall of each crossing.
    of: Vec<usize>,
    signs: Vec<i32>,
    pairs: Vec<Pair>,
    /// W, row by row.
    windings: Vec<i32>,
    commutations: u32,
    /// For three strands in order, the sum of |W| between the two pairs that share each of them.
    triples: Vec<([u32; 3], [u32; 3])>,
}

/// The three strands of two pairs that share one, and the place of the shared one among them.
fn triple([a, b]: Pair, [c, d]: Pair) -> Option<([u32; 3], usize)> {
    let (shared, x, y) = match () {
        _ if a == c => (a, b, d),
        _ if a == d => (a, b, c),
        _ if b == c => (b, a, d),
        _ if b == d => (b, a, c),
        _ => return None,
    };
    let mut strands = [shared, x, y];
    strands.sort_unstable();
    Some((strands, usize::from(shared > x) + usize::from(shared > y)))
}

impl Walls {
    /// The walls of `word`. Time and memory are quadratic in its length.
    pub fn of(word: &[Letter]) -> Walls {
        let rank = word.iter().map(|letter| letter.unsigned_abs()).max().unwrap_or(0);
        let mut strands: Vec<u32> = (0..=rank).collect();
        let (mut of, mut walls) = (Vec::with_capacity(word.len()), Vec::<(Pair, i32)>::new());
        let mut counts: Vec<(Pair, i32)> = Vec::new();
        for &letter in word {
            let at = letter.unsigned_abs() as usize;
            strands.swap(at - 1, at);
            let pair = [strands[at - 1].min(strands[at]), strands[at - 1].max(strands[at])];
            let known = position_or_push(&mut counts, |count| count.0 == pair, (pair, 0));
            let count = &mut counts[known].1;
            let wall = (pair, *count + letter.signum().min(0));
            *count += letter.signum();
            of.push(position_or_push(&mut walls, |known| *known == wall, wall));
        }

        let (size, signs): (usize, Vec<i32>) =
            (walls.len(), word.iter().map(|letter| letter.signum()).collect());
        let (mut windings, mut crossed) = (vec![0; size * size], vec![0; size]);
        for (&wall, &sign) in of.iter().zip(&signs) {
            let row = &mut windings[wall * size..][..size];
            row.iter_mut().zip(&crossed).for_each(|(winding, crossed)| *winding -= sign * crossed);
            crossed[wall] += sign;
        }

        let pairs: Vec<Pair> = walls.into_iter().map(|(pair, _)| pair).collect();
        let (mut commutations, mut triples) = (0, Vec::new());
        for (u, row) in windings.chunks(size.max(1)).enumerate() {
            for (v, winding) in row[..u].iter().enumerate().filter(|(_, winding)| **winding != 0) {
                match triple(pairs[u], pairs[v]) {
                    None => commutations += winding.unsigned_abs(),
                    Some((strands, shared)) => {
                        let known =
                            position_or_push(&mut triples, |known| known.0 == strands, (strands, [0; 3]));
                        triples[known].1[shared] += winding.unsigned_abs();
                    }
                }
            }
        }
        Walls { of, signs, pairs, windings, commutations, triples }
    }

    /// See [`lower_bound`].
    pub fn bound(&self) -> usize {
        let braid_moves: u32 = self.triples.iter().map(|(_, sums)| largest(*sums)).sum();
        self.of.len() / 2 + (self.commutations + braid_moves) as usize
    }

    /// The wall of the crossing at `at`, as a number from 0.
    pub fn wall(&self, at: usize) -> usize {
        self.of[at]
    }

    /// The sum of |W| between the wall of the crossing at `at` and all others.
    pub fn interlocking(&self, at: usize) -> usize {
        let row = &self.windings[self.of[at] * self.pairs.len()..][..self.pairs.len()];
        row.iter().map(|winding| winding.unsigned_abs()).sum::<u32>() as usize
    }

    /// What taking the crossing at `first` past the later one at `second` adds to their |W|: 1 or −1.
    pub fn passing(&self, first: usize, second: usize) -> i32 {
        let winding = self.windings[self.of[first] * self.pairs.len() + self.of[second]];
        (winding - self.signs[first] * self.signs[second]).abs() - winding.abs()
    }

    /// What `step` adds to the bound.
    pub fn change(&self, step: Move) -> i32 {
        let at = step.at;
        match step.kind {
            Kind::Cancel => -1,
            Kind::Insert => 1,
            Kind::Commute => self.passing(at, at + 1),
            Kind::Braid => {
                let (mut strands, mut changes) = ([0; 3], [0; 3]);
                for (first, second) in [(at, at + 1), (at, at + 2), (at + 1, at + 2)] {
                    let shared;
                    (strands, shared) = triple(self.pairs[self.of[first]], self.pairs[self.of[second]])
                        .expect("a braid move has three strands");
                    changes[shared] = self.passing(first, second);
                }
                let sums =
                    self.triples.iter().find(|known| known.0 == strands).map_or([0; 3], |known| known.1);
                let after = [0, 1, 2].map(|shared| sums[shared].saturating_add_signed(changes[shared]));
                largest(after) as i32 - largest(sums) as i32
            }
        }
    }
}

fn largest([a, b, c]: [u32; 3]) -> u32 {
    a.max(b).max(c)
}

fn position_or_push<T>(items: &mut Vec<T>, wanted: impl Fn(&T) -> bool, new: T) -> usize {
    items.iter().position(wanted).unwrap_or_else(|| {
        items.push(new);
        items.len() - 1
    })
}
