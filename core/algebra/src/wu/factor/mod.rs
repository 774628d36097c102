//! Words written as short products of commutators, such as `[[x,y],[x,yz]]` (Appendix D.3).

mod answer;
mod expression;
mod sampler;

pub use answer::{FactorMethod, Factoring};
pub use expression::{Expression, Factor};
pub use sampler::ExpressionSampler;
