//! A length as a sum over levels, for groups such as BS(1,2) where a letter's worth depends on its level.
//!
//! Each generator has a learned height, and a word climbs by the heights of its letters. The network
//! reads how often each generator is used on each level. The heights are learned from equal words,
//! which must end on the same level; how the counts combine is learned from the labels.

use burn::module::{Module, Param};
use burn::nn::Linear;
use burn::tensor::backend::{Backend, ExecutionError};
use relator_algebra::Word;
use relator_kernels::{Layers, Packing, Rows, matrix};

use super::tower::{GAP, Tower};
use super::{Config, ProductConfig};
use crate::layers::{Initial, linear, project};

/// Counts up to this size have a feature each.
const LARGEST_COUNT: i32 = 15;
/// The binary digits that are given of a count.
const DIGITS: usize = 8;
/// The features of one generator on one level: its count as one of the small ones, and in binary.
const COUNT_FEATURES: usize = 2 * LARGEST_COUNT as usize + 1 + DIGITS;

fn write_count(count: i32, features: &mut [f32]) {
    let (digits, small) = features.split_at_mut(DIGITS);
    small[(count.clamp(-LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT) as usize] = 1.0;
    let size = count.abs().min((1 << DIGITS) - 1);
    digits
        .iter_mut()
        .enumerate()
        .for_each(|(place, digit)| *digit = (count.signum() * (size >> place & 1)) as f32);
}

/// The signed uses of each generator on each level, and the level that the word starts on.
struct Counts {
    /// `[levels, generators]`.
    uses: Vec<i32>,
    start: usize,
}

impl Counts {
    /// An inverse is counted where it arrives, so that it cancels its letter.
    fn of(word: &Word, steps: &[isize]) -> Counts {
        let n = steps.len();
        let levels = word.iter().scan(0, |level, letter| {
            let step = steps[letter.unsigned_abs() as usize - 1] * letter.signum() as isize;
            *level += step;
            Some(if *letter > 0 { *level - step } else { *level })
        });
        let (low, high) = levels.clone().fold((0, 0), |(low, high), level| (level.min(low), level.max(high)));
        let mut uses = vec![0; (high - low + 1) as usize * n];
        for (level, letter) in levels.zip(word.iter()) {
            uses[(level - low) as usize * n + letter.unsigned_abs() as usize - 1] += letter.signum();
        }
        // Levels at the ends where everything has cancelled say nothing about the element.
        let start = low.unsigned_abs();
        let used = uses.iter().enumerate().filter(|(_, count)| **count != 0).map(|(index, _)| index / n);
        let (first, last) =
            used.fold((start, start), |(first, last), level| (level.min(first), level.max(last)));
        // A count may carry into as many empty levels as it has digits.
        let largest = uses.iter().fold(2, |largest, count| count.abs().max(largest));
        let spare = DIGITS.min(largest.ilog2() as usize + 1);
        let margin = vec![0; spare * n];
        Counts {
            uses: [&margin, &uses[first * n..(last + 1) * n], &margin].concat(),
            start: start - first + spare,
        }
    }
}

#[derive(Module, Debug)]
pub struct Levels<B: Backend> {
    /// `[generators, 1]`. Only their ratios count.
    heights: Param<Rows<B>>,
    from_counts: Linear<B>,
    tower: Tower<B>,
    term: Linear<B>,
}

impl<B: Backend> Levels<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let ProductConfig { level_layers, level_width, .. } = config.product;
        Levels {
            heights: Initial::Normal(0.1).parameter([config.generators, 1], device),
            from_counts: linear(config.generators * COUNT_FEATURES + 1, level_width, device),
            tower: Tower::new(level_layers, level_width, device),
            term: linear(level_width, 1, device),
        }
    }

    /// The squared difference of the levels on which two `equal` words end, `[pairs, 1]`.
    pub fn disagreement(&self, equal: &[[Word; 2]]) -> Rows<B> {
        let (heights, [n, _]) = (self.heights.val(), self.heights.dims());
        let mut exponents = vec![0.0; equal.len() * n];
        for ([u, v], sums) in equal.iter().zip(exponents.chunks_mut(n)) {
            for letter in u.letters().chain(v.inverse_letters()) {
                sums[letter.unsigned_abs() as usize - 1] += letter.signum() as f32;
            }
        }
        let gaps = matrix(exponents, n, &heights.device()).matmul(heights.clone());
        gaps.clone() * gaps / (heights.clone() * heights).sum_dim(0)
    }

    /// The heights in units of the largest, rounded.
    async fn steps(&self) -> Result<Vec<isize>, ExecutionError> {
        let heights: Vec<f32> = self.heights.val().into_data_async().await?.iter().collect();
        let largest = heights.iter().fold(f32::MIN_POSITIVE, |largest, height| height.abs().max(largest));
        Ok(heights.iter().map(|height| (height / largest).round() as isize).collect())
    }
}

impl<B: Layers> Levels<B> {
    /// The estimated lengths, `[words, 1]`.
    pub async fn forward(&self, words: &[&Word]) -> Result<Rows<B>, ExecutionError> {
        let (steps, device) = (self.steps().await?, self.heights.device());
        let (n, columns) = (steps.len(), steps.len() * COUNT_FEATURES + 1);
        let counts: Vec<Counts> = words.iter().map(|word| Counts::of(word, &steps)).collect();
        let lengths: Vec<usize> = counts.iter().map(|counts| counts.uses.len() / n).collect();
        let packing = Packing::new(&lengths, GAP);

        let mut features = vec![0.0; packing.places.len() * columns];
        for (place, row) in packing.places.iter().zip(features.chunks_mut(columns)) {
            let Some((word, level)) = *place else { continue };
            row[columns - 1] = f32::from(level == counts[word].start);
            for (&count, row) in
                counts[word].uses[level * n..].iter().zip(row.chunks_exact_mut(COUNT_FEATURES))
            {
                write_count(count, row);
            }
        }
        let x = self.tower.forward(project(&self.from_counts, matrix(features, columns, &device)), &packing);
        Ok(packing.sums(project(&self.term, x)))
    }
}
