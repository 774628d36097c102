//! The layers that every network has. Their parameters are drawn, from the backend's seed, when first used.
//!
//! Burn's own initialisers draw the same numbers, but bring a QR decomposition with them: into the page's
//! download, and into the build once for each backend.

use burn::module::{Module, Param, ParamId};
use burn::nn::Linear;
use burn::tensor::{Distribution, Tensor, backend::Backend};
use relator_kernels::{Layers, Rows};

/// Where a parameter's numbers come from.
#[derive(Clone, Copy)]
pub enum Initial {
    Constant(f32),
    /// Between these.
    Uniform(f64, f64),
    /// With mean 0 and this standard deviation.
    Normal(f64),
}

impl Initial {
    /// The usual one for a layer with so many `inputs`.
    pub fn for_inputs(inputs: usize) -> Initial {
        let bound = (inputs as f64).sqrt().recip();
        Initial::Uniform(-bound, bound)
    }

    pub fn parameter<B: Backend, const D: usize>(
        self,
        shape: [usize; D],
        device: &B::Device,
    ) -> Param<Tensor<B, D>> {
        let draw = move |device: &B::Device, require_grad| {
            let values = match self {
                Initial::Constant(value) => Tensor::full(shape, value, device),
                Initial::Uniform(low, high) => {
                    Tensor::random(shape, Distribution::Uniform(low, high), device)
                }
                Initial::Normal(deviation) => {
                    Tensor::random(shape, Distribution::Normal(0.0, deviation), device)
                }
            };
            values.set_require_grad(require_grad)
        };
        Param::uninitialized(ParamId::new(), draw, device.clone(), true, shape.into())
    }

    /// A layer whose weights are `[inputs, outputs]`.
    pub fn linear<B: Backend>(self, shape: [usize; 2], bias: bool, device: &B::Device) -> Linear<B> {
        Linear {
            weight: self.parameter(shape, device),
            bias: bias.then(|| self.parameter([shape[1]], device)),
        }
    }
}

/// A layer with the usual first weights, and a bias.
pub fn linear<B: Backend>(inputs: usize, outputs: usize, device: &B::Device) -> Linear<B> {
    Initial::for_inputs(inputs).linear([inputs, outputs], true, device)
}

/// The same without a bias.
pub fn unbiased<B: Backend>(inputs: usize, outputs: usize, device: &B::Device) -> Linear<B> {
    Initial::for_inputs(inputs).linear([inputs, outputs], false, device)
}

/// Applies `linear`, by the fused operations.
pub fn project<B: Layers>(linear: &Linear<B>, x: Rows<B>) -> Rows<B> {
    let product = B::multiply(x, linear.weight.val());
    match &linear.bias {
        Some(bias) => B::affine(product, None, bias.val()),
        None => product,
    }
}

/// The gain and the bias of a layer norm.
#[derive(Module, Debug)]
pub struct LayerNorm<B: Backend> {
    pub gamma: Param<Tensor<B, 1>>,
    pub beta: Param<Tensor<B, 1>>,
}

impl<B: Backend> LayerNorm<B> {
    pub fn new(width: usize, device: &B::Device) -> Self {
        let [gamma, beta] = [1.0, 0.0].map(|value| Initial::Constant(value).parameter([width], device));
        LayerNorm { gamma, beta }
    }
}
