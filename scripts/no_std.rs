//! Compiles only if neither `relator-algebra` nor anything it depends on links `std`:
//! `std` has a panic handler of its own, and a program cannot have two. Run by `make no-std`.

#![no_std]

pub use relator_algebra::Word;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
