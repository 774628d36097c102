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
use core::{iter::successors, mem::replace};

use hashbrown::HashMap;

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
    /// The strands of each wall.
    pairs: Vec<Pair>,
    /// W, row by row.
    windings: Vec<i32>,
    /// For three strands in order, the sum of |W| between the two pairs that share each of them.
    triples: HashMap<[u32; 3], [u32; 3]>,
    bound: usize,
}

/// The walls of two strands that have been crossed, as two chains that lead away from the count.
struct Ladder {
    pair: Pair,
    /// The nearest wall below the count, and above it.
    nearest: [Option<usize>; 2],
    /// The ladder before this one that has the same lower strand.
    sibling: Option<usize>,
}

/// The wall of each crossing, the ladder of each wall, and the strands of each ladder.
fn ladders(word: &[Letter]) -> (Vec<usize>, Vec<usize>, Vec<Pair>) {
    let rank = word.iter().map(|letter| letter.unsigned_abs()).max().unwrap_or(0);
    let mut strands: Vec<(u32, Option<usize>)> = (0..=rank).map(|strand| (strand, None)).collect();
    let (mut ladders, mut owners, mut beyond) = (Vec::<Ladder>::new(), Vec::new(), Vec::new());
    let cross = |&letter: &Letter| {
        let at = letter.unsigned_abs() as usize;
        strands.swap(at - 1, at);
        let (left, right) = (strands[at - 1].0, strands[at].0);
        let (pair, latest) =
            ([left.min(right), left.max(right)], &mut strands[at - usize::from(left < right)].1);
        let known = successors(*latest, |&own| ladders[own].sibling).find(|&own| ladders[own].pair == pair);
        let ladder = known.unwrap_or_else(|| {
            ladders.push(Ladder { pair, nearest: [None; 2], sibling: latest.replace(ladders.len()) });
            ladders.len() - 1
        });
        let (nearest, ahead) = (&mut ladders[ladder].nearest, usize::from(letter > 0));
        let wall = nearest[ahead].unwrap_or_else(|| {
            owners.push(ladder);
            beyond.push(None);
            owners.len() - 1
        });
        nearest[ahead] = replace(&mut beyond[wall], nearest[1 - ahead].replace(wall));
        wall
    };
    let walls = word.iter().map(cross).collect();
    (walls, owners, ladders.iter().map(|ladder| ladder.pair).collect())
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
        let (of, owners, pairs) = ladders(word);
        let (size, signs): (usize, Vec<i32>) =
            (owners.len(), word.iter().map(|letter| letter.signum()).collect());
        // Each wall's signed crossings so far, and their negatives: adding is quicker than multiplying.
        let (mut windings, mut crossed) = (vec![0; size * size], [vec![0; size], vec![0; size]]);
        for (&wall, &sign) in of.iter().zip(&signs) {
            let row = &mut windings[wall * size..][..size];
            row.iter_mut().zip(&crossed[usize::from(sign > 0)]).for_each(|(winding, term)| *winding += term);
            crossed[0][wall] += sign;
            crossed[1][wall] -= sign;
        }

        // The sum of |W| between each ladder and each wall, and then between one ladder and each other.
        let (mut by_wall, mut by_ladder) = (vec![0; pairs.len() * size], vec![0; pairs.len()]);
        for (row, &owner) in windings.chunks(size.max(1)).zip(&owners) {
            let sums = by_wall[owner * size..].iter_mut();
            sums.zip(row).for_each(|(sum, winding): (&mut u32, &i32)| *sum += winding.unsigned_abs());
        }
        let (mut commutations, mut triples) = (0, HashMap::new());
        for (ladder, row) in by_wall.chunks(size.max(1)).enumerate() {
            by_ladder.fill(0);
            row.iter().zip(&owners).for_each(|(sum, &other)| by_ladder[other] += sum);
            for (&sum, &other) in by_ladder[..ladder].iter().zip(&pairs).filter(|(sum, _)| **sum != 0) {
                match triple(pairs[ladder], other) {
                    None => commutations += sum,
                    Some((strands, shared)) => triples.entry(strands).or_insert([0; 3])[shared] = sum,
                }
            }
        }
        let braid_moves: u32 = triples.values().copied().map(largest).sum();
        let bound = word.len() / 2 + (commutations + braid_moves) as usize;
        Walls {
            of,
            signs,
            pairs: owners.iter().map(|&owner| pairs[owner]).collect(),
            windings,
            triples,
            bound,
        }
    }

    /// See [`lower_bound`].
    pub fn bound(&self) -> usize {
        self.bound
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
                let sums = self.triples.get(&strands).copied().unwrap_or_default();
                let after = [0, 1, 2].map(|shared| sums[shared].saturating_add_signed(changes[shared]));
                largest(after) as i32 - largest(sums) as i32
            }
        }
    }
}

fn largest([a, b, c]: [u32; 3]) -> u32 {
    a.max(b).max(c)
}
