//! Products of matrices that lie inside wider rows, by the library that Burn's CPU backend uses.

use burn_flex::FlexTensor;

use super::lanes::{add_multiples, widely};
use super::threads;

/// A view whose elements are known to lie inside its slice.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f32],
    pub shape: [usize; 2],
    /// From one row to the next, and from one column to the next.
    strides: [isize; 2],
}

fn assert_holds(values: &[f32], [rows, columns]: [usize; 2], row_stride: usize) {
    assert!(rows > 0 && columns <= row_stride && (rows - 1) * row_stride + columns <= values.len());
}

impl<'a> Matrix<'a> {
    pub fn new(values: &'a [f32], shape: [usize; 2], row_stride: usize) -> Self {
        assert_holds(values, shape, row_stride);
        Matrix { values, shape, strides: [row_stride as isize, 1] }
    }

    /// A tensor of rank 2 with any layout, as it lies.
    pub fn of(tensor: &'a FlexTensor) -> Self {
        let (layout, values) = (tensor.layout(), tensor.storage());
        let strides = [layout.strides()[0], layout.strides()[1]];
        assert!(strides.iter().all(|stride| *stride >= 0), "a matrix is flipped");
        Matrix { values: &values[layout.start_offset()..], shape: layout.shape().dims(), strides }
    }

    pub fn transpose(self) -> Self {
        let Matrix { values, shape: [rows, columns], strides: [down, across] } = self;
        Matrix { values, shape: [columns, rows], strides: [across, down] }
    }
}

/// `a · b`, in row order.
pub fn product(a: Matrix, b: Matrix) -> Vec<f32> {
    let (count, columns) = (a.shape[0] * b.shape[1], b.shape[1]);
    // For one row, as in decoding, the library would load and store the sums for each term.
    if let ([1, inner], [_, 1], [down, 1]) = (a.shape, a.strides, b.strides)
        && down > 0
        && inner == b.shape[0]
    {
        let (mut sums, rows) = (vec![0.0; columns], b.values.chunks(down as usize));
        widely(
            #[inline(always)]
            || add_multiples(&mut sums, a.values[..inner].iter().copied().zip(rows)),
        );
        return sums;
    }
    let mut result = Vec::with_capacity(count);
    // SAFETY: there is room for the product, and every element of it is written.
    unsafe {
        let threads = threads::for_product(count.saturating_mul(a.shape[1]));
        multiply(result.as_mut_ptr(), columns, Onto::Nothing, 1.0, a, b, threads);
        result.set_len(count);
    }
    result
}

/// What a product is added to.
#[derive(Clone, Copy, PartialEq)]
pub enum Onto {
    Nothing,
    Target,
}

/// Puts `factor · a · b` in `target`, whose rows start `row_stride` apart.
pub fn put_product(target: &mut [f32], row_stride: usize, onto: Onto, factor: f32, a: Matrix, b: Matrix) {
    assert_holds(target, [a.shape[0], b.shape[1]], row_stride);
    // SAFETY: the product was checked to lie inside `target`.
    unsafe { multiply(target.as_mut_ptr(), row_stride, onto, factor, a, b, gemm::Parallelism::None) }
}

/// # Safety
/// `target` must have room for the product, and hold numbers if it is added to.
unsafe fn multiply(
    target: *mut f32,
    row_stride: usize,
    onto: Onto,
    factor: f32,
    a: Matrix,
    b: Matrix,
    threads: gemm::Parallelism,
) {
    let ([rows, inner], [b_rows, columns]) = (a.shape, b.shape);
    assert_eq!(inner, b_rows, "the matrices do not fit");
    // SAFETY: a `Matrix` lies inside its slice, and the caller answers for `target`.
    #[rustfmt::skip]
    unsafe {
        gemm::gemm(
            rows, columns, inner,
            target, 1, row_stride as isize, onto == Onto::Target,
            a.values.as_ptr(), a.strides[1], a.strides[0],
            b.values.as_ptr(), b.strides[1], b.strides[0],
            1.0, factor, false, false, false, threads,
        )
    };
}
