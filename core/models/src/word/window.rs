//! Each letter read among its neighbours: what cancels nearby, and where a relator stands.

use burn::module::{Module, Param};
use burn::nn::Linear;
use burn::tensor::{Tensor, backend::Backend};
use relator_algebra::{Letter, Word};
use relator_kernels::{Layers, Packing, Rows, select_rows};

use super::tokens::token;
use super::tower::{GAP, Tower};
use super::{Config, ProductConfig};
use crate::layers::{Initial, linear, project};

/// The numbers that are learned for a pair of letters.
const PAIR_WIDTH: usize = 4;
/// The pairs that all generators share: a letter with no letter, with itself, and with its inverse.
const SHARED_PAIRS: usize = 3;

/// The row of a pair of letters. After the shared ones comes a row for each set of two generators.
fn pair(own: Letter, other: Letter) -> i32 {
    let (low, high) = (own.abs().min(other.abs()), own.abs().max(other.abs()));
    match () {
        () if low == 0 => 0,
        () if low == high => 1 + i32::from(own != other),
        () => SHARED_PAIRS as i32 + (high - 1) * (high - 2) / 2 + low - 1,
    }
}

#[derive(Module, Debug)]
pub struct Window<B: Backend> {
    /// `[1 + 2 × generators, width]`.
    letters: Param<Rows<B>>,
    shared_pairs: Param<Rows<B>>,
    /// They start at zero, so that what is learned of a few generators holds for all.
    pairs: Param<Rows<B>>,
    from_pairs: Linear<B>,
    tower: Tower<B>,
}

impl<B: Backend> Window<B> {
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let (ProductConfig { window_layers, window_width, reach, .. }, n) =
            (&config.product, config.generators);
        Window {
            letters: Initial::Normal(1.0 / n as f64).parameter([1 + 2 * n, *window_width], device),
            shared_pairs: Initial::Normal(1.0).parameter([SHARED_PAIRS, PAIR_WIDTH], device),
            pairs: Initial::Constant(0.0).parameter([(n * (n - 1) / 2).max(1), PAIR_WIDTH], device),
            from_pairs: linear(2 * reach * PAIR_WIDTH, *window_width, device),
            tower: Tower::new(*window_layers, *window_width, device),
        }
    }
}

impl<B: Layers> Window<B> {
    /// A row for each letter and one for the end of each word, `[rows, width]`.
    pub fn forward(&self, config: &Config, words: &[&Word]) -> (Rows<B>, Packing) {
        let reach = config.product.reach;
        let lengths: Vec<usize> = words.iter().map(|word| word.len() + 1).collect();
        let packing = Packing::new(&lengths, GAP);
        let (mut tokens, mut pairs) = (Vec::new(), Vec::new());
        for place in &packing.places {
            let (word, at) = place.map_or((&[][..], 0), |(word, at)| (&words[word][..], at));
            let letter = |at: usize| word.get(at).copied().unwrap_or(0);
            tokens.push(token(letter(at), config.generators));
            for distance in 1..=reach {
                pairs.extend(
                    [at.wrapping_sub(distance), at + distance].map(|other| pair(letter(at), letter(other))),
                );
            }
        }
        // Each of many pairs is seldom met, so its steps are noisy, and are scaled down.
        let table = Tensor::cat(vec![self.shared_pairs.val(), self.pairs.val() * 0.25], 0);
        let pairs = select_rows(table, pairs).reshape([tokens.len(), 2 * reach * PAIR_WIDTH]);
        let x = select_rows(self.letters.val(), tokens) + project(&self.from_pairs, pairs);
        (self.tower.forward(x, &packing), packing)
    }
}
