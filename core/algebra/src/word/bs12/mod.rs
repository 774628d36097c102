//! BS(1,2) = ⟨a, b | b a b⁻¹ = a²⟩, exactly and in linear time. Here a is 1 and b is 2.

mod element;
mod geodesic;
mod roles;

pub use element::Element;
pub use roles::Roles;

use crate::Letter;

const A: Letter = 1;
const B: Letter = 2;

/// Whether two words are the same element.
pub fn equal(left: &[Letter], right: &[Letter]) -> bool {
    Element::of(left) == Element::of(right)
}
