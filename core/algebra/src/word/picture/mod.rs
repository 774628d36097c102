//! Pictures about words: their walks in BS(1,2), maps of their embeddings, and proofs line by line.

mod figure;
mod map;
mod sheet;

pub use figure::{Dot, Figure, Path, listing};
pub use map::{Map, map, spelling_vectors};
pub use sheet::sheet;
