//! The bindings for Wu's formula.

#[cfg(feature = "algebra")]
mod algebra;
#[cfg(feature = "algebra")]
mod factor;
#[cfg(feature = "inference")]
mod inference;
