//! Artin's action of the braid group on the free group (Artin, "Theory of braids", 1947).
//!
//! The action is faithful, so it decides triviality, but its images grow exponentially. In Wu's formula
//! it permutes R_1…R_n and fixes x_1…x_n, so it sends cycles to cycles and boundaries to boundaries.

use alloc::{vec, vec::Vec};

use super::Braid;
use crate::{Letter, Word};

/// The images of x_1…x_n under `braid`, or `None` if finding them would write more than `budget`
/// letters in all. The braid is trivial exactly when each x_i is its own image.
pub fn artin_action(braid: &Braid, budget: usize) -> Option<Vec<Word>> {
    let (mut images, mut left) = (generators(braid.strands()), budget);
    for crossing in braid.word().letters() {
        left = left.checked_sub(act(&mut images, crossing))?;
    }
    Some(images)
}

/// The generators x_1…x_`n`, as the images of the identity map.
pub(crate) fn generators(n: usize) -> Vec<Word> {
    (1..=n as Letter).map(|generator| vec![generator].into()).collect()
}

/// The images of x_1…x_`n` under `crossing`.
pub(crate) fn braid_move(n: usize, crossing: Letter) -> Vec<Word> {
    let mut images = generators(n);
    act(&mut images, crossing);
    images
}

/// σ_i sends x_i to x_i·x_{i+1}·x_i⁻¹ and x_{i+1} to x_i. Gives the number of letters written.
fn act(images: &mut [Word], crossing: Letter) -> usize {
    let right = crossing.unsigned_abs() as usize;
    let (x, y) = (&images[right - 1], &images[right]);
    let (conjugated, written) =
        if crossing > 0 { (right, 2 * x.len() + y.len()) } else { (right - 1, x.len() + 2 * y.len()) };
    images[conjugated] = if crossing > 0 {
        Word::product(x.letters().chain(y.letters()).chain(x.inverse_letters()))
    } else {
        x.conjugate(y)
    };
    images.swap(right - 1, right);
    written
}
