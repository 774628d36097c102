//! The bindings for Wu's formula.

#[cfg(feature = "algebra")]
mod algebra;
#[cfg(feature = "inference")]
mod inference;
