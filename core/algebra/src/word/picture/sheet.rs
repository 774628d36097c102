//! Words of BS(1,2) as walks in the plane. The element t ↦ 2^k·t + x is the point (x, k), so b steps up,
//! a steps 2^k to the right, and two words are equal exactly when their walks end at the same point.

use alloc::{vec, vec::Vec};

use super::figure::{Dot, Figure, Path, SIZE};
use crate::word::bs12::Roles;
use crate::{Letter, Word};

/// The share of the width that is left free on each side.
const MARGIN: f64 = 0.06;

/// The most bricks that are drawn in a row, and the most rows.
const BRICKS: f64 = 48.0;
const ROWS: i32 = 40;

/// The walks of `words`, each ending in a dot with its label, on a wall whose bricks are relators.
pub fn sheet(roles: Roles, words: &[(char, &[Letter])]) -> Figure {
    let standard: Vec<Word> = words.iter().map(|(_, word)| roles.standard(word)).collect();
    let steps = || standard.iter().flat_map(levels);
    let (lowest, highest) =
        steps().fold((0, 1), |(lowest, highest), (_, level)| (level.min(lowest), level.max(highest)));
    // The longest step to the side is the unit, so that nothing overflows.
    let unit = steps().filter(|&(side, _)| side != 0).map(|(_, level)| level).max().unwrap_or(0);
    let stride = |level: i32| libm::scalbn(1.0, level - unit);
    let walk = |word: &Word| {
        let mut points = vec![(0.0, 0)];
        for (side, level) in levels(word) {
            let step = if side == 0 { 0.0 } else { f64::from(side) * stride(level) };
            points.push((points[points.len() - 1].0 + step, level));
        }
        points
    };
    let walks: Vec<Vec<(f64, i32)>> = standard.iter().map(walk).collect();
    let (left, right) =
        walks.iter().flatten().fold((0.0_f64, 0.0_f64), |(left, right), &(x, _)| (left.min(x), right.max(x)));
    let width = (right - left).max(2.0) / (1.0 - 2.0 * MARGIN);
    let left = (left + right - width) / 2.0;
    let spare = 0.25 + 0.06 * f64::from(highest - lowest);
    let place = |x: f64, level: i32| {
        let down = (f64::from(highest - level) + spare) / (f64::from(highest - lowest) + 2.0 * spare);
        [(x - left) / width, down].map(|share| (share.clamp(0.0, 1.0) * f64::from(SIZE)) as i32)
    };

    let mut figure =
        Figure { dots: vec![Dot { at: place(0.0, 0), colour: 7, label: '1' }], ..Figure::default() };
    for level in (lowest..=highest).step_by(((highest - lowest) / ROWS + 1) as usize) {
        figure.grid.push([place(left, level), place(left + width, level)]);
        let brick = stride(level + 1).min(2.0 * width);
        if level < highest && highest - lowest < ROWS && width <= BRICKS * brick {
            let joints = (libm::ceil(left / brick) as i32..).map(|joint| f64::from(joint) * brick);
            figure.grid.extend(
                joints.take_while(|&x| x <= left + width).map(|x| [place(x, level), place(x, level + 1)]),
            );
        }
    }
    for (colour, (walk, &(label, _))) in walks.iter().zip(words).enumerate() {
        let points: Vec<[i32; 2]> = walk.iter().map(|&(x, level)| place(x, level)).collect();
        figure.dots.push(Dot { at: points[points.len() - 1], colour, label });
        figure.paths.push(Path { points, colour });
    }
    figure
}

/// For each letter, its step to the side and the level after it.
fn levels(word: &Word) -> impl Iterator<Item = (Letter, i32)> {
    word.letters().scan(0, |level, letter| {
        *level += letter / 2;
        Some((letter % 2, *level))
    })
}
