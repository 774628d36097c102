//! The system's allocator hands large tensors back to the kernel at once, and the page faults that
//! follow take half of a training step on the CPU.

use libmimalloc_sys::{mi_option_set, mi_option_t};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay` in mimalloc.h, which the bindings do not name.
const PURGE_DELAY: mi_option_t = 15;

/// Even mimalloc returns pages after a second, though each step needs the same ones again.
pub fn keep_freed_pages() {
    // SAFETY: this stores one integer, and no other thread sets options.
    unsafe { mi_option_set(PURGE_DELAY, -1) };
}
