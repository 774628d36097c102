//! Whole layers that the CPU runs as one operation, and a GPU as plain tensor operations.

use burn::tensor::{Tensor, TensorData, backend::Backend};

use crate::{Rows, matrix};

/// A function of two matrices, written twice. [`Layers::fused`](crate::Layers::fused) applies it.
pub trait Fused: Send + Sync + 'static {
    /// What [`Fused::forward`] leaves for [`Fused::backward`].
    type Saved: Send + Sync;

    /// The definition, in tensor operations.
    fn plain<B: Backend>(&self, inputs: [Rows<B>; 2]) -> Rows<B>;

    /// The same on the host, where `inputs` are in row order and both have these `columns`.
    fn forward(&self, inputs: [&[f32]; 2], columns: usize) -> (TensorData, Self::Saved);

    /// The gradients at the inputs, from the gradient at the output.
    fn backward(
        &self,
        inputs: [&[f32]; 2],
        columns: usize,
        saved: &Self::Saved,
        grad: &[f32],
    ) -> [Vec<f32>; 2];
}

fn numbers(data: &TensorData) -> &[f32] {
    data.as_slice().expect("the CPU computes in f32")
}

/// The output of `layer`, and what takes the gradient there to those at the `inputs`.
pub(crate) fn on_host<B: Backend>(
    layer: impl Fused,
    inputs: [Rows<B>; 2],
) -> (Rows<B>, impl Fn(Rows<B>) -> [Rows<B>; 2] + Send + Sync + 'static) {
    let ([_, columns], device) = (inputs[0].dims(), inputs[0].device());
    let inputs = inputs.map(Tensor::into_data);
    let (output, saved) = layer.forward(inputs.each_ref().map(numbers), columns);
    (Tensor::from_data(output, &device), move |grad| {
        let at_inputs =
            layer.backward(inputs.each_ref().map(numbers), columns, &saved, numbers(&grad.into_data()));
        at_inputs.map(|values| matrix(values, columns, &device))
    })
}
