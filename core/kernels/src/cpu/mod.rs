//! The fused operations on Burn's CPU backend, as loops over slices.

mod attention;
mod lanes;
mod one_query;
mod strided;

use std::f32::consts::TAU;

use burn::tensor::{Int, Tensor, TensorData, TensorPrimitive};
use burn_flex::{Flex, FlexDevice, FlexTensor};

use crate::{Attended, Kernels, NORM_EPSILON, ROTARY_BASE, Rows, Spans};
use attention::Memory;
use lanes::dot;
pub(crate) use lanes::for_each;

/// The elements of `tensor` in row order, shared with it where they already lie so.
fn packed(tensor: FlexTensor) -> FlexTensor {
    let elements = tensor.layout().num_elements();
    let whole = tensor.is_contiguous() && tensor.bytes().len() == elements * tensor.dtype().size();
    if whole { tensor } else { FlexTensor::from_data(tensor.into_data()) }
}

fn floats(tensor: Rows<Flex>) -> FlexTensor {
    packed(tensor.into_primitive().tensor())
}

fn triples(tensor: Tensor<Flex, 1, Int>) -> Vec<[usize; 3]> {
    let tensor = packed(tensor.into_primitive());
    tensor.storage::<i32>().as_chunks().0.iter().map(|triple| triple.map(|index| index as usize)).collect()
}

fn rows(tensor: FlexTensor) -> Rows<Flex> {
    Tensor::from_primitive(TensorPrimitive::Float(tensor))
}

fn matrix(values: Vec<f32>, shape: [usize; 2]) -> Rows<Flex> {
    Tensor::from_data(TensorData::new(values, shape), &FlexDevice)
}

/// Rewrites each row of `x`, given its number: in place unless the tensor is shared.
fn map_rows(x: Rows<Flex>, rewrite: impl Fn(usize, &mut [f32]) + Sync) -> Rows<Flex> {
    const ROWS_PER_TASK: usize = 256;
    let [_, width] = x.dims();
    let mut x = floats(x);
    for_each(x.storage_mut::<f32>().chunks_mut(ROWS_PER_TASK * width), |task, chunk| {
        for (offset, row) in chunk.chunks_exact_mut(width).enumerate() {
            rewrite(task * ROWS_PER_TASK + offset, row);
        }
    });
    rows(x)
}

/// Rewrites each row of `grad`, given the same row of `x`.
fn map_gradient(x: Rows<Flex>, grad: Rows<Flex>, rewrite: impl Fn(&[f32], &mut [f32]) + Sync) -> Rows<Flex> {
    let x = floats(x);
    let x = x.storage::<f32>();
    map_rows(grad, |row, grad| rewrite(&x[row * grad.len()..][..grad.len()], grad))
}

fn inverse_root_mean_square(row: &[f32]) -> f32 {
    (dot(row, row) / row.len() as f32 + NORM_EPSILON).sqrt().recip()
}

impl Kernels for Flex {
    const ROW_MULTIPLE: usize = 1;

    fn normalize_forward(x: Rows<Flex>) -> Rows<Flex> {
        map_rows(x, |_, row| {
            let scale = inverse_root_mean_square(row);
            row.iter_mut().for_each(|value| *value *= scale);
        })
    }

    fn normalize_backward(x: Rows<Flex>, grad: Rows<Flex>) -> Rows<Flex> {
        map_gradient(x, grad, |x, grad| {
            let scale = inverse_root_mean_square(x);
            let along = dot(x, grad) * scale * scale / x.len() as f32;
            grad.iter_mut().zip(x).for_each(|(grad, x)| *grad = (*grad - x * along) * scale);
        })
    }

    fn square_relu_forward(x: Rows<Flex>) -> Rows<Flex> {
        map_rows(x, |_, row| row.iter_mut().for_each(|value| *value *= value.max(0.0)))
    }

    fn square_relu_backward(x: Rows<Flex>, grad: Rows<Flex>) -> Rows<Flex> {
        map_gradient(x, grad, |x, grad| {
            grad.iter_mut().zip(x).for_each(|(grad, x)| *grad *= 2.0 * x.max(0.0))
        })
    }

    fn turn(qkv: Rows<Flex>, spans: &Spans<Flex>, heads: usize, direction: f32) -> Rows<Flex> {
        let [_, width, head_size] = spans.measure(&qkv, heads, usize::MAX);
        let spans = triples(spans.indices.clone());
        let speed = |pair: usize| direction * ROTARY_BASE.powf(-2.0 * pair as f32 / head_size as f32);
        let speeds: Vec<f32> = (0..head_size / 2).map(speed).collect();
        map_rows(qkv, |row, values| {
            let [first, own, _] = spans[row];
            for (pair, speed) in speeds.iter().enumerate() {
                let (sin, cos) = ((own - first) as f32 * speed % TAU).sin_cos();
                for head in values[..2 * width].chunks_exact_mut(head_size) {
                    let (a, b) = (head[2 * pair], head[2 * pair + 1]);
                    (head[2 * pair], head[2 * pair + 1]) = (a * cos - b * sin, a * sin + b * cos);
                }
            }
        })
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
        let (qkv, grad, spans) = (floats(qkv), floats(grad), triples(spans.indices.clone()));
        let memory = Memory { values: &qkv.storage()[width..], stride: 3 * width, width, heads };
        matrix(attention::backward(qkv.storage(), &memory, &spans, grad.storage()), [count, 3 * width])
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
