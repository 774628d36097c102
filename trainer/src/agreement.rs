//! Whether a GPU computes what the CPU does, for the same network and words.

use std::fmt;

use burn::backend::Autodiff;
use burn::module::Module;
use burn::tensor::Tensor;
use relator_kernels::Kernels;
use serde::Serialize;

use crate::device::{self, Device, Job};
use crate::failure::{Failure, Result};
use crate::training::Gradients;

/// NVIDIA's matrix units round their inputs to 11 bits, which costs a few parts in a thousand.
/// A wrong kernel is off by far more.
const TOLERANCE: f32 = 3e-2;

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
        [self.loss, self.gradients, self.logits].iter().all(|error| *error < TOLERANCE)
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
        Some(errors) if !errors.acceptable() => {
            Err(Failure::Other(format!("{device} computes wrongly, so use another --device: {errors}")))
        }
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
