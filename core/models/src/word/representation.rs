//! Learned representations: a matrix for each generator, and its exact inverse for the inverse letter.
//!
//! A word moves a vector by the matrices of its letters. So free cancellation holds by construction,
//! and once the matrices satisfy the relators, equal words of any length move it to the same place.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::backend::{Backend, ExecutionError};
use relator_algebra::Word;
use relator_kernels::{Layers, Rows, rotations, walk};

use super::tokens::token;
use crate::layers::Initial;

/// An optimiser's step changes an angle by this many times the rate, which suits the other layers.
const ANGLE_SCALE: f64 = 5.0;
/// Generators that turn a plane differently break their braid relation for the rest of a word.
const OWN_TURN_SCALE: f64 = 0.075;

/// The rows of a table that holds the first `generators` and then their inverses. Others are skipped.
fn symbols(words: &[&Word], generators: usize) -> Vec<Vec<u32>> {
    let symbols = |word: &&Word| {
        let known = word.letters().filter(|letter| letter.unsigned_abs() as usize <= generators);
        known.map(|letter| token(letter, generators) as u32 - 1).collect()
    };
    words.iter().map(symbols).collect()
}

/// Each row scaled to length 1. The width must be even.
pub fn unit<B: Layers>(x: Rows<B>) -> Rows<B> {
    let [_, width] = x.dims();
    B::normalize(x) * (width as f64).sqrt().recip()
}

/// Independent representations by rotations.
#[derive(Module, Debug)]
pub struct Rotations<B: Backend> {
    /// `[generators, size × size × blocks]`. A rotation is the exponential of the antisymmetric part.
    logarithms: Param<Rows<B>>,
    size: usize,
}

impl<B: Backend> Rotations<B> {
    pub fn new(generators: usize, blocks: usize, size: usize, device: &B::Device) -> Self {
        let normal = Initial::Normal(1.0 / (size as f64).sqrt() / ANGLE_SCALE);
        Rotations { logarithms: normal.parameter([generators, size * size * blocks], device), size }
    }

    /// Whether each letter of `word` that is not represented occurs as often as its inverse.
    pub fn cover(&self, word: &Word) -> bool {
        let mut exponents = vec![0; word.rank()];
        word.letters().for_each(|letter| exponents[letter.unsigned_abs() as usize - 1] += letter.signum());
        exponents.iter().skip(self.logarithms.dims()[0]).all(|exponent| *exponent == 0)
    }

    /// The same rotations, as constants.
    pub fn detached(&self) -> Self {
        let constants = self.logarithms.val().set_require_grad(false);
        Rotations { logarithms: Param::initialized(self.logarithms.id, constants), size: self.size }
    }
}

impl<B: Layers> Rotations<B> {
    /// A unit vector for each word and block, `[words, size × blocks]`.
    pub async fn forward(&self, words: &[&Word]) -> Result<Rows<B>, ExecutionError> {
        let table = rotations(self.logarithms.val() * ANGLE_SCALE, self.size).await?;
        walk(table, self.size, symbols(words, self.logarithms.dims()[0])).await
    }

    /// The cosine between the two words of each pair in each block, `[pairs, 1, blocks]`.
    pub async fn cosines(&self, pairs: &[&[Word; 2]]) -> Result<Tensor<B, 3>, ExecutionError> {
        let words: Vec<&Word> = (0..2).flat_map(|side| pairs.iter().map(move |pair| &pair[side])).collect();
        let (vectors, count) = (self.forward(&words).await?, pairs.len());
        let products = vectors.clone().narrow(0, 0, count) * vectors.narrow(0, count, count);
        let [_, columns] = products.dims();
        Ok(products.reshape([count, self.size, columns / self.size]).sum_dim(1))
    }
}

/// Motions of planes: each generator turns each plane and shifts it.
///
/// Two generators commute where neither turns, and braid where both turn by 60°. No angles satisfy all
/// relators, but the error of a failed commutation is small and spoils nothing after it. So planes are
/// an approximation for groups that have too many generators for small rotations.
#[derive(Module, Debug)]
pub struct Planes<B: Backend> {
    /// The part that all generators share of the tangent of a quarter of each angle, `[1, planes]`.
    turns: Param<Rows<B>>,
    /// Each generator's own part, `[generators, planes]`.
    own_turns: Param<Rows<B>>,
    /// `[generators, 2 × planes]`.
    shifts: Param<Rows<B>>,
}

impl<B: Backend> Planes<B> {
    pub fn new(generators: usize, planes: usize, device: &B::Device) -> Self {
        Planes {
            turns: Initial::Uniform(0.0, 0.3).parameter([1, planes], device),
            own_turns: Initial::Normal(1.0).parameter([generators, planes], device),
            shifts: Initial::Normal(1.0).parameter([generators, 2 * planes], device),
        }
    }

    /// The matrices that turn by half the angle, shift, and turn again: `[generators, 3 × 3 × planes]`.
    /// With `sign` −1 they are the inverses.
    fn motions(&self, sign: f64) -> Rows<B> {
        let (tangent, [_, planes]) =
            ((self.own_turns.val() * OWN_TURN_SCALE + self.turns.val()) * sign, self.turns.dims());
        let [x, y] = [0, 1].map(|axis| self.shifts.val().narrow(1, axis * planes, planes) * sign);
        let square = tangent.clone() * tangent.clone();
        let (cos, sin) =
            ((square.clone() * -1.0 + 1.0) / (square.clone() + 1.0), tangent * 2.0 / (square + 1.0));
        let zero = x.zeros_like();
        let whole_sin = cos.clone() * sin.clone() * 2.0;
        let whole_cos = cos.clone() * cos.clone() - sin.clone() * sin.clone();
        let rows = [
            [whole_cos.clone(), whole_sin.clone() * -1.0, x.clone() * cos.clone() - y.clone() * sin.clone()],
            [whole_sin, whole_cos, x * sin + y * cos],
            [zero.clone(), zero.clone(), zero + 1.0],
        ];
        Tensor::cat(rows.into_iter().flatten().collect(), 1)
    }
}

impl<B: Layers> Planes<B> {
    /// A unit vector for each word, `[words, 2 × planes]`, from where it takes the planes' origins.
    pub async fn forward(&self, words: &[&Word]) -> Result<Rows<B>, ExecutionError> {
        let ([generators, _], [_, planes]) = (self.shifts.dims(), self.turns.dims());
        let table = Tensor::cat(vec![self.motions(1.0), self.motions(-1.0)], 0);
        let ends = walk(table, 3, symbols(words, generators)).await?;
        // Each point is multiplied by the next as a complex number. That about squares the cosine of two
        // words, and so parts those that share most of their letters.
        let [x, next_x, y, next_y] =
            [0, 1, planes, planes + 1].map(|start| ends.clone().narrow(1, start, planes - 1));
        let real = x.clone() * next_x.clone() - y.clone() * next_y.clone();
        // Two homogeneous coordinates, which are always 1, give a direction to the words that stay at home.
        Ok(unit(Tensor::cat(vec![real, x * next_y + y * next_x, ends.narrow(1, 2 * planes, 2)], 1)))
    }
}
