//! Relator's networks, generic over the Burn backend, with their decoding and their file format.
//!
//! Nothing here is trusted: whatever a network writes goes to `relator-algebra` to be checked.
//! Reading from a device is always `async`, because a browser cannot block on WebGPU.

pub mod archive;
pub mod braid;
mod card;
mod device;
mod error;
mod layers;
mod lstm;
pub mod parameters;
#[cfg(feature = "shipped")]
pub mod shipped;
mod sizes;
mod transformer;
pub mod word;
pub mod wu;

pub use card::{Card, Model, ModelConfig, Training};
pub use error::{DecodeError, DeviceError, FileError};
pub use lstm::Lstm;
pub use transformer::Architecture;
