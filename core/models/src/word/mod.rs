//! WPNet: networks that estimate whether two words are equal in a group, and how short a word can be.
//!
//! Section numbers refer to E. Fink, "Learning the Word Problem: Geodesic Lengths and Cryptographic
//! Applications" (arXiv:2607.26241). Its graph network is one [`Architecture`]. The other multiplies a
//! learned matrix for each letter, so that what it learns on short words holds on long ones.

mod config;
mod estimator;
mod graph;
mod levels;
mod losses;
mod lstm;
mod network;
mod pooling;
mod product;
mod representation;
mod tokens;
mod tower;
mod window;

pub use config::{Architecture, Config, GraphConfig, Kind, Letters, ProductConfig, Recurrence, shipped_name};
pub use estimator::{EstimateError, Estimated, Estimator, MAX_LETTERS};
pub use losses::{Batch, Contrast, Examples, Laws, TripletLoss};
pub use network::Network;
