//! The operations that treat each row on its own. All are inlined, to be compiled for wide vectors.

use super::lanes::{add, dot, larger, normal, softmax, sum};
use crate::{Activation, AdamW, Norm};

/// Subtracts the mean if `norm` does, and returns the factor that gives a mean square of 1.
#[inline(always)]
fn centre(row: &mut [f32], norm: Norm) -> f32 {
    if norm == Norm::Standard {
        let mean = sum(row) / row.len() as f32;
        row.iter_mut().for_each(|value| *value -= mean);
    }
    (dot(row, row) / row.len() as f32 + norm.epsilon()).sqrt().recip()
}

#[inline(always)]
pub fn norm(row: &mut [f32], norm: Norm) {
    let scale = centre(row, norm);
    row.iter_mut().for_each(|value| *value *= scale);
}

/// Replaces the input `x` by the gradient there.
#[inline(always)]
pub fn norm_backward(x: &mut [f32], grad: &[f32], norm: Norm) {
    let (scale, width) = (centre(x, norm), x.len() as f32);
    let along = dot(x, grad) * scale * scale / width;
    let mean = if norm == Norm::Standard { sum(grad) / width } else { 0.0 };
    x.iter_mut().zip(grad).for_each(|(x, grad)| *x = (grad - mean - *x * along) * scale);
}

#[inline(always)]
pub fn activate(row: &mut [f32], activation: Activation) {
    match activation {
        Activation::SquareRelu => row.iter_mut().for_each(|x| *x *= larger(*x, 0.0)),
        Activation::Gelu => {
            for x in row {
                *x *= normal(*x).0;
            }
        }
    }
}

#[inline(always)]
pub fn activate_backward(grad: &mut [f32], x: &[f32], activation: Activation) {
    let pairs = grad.iter_mut().zip(x);
    match activation {
        Activation::SquareRelu => pairs.for_each(|(grad, &x)| *grad *= 2.0 * larger(x, 0.0)),
        Activation::Gelu => {
            for (grad, &x) in pairs {
                let (below, density) = normal(x);
                *grad *= below + x * density;
            }
        }
    }
}

#[inline(always)]
pub fn scale_and_shift(row: &mut [f32], gain: Option<&[f32]>, bias: Option<&[f32]>) {
    row.iter_mut().zip(gain.unwrap_or_default()).for_each(|(value, gain)| *value *= gain);
    add(row, bias.unwrap_or_default());
}

/// Returns the cross-entropy, and replaces the `logits` by its gradient.
#[inline(always)]
pub fn surprise(logits: &mut [f32], target: i32) -> f32 {
    let Ok(target) = usize::try_from(target) else {
        logits.fill(0.0);
        return 0.0;
    };
    let logit = logits[target];
    let log_sum = softmax(logits);
    logits[target] -= 1.0;
    log_sum - logit
}

#[inline(always)]
pub fn adamw([values, momenta, squares]: [&mut [f32]; 3], gradients: &[f32], shrink: f32, step: AdamW) {
    let (AdamW { betas: [first, second], corrections, rate, kept }, share) = (step, shrink.recip());
    for (((value, momentum), square), gradient) in values.iter_mut().zip(momenta).zip(squares).zip(gradients)
    {
        let gradient = gradient * share;
        *momentum = *momentum * first + gradient * (1.0 - first);
        *square = *square * second + gradient * gradient * (1.0 - second);
        let spread = (*square * corrections[1]).sqrt() + AdamW::EPSILON;
        *value = *value * kept - *momentum * (rate * corrections[0]) / spread;
    }
}
