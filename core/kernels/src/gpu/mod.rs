//! The fused operations on every CubeCL backend: CUDA, wgpu and WebGPU. This file only launches.

mod attention;
mod buffer;
mod cache;
mod rowwise;
mod training;

use burn::tensor::{DType, backend::Backend};
use burn_cubecl::{BoolElement, CubeBackend, CubeRuntime};

use crate::{
    Activation, AdamW, Attended, Columns, Kernels, Norm, OneHot, Rows, Spans, Targets, spans::upload,
};
use attention::Heads;
use buffer::Buffer;

type Gpu<R, Bool> = CubeBackend<R, f32, i32, Bool>;

const CUBE_UNITS: usize = 64;

/// The numbers per vector for runs of `length` numbers.
fn lanes(length: usize) -> usize {
    1 << length.trailing_zeros().min(2)
}

fn head_layout(count: usize, numbers: usize) -> Heads {
    Heads { count, size: numbers / lanes(numbers), numbers }
}

fn activate<R: CubeRuntime>(
    [x, other]: [&Buffer<R>; 2],
    activation: Activation,
    backward: bool,
) -> Buffer<R> {
    assert_eq!((x.dims(), x.precision()), (other.dims(), other.precision()));
    let (output, lanes, storage) = (x.twin(), lanes(x.dims()[1]), x.storage());
    let (client, count, cube) = x.grid(x.len() / lanes);
    let [x, other, out] = [x, other, &output].map(Buffer::arg);
    rowwise::activate::launch(client, count, cube, lanes, x, other, out, activation, backward, storage);
    output
}

/// The sums of the rows of `width` numbers in `x`, in stages, so that many units share the work.
fn column_sums<R: CubeRuntime>(x: &Buffer<R>, factors: Option<Buffer<R>>, width: usize) -> Buffer<R> {
    let (runs, lanes, storage) =
        ((x.len() / width).div_ceil(training::ROWS_PER_SUM), lanes(width), x.storage());
    let (sums, factors) = (x.sibling([runs * width], DType::F32), factors.as_ref().map(Buffer::arg).into());
    let (client, count, cube) = x.grid(sums.len() / lanes);
    training::column_sums::launch(
        client,
        count,
        cube,
        lanes,
        x.arg(),
        factors,
        sums.arg(),
        width / lanes,
        storage,
    );
    if runs == 1 { sums } else { column_sums(&sums, None, width) }
}

impl<R: CubeRuntime, Bool: BoolElement> Kernels for Gpu<R, Bool> {
    const ROW_MULTIPLE: usize = 256;
    const ON_HOST: bool = false;

    fn has_bf16(device: &Self::Device) -> bool {
        Self::supports_dtype(device, DType::BF16)
    }

    fn look_up_forward(ones: &OneHot<Self>, table: Rows<Self>) -> Rows<Self> {
        let [rows, width] = ones.measure(&table);
        let (indices, table, lanes) =
            (Buffer::integers(&ones.indices).arg(), Buffer::floats(table), lanes(width));
        let output = table.sibling([rows, width], ones.precision);
        let (client, count, cube) = table.grid(output.len() / lanes);
        let (table, out, storage) = (table.arg(), output.arg(), output.storage());
        rowwise::look_up::launch(
            client,
            count,
            cube,
            lanes,
            indices,
            table,
            out,
            ones.per_row,
            width / lanes,
            storage,
        );
        output.tensor()
    }

    /// As a matrix product: adding into a few rows from many units is slow, and its order is not fixed.
    fn look_up_backward(ones: &OneHot<Self>, grad: Rows<Self>) -> Rows<Self> {
        let (indices, &OneHot { per_row, features, .. }) = (Buffer::integers(&ones.indices), ones);
        let matrix = indices.sibling([ones.rows(), features], grad.dtype());
        let (client, count, cube) = indices.grid(matrix.len());
        training::one_hot::launch(
            client,
            count,
            cube,
            indices.arg(),
            matrix.arg(),
            per_row,
            features,
            matrix.storage(),
        );
        Self::weight_gradient(matrix.tensor(), grad)
    }

    fn product(a: Rows<Self>, b: Rows<Self>) -> Rows<Self> {
        let precision = a.dtype();
        Buffer::product([a, b], precision).tensor()
    }

    /// The sum over the rows is long and the result is small, so the rows go in chunks, to many more cores.
    fn weight_gradient(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self> {
        let ([rows, inputs], [_, outputs]) = (x.dims(), grad.dims());
        let fits = |chunk: &usize| rows > *chunk && rows.is_multiple_of(*chunk);
        let Some(chunk) = [2 * Self::ROW_MULTIPLE, Self::ROW_MULTIPLE].into_iter().find(fits) else {
            return Buffer::product([x.transpose(), grad], DType::F32).tensor();
        };
        let (x, grad) =
            (x.reshape([rows / chunk, chunk, inputs]), grad.reshape([rows / chunk, chunk, outputs]));
        let sum = column_sums(&Buffer::product([x.transpose(), grad], DType::F32), None, inputs * outputs);
        sum.tensor::<Bool, 1>().reshape([inputs, outputs])
    }

    fn scale_and_shift(
        x: Rows<Self>,
        gain: Option<Columns<Self>>,
        bias: Option<Columns<Self>>,
    ) -> Rows<Self> {
        let [_, width] = x.dims();
        let [gain, bias] =
            [gain, bias].map(|columns| columns.map(|columns| Buffer::floats(columns).arg()).into());
        let (x, lanes) = (Buffer::floats(x), lanes(width));
        let (output, (client, count, cube)) = (x.twin(), x.grid(x.len() / lanes));
        let (out, storage) = (output.arg(), x.storage());
        rowwise::scale_and_shift::launch(
            client,
            count,
            cube,
            lanes,
            x.arg(),
            gain,
            bias,
            out,
            width / lanes,
            storage,
        );
        output.tensor()
    }

    fn column_sums(x: Rows<Self>, factors: Option<Rows<Self>>) -> Columns<Self> {
        let [_, width] = x.dims();
        column_sums(&Buffer::floats(x), factors.map(Buffer::floats), width).tensor()
    }

    fn norm_forward(x: Rows<Self>, norm: Norm) -> Rows<Self> {
        let [rows, width] = x.dims();
        let (x, lanes) = (Buffer::floats(x), lanes(width));
        let (output, (client, count, cube)) = (x.twin(), x.grid(rows * rowwise::UNITS_PER_ROW));
        rowwise::normalize::launch(
            client,
            count,
            cube,
            lanes,
            x.arg(),
            output.arg(),
            width / lanes,
            norm,
            x.storage(),
        );
        output.tensor()
    }

    fn norm_backward(x: Rows<Self>, grad: Rows<Self>, norm: Norm) -> Rows<Self> {
        let [rows, width] = x.dims();
        let (input, grad, lanes) = (Buffer::floats(x), Buffer::floats(grad).arg(), lanes(width));
        let (output, (client, count, cube)) = (input.twin(), input.grid(rows * rowwise::UNITS_PER_ROW));
        let (x, out, storage) = (input.arg(), output.arg(), input.storage());
        rowwise::normalize_backward::launch(
            client,
            count,
            cube,
            lanes,
            x,
            grad,
            out,
            width / lanes,
            norm,
            storage,
        );
        output.tensor()
    }

    fn activate_forward(x: Rows<Self>, activation: Activation) -> Rows<Self> {
        activate([&Buffer::floats(x); 2], activation, false).tensor()
    }

    fn activate_backward(x: Rows<Self>, grad: Rows<Self>, activation: Activation) -> Rows<Self> {
        activate([&Buffer::floats(x), &Buffer::floats(grad)], activation, true).tensor()
    }

    fn surprises(logits: Rows<Self>, targets: Targets<Self>) -> (Rows<Self>, Rows<Self>) {
        let [rows, width] = logits.dims();
        let (logits, targets) = (Buffer::floats(logits), Buffer::integers(&targets));
        let (terms, slopes) = (logits.sibling([rows, 1], DType::F32), logits.twin());
        let (client, count, cube) = logits.grid(rows);
        let [input, targets, first, second] = [&logits, &targets, &terms, &slopes].map(Buffer::arg);
        training::surprises::launch(
            client,
            count,
            cube,
            input,
            targets,
            first,
            second,
            width,
            logits.storage(),
        );
        (terms.tensor(), slopes.tensor())
    }

    fn adamw(
        state: [Columns<Self>; 3],
        gradient: Columns<Self>,
        shrink: Columns<Self>,
        step: AdamW,
    ) -> [Columns<Self>; 3] {
        let AdamW { betas: [first, second], corrections, rate, kept } = step;
        let (state, gradient) = (state.map(|part| Buffer::floats(part).unshared()), Buffer::floats(gradient));
        let ([values, momenta, squares], shrink) =
            (state.each_ref().map(Buffer::arg), Buffer::floats(shrink).arg());
        let (client, count, cube) = gradient.grid(gradient.len());
        let (gradient, rate, correction) = (gradient.arg(), rate * corrections[0], corrections[1]);
        #[rustfmt::skip]
        training::adamw::launch(
            client, count, cube, values, momenta, squares, gradient, shrink, first, second, rate, correction, kept,
        );
        state.map(Buffer::tensor)
    }

    fn turn(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize, direction: f32) -> Rows<Self> {
        let [rows, width, size] = spans.measure(&qkv, heads, usize::MAX);
        let (qkv, spans) = (Buffer::floats(qkv).unshared(), Buffer::integers(&spans.indices).arg());
        let ((client, count, cube), storage) = (qkv.grid(rows * width), qkv.storage());
        rowwise::turn::launch(client, count, cube, qkv.arg(), spans, width / 2, size / 2, direction, storage);
        qkv.tensor()
    }

    fn attend_forward(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Attended<Self> {
        let [rows, width, size] = spans.measure(&qkv, heads, qkv.dims()[0]);
        let (qkv, spans) = (Buffer::floats(qkv), Buffer::integers(&spans.indices));
        let (output, log_sums) =
            (qkv.sibling([rows, width], qkv.precision()), qkv.sibling([rows, heads], DType::F32));
        let ((client, count, cube), storage) = (qkv.grid(rows * heads), qkv.storage());
        let (lanes, heads) = (lanes(size), head_layout(heads, size));
        let [qkv, spans, out, sums] = [&qkv, &spans, &output, &log_sums].map(Buffer::arg);
        // SAFETY: every index is a row of `qkv` or lies in a span, and the loops end with the spans.
        unsafe {
            attention::forward::launch_unchecked(
                client, count, cube, lanes, qkv, spans, out, sums, heads, storage,
            );
        }
        Attended { output: output.tensor(), log_sums: log_sums.tensor() }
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
        assert_eq!([grad.dtype(), attended.output.dtype()], [qkv.dtype(); 2]);
        let [qkv, output, log_sums, grad] =
            [qkv, attended.output, attended.log_sums, grad].map(Buffer::floats);
        let spans = Buffer::integers(&spans.indices);
        let (means, result, storage) = (log_sums.twin(), qkv.twin(), qkv.storage());
        let (client, count, cube) = qkv.grid(rows * heads);
        let (lanes, heads) = (lanes(size), head_layout(heads, size));
        let args = || [&qkv, &spans, &log_sums, &grad, &means, &result].map(Buffer::arg);
        // SAFETY: the shapes were checked above, and every index is a row or lies in a span.
        unsafe {
            let ([qkv, spans, sums, grad, means, result], output, grid) =
                (args(), output.arg(), count.clone());
            attention::backward_queries::launch_unchecked(
                client, grid, cube, lanes, qkv, spans, sums, grad, output, means, result, heads, storage,
            );
            let [qkv, spans, sums, grad, means, result] = args();
            attention::backward_memory::launch_unchecked(
                client, count, cube, lanes, qkv, spans, sums, grad, means, result, heads, storage,
            );
        }
        result.tensor()
    }

    fn attend_cached(
        qkv: Rows<Self>,
        cache: Rows<Self>,
        spans: &Spans<Self>,
        heads: usize,
    ) -> (Rows<Self>, Rows<Self>) {
        let [rows, width, size] = spans.measure(&qkv, heads, cache.dims()[0]);
        assert_eq!((cache.dims()[1], qkv.dtype(), cache.dtype()), (2 * width, DType::F32, DType::F32));
        let (qkv, cache) = (Buffer::floats(qkv), Buffer::floats(cache).unshared());
        let (spans, output, lanes) =
            (Buffer::integers(&spans.indices), qkv.sibling([rows, width], DType::F32), lanes(size));
        let (client, count, cube) = qkv.grid(rows * 2 * width / lanes);
        cache::remember::launch(
            client,
            count,
            cube,
            lanes,
            qkv.arg(),
            spans.arg(),
            cache.arg(),
            width / lanes,
        );
        let ((client, count, cube), heads) =
            (qkv.grid(rows * heads * cache::UNITS_PER_QUERY), head_layout(heads, size));
        let [qkv, memory, spans, out] = [&qkv, &cache, &spans, &output].map(Buffer::arg);
        // SAFETY: the spans were measured against the cache, and the loop ends with the span.
        unsafe {
            cache::attend::launch_unchecked(client, count, cube, lanes, qkv, memory, spans, out, heads)
        };
        (output.tensor(), cache.tensor())
    }

    fn copy_rows(cache: Rows<Self>, copies: &[[usize; 3]]) -> Rows<Self> {
        let triples = Buffer::integers(&upload::<Self>(copies, &cache.device()));
        let cache = Buffer::floats(cache).unshared();
        let lanes = lanes(cache.dims()[1]);
        let width = cache.dims()[1] / lanes;
        let (client, count, cube) = cache.grid(copies.len() * width);
        cache::copy_rows::launch(client, count, cube, lanes, triples.arg(), cache.arg(), width);
        cache.tensor()
    }
}
