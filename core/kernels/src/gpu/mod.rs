//! The fused operations on every CubeCL backend: CUDA, wgpu and WebGPU. This file only launches.

mod attention;
mod rowwise;

use burn::tensor::{DType, Int, Shape, Tensor, TensorMetadata, TensorPrimitive};
use burn_cubecl::{
    BoolElement, CubeBackend, CubeRuntime, kernel::into_contiguous,
    ops::numeric::empty_device_contiguous_dtype, tensor::CubeTensor,
};
use cubecl::{calculate_cube_count_elemwise, prelude::*};

use crate::{Attended, Kernels, Rows, Spans, spans::upload};
use attention::Heads;

type Gpu<R, Bool> = CubeBackend<R, f32, i32, Bool>;

/// A tensor whose elements lie in row order.
struct Buffer<R: CubeRuntime>(CubeTensor<R>);

impl<R: CubeRuntime> Buffer<R> {
    fn floats<Bool: BoolElement>(tensor: Rows<Gpu<R, Bool>>) -> Self {
        Buffer(into_contiguous(tensor.into_primitive().tensor()))
    }

    fn integers<Bool: BoolElement>(tensor: &Tensor<Gpu<R, Bool>, 1, Int>) -> Self {
        Buffer(into_contiguous(tensor.clone().into_primitive()))
    }

    fn rows<Bool: BoolElement>(self) -> Rows<Gpu<R, Bool>> {
        Tensor::from_primitive(TensorPrimitive::Float(self.0))
    }

    fn dims(&self) -> [usize; 2] {
        self.0.shape().dims()
    }

    /// An uninitialised matrix on the same device.
    fn sibling(&self, dims: [usize; 2]) -> Self {
        let (client, device) = (self.0.client.clone(), self.0.device.clone());
        Buffer(empty_device_contiguous_dtype(client, device, Shape::new(dims), DType::F32))
    }

    /// This buffer, or a copy if another tensor would see it change.
    fn unshared(self) -> Self {
        if self.0.can_mut() { self } else { Buffer(into_contiguous(self.0.copy())) }
    }

    fn arg(&self) -> ArrayArg<R> {
        self.0.clone().into_array_arg()
    }

    /// The client, and a grid of at least `units` units.
    fn grid(&self, units: usize) -> (&ComputeClient<R>, CubeCount, CubeDim) {
        let cube = CubeDim::new_1d(64);
        (&self.0.client, calculate_cube_count_elemwise(&self.0.client, units, cube), cube)
    }
}

/// The numbers per vector for runs of `length` numbers.
fn lanes(length: usize) -> usize {
    assert!(length.is_multiple_of(2), "a run of {length} numbers does not split into vectors");
    if length.is_multiple_of(4) { 4 } else { 2 }
}

fn head_layout(count: usize, numbers: usize) -> Heads {
    Heads { count, size: numbers / lanes(numbers), numbers }
}

fn relu_times<R: CubeRuntime>(x: &Buffer<R>, other: &Buffer<R>, factor: f32) -> Buffer<R> {
    let [rows, width] = x.dims();
    let (output, lanes) = (x.sibling([rows, width]), lanes(width));
    let (client, count, cube) = x.grid(rows * width / lanes);
    rowwise::relu_times::launch(client, count, cube, lanes, x.arg(), other.arg(), output.arg(), factor);
    output
}

/// The caller has checked `spans` against `qkv` and `memory` with [`Spans::measure`].
fn attend<R: CubeRuntime>([qkv, memory, spans]: [&Buffer<R>; 3], heads: Heads) -> [Buffer<R>; 2] {
    let (rows, width) = (qkv.dims()[0], heads.count * heads.numbers);
    let (output, log_sums) = (qkv.sibling([rows, width]), qkv.sibling([rows, heads.count]));
    let (client, count, cube) = qkv.grid(rows * heads.count);
    let (lanes, parts) = (lanes(heads.numbers), memory.dims()[1] / width);
    let [qkv, memory, spans, out, sums] = [qkv, memory, spans, &output, &log_sums].map(Buffer::arg);
    // SAFETY: every index is a row of `qkv` or lies in a span, and the loops end with the spans.
    unsafe {
        attention::forward::launch_unchecked(
            client, count, cube, lanes, qkv, memory, spans, out, sums, parts, heads,
        );
    }
    [output, log_sums]
}

impl<R: CubeRuntime, Bool: BoolElement> Kernels for Gpu<R, Bool> {
    const ROW_MULTIPLE: usize = 256;

    fn normalize_forward(x: Rows<Self>) -> Rows<Self> {
        let [rows, width] = x.dims();
        let (x, lanes) = (Buffer::floats(x), lanes(width));
        let output = x.sibling([rows, width]);
        let (client, count, cube) = x.grid(rows);
        rowwise::normalize::launch(client, count, cube, lanes, x.arg(), output.arg(), width / lanes);
        output.rows()
    }

    fn normalize_backward(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self> {
        let [rows, width] = x.dims();
        let (x, grad, lanes) = (Buffer::floats(x), Buffer::floats(grad).arg(), lanes(width));
        let output = x.sibling([rows, width]);
        let (client, count, cube) = x.grid(rows);
        rowwise::normalize_backward::launch(
            client,
            count,
            cube,
            lanes,
            x.arg(),
            grad,
            output.arg(),
            width / lanes,
        );
        output.rows()
    }

    fn square_relu_forward(x: Rows<Self>) -> Rows<Self> {
        let x = Buffer::floats(x);
        relu_times(&x, &x, 1.0).rows()
    }

    fn square_relu_backward(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self> {
        relu_times(&Buffer::floats(x), &Buffer::floats(grad), 2.0).rows()
    }

    fn turn(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize, direction: f32) -> Rows<Self> {
        let [rows, width, size] = spans.measure(&qkv, heads, usize::MAX);
        let (qkv, spans) = (Buffer::floats(qkv), Buffer::integers(&spans.indices).arg());
        let output = qkv.sibling([rows, 3 * width]);
        let (client, count, cube) = qkv.grid(rows * 3 * width / 2);
        rowwise::turn::launch(
            client,
            count,
            cube,
            qkv.arg(),
            spans,
            output.arg(),
            width / 2,
            size / 2,
            direction,
        );
        output.rows()
    }

    fn attend_forward(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Attended<Self> {
        let [_, _, size] = spans.measure(&qkv, heads, qkv.dims()[0]);
        let (qkv, spans) = (Buffer::floats(qkv), Buffer::integers(&spans.indices));
        let [output, log_sums] = attend([&qkv, &qkv, &spans], head_layout(heads, size)).map(Buffer::rows);
        Attended { output, log_sums }
    }

    fn attend_backward(
        qkv: Rows<Self>,
        spans: &Spans<Self>,
        attended: Attended<Self>,
        grad: Rows<Self>,
    ) -> Rows<Self> {
        let heads = attended.log_sums.dims()[1];
        let [rows, width, size] = spans.measure(&qkv, heads, qkv.dims()[0]);
        let shapes = [grad.dims(), attended.output.dims(), attended.log_sums.dims()];
        assert_eq!(shapes, [[rows, width], [rows, width], [rows, heads]]);
        let [qkv, output, log_sums, grad] =
            [qkv, attended.output, attended.log_sums, grad].map(Buffer::floats);
        let spans = Buffer::integers(&spans.indices);
        let (means, result) = (qkv.sibling([rows, heads]), qkv.sibling([rows, 3 * width]));
        let (client, count, cube) = qkv.grid(rows * heads);
        let (lanes, heads) = (lanes(size), head_layout(heads, size));
        let args = || [&qkv, &spans, &log_sums, &grad, &means, &result].map(Buffer::arg);
        // SAFETY: the shapes were checked above, and every index is a row or lies in a span.
        unsafe {
            let ([qkv, spans, sums, grad, means, result], output, grid) =
                (args(), output.arg(), count.clone());
            attention::backward_queries::launch_unchecked(
                client, grid, cube, lanes, qkv, spans, sums, grad, output, means, result, heads,
            );
            let [qkv, spans, sums, grad, means, result] = args();
            attention::backward_memory::launch_unchecked(
                client, count, cube, lanes, qkv, spans, sums, grad, means, result, heads,
            );
        }
        result.rows()
    }

    fn attend_cached(
        qkv: Rows<Self>,
        cache: Rows<Self>,
        spans: &Spans<Self>,
        heads: usize,
    ) -> (Rows<Self>, Rows<Self>) {
        let [rows, width, size] = spans.measure(&qkv, heads, cache.dims()[0]);
        assert_eq!(cache.dims()[1], 2 * width);
        let (qkv, cache) = (Buffer::floats(qkv), Buffer::floats(cache).unshared());
        let (spans, lanes) = (Buffer::integers(&spans.indices), lanes(width));
        let (client, count, cube) = qkv.grid(rows * 2 * width / lanes);
        rowwise::remember::launch(
            client,
            count,
            cube,
            lanes,
            qkv.arg(),
            spans.arg(),
            cache.arg(),
            width / lanes,
        );
        let [output, _] = attend([&qkv, &cache, &spans], head_layout(heads, size));
        (output.rows(), cache.rows())
    }

    fn copy_rows(cache: Rows<Self>, copies: &[[usize; 3]]) -> Rows<Self> {
        let triples = Buffer::integers(&upload::<Self>(copies, &cache.device()));
        let cache = Buffer::floats(cache).unshared();
        let lanes = lanes(cache.dims()[1]);
        let width = cache.dims()[1] / lanes;
        let (client, count, cube) = cache.grid(copies.len() * width);
        rowwise::copy_rows::launch(client, count, cube, lanes, triples.arg(), cache.arg(), width);
        cache.rows()
    }
}
