//! The bindings for the word problem.

#[cfg(feature = "groups")]
mod algebra;
#[cfg(feature = "groups")]
mod experiments;
#[cfg(feature = "groups")]
mod group;
#[cfg(feature = "inference")]
mod inference;
#[cfg(feature = "groups")]
mod pictures;
