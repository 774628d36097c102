//! Artin's action of the braid group on the free group. It permutes R_1…R_n and fixes x_1…x_n, so it
//! sends cycles to cycles and boundaries to boundaries.

use alloc::{vec, vec::Vec};

use crate::{Letter, Word};

/// The generators x_1…x_`n`, as the images of the identity map.
pub(super) fn generators(n: usize) -> Vec<Word> {
    (1..=n as Letter).map(|generator| vec![generator].into()).collect()
}

/// The images of x_1…x_`n` under `crossing`. σ_i sends x_i to x_i·x_{i+1}·x_i⁻¹ and x_{i+1} to x_i.
pub(super) fn braid_move(n: usize, crossing: Letter) -> Vec<Word> {
    let (x, y) = (crossing.abs(), crossing.abs() + 1);
    let moved = if crossing > 0 { [vec![x, y, -x], vec![x]] } else { [vec![y], vec![-y, x, y]] };
    let mut images = generators(n);
    images.splice(x as usize - 1..y as usize, moved.map(Word::from));
    images
}
