//! What the unit tests share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use burn::{backend::Flex, tensor::backend::Backend};

/// Seeds Burn's generator. The whole process has one, so other tests wait until the guard is dropped.
pub fn seeded_backend() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    <Flex>::seed(&Default::default(), 0);
    turn
}
