//! From one pair of arguments of a commutator to the others.
//!
//! Every pair comes from that of a Wicks form by conjugation and the Nielsen moves [u,v] = [vu,v] = [u,uv].

use alloc::{vec, vec::Vec};
use core::mem;

use super::conjugacy::{Conjugate, root, shortest};
use super::wicks::exponent_sums;
use crate::letters::{inverse_letters, period, split_tail};
use crate::{Letter, Word, wu::Rank};

/// How much longer than the shortest a pair may be, and still be tried.
const SPARE_LETTERS: usize = 8;

/// The arguments of a commutator.
pub(super) type Pair = [Word; 2];

/// `pair` after a Nielsen move: the argument at `place` is multiplied by the other, to the power `exponent`.
fn moved(pair: &Pair, place: usize, exponent: i64) -> Pair {
    let other = if exponent < 0 { pair[1 - place].inverse() } else { pair[1 - place].clone() };
    let power = (0..exponent.abs()).flat_map(|_| other.letters());
    let mut moved = pair.clone();
    moved[place] = Word::product(power.chain(pair[place].letters()));
    moved
}

const MOVES: [(usize, i64); 4] = [(0, 1), (0, -1), (1, 1), (1, -1)];

fn cyclic_length(pair: &Pair) -> usize {
    pair.iter().map(|word| split_tail(word).0.len()).sum()
}

/// The pairs around the one that has an argument in [F,F], and then the `count` shortest that Nielsen moves
/// reach from `pair`. Up to conjugation, pairs are the edges of the Farey tree, so none comes twice as long
/// as a path keeps its sign.
pub(super) fn nearby_pairs(pair: Pair, count: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let far = with_balanced_argument(&pair).filter(|_| count > 1);
    let mut frontier = vec![(pair, 0)];
    while pairs.len() < count {
        let Some(shortest) = (0..frontier.len()).min_by_key(|&at| cyclic_length(&frontier[at].0)) else {
            break;
        };
        let (pair, sign) = frontier.swap_remove(shortest);
        let onward = MOVES.into_iter().filter(|(_, exponent)| *exponent != -sign);
        frontier.extend(onward.map(|(place, exponent)| (moved(&pair, place, exponent), exponent)));
        pairs.push(pair);
    }
    if let Some((pair, other)) = far {
        let around = [0, 1, -1].map(|exponent| moved(&pair, other, exponent));
        pairs.retain(|pair| !around.contains(pair));
        pairs.splice(..0, around);
    }
    pairs
}

/// Euclid's algorithm on the exponent sums: a pair with just one argument in [F,F], and the other's place.
fn with_balanced_argument(pair: &Pair) -> Option<(Pair, usize)> {
    let [u, v] = [exponent_sums(&pair[0]), exponent_sums(&pair[1])];
    let generator = (0..Rank::MAX).find(|&at| u[at] != 0 || v[at] != 0)?;
    let mut sums = [u[generator], v[generator]];
    if (0..Rank::MAX).any(|at| u[at] * sums[1] != v[at] * sums[0]) {
        return None;
    }
    let (mut pair, most_letters) = (pair.clone(), 4 * (pair[0].len() + pair[1].len()));
    while !sums.contains(&0) {
        let place = usize::from(sums[1].abs() > sums[0].abs());
        let quotient = sums[place] / sums[1 - place];
        if quotient.unsigned_abs() as usize * split_tail(&pair[1 - place]).0.len() > most_letters {
            return None;
        }
        pair = moved(&pair, place, -quotient);
        sums[place] %= sums[1 - place];
    }
    Some((pair, usize::from(sums[0] == 0)))
}

pub(super) fn conjugate_pair([u, v]: &Pair, by: &Word) -> Pair {
    [u.conjugate(by), v.conjugate(by)]
}

pub(super) fn letters([u, v]: &Pair) -> usize {
    u.len() + v.len()
}

/// The shortest pairs whose commutator is exactly `target`, and whose arguments are those of `pair` up to
/// conjugation and inversion; and each of them trimmed.
pub(super) fn exact_pairs(pair: &Pair, target: &Conjugate) -> Vec<Pair> {
    let paths = Conjugate::of(&pair[0].commutator(&pair[1])).paths_to(target);
    let start = conjugate_pair(pair, &shortest(paths));
    let (mut pairs, mut least) = (vec![start.clone()], letters(&start));
    // [u,v] = [v^u,u⁻¹] = [v⁻¹,u^v]. Four such turns conjugate the pair by its commutator.
    let forward = |[u, v]: &Pair| [v.conjugate(u), u.inverse()];
    let backward = |[u, v]: &Pair| [v.inverse(), u.conjugate(v)];
    for turn in [forward, backward] {
        let mut pair = turn(&start);
        while letters(&pair) <= least + SPARE_LETTERS {
            least = least.min(letters(&pair));
            let next = turn(&pair);
            pairs.push(mem::replace(&mut pair, next));
        }
    }
    pairs.retain(|pair| letters(pair) <= least + SPARE_LETTERS);
    let trims = pairs.iter().flat_map(|pair| [0, 1].map(|place| trimmed(pair, place))).flatten();
    let trims = trims.filter(|pair| pair.iter().all(|word| split_tail(word).0.len() < target.core.len()));
    pairs.extend(trims.collect::<Vec<_>>());
    pairs
}

/// `pair`, if the argument at `place` gets shorter when multiplied by what commutes with the other.
fn trimmed(pair: &Pair, place: usize) -> Option<Pair> {
    let (middle, tail) = split_tail(&pair[1 - place]);
    let word = &pair[place];
    let after_tail = word.get(tail.len()..).filter(|_| word.starts_with(&pair[1 - place][..tail.len()]))?;
    let along =
        |turn: &mut dyn Iterator<Item = Letter>| turn.zip(after_tail).take_while(|(a, b)| a == *b).count();
    let forward = along(&mut middle.iter().copied().cycle());
    let backward = along(&mut inverse_letters(middle).cycle());
    let shared = Some(forward.max(backward)).filter(|&shared| shared > 0)?;
    let period = period(middle);
    let turns = Some((2 * shared + period - 1) / (2 * period)).filter(|&turns| turns > 0)? as i64;
    let root = root(&pair[1 - place]).0;
    let [short, _] = moved(&[word.clone(), root], 0, if forward > 0 { -turns } else { turns });
    let mut trimmed = pair.clone();
    trimmed[place] = short;
    Some(trimmed)
}
