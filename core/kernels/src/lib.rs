//! Fused versions of the few tensor operations that dominate a transformer's time.
//!
//! Stock Burn builds attention from a T × T score matrix and runs each element-wise step as a pass
//! of its own. Here each operation is one pass, forward and backward, written for the CPU backend
//! and in CubeCL for CUDA, wgpu and WebGPU. Every tensor holds one row per token: sequences are
//! packed end to end without padding, and [`Spans`] says where each begins.
//!
//! On a GPU the rows may be in half precision, from [`OneHot::in_precision`] on. Parameters, their
//! gradients, losses and every sum inside a kernel are `f32`.
//!
//! The networks for the word problem have [`rotations`], [`walk`], and whole layers that are [`Fused`].

#[cfg(feature = "autodiff")]
mod autodiff;
mod cpu;
mod fused;
#[cfg(feature = "gpu")]
mod gpu;
mod one_hot;
mod spans;
mod upload;
mod word;

use burn::tensor::{Int, Tensor, TensorData, backend::Backend};

pub use cpu::for_each;
pub use fused::Fused;
pub use one_hot::OneHot;
pub use spans::Spans;
pub use upload::{indices, matrix, select_rows};
pub use word::{AttentionPooling, GatedBlock, LstmPass, Packing, lstm_step, rotations, walk};

/// A matrix with one row per token.
pub type Rows<B> = Tensor<B, 2>;

/// One number per column of some [`Rows`].
pub type Columns<B> = Tensor<B, 1>;

/// The column that each row should predict, or -1 where it has none.
pub type Targets<B> = Tensor<B, 1, Int>;

/// The ways to bring a row to a standard size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Norm {
    /// To a mean square of 1.
    RootMeanSquare,
    /// To a mean of 0 and a variance of 1: layer norm without its gain and bias.
    Standard,
}

impl Norm {
    /// Added to the mean square.
    pub const fn epsilon(self) -> f32 {
        match self {
            Norm::RootMeanSquare => 1e-6,
            Norm::Standard => 1e-5,
        }
    }
}

/// A function of each number alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activation {
    /// `max(x, 0)²`.
    SquareRelu,
    /// x times the normal distribution function at x.
    Gelu,
}

/// One step of AdamW.
#[derive(Clone, Copy, Debug)]
pub struct AdamW {
    /// How much of the momentum, and of the mean square, is kept.
    pub betas: [f32; 2],
    /// The factors that undo their start at 0.
    pub corrections: [f32; 2],
    /// The learning rate.
    pub rate: f32,
    /// What weight decay leaves of each value.
    pub kept: f32,
}

impl AdamW {
    /// Added to the root of the mean square.
    pub const EPSILON: f32 = 1e-8;
}

/// The standard normal density at 0.
const NORMAL_PEAK: f32 = 0.398_942_3;

/// Pair i of a head of size d turns by `ROTARY_BASE^(-2i/d)` radians per position.
pub const ROTARY_BASE: f32 = 10_000.0;

/// The differentiable operations: what a network's forward pass may use.
pub trait Layers: Backend {
    /// The product of `ones` and `table`: for each row, the sum of its features' rows. The width must be even.
    fn look_up(ones: &OneHot<Self>, table: Rows<Self>) -> Rows<Self>;

    /// The matrix product of `x` and `weight`.
    fn multiply(x: Rows<Self>, weight: Rows<Self>) -> Rows<Self>;

    /// Multiplies each column by its `gain`, if given, and adds its `bias`.
    fn affine(x: Rows<Self>, gain: Option<Columns<Self>>, bias: Columns<Self>) -> Rows<Self>;

    /// Applies `norm` to each row. The width must be even.
    fn norm(x: Rows<Self>, norm: Norm) -> Rows<Self>;

    /// Applies `activation` to each number.
    fn activate(x: Rows<Self>, activation: Activation) -> Rows<Self>;

    /// Scales each row to a mean square of 1. The width must be even.
    fn normalize(x: Rows<Self>) -> Rows<Self> {
        Self::norm(x, Norm::RootMeanSquare)
    }

    /// `max(x, 0)²`.
    fn square_relu(x: Rows<Self>) -> Rows<Self> {
        Self::activate(x, Activation::SquareRelu)
    }

    /// The sum over the rows of the cross-entropy between the softmax of `logits` and the target.
    fn cross_entropy(logits: Rows<Self>, targets: Targets<Self>) -> Tensor<Self, 1>;

    /// Rotary positions on the queries and keys of `qkv`, `[rows, 3 × width]`: neighbouring numbers
    /// of each head turn as a pair.
    fn rotate(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self>;

    /// Causal attention within each packed sequence: `[rows, 3 × width]` to `[rows, width]`.
    fn attend(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self>;

    /// Applies `layer` to `inputs`: as one operation on the CPU, and else in plain ones.
    fn fused(layer: impl Fused, inputs: [Rows<Self>; 2]) -> Rows<Self>;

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

    /// Whether this is the CPU, where whole jobs are best shared among threads.
    const ON_HOST: bool;

    /// Whether `device` can hold rows in bf16.
    fn has_bf16(device: &Self::Device) -> bool;

    /// See [`Layers::look_up`].
    fn look_up_forward(ones: &OneHot<Self>, table: Rows<Self>) -> Rows<Self>;

    /// The gradient at the table, from the gradient at the output.
    fn look_up_backward(ones: &OneHot<Self>, grad: Rows<Self>) -> Rows<Self>;

    /// The product of two matrices of one precision.
    fn product(a: Rows<Self>, b: Rows<Self>) -> Rows<Self>;

    /// `xᵀ · grad`: the gradient at the weight of [`Layers::multiply`].
    fn weight_gradient(x: Rows<Self>, grad: Rows<Self>) -> Rows<Self>;

    /// [`Layers::affine`], where the bias may be missing too.
    fn scale_and_shift(x: Rows<Self>, gain: Option<Columns<Self>>, bias: Option<Columns<Self>>)
    -> Rows<Self>;

    /// The sum of each column of `x`, after multiplying it element by element with `factors`, if given.
    fn column_sums(x: Rows<Self>, factors: Option<Rows<Self>>) -> Columns<Self>;

    /// See [`Layers::norm`].
    fn norm_forward(x: Rows<Self>, norm: Norm) -> Rows<Self>;

    /// The gradient at the input `x`, from the gradient at the output.
    fn norm_backward(x: Rows<Self>, grad: Rows<Self>, norm: Norm) -> Rows<Self>;

    /// See [`Layers::activate`].
    fn activate_forward(x: Rows<Self>, activation: Activation) -> Rows<Self>;

    /// The gradient at the input `x`, from the gradient at the output.
    fn activate_backward(x: Rows<Self>, grad: Rows<Self>, activation: Activation) -> Rows<Self>;

    /// The terms of [`Layers::cross_entropy`], `[rows, 1]`, and the gradient of their sum at `logits`.
    fn surprises(logits: Rows<Self>, targets: Targets<Self>) -> (Rows<Self>, Rows<Self>);

    /// The values, the momentum and the mean square after `step`, from the same three before it. The
    /// gradient is divided by the one number in `shrink`.
    fn adamw(
        state: [Columns<Self>; 3],
        gradient: Columns<Self>,
        shrink: Columns<Self>,
        step: AdamW,
    ) -> [Columns<Self>; 3];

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
    fn look_up(ones: &OneHot<B>, table: Rows<B>) -> Rows<B> {
        B::look_up_forward(ones, table)
    }

    fn multiply(x: Rows<B>, weight: Rows<B>) -> Rows<B> {
        B::product(x, weight)
    }

    fn affine(x: Rows<B>, gain: Option<Columns<B>>, bias: Columns<B>) -> Rows<B> {
        B::scale_and_shift(x, gain, Some(bias))
    }

    fn norm(x: Rows<B>, norm: Norm) -> Rows<B> {
        B::norm_forward(x, norm)
    }

    fn activate(x: Rows<B>, activation: Activation) -> Rows<B> {
        B::activate_forward(x, activation)
    }

    fn cross_entropy(logits: Rows<B>, targets: Targets<B>) -> Tensor<B, 1> {
        B::column_sums(B::surprises(logits, targets).0, None)
    }

    fn rotate(qkv: Rows<B>, spans: &Spans<B>, heads: usize) -> Rows<B> {
        B::turn(qkv, spans, heads, 1.0)
    }

    fn attend(qkv: Rows<B>, spans: &Spans<B>, heads: usize) -> Rows<B> {
        B::attend_forward(qkv, spans, heads).output
    }

    fn fused(layer: impl Fused, inputs: [Rows<B>; 2]) -> Rows<B> {
        if B::ON_HOST { fused::on_host(layer, inputs).0 } else { layer.plain(inputs) }
    }

    fn computed_from(input: Rows<B>, output: TensorData, _: impl Fn(&[f32]) -> Vec<f32>) -> Rows<B> {
        Tensor::from_data(output, &input.device())
    }
}
