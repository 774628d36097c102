//! Optimisation in a fixed embedding of the free group: Sanov's (Equation 9), and the two of Remark D.2.
//!
//! A word is in R_i when its residual is embedded where the identity is. Each letter moves a 2 × 2
//! matrix linearly, so a mixture of letters moves it to their mean, and the distance has a gradient.

use std::f64::consts::PI;

use burn::tensor::TensorData;
use rayon::prelude::*;
use relator_algebra::wu::{Rank, Residuals};
use relator_algebra::{Letter, Word, random::Random};
use relator_kernels::Layers;

use super::relaxation::{Relaxation, Relaxed};
use super::{Cpu, Outcome};

/// In row order.
type Matrix = [f64; 4];

const IDENTITY: Matrix = [1.0, 0.0, 0.0, 1.0];
/// Entries grow exponentially (Remark D.1), and a gradient must still fit in an `f32`.
const STEEPEST: f64 = 1e6;
const BARRIER: f64 = 1.0;

fn times([a, b, c, d]: Matrix, [e, f, g, h]: Matrix) -> Matrix {
    [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h]
}

fn transpose([a, b, c, d]: Matrix) -> Matrix {
    [a, c, b, d]
}

fn dot(x: Matrix, y: Matrix) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

fn mixture(weights: &[f32], matrices: impl Iterator<Item = Matrix>) -> Matrix {
    let add = |sum: Matrix, (&weight, x): (&f32, Matrix)| {
        [0, 1, 2, 3].map(|at| sum[at] + f64::from(weight) * x[at])
    };
    weights.iter().zip(matrices).fold([0.0; 4], add)
}

/// The image of `word` under a homomorphism to SL₂(R).
fn image(word: &Word, generator: impl Fn(Letter) -> Matrix) -> Matrix {
    word.letters().fold(IDENTITY, |product, letter| {
        let [a, b, c, d] = generator(letter.abs());
        times(product, if letter > 0 { [a, b, c, d] } else { [d, -b, -c, a] })
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Embedding {
    /// The matrix ρ(w), where x_i ↦ [x, y^i].
    Sanov,
    /// The point ρ(w)·i of the hyperbolic plane, which is held as ρ(w)ρ(w)ᵀ.
    Orbit,
    /// Sarkar's: the edges of the Cayley tree have one length, and leave each vertex at equal angles.
    Sarkar,
}

impl Embedding {
    pub const ALL: [(&str, Embedding); 3] =
        [("sanov", Embedding::Sanov), ("orbit", Embedding::Orbit), ("sarkar", Embedding::Sarkar)];

    fn generator(self, index: Letter, n: Rank) -> Matrix {
        if self != Embedding::Sarkar {
            let word = Word::from(vec![1]).commutator(&vec![2; index as usize].into());
            return image(
                &word,
                |letter| if letter == 1 { [1.0, 2.0, 0.0, 1.0] } else { [1.0, 0.0, 2.0, 1.0] },
            );
        }
        // A translation along a direction of its own, half as long again as keeps the subtrees apart.
        let angle = PI / n.get() as f64;
        let half_edge = -1.5 * (angle / 4.0).tan().ln();
        let (sin, cos) = (angle * f64::from(index)).sin_cos();
        let (cosh, sinh) = (half_edge.cosh(), half_edge.sinh());
        [cosh + sinh * cos, sinh * sin, sinh * sin, cosh - sinh * cos]
    }

    /// For each R_i, the matrix of each letter's residual.
    fn faces(self, n: Rank) -> Vec<Vec<Matrix>> {
        let matrix = |index: usize, letter| {
            image(&Residuals::of(&[letter], n).words()[index], |generator| self.generator(generator, n))
        };
        (0..=n.get()).map(|index| n.letters().map(|letter| matrix(index, letter)).collect()).collect()
    }

    /// Linear in `point`, and its adjoint is the move by the transpose.
    fn moved(self, by: Matrix, point: Matrix) -> Matrix {
        if self == Embedding::Sanov { times(by, point) } else { times(times(by, point), transpose(by)) }
    }

    /// How far e^`scale` · `point` is from the identity's, and the gradient of that at `point`:
    /// log(1 + ‖M − I‖²) for a matrix, and log cosh of the distance in the plane.
    fn distance(self, point: Matrix, scale: f64) -> (f64, Matrix) {
        if self != Embedding::Sanov {
            // Rounding can leave any trace where huge entries cancel, but a cosh is at least 1.
            let trace = dot(point, IDENTITY);
            let distance = scale + (trace.abs() / 2.0).ln();
            return if distance > 0.0 {
                (distance, IDENTITY.map(|one| one / trace))
            } else {
                (0.0, [0.0; 4])
            };
        }
        let unit = (-scale).exp();
        let gap: Matrix = [0, 1, 2, 3].map(|at| point[at] - unit * IDENTITY[at]);
        let size = (unit * unit + dot(gap, gap)).max(f64::MIN_POSITIVE);
        (2.0 * scale + size.ln(), gap.map(|entry| 2.0 * entry / size))
    }

    /// The distance of one relaxed `word`, whose letters have these matrices. Adds its gradient to `slopes`.
    fn measure(self, letters: &[Matrix], word: &[f32], slopes: &mut [f64]) -> f64 {
        let (mut point, mut scale, mut trail) = (IDENTITY, 0.0, Vec::new());
        for chances in word.rchunks(letters.len()) {
            let next = mixture(chances, letters.iter().map(|&letter| self.moved(letter, point)));
            let size = dot(next, next).sqrt().max(1.0);
            trail.push((point, size));
            (point, scale) = (next.map(|entry| entry / size), scale + size.ln());
        }
        let (distance, mut pull) = self.distance(point, scale);
        let positions = word.chunks(letters.len()).zip(slopes.chunks_mut(letters.len()));
        for ((chances, slopes), (point, size)) in positions.zip(trail.into_iter().rev()) {
            let at_next = pull.map(|entry| entry / size);
            let pulls = letters.iter().zip(slopes).map(|(&letter, slope)| {
                let pull = self.moved(transpose(letter), at_next);
                *slope += dot(pull, point);
                pull
            });
            pull = mixture(chances, pulls);
        }
        distance
    }

    /// Minimises the mean distance of the residuals, in units of the distance of x_1.
    pub fn optimise(self, relaxation: Relaxation, random: &mut Random) -> Outcome {
        let faces = self.faces(relaxation.n);
        let (unit, _) = self.distance(self.moved(self.generator(1, relaxation.n), IDENTITY), 0.0);
        relaxation.minimise(BARRIER, random, |relaxed: Relaxed, _| {
            let [words, length, letters] = relaxed.dims();
            let (chances, share) =
                (Vec::from_iter(relaxed.to_data().iter()), 1.0 / (unit * (words * faces.len()) as f64));
            let mut slopes = vec![0.0; chances.len()];
            let each = chances.par_chunks(length * letters).zip(slopes.par_chunks_mut(length * letters));
            let distances: Vec<f64> = each
                .map(|(word, slopes)| faces.iter().map(|face| self.measure(face, word, slopes)).sum())
                .collect();
            let mean = TensorData::from([[(share * distances.iter().sum::<f64>()) as f32]]);
            let tame = move |slope: f64| {
                if slope.is_nan() { 0.0 } else { (share * slope.clamp(-STEEPEST, STEEPEST)) as f32 }
            };
            let pullback = move |grad: &[f32]| slopes.iter().map(|&slope| grad[0] * tame(slope)).collect();
            Cpu::computed_from(relaxed.flatten(0, 1), mean, pullback).sum()
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use relator_algebra::{random::seeded, wu::is_cycle};

    use super::*;

    #[test]
    fn the_distance_is_zero_exactly_in_the_subgroup_and_has_its_gradient() {
        let (n, mut random) = (Rank::new(2).unwrap(), seeded(0, 0));
        for (name, embedding) in Embedding::ALL {
            let word = [-1, 2, 1];
            let certain: Vec<f32> = word
                .iter()
                .flat_map(|&own| n.letters().map(move |letter| f32::from(letter == own)))
                .collect();
            let mixed: Vec<f32> = (0..12).map(|_| random.random()).collect();
            for (face, holds) in embedding.faces(n).iter().zip(Residuals::of(&word, n).label()) {
                let distance = |word: &[f32]| embedding.measure(face, word, &mut [0.0; 12]);
                assert_eq!(distance(&certain).abs() < 1e-6, holds, "{name}");
                let mut slopes = [0.0; 12];
                let value = embedding.measure(face, &mixed, &mut slopes);
                for (at, slope) in slopes.into_iter().enumerate() {
                    let mut nudged = mixed.clone();
                    nudged[at] += 1e-6;
                    let rise = (distance(&nudged) - value) / f64::from(nudged[at] - mixed[at]);
                    assert!(
                        (rise - slope).abs() < 1e-3 * slope.abs().max(1.0),
                        "{name}: {rise} against {slope}"
                    );
                }
            }
        }
    }

    #[test]
    fn each_embedding_closes_a_commutator() {
        let (n, prefixes) = (Rank::new(2).unwrap(), vec![Word::from(vec![1, 2]); 8]);
        for (name, embedding) in Embedding::ALL {
            let relaxation = Relaxation { n, prefixes: &prefixes, length: 4, steps: 100 };
            let Outcome { words, objective: [before, after], .. } =
                embedding.optimise(relaxation, &mut seeded(0, 0));
            assert!(after < 0.7 * before, "{name}: from {before} to {after}");
            assert!(words.iter().any(|word| is_cycle(word, n)), "{name}: {words:?}");
        }
    }
}
