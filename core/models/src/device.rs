//! What every network does with its device besides computing.

use burn::tensor::{Tensor, backend::Backend};
use relator_kernels::Rows;

use crate::DeviceError;

/// The numbers of `outputs`, in row order.
pub async fn read_finite<B: Backend>(outputs: Rows<B>) -> Result<Vec<f32>, DeviceError> {
    let values: Vec<f32> = outputs.into_data_async().await?.into_vec().expect("outputs are f32");
    if values.iter().all(|value| value.is_finite()) { Ok(values) } else { Err(DeviceError::NotFinite) }
}

/// Room for keys and values. It is flat at first, because a GPU would pad each row of a matrix.
pub fn empty_cache<B: Backend>([rows, columns]: [usize; 2], device: &B::Device) -> Rows<B> {
    Tensor::<B, 1>::empty([rows * columns], device).reshape([rows, columns])
}
