//! Relator's bindings for the browser. They pass values to `core` and report failures, and hold no
//! mathematics.
//!
//! Each feature builds one of the page's downloads: `algebra` for what is exact in `braid` and `wu`, `groups`
//! for what is exact in `word`, and `cpu` or `webgpu` for the networks. JavaScript sees one flat list of
//! names, so each starts with its area's.

#![cfg(any(feature = "exact", feature = "inference"))]

#[cfg(not(feature = "groups"))]
mod braid;
#[cfg(feature = "inference")]
mod inference;
mod panics;
#[cfg(feature = "exact")]
mod reading;
mod values;
mod word;
mod wu;
