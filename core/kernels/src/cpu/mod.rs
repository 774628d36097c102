//! The fused operations on Burn's CPU backend, as loops over slices.

mod attention;
mod lanes;
mod one_query;
mod rotary;
mod rowwise;
mod strided;
mod threads;

use std::borrow::Cow;

use burn::tensor::{Int, Tensor, TensorData, TensorPrimitive};
use burn_flex::{Flex, FlexDevice, FlexTensor};

use crate::{Activation, AdamW, Attended, Columns, Kernels, Norm, OneHot, Rows, Spans, Targets};
use attention::Memory;
pub(crate) use lanes::{add, dot, exp, softmax, sum, widely};
use rotary::Turns;
pub(crate) use strided::{Matrix, Onto, put_product};
pub use threads::for_each;

/// Fewer numbers than this are not worth another thread's waking.
const NUMBERS_PER_TASK: usize = 1 << 16;

/// The elements of `tensor` in row order, shared with it where they already lie so.
fn packed(tensor: FlexTensor) -> FlexTensor {
    let elements = tensor.layout().num_elements();
    let whole = tensor.is_contiguous() && tensor.bytes().len() == elements * tensor.dtype().size();
    if whole { tensor } else { FlexTensor::from_data(tensor.into_data()) }
}

fn primitive<const D: usize>(tensor: Tensor<Flex, D>) -> FlexTensor {
    tensor.into_primitive().tensor()
}

fn floats<const D: usize>(tensor: Tensor<Flex, D>) -> FlexTensor {
    packed(primitive(tensor))
}

/// The elements in row order. In training a parameter is a view into the optimiser's one long tensor.
fn elements(tensor: &FlexTensor) -> Cow<'_, [f32]> {
    match tensor.layout().contiguous_offsets() {
        Some((start, end)) => Cow::Borrowed(&tensor.storage()[start..end]),
        None => Cow::Owned(tensor.to_contiguous().storage().to_vec()),
    }
}

fn triples(tensor: Tensor<Flex, 1, Int>) -> Vec<[usize; 3]> {
    let tensor = packed(tensor.into_primitive());
    tensor.storage::<i32>().as_chunks().0.iter().map(|triple| triple.map(|index| index as usize)).collect()
}

fn rows<const D: usize>(tensor: FlexTensor) -> Tensor<Flex, D> {
    Tensor::from_primitive(TensorPrimitive::Float(tensor))
}

fn matrix<const D: usize>(values: Vec<f32>, shape: [usize; D]) -> Tensor<Flex, D> {
    rows(FlexTensor::from_data(TensorData::new(values, shape)))
}

/// Rewrites each row of `x`, given its number: in place unless the tensor is shared.
fn map_rows(x: Rows<Flex>, rewrite: impl Fn(usize, &mut [f32]) + Sync) -> Rows<Flex> {
    let [_, width] = x.dims();
    let (mut x, rows_per_task) = (floats(x), NUMBERS_PER_TASK.div_ceil(width));
    for_each(x.storage_mut::<f32>().chunks_mut(rows_per_task * width), |task, chunk| {
        widely(
            #[inline(always)]
            || {
                for (offset, row) in chunk.chunks_exact_mut(width).enumerate() {
                    rewrite(task * rows_per_task + offset, row);
                }
            },
        )
    });
    rows(x)
}

/// Rewrites each row of `x`, given the same row of `other`.
fn map_pairs(x: Rows<Flex>, other: Rows<Flex>, rewrite: impl Fn(&mut [f32], &[f32]) + Sync) -> Rows<Flex> {
    assert_eq!(x.dims(), other.dims());
    let other = floats(other);
    let other = other.storage::<f32>();
    map_rows(
        x,
        #[inline(always)]
        |row, x| rewrite(x, &other[row * x.len()..][..x.len()]),
    )
}

impl Kernels for Flex {
    const ROW_MULTIPLE: usize = 1;
    const ON_HOST: bool = true;

    fn has_bf16(_: &FlexDevice) -> bool {
        false
    }

    fn look_up_forward(ones: &OneHot<Flex>, table: Rows<Flex>) -> Rows<Flex> {
        let [count, width] = ones.measure(&table);
        let (table, indices) = (primitive(table), packed(ones.indices.clone().into_primitive()));
        let (table, indices) = (elements(&table), indices.storage::<i32>());
        map_rows(
            matrix(vec![0.0; count * width], [count, width]),
            #[inline(always)]
            |row, sums| {
                let indices = indices[row * ones.per_row..][..ones.per_row].iter();
                lanes::add_multiples(sums, indices.map(|&index| (1.0, &table[index as usize * width..])))
            },
        )
    }

    fn look_up_backward(ones: &OneHot<Flex>, grad: Rows<Flex>) -> Rows<Flex> {
        let [_, width] = grad.dims();
        let (grad, indices) = (floats(grad), packed(ones.indices.clone().into_primitive()));
        let mut table = vec![0.0; ones.features * width];
        widely(
            #[inline(always)]
            || {
                for (grad, indices) in
                    grad.storage().chunks(width).zip(indices.storage::<i32>().chunks(ones.per_row))
                {
                    for &index in indices {
                        add(&mut table[index as usize * width..][..width], grad);
                    }
                }
            },
        );
        matrix(table, [ones.features, width])
    }

    fn product(a: Rows<Flex>, b: Rows<Flex>) -> Rows<Flex> {
        let (a, b) = (primitive(a), primitive(b));
        let (a, b) = (Matrix::of(&a), Matrix::of(&b));
        matrix(strided::product(a, b), [a.shape[0], b.shape[1]])
    }

    fn weight_gradient(x: Rows<Flex>, grad: Rows<Flex>) -> Rows<Flex> {
        Self::product(x.transpose(), grad)
    }

    fn scale_and_shift(
        x: Rows<Flex>,
        gain: Option<Columns<Flex>>,
        bias: Option<Columns<Flex>>,
    ) -> Rows<Flex> {
        let (gain, bias) = (gain.map(primitive), bias.map(primitive));
        let (gain, bias) = (gain.as_ref().map(elements), bias.as_ref().map(elements));
        map_rows(
            x,
            #[inline(always)]
            |_, row| rowwise::scale_and_shift(row, gain.as_deref(), bias.as_deref()),
        )
    }

    fn column_sums(x: Rows<Flex>, factors: Option<Rows<Flex>>) -> Columns<Flex> {
        let [_, width] = x.dims();
        let (x, mut sums) = (floats(factors.into_iter().fold(x, Tensor::mul)), vec![0.0; width]);
        widely(
            #[inline(always)]
            || {
                for row in x.storage().chunks(width) {
                    add(&mut sums, row);
                }
            },
        );
        matrix(sums, [width])
    }

    fn norm_forward(x: Rows<Flex>, norm: Norm) -> Rows<Flex> {
        map_rows(
            x,
            #[inline(always)]
            |_, row| rowwise::norm(row, norm),
        )
    }

    fn norm_backward(x: Rows<Flex>, grad: Rows<Flex>, norm: Norm) -> Rows<Flex> {
        map_pairs(
            x,
            grad,
            #[inline(always)]
            |x, grad| rowwise::norm_backward(x, grad, norm),
        )
    }

    fn activate_forward(x: Rows<Flex>, activation: Activation) -> Rows<Flex> {
        map_rows(
            x,
            #[inline(always)]
            |_, row| rowwise::activate(row, activation),
        )
    }

    fn activate_backward(x: Rows<Flex>, grad: Rows<Flex>, activation: Activation) -> Rows<Flex> {
        map_pairs(
            grad,
            x,
            #[inline(always)]
            |grad, x| rowwise::activate_backward(grad, x, activation),
        )
    }

    fn surprises(logits: Rows<Flex>, targets: Targets<Flex>) -> (Rows<Flex>, Rows<Flex>) {
        let [count, width] = logits.dims();
        let (mut logits, targets) = (floats(logits), packed(targets.into_primitive()));
        let pairs = logits.storage_mut().chunks_mut(width).zip(targets.storage());
        let surprises = pairs.map(|(logits, &target)| rowwise::surprise(logits, target)).collect();
        (matrix(surprises, [count, 1]), rows(logits))
    }

    fn adamw(
        state: [Columns<Flex>; 3],
        gradient: Columns<Flex>,
        shrink: Columns<Flex>,
        step: AdamW,
    ) -> [Columns<Flex>; 3] {
        let (mut state, gradient, shrink) = (state.map(floats), floats(gradient), shrink.into_scalar());
        let [values, momenta, squares] =
            state.each_mut().map(|part| part.storage_mut().chunks_mut(NUMBERS_PER_TASK));
        let tasks = values.zip(momenta).zip(squares).zip(gradient.storage().chunks(NUMBERS_PER_TASK));
        for_each(tasks, |_, (((values, momenta), squares), gradients)| {
            widely(
                #[inline(always)]
                || rowwise::adamw([values, momenta, squares], gradients, shrink, step),
            )
        });
        state.map(rows)
    }

    fn turn(qkv: Rows<Flex>, spans: &Spans<Flex>, heads: usize, direction: f32) -> Rows<Flex> {
        let [_, width, head_size] = spans.measure(&qkv, heads, usize::MAX);
        let positions: Vec<usize> =
            triples(spans.indices.clone()).iter().map(|[first, own, _]| own - first).collect();
        let turns = Turns::covering(head_size, positions.iter().max().map_or(0, |last| last + 1));
        map_rows(
            qkv,
            #[inline(always)]
            |row, values| turns.apply(&mut values[..2 * width], positions[row], direction),
        )
    }

    fn attend_forward(qkv: Rows<Flex>, spans: &Spans<Flex>, heads: usize) -> Attended<Flex> {
        let [_, width, _] = spans.measure(&qkv, heads, qkv.dims()[0]);
        let qkv = floats(qkv);
        let memory = Memory { values: &qkv.storage()[width..], stride: 3 * width, width, heads };
        attention::forward(qkv.storage(), &memory, &triples(spans.indices.clone()))
    }

    fn attend_backward(
        qkv: Rows<Flex>,
        spans: &Spans<Flex>,
        attended: Attended<Flex>,
        grad: Rows<Flex>,
    ) -> Rows<Flex> {
        let heads = attended.log_sums.dims()[1];
        let [count, width, _] = spans.measure(&qkv, heads, qkv.dims()[0]);
        let (qkv, spans) = (floats(qkv), triples(spans.indices.clone()));
        let at_output = [attended.output, attended.log_sums, grad].map(floats);
        let memory = Memory { values: &qkv.storage()[width..], stride: 3 * width, width, heads };
        matrix(
            attention::backward(
                qkv.storage(),
                &memory,
                &spans,
                at_output.each_ref().map(FlexTensor::storage),
            ),
            [count, 3 * width],
        )
    }

    fn attend_cached(
        qkv: Rows<Flex>,
        cache: Rows<Flex>,
        spans: &Spans<Flex>,
        heads: usize,
    ) -> (Rows<Flex>, Rows<Flex>) {
        let [_, width, _] = spans.measure(&qkv, heads, cache.dims()[0]);
        let (qkv, mut cache, spans) = (floats(qkv), floats(cache), triples(spans.indices.clone()));
        let values = cache.storage_mut::<f32>();
        for (row, &[_, own, _]) in qkv.storage::<f32>().chunks_exact(3 * width).zip(&spans) {
            values[own * 2 * width..][..2 * width].copy_from_slice(&row[width..]);
        }
        let memory = Memory { values, stride: 2 * width, width, heads };
        (attention::forward(qkv.storage(), &memory, &spans).output, rows(cache))
    }

    fn copy_rows(cache: Rows<Flex>, copies: &[[usize; 3]]) -> Rows<Flex> {
        let [_, width] = cache.dims();
        let mut cache = floats(cache);
        for &[from, to, length] in copies {
            cache.storage_mut::<f32>().copy_within(from * width..(from + length) * width, to * width);
        }
        rows(cache)
    }
}
