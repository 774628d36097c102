//! Fused versions of the few tensor operations that dominate a transformer's time.
//!
//! Stock Burn builds attention from a T × T score matrix and runs each element-wise step as a pass
//! of its own. Here each operation is one pass, forward and backward, written for the CPU backend
//! and in CubeCL for CUDA, wgpu and WebGPU. Every tensor holds one row per token: sequences are
//! packed end to end without padding, and [`Spans`] says where each begins.
//!
//! [`rotations`] and [`walk`] serve the network for the word problem.

#[cfg(feature = "autodiff")]
mod autodiff;
mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
mod rotations;
mod spans;
mod walk;

use burn::tensor::{Tensor, TensorData, backend::Backend};

pub use rotations::rotations;
pub use spans::Spans;
pub use walk::walk;

/// A matrix with one row per token.
pub type Rows<B> = Tensor<B, 2>;

/// Added to the mean square in [`Layers::normalize`].
pub const NORM_EPSILON: f32 = 1e-6;

/// Pair i of a head of size d turns by `ROTARY_BASE^(-2i/d)` radians per position.
pub const ROTARY_BASE: f32 = 10_000.0;

/// The differentiable operations: what a network's forward pass may use.
pub trait Layers: Backend {
    /// Scales each row to a mean square of 1. The width must be even.
    fn normalize(x: Rows<Self>) -> Rows<Self>;

    /// `max(x, 0)²`. The width must be even.
    fn square_relu(x: Rows<Self>) -> Rows<Self>;

    /// Rotary positions on the queries and keys of `qkv`, `[rows, 3 × width]`: neighbouring numbers
    /// of each head turn as a pair.
    fn rotate(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self>;

    /// Causal attention within each packed sequence: `[rows, 3 × width]` to `[rows, width]`.
    fn attend(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self>;

    /// The tensor of an `output` that the host computed from `input`. `pullback` takes the gradient at
    /// the output to the gradient at the input, both in row order.
    fn computed_from(
        input: Rows<Self>,
        output: TensorData,
        pullback: impl Fn(&[f32]) -> Vec<f32> + Send + Sync + 'static,
    ) -> Rows<Self>;
}

/// What attention's forward pass leaves for its backward pass.
#[derive(Clone, Debug)]
pub struct Attended<B: Backend> {
    /// `[rows, width]`.
    pub output: Rows<B>,
    /// The logarithm of each softmax's denominator, `[rows, heads]`.
    pub log_sums: Rows<B>,
}

/// A backend that runs the fused operations itself, without recording gradients.
pub trait Kernels: Backend {
    /// Row counts are best rounded up to a multiple of this: a GPU compiles a kernel per kind of shape.
    const ROW_MULTIPLE: usize;

    /// See [`Layers::normalize`].
    fn normalize_forward(x: Rows<Self>) -> Rows<Self>;

    /// The gradient at the input `x`, from the gradient at the output.
    fn normalize_backward(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self>;

    /// See [`Layers::square_relu`].
    fn square_relu_forward(x: Rows<Self>) -> Rows<Self>;

    /// The gradient at the input `x`, from the gradient at the output.
    fn square_relu_backward(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self>;

    /// [`Layers::rotate`] when `direction` is 1. With -1 it turns back, which is also the gradient.
    fn turn(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize, direction: f32) -> Rows<Self>;

    /// See [`Layers::attend`].
    fn attend_forward(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Attended<Self>;

    /// The gradient at `qkv`, from the gradient at the output.
    fn attend_backward(
        qkv: Rows<Self>,
        spans: &Spans<Self>,
        attended: Attended<Self>,
        grad: Rows<Self>,
    ) -> Rows<Self>;

    /// Writes each row's key and value into `cache`, `[slots × capacity, 2 × width]`, and attends over
    /// its slot so far. Returns the output and the cache, which is changed in place.
    fn attend_cached(
        qkv: Rows<Self>,
        cache: Rows<Self>,
        spans: &Spans<Self>,
        heads: usize,
    ) -> (Rows<Self>, Rows<Self>);

    /// Copies runs of rows inside `cache`, in place. Each of `copies` is (from, to, length), and
    /// no run that is written may be read.
    fn copy_rows(cache: Rows<Self>, copies: &[[usize; 3]]) -> Rows<Self>;
}

impl<B: Kernels> Layers for B {
    fn normalize(x: Rows<B>) -> Rows<B> {
        B::normalize_forward(x)
    }

    fn square_relu(x: Rows<B>) -> Rows<B> {
        B::square_relu_forward(x)
    }

    fn rotate(qkv: Rows<B>, spans: &Spans<B>, heads: usize) -> Rows<B> {
        B::turn(qkv, spans, heads, 1.0)
    }

    fn attend(qkv: Rows<B>, spans: &Spans<B>, heads: usize) -> Rows<B> {
        B::attend_forward(qkv, spans, heads).output
    }

    fn computed_from(input: Rows<B>, output: TensorData, _: impl Fn(&[f32]) -> Vec<f32>) -> Rows<B> {
        Tensor::from_data(output, &input.device())
    }
}
