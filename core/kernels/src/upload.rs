//! Numbers on the host as tensors on a device.

use burn::tensor::{Int, Tensor, TensorData, backend::Backend};

use crate::Rows;

/// The matrix with these `columns` and `values` in row order.
pub fn matrix<B: Backend>(values: Vec<f32>, columns: usize, device: &B::Device) -> Rows<B> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), device)
}

/// A list of places in a tensor.
pub fn indices<B: Backend>(places: Vec<i32>, device: &B::Device) -> Tensor<B, 1, Int> {
    let count = places.len();
    Tensor::from_data(TensorData::new(places, [count]), device)
}

/// These `rows` of `table`.
pub fn select_rows<B: Backend>(table: Rows<B>, rows: Vec<i32>) -> Rows<B> {
    let rows = indices(rows, &table.device());
    table.select(0, rows)
}
