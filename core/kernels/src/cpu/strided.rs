//! Products of matrices that lie inside wider rows, by the library that Burn's CPU backend uses.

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

    /// All of `values`, in `rows` rows.
    pub fn dense(values: &'a [f32], rows: usize) -> Self {
        let columns = values.len() / rows;
        Matrix::new(values, [rows, columns], columns)
    }

    pub fn transpose(self) -> Self {
        let Matrix { values, shape: [rows, columns], strides: [down, across] } = self;
        Matrix { values, shape: [columns, rows], strides: [across, down] }
    }
}

/// `sum += factor · a · b`, where the rows of `sum` start `row_stride` apart.
pub fn add_product(sum: &mut [f32], row_stride: usize, factor: f32, a: Matrix, b: Matrix) {
    let ([rows, inner], [b_rows, columns]) = (a.shape, b.shape);
    assert_eq!(inner, b_rows);
    assert_holds(sum, [rows, columns], row_stride);
    // SAFETY: all three matrices were checked to lie inside their slices, and `sum` is borrowed alone.
    #[rustfmt::skip]
    unsafe {
        gemm::gemm(
            rows, columns, inner,
            sum.as_mut_ptr(), 1, row_stride as isize, true,
            a.values.as_ptr(), a.strides[1], a.strides[0],
            b.values.as_ptr(), b.strides[1], b.strides[0],
            1.0, factor, false, false, false, gemm::Parallelism::None,
        )
    };
}
