//! CubeCL kernels for decoding over a key-value cache. Sizes count vectors of `N` numbers.

use cubecl::prelude::*;

use super::CUBE_UNITS;
use super::attention::{Heads, absorb, load, zeros};

/// The units that share the keys of one query. A step has few queries, and one unit for each would
/// leave most of a GPU idle.
pub const UNITS_PER_QUERY: usize = 16;

/// Attends over `cache`, whose rows are a key and a value.
#[cube(launch_unchecked)]
pub fn attend<N: Size>(
    qkv: &Array<Vector<f32, N>>,
    cache: &Array<Vector<f32, N>>,
    spans: &Array<i32>,
    output: &mut Array<Vector<f32, N>>,
    #[comptime] heads: Heads,
) {
    let (size, width) = (heads.size, comptime!(heads.width()));
    let queries = spans.len() / 3 * heads.count;
    let (number, part, unit) =
        (ABSOLUTE_POS / UNITS_PER_QUERY, ABSOLUTE_POS % UNITS_PER_QUERY, UNIT_POS as usize);
    // Every unit must reach the barriers, so those past the end repeat the last query.
    let (row, head) = (min(number, queries - 1) / heads.count, number % heads.count);
    let query = load(qkv, row * 3 * width + head * size, size);
    let mut mixture = zeros::<N>(size);
    let mut top = f32::new(-1e30);
    let mut sum = 0.0f32;
    let (first, own) = (usize::cast_from(spans[3 * row]), usize::cast_from(spans[3 * row + 1]));
    for other in range_stepped(first + part, own + 1, UNITS_PER_QUERY) {
        let at = other * 2 * width + head * size;
        let (new_top, new_sum) = absorb(&query, cache, at, &mut mixture, top, sum, heads);
        top = new_top;
        sum = new_sum;
    }

    let mut tops = SharedMemory::<f32>::new(CUBE_UNITS);
    let mut sums = SharedMemory::<f32>::new(CUBE_UNITS);
    let mut pieces = SharedMemory::<Vector<f32, N>>::new(CUBE_UNITS);
    tops[unit] = top;
    sums[unit] = sum;
    sync_cube();
    let team = unit - part;
    let mut highest = top;
    for other in 0..UNITS_PER_QUERY {
        highest = max(highest, tops[team + other]);
    }
    let mut total = 0.0f32;
    for other in 0..UNITS_PER_QUERY {
        total += sums[team + other] * f32::exp(tops[team + other] - highest);
    }
    let share = Vector::new(f32::exp(top - highest) / total);
    #[unroll]
    for index in 0..size {
        pieces[unit] = mixture[index] * share;
        sync_cube();
        if part == 0 && number < queries {
            let mut piece = Vector::new(0.0);
            for other in 0..UNITS_PER_QUERY {
                piece += pieces[team + other];
            }
            output[row * width + head * size + index] = piece;
        }
        sync_cube();
    }
}

/// Writes the key and value of each row of `qkv` at the row's own place in `cache`.
#[cube(launch)]
pub fn remember<N: Size>(
    qkv: &Array<Vector<f32, N>>,
    spans: &Array<i32>,
    cache: &mut Array<Vector<f32, N>>,
    width: usize,
) {
    let row = ABSOLUTE_POS / (2 * width);
    let column = ABSOLUTE_POS % (2 * width);
    if 3 * row < spans.len() {
        let own = usize::cast_from(spans[3 * row + 1]);
        cache[own * 2 * width + column] = qkv[(3 * row + 1) * width + column];
    }
}

#[cube(launch)]
pub fn copy_rows<N: Size>(copies: &Array<i32>, cache: &mut Array<Vector<f32, N>>, width: usize) {
    let copy = 3 * (ABSOLUTE_POS / width);
    let column = ABSOLUTE_POS % width;
    if copy < copies.len() {
        let from = usize::cast_from(copies[copy]);
        let to = usize::cast_from(copies[copy + 1]);
        for row in 0..usize::cast_from(copies[copy + 2]) {
            cache[(to + row) * width + column] = cache[(from + row) * width + column];
        }
    }
}
