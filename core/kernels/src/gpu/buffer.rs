//! Tensors as the kernels take them: in row order, without the padding that Burn gives each row.

use burn::tensor::{DType, Int, Shape, Tensor, TensorMetadata, TensorPrimitive};
use burn_cubecl::kernel::{into_contiguous, matmul};
use burn_cubecl::{
    BoolElement, CubeRuntime, ops::numeric::empty_device_contiguous_dtype, tensor::CubeTensor,
};
use cubecl::{calculate_cube_count_elemwise, prelude::*};

use super::{CUBE_UNITS, Gpu};

/// A tensor whose elements lie in row order.
pub struct Buffer<R: CubeRuntime>(CubeTensor<R>);

impl<R: CubeRuntime> Buffer<R> {
    pub fn floats<Bool: BoolElement, const D: usize>(tensor: Tensor<Gpu<R, Bool>, D>) -> Self {
        Buffer(into_contiguous(tensor.into_primitive().tensor()))
    }

    pub fn integers<Bool: BoolElement>(tensor: &Tensor<Gpu<R, Bool>, 1, Int>) -> Self {
        Buffer(into_contiguous(tensor.clone().into_primitive()))
    }

    /// The products of two stacks of matrices, which may be transposed views.
    pub fn product<Bool: BoolElement, const D: usize>(
        factors: [Tensor<Gpu<R, Bool>, D>; 2],
        precision: DType,
    ) -> Self {
        let (mut dims, right) = (factors[0].dims(), factors[1].dims());
        assert_eq!(
            (dims[D - 1], factors[0].dtype()),
            (right[D - 2], factors[1].dtype()),
            "the matrices do not fit"
        );
        dims[D - 1] = right[D - 1];
        let [a, b] = factors.map(|factor| factor.into_primitive().tensor());
        let output =
            empty_device_contiguous_dtype(a.client.clone(), a.device.clone(), Shape::new(dims), precision);
        Buffer(
            matmul::matmul(a, b, Some(output), Default::default(), precision)
                .expect("any matrices can be multiplied"),
        )
    }

    pub fn tensor<Bool: BoolElement, const D: usize>(self) -> Tensor<Gpu<R, Bool>, D> {
        Tensor::from_primitive(TensorPrimitive::Float(self.0))
    }

    pub fn dims(&self) -> [usize; 2] {
        self.0.shape().dims()
    }

    pub fn len(&self) -> usize {
        self.0.shape().num_elements()
    }

    pub fn precision(&self) -> DType {
        self.0.dtype
    }

    /// The precision, as a kernel takes it.
    pub fn storage(&self) -> StorageType {
        self.0.dtype.into()
    }

    /// An uninitialised tensor on the same device.
    pub fn sibling<const D: usize>(&self, dims: [usize; D], precision: DType) -> Self {
        let (client, device) = (self.0.client.clone(), self.0.device.clone());
        Buffer(empty_device_contiguous_dtype(client, device, Shape::new(dims), precision))
    }

    /// An uninitialised matrix of the same shape and precision.
    pub fn twin(&self) -> Self {
        self.sibling(self.dims(), self.precision())
    }

    /// This buffer, or a copy if another tensor would see it change.
    pub fn unshared(self) -> Self {
        if self.0.can_mut() { self } else { Buffer(into_contiguous(self.0.copy())) }
    }

    pub fn arg(&self) -> ArrayArg<R> {
        self.0.clone().into_array_arg()
    }

    /// The client, and a grid of at least `units` units.
    pub fn grid(&self, units: usize) -> (&ComputeClient<R>, CubeCount, CubeDim) {
        let cube = CubeDim::new_1d(CUBE_UNITS as u32);
        (&self.0.client, calculate_cube_count_elemwise(&self.0.client, units, cube), cube)
    }
}
