//! Slice arithmetic in forms that the compiler vectorises.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

const LANES: usize = 16;

/// Runs `work`, compiled for the widest vectors that the processor has. Only what is inlined gains.
#[inline(always)]
pub fn widely<T>(work: impl FnOnce() -> T) -> T {
    // Elsewhere the vectors are fixed at build time, and a second copy would only add to the download.
    if cfg!(target_arch = "x86_64") { pulp::Arch::new().dispatch(work) } else { work() }
}

#[inline(always)]
fn across(lanes: [f32; LANES], combine: impl Fn(f32, f32) -> f32) -> f32 {
    let quarters: [f32; 4] = std::array::from_fn(|lane| {
        combine(combine(lanes[lane], lanes[lane + 8]), combine(lanes[lane + 4], lanes[lane + 12]))
    });
    combine(combine(quarters[0], quarters[2]), combine(quarters[1], quarters[3]))
}

/// Many running sums, because the compiler may not reorder a single one.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    a_rest.iter().zip(b_rest).fold(across(sums, |a, b| a + b), |sum, (a, b)| sum + a * b)
}

#[inline(always)]
fn fold(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], chunk[lane]);
        }
    }
    rest.iter().fold(across(lanes, &combine), |folded, &value| combine(folded, value))
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    fold(values, 0.0, |a, b| a + b)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `sums += terms`.
#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Adds to `sums` a multiple of each of the `rows`, which may be longer than it.
#[inline(always)]
pub fn add_multiples<'a>(sums: &mut [f32], rows: impl Iterator<Item = (f32, &'a [f32])> + Clone) {
    let rest = add_in_runs::<{ 2 * LANES }>(sums, 0, rows.clone());
    let rest = add_in_runs::<8>(sums, rest, rows.clone());
    add_in_runs::<1>(sums, rest, rows);
}

/// Takes whole runs of columns from `start` on, whose sums stay in registers. Returns where the rest begins.
#[inline(always)]
fn add_in_runs<'a, const RUN: usize>(
    sums: &mut [f32],
    mut start: usize,
    rows: impl Iterator<Item = (f32, &'a [f32])> + Clone,
) -> usize {
    for run in sums[start..].as_chunks_mut::<RUN>().0 {
        let mut sums = *run;
        for (factor, row) in rows.clone() {
            let terms = &row[start..start + RUN];
            for column in 0..RUN {
                sums[column] += factor * terms[column];
            }
        }
        (*run, start) = (sums, start + RUN);
    }
    start
}

/// Turns scores into weights in place, and returns the logarithm of the denominator.
#[inline(always)]
pub fn softmax(scores: &mut [f32]) -> f32 {
    let top = fold(scores, f32::MIN, larger);
    for score in &mut *scores {
        *score = exp(*score - top);
    }
    let sum = sum(scores);
    for weight in scores {
        *weight *= sum.recip();
    }
    top + sum.ln()
}

/// eˣ for x up to about 0, within 4 parts in a million, without the call that stops vectorisation.
/// Below e⁻⁴⁰ it is 0, which keeps later products clear of subnormal numbers: they are slow.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding 1.5 · 2²³ rounds to an integer and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let shifted = x * LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * LN_2;
    let series =
        1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    let power = series * f32::from_bits((shifted.to_bits() << 23).wrapping_add(1.0f32.to_bits()));
    if x < -40.0 { 0.0 } else { power }
}

/// The standard normal distribution function and density at `x` (Abramowitz and Stegun, 7.1.26).
#[inline(always)]
pub fn normal(x: f32) -> (f32, f32) {
    let (bell, t) = (exp(-0.5 * x * x), (1.0 + 0.327_591_1 * FRAC_1_SQRT_2 * x.abs()).recip());
    let series = 0.254_829_6 + t * (-0.284_496_72 + t * (1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4)));
    let tail = 0.5 * t * series * bell;
    (if x < 0.0 { tail } else { 1.0 - tail }, bell * crate::NORMAL_PEAK)
}
