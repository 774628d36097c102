//! The translator from words to commutators (Appendix D.3): its training, its scores and its use.

mod adviser;
pub mod eval;
mod settings;
mod task;

pub use adviser::Adviser;
pub use settings::Settings;
