//! Random commutator trees with short words for leaves: the translator's data (Appendix D.3).

use serde::{Deserialize, Serialize};

use super::Expression;
use crate::{
    Word,
    random::{self, Random, below},
    wu::Rank,
};

/// [`ExpressionSampler::sample`] gives up after this many draws.
const TRIES: usize = 10_000;

/// How expressions are drawn. The default has the paper's limits, and single trees.
///
/// The number of trees, each tree's number of leaves, each split and each leaf's length are uniform. A draw is
/// rejected if it is too deep, or if it or a subtree expands to an empty word or one over the cap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExpressionSampler {
    /// The most letters in the reduced word.
    pub cap: usize,
    /// The most letters in a leaf.
    pub leaf_letters: usize,
    /// The most commutators above a leaf.
    pub depth: usize,
    /// The most leaves in a tree. The paper does not say; with more than 12, almost no word fits in 250 letters.
    pub leaves: usize,
    /// The most trees in a product.
    pub trees: usize,
}

impl Default for ExpressionSampler {
    fn default() -> ExpressionSampler {
        ExpressionSampler { cap: 250, leaf_letters: 3, depth: 7, leaves: 12, trees: 1 }
    }
}

impl ExpressionSampler {
    /// An expression of letters and commutators, and its reduced word. `None` if the settings let next to no
    /// draw through.
    pub fn sample(&self, random: &mut Random, n: Rank) -> Option<(Expression, Word)> {
        if self.leaves < 2 || self.leaf_letters == 0 || self.trees == 0 {
            return None;
        }
        (0..TRIES).find_map(|_| self.try_product(random, n))
    }

    fn try_product(&self, random: &mut Random, n: Rank) -> Option<(Expression, Word)> {
        (0..=below(random, self.trees)).try_fold(
            Default::default(),
            |(product, word): (Expression, Word), _| {
                let leaves = 2 + below(random, self.leaves - 1);
                let (tree, factor) = self.try_tree(random, n, leaves, self.depth)?;
                self.fitting(product.times(tree), word.times(&factor))
            },
        )
    }

    fn try_tree(
        &self,
        random: &mut Random,
        n: Rank,
        leaves: usize,
        depth: usize,
    ) -> Option<(Expression, Word)> {
        if leaves == 1 {
            let letters = 1 + below(random, self.leaf_letters);
            let leaf = random::reduced_word(random, n.get(), letters);
            return self.fitting(Expression::word(&leaf), leaf);
        }
        let (depth, on_the_left) = (depth.checked_sub(1)?, 1 + below(random, leaves - 1));
        let (left, u) = self.try_tree(random, n, on_the_left, depth)?;
        let (right, v) = self.try_tree(random, n, leaves - on_the_left, depth)?;
        self.fitting(left.commutator(right), u.commutator(&v))
    }

    fn fitting(&self, expression: Expression, word: Word) -> Option<(Expression, Word)> {
        (1..=self.cap).contains(&word.len()).then_some((expression, word))
    }
}
