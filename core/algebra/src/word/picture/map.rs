//! A flat map of vectors that keeps their distances as well as it can, by stress majorisation.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::figure::{Dot, Figure, SIZE};
use crate::Word;
use crate::word::{slot, tasks::similarity};

const ROUNDS: usize = 300;

/// The share of each axis that is left free at its ends.
const MARGIN: f64 = 0.07;

/// Words placed by their vectors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Map {
    /// A dot for each word, lettered by its element. The axes have no meaning.
    pub figure: Figure,
    /// How many words have an equal word nearer than any other, by the vectors and not by the map.
    pub beside_equal: usize,
}

/// For each word, how often each pair of letters stands together in it: all that can be seen without algebra.
pub fn spelling_vectors(words: &[Word]) -> Vec<Vec<f32>> {
    let pair = |letters: &[crate::Letter]| slot(letters[0]) << 16 | slot(letters[1]);
    let mut columns = hashbrown::HashMap::new();
    for letters in words.iter().flat_map(|word| word.windows(2)) {
        let fresh = columns.len();
        columns.entry(pair(letters)).or_insert(fresh);
    }
    let counts = |word: &Word| {
        let mut counts = vec![0.0; columns.len()];
        word.windows(2).for_each(|letters| counts[columns[&pair(letters)]] += 1.0);
        counts
    };
    words.iter().map(counts).collect()
}

/// The map of `vectors`, of which each run of `spellings` belongs to one element. The layout does not know that.
pub fn map(vectors: &[Vec<f32>], spellings: usize) -> Map {
    let element = |index: usize| index / spellings.max(1);
    let chord = |u: &[f32], v: &[f32]| libm::sqrt((2.0 - 2.0 * similarity(u, v)).max(0.0));
    let distances: Vec<Vec<f64>> =
        vectors.iter().map(|u| vectors.iter().map(|v| chord(u, v)).collect()).collect();
    let is_beside_equal = |&(index, row): &(usize, &Vec<f64>)| {
        let others = |equal: bool| {
            (0..row.len()).filter(move |&other| other != index && (element(other) == element(index)) == equal)
        };
        let [equal, different] =
            [true, false].map(|equal| others(equal).map(|other| row[other]).fold(f64::INFINITY, f64::min));
        equal < different
    };
    let points = (0..ROUNDS).fold(first_guess(&distances), |points, _| relaxed(&points, &distances));
    let ranges = [0, 1].map(|axis| {
        points.iter().fold([f64::INFINITY, -f64::INFINITY], |[least, most], point| {
            [least.min(point[axis]), most.max(point[axis])]
        })
    });
    // One scale serves both axes, and vectors that all but agree are not spread out.
    let span = ranges.iter().map(|[least, most]| most - least).fold(0.05, f64::max);
    let dot = |(index, point): (usize, &[f64; 2])| {
        let share = |axis: usize| {
            (point[axis] - (ranges[axis][0] + ranges[axis][1]) / 2.0) / span * (1.0 - 2.0 * MARGIN)
        };
        let at = [0, 1].map(|axis| ((0.5 + share(axis)) * f64::from(SIZE)) as i32);
        Dot { at, colour: element(index), label: char::from(b'A' + (element(index) % 26) as u8) }
    };
    let figure = Figure { dots: points.iter().enumerate().map(dot).collect(), ..Figure::default() };
    Map { figure, beside_equal: distances.iter().enumerate().filter(is_beside_equal).count() }
}

/// Two fixed mixtures of the distances to all the points, so that near vectors start near.
fn first_guess(distances: &[Vec<f64>]) -> Vec<[f64; 2]> {
    let weight = |other: usize, axis: usize| {
        (crate::random::hash(&[other as i32, axis as i32]) % 2001) as f64 - 1000.0
    };
    let mixture = |row: &[f64], axis| {
        row.iter().enumerate().map(|(other, distance)| distance * weight(other, axis)).sum()
    };
    distances.iter().map(|row| [0, 1].map(|axis| mixture(row, axis))).collect()
}

/// Guttman's transform: each point goes to the mean of where the others would have it.
fn relaxed(points: &[[f64; 2]], distances: &[Vec<f64>]) -> Vec<[f64; 2]> {
    let moved = |(point, row): (&[f64; 2], &Vec<f64>)| {
        let mut sum = [0.0; 2];
        for (other, wanted) in points.iter().zip(row) {
            let apart = [point[0] - other[0], point[1] - other[1]];
            let pull = wanted / libm::sqrt(apart[0] * apart[0] + apart[1] * apart[1]).max(1e-12);
            sum = [0, 1].map(|axis| sum[axis] + pull * apart[axis]);
        }
        sum.map(|sum| sum / points.len() as f64)
    };
    points.iter().zip(distances).map(moved).collect()
}
