//! A matrix of zeros with a few ones in each row.

use burn::tensor::{DType, Int, Tensor, backend::Backend};

use crate::Rows;

/// The features of each row, by their numbers. A feature that is named twice counts twice.
#[derive(Clone, Debug)]
pub struct OneHot<B: Backend> {
    /// `per_row` for each row, end to end.
    pub(crate) indices: Tensor<B, 1, Int>,
    pub(crate) per_row: usize,
    /// Every index is below this.
    pub(crate) features: usize,
    pub(crate) precision: DType,
}

impl<B: Backend> OneHot<B> {
    /// Rows of `per_row` of the `indices` each, which must be below `features`.
    pub fn new(indices: &[i32], per_row: usize, features: usize, device: &B::Device) -> Self {
        assert!(indices.len().is_multiple_of(per_row), "the last row is short");
        let highest = indices.iter().map(|&index| index as u32).max();
        assert!(highest.is_some_and(|index| (index as usize) < features), "a feature is out of range");
        let indices = crate::indices(indices.to_vec(), device);
        OneHot { indices, per_row, features, precision: DType::F32 }
    }

    /// The rows that are looked up, and so all that are computed from them, get this `precision`.
    /// The CPU has only `f32`.
    pub fn in_precision(self, precision: DType) -> Self {
        OneHot { precision, ..self }
    }

    /// Checks what the kernels rely on, and returns the shape of the product with `table`.
    pub(crate) fn measure(&self, table: &Rows<B>) -> [usize; 2] {
        let [features, width] = table.dims();
        assert_eq!(features, self.features, "the table must have a row per feature");
        [self.rows(), width]
    }

    pub(crate) fn rows(&self) -> usize {
        self.indices.dims()[0] / self.per_row
    }
}
