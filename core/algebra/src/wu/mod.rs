//! Wu's formula: π_{n+1}(S²) as the cycles of a free group modulo its boundaries.
//!
//! F is free on x_1…x_n. R_i is the normal closure of x_i, and R_0 that of x_1…x_n. A **cycle** lies
//! in all n+1 of them, and a **boundary** in their symmetric commutator subgroup. Section numbers
//! refer to "Applying language models to algebraic topology: generating simplicial cycles using
//! multi-labeling in Wu's formula".

mod attempts;
mod baselines;
mod brunnian;
mod chart;
mod class;
mod closures;
mod construct;
mod cores;
mod detours;
mod dyck;
mod factor;
mod harvest;
mod magnus;
mod matching;
mod prefixes;
mod rank;
mod residuals;
mod scores;
mod searches;
mod shorten;
mod tally;
mod thetas;
mod trees;

pub use attempts::Attempt;
pub use baselines::{Baseline, Proposer, UnknownBaseline};
pub use brunnian::{BrunnianBraid, BrunnianError, brunnian_braid, winding_braid};
pub use chart::{chart, residual_lengths};
pub use class::{Check, NotACycle, check, class, class_sentence, homotopy_group};
pub use closures::Leaves;
pub use construct::{construct, nontrivial_examples};
pub use cores::{Core, prefix_survives};
pub use dyck::{DyckCensus, DyckPath};
pub use factor::{Expression, ExpressionSampler, Factor, FactorMethod, Factoring, TooLongToFactor, factor};
pub use harvest::{Cycle, Harvest, Verified};
pub use magnus::MagnusSum;
pub use prefixes::{held_out_prefixes, random_prefix, split_of};
pub use rank::{Rank, RankError};
pub use residuals::{Label, Residuals, is_cycle};
pub use scores::{Lengths, Scores};
pub use shorten::{SHORTEN_STEPS, Shortened, shorten};
pub use tally::Tally;
pub use trees::{SamplerError, TreeSampler, Trees};
