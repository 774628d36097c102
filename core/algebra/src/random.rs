//! Seeded randomness that is the same on every platform.

use rand::{RngExt, SeedableRng};

/// The one generator that Relator draws from.
pub type Random = rand::rngs::ChaCha8Rng;

/// The generator for `seed`. Different `stream`s of one seed are independent, so work that is split
/// among threads or batches draws the same numbers however it is scheduled.
pub fn seeded(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// A uniform index in `0..bound`, drawn as 32 bits so that wasm and native code agree.
pub fn below(random: &mut Random, bound: usize) -> usize {
    random.random_range(0..bound as u32) as usize
}
