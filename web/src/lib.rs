//! Relator's bindings for the browser. They pass values to `core` and report failures, and hold no
//! mathematics.
//!
//! Each feature builds one of the page's downloads: `algebra` for the page itself, and `cpu` or
//! `webgpu` for its worker.

#[cfg(feature = "algebra")]
mod algebra;
#[cfg(feature = "inference")]
mod inference;
#[cfg(any(feature = "algebra", feature = "inference"))]
mod values;
