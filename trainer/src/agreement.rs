//! Whether a GPU computes what the CPU does, for the same network and words.

use std::fmt;

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use relator_algebra::{random::seeded, wu::TreeSampler};
use relator_kernels::Kernels;
use relator_models::wu::{Batch, Config, Example, Generator, Network, Prompt};
use relator_models::{archive::Arrays, parameters};
use serde::Serialize;

use crate::device::{self, Device, Job};
use crate::failure::{Failure, Result};
use crate::{training::Gradients, wu};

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

#[derive(Clone, Copy)]
struct Probe<'a> {
    config: &'a Config,
    weights: &'a Arrays,
    batch: &'a Batch,
    prompt: &'a Prompt,
}

struct Results {
    loss: Vec<f32>,
    gradients: Vec<Vec<f32>>,
    logits: Vec<f32>,
}

impl Job for Probe<'_> {
    type Output = Result<Results>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Results> {
        let network = Network::<Autodiff<B>>::new(self.config, &device);
        let network = parameters::load(network, self.weights, &device).map_err(Failure::other)?;
        let loss = network.loss(self.config, self.batch, &device);
        let gradients = parameters::list(&network, &Gradients::<B>(loss.backward()));
        let generator = Generator { config: self.config.clone(), network: network.valid(), device };
        let prediction = pollster::block_on(generator.predict(self.prompt))?;
        Ok(Results {
            loss: loss.into_data().iter().collect(),
            gradients: gradients
                .into_iter()
                .map(|gradient| gradient.values.into_data().iter().collect())
                .collect(),
            logits: prediction.next.iter().map(|next| next.logit).collect(),
        })
    }
}

fn relative_error(found: &[f32], expected: &[f32]) -> f32 {
    let difference: f32 =
        found.iter().zip(expected).map(|(found, expected)| (found - expected).powi(2)).sum();
    let error = (difference / expected.iter().map(|value| value * value).sum::<f32>()).sqrt();
    if difference == 0.0 { 0.0 } else { error.min(f32::MAX) }
}

/// Refuses a GPU that gets a network like `config` wrong, before a run is spent on it.
pub fn require(device: &Device, config: &Config) -> Result<()> {
    match (!device.is_cpu()).then(|| measure(device, config)).transpose()? {
        Some(errors) if !errors.acceptable() => {
            Err(Failure::Other(format!("{device} computes wrongly, so use another --device: {errors}")))
        }
        _ => Ok(()),
    }
}

/// Runs a training step and a decoding step of one freshly drawn layer on `device` and on the CPU.
pub fn measure(device: &Device, config: &Config) -> Result<Errors> {
    let config = &Config { layers: 1, ..config.clone() };
    let trees = TreeSampler::default().prepare(config.n, config.max_length, 0).map_err(Failure::other)?;
    let mut random = seeded(0, 0);
    let prompt = Prompt { prefix: trees.partial(&mut random), nontrivial: false };
    let words = std::iter::repeat_with(|| Example::whole(trees.partial(&mut random)));
    let batch =
        Batch::pack(config, &mut words.peekable(), config.rows_for(config.max_length).next_multiple_of(1024));
    let probe = Probe { config, weights: &wu::fresh_weights(config, 0)?, batch: &batch, prompt: &prompt };

    let (found, expected) = (device.run(probe)?, device::cpu().run(probe)?);
    let gradients = found.gradients.iter().zip(&expected.gradients);
    Ok(Errors {
        loss: relative_error(&found.loss, &expected.loss),
        gradients: gradients.map(|(found, expected)| relative_error(found, expected)).fold(0.0, f32::max),
        logits: relative_error(&found.logits, &expected.logits),
    })
}
