//! Whether a GPU computes what the CPU does, for the same network and words.

use std::fmt;

use burn::backend::Autodiff;
use burn::module::Module;
use burn::tensor::Tensor;
use relator_kernels::{Activation, AdamW, Kernels, Layers, Norm, OneHot, Spans, matrix};
use serde::Serialize;

use crate::device::{self, Device, Job};
use crate::failure::{Failure, Result};
use crate::training::Gradients;

/// NVIDIA's matrix units round their inputs to 11 bits, which costs a few parts in a thousand.
/// A wrong kernel is off by far more.
const TOLERANCE: f32 = 3e-2;
/// That rounding also moves a few inputs of ReLUs across 0, and each of those changes a gradient outright.
const GRADIENT_TOLERANCE: f32 = 1e-1;

/// Relative errors, ‖device − CPU‖ / ‖CPU‖.
#[derive(Clone, Copy, Serialize)]
pub struct Errors {
    loss: f32,
    /// The largest among the parameters.
    gradients: f32,
    logits: f32,
}

impl Errors {
    pub fn acceptable(&self) -> bool {
        self.loss < TOLERANCE && self.logits < TOLERANCE && self.gradients < GRADIENT_TOLERANCE
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Errors { loss, gradients, logits } = self;
        write!(formatter, "relative error against the CPU: loss {loss:.1e}, gradients {gradients:.1e}, ")?;
        write!(formatter, "decoded logits {logits:.1e}")
    }
}

/// What one training step and one use of a network gave.
pub struct Results {
    loss: Vec<f32>,
    gradients: Vec<Vec<f32>>,
    logits: Vec<f32>,
}

impl Results {
    pub fn new<B: Kernels>(
        network: &impl Module<Autodiff<B>>,
        loss: Tensor<Autodiff<B>, 1>,
        logits: Vec<f32>,
    ) -> Results {
        let Gradients { loss, parameters, .. } = Gradients::<B>::of(network, (loss, 0));
        let gradients =
            parameters.into_iter().map(|gradient| gradient.values.into_data().iter().collect()).collect();
        Results { loss: loss.into_data().iter().collect(), gradients, logits }
    }
}

fn relative_error(found: &[f32], expected: &[f32]) -> f32 {
    let difference: f32 =
        found.iter().zip(expected).map(|(found, expected)| (found - expected).powi(2)).sum();
    let error = (difference / expected.iter().map(|value| value * value).sum::<f32>()).sqrt();
    if difference == 0.0 { 0.0 } else { error.min(f32::MAX) }
}

/// Refuses a GPU that gets the `probe` wrong, before a run is spent on it.
pub fn require<P>(device: &Device, probe: impl FnOnce() -> Result<P>) -> Result<()>
where
    for<'a> &'a P: Job<Output = Result<Results>>,
{
    match (!device.is_cpu()).then(|| measure(device, &probe()?)).transpose()? {
        Some(errors) if !errors.acceptable() => Err(wrong(device, errors)),
        _ => Ok(()),
    }
}

/// Runs `probe` on `device` and on the CPU.
pub fn measure(device: &Device, probe: impl Job<Output = Result<Results>> + Copy) -> Result<Errors> {
    let (found, expected) = (device.run(probe)?, device::cpu().run(probe)?);
    let gradients = found.gradients.iter().zip(&expected.gradients);
    Ok(Errors {
        loss: relative_error(&found.loss, &expected.loss),
        gradients: gradients.map(|(found, expected)| relative_error(found, expected)).fold(0.0, f32::max),
        logits: relative_error(&found.logits, &expected.logits),
    })
}

/// The output of each kernel that running a network takes, and of the optimiser's, by name.
struct Forward;

impl Job for Forward {
    type Output = Result<Vec<(&'static str, Vec<f32>)>>;

    fn run<B: Kernels>(self, device: B::Device) -> Self::Output {
        const ROWS: usize = 64;
        // CUDA pads rows of this width, which the shipped generators have.
        const WIDTH: usize = 96;
        let numbers = |rows: usize, columns: usize| {
            let values = (0..rows * columns).map(|at| ((at * at % 1009) as f32).sin()).collect();
            matrix::<B>(values, columns, &device)
        };
        let (x, qkv, columns) =
            (numbers(ROWS, WIDTH), numbers(ROWS, 3 * WIDTH), numbers(1, WIDTH).flatten(0, 1));
        let indices: Vec<i32> = (0..3 * ROWS).map(|at| (at * at % ROWS) as i32).collect();
        let places: Vec<_> = (0..ROWS).map(|position| (1, position)).collect();
        let (packed, cached) = (Spans::packed(&[40, 1, 23], &device), Spans::cached(&places, ROWS, &device));
        let step = AdamW { betas: [0.9, 0.99], corrections: [2.0, 3.0], rate: 0.5, kept: 0.8 };
        let (state, shrink) =
            ([columns.clone(), -columns.clone(), columns.clone().exp()], Tensor::full([1], 2.0, &device));
        let stepped = B::adamw(state, columns.clone().cos(), shrink, step);
        let outputs = [
            ("AdamW", Tensor::stack(stepped.into(), 0)),
            ("copying", B::copy_rows(x.clone(), &[[0, 40, 9], [9, 50, 14]])),
            ("product", B::multiply(x.clone(), numbers(WIDTH, WIDTH))),
            ("look-up", B::look_up(&OneHot::new(&indices, 3, ROWS, &device), x.clone())),
            ("gain and bias", B::affine(x.clone(), Some(columns.clone()), columns)),
            ("norm", B::normalize(x.clone())),
            ("layer norm", B::norm(x.clone(), Norm::Standard)),
            ("squared ReLU", B::square_relu(x.clone())),
            ("GELU", B::activate(x, Activation::Gelu)),
            ("rotation", B::rotate(qkv.clone(), &packed, 2)),
            ("attention", B::attend(qkv.clone(), &packed, 2)),
            ("cached attention", B::attend_cached(qkv, numbers(2 * ROWS, 2 * WIDTH), &cached, 2).0),
        ];
        outputs
            .into_iter()
            .map(|(name, output)| Ok((name, output.try_into_data()?.iter().collect())))
            .collect()
    }
}

/// Refuses a GPU on which one of our kernels does not give the CPU's numbers.
pub fn require_kernels(device: &Device) -> Result<()> {
    let (found, expected) = (device.run(Forward)?, device::cpu().run(Forward)?);
    let errors = found
        .iter()
        .zip(&expected)
        .map(|((name, found), (_, expected))| (name, relative_error(found, expected)));
    match errors.into_iter().find(|(_, error)| *error >= TOLERANCE) {
        Some((name, error)) => Err(wrong(device, format_args!("{name} has a relative error of {error:.1e}"))),
        None => Ok(()),
    }
}

fn wrong(device: &Device, how: impl fmt::Display) -> Failure {
    Failure::Other(format!("{device} computes wrongly, so use another --device: {how}"))
}
