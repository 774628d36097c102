//! A training step and a decoding step of one freshly drawn layer, to compare devices by.

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::tensor::DType;
use relator_algebra::{random::seeded, wu::TreeSampler};
use relator_kernels::Kernels;
use relator_models::wu::{Batch, Config, Example, Generator, Network, Prompt};
use relator_models::{archive::Arrays, parameters};

use crate::failure::{Failure, Result};
use crate::{agreement::Results, device::Job, training::fresh_weights};

pub struct Probe {
    config: Config,
    weights: Arrays,
    batch: Batch,
    prompt: Prompt,
    precision: DType,
}

impl Probe {
    pub fn new(config: &Config) -> Result<Probe> {
        let config = Config { layers: 1, ..config.clone() };
        let trees = TreeSampler::default().prepare(config.n, config.max_length, 0).map_err(Failure::other)?;
        let mut random = seeded(0, 0);
        let prompt = Prompt { prefix: trees.partial(&mut random), nontrivial: false };
        let words = std::iter::repeat_with(|| Example::whole(trees.partial(&mut random)));
        let rows = config.rows_for(config.max_length).next_multiple_of(1024);
        let batch = Batch::pack(&config, &mut words.peekable(), rows);
        let weights = fresh_weights(0, || Network::new(&config, &Default::default()))?;
        Ok(Probe { config, weights, batch, prompt, precision: DType::F32 })
    }

    /// A GPU then takes the training step in `precision`.
    pub fn in_precision(self, precision: DType) -> Probe {
        Probe { precision, ..self }
    }
}

impl Job for &Probe {
    type Output = Result<Results>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Results> {
        let network = Network::<Autodiff<B>>::new(&self.config, &device);
        let network = parameters::load(network, &self.weights, &device).map_err(Failure::other)?;
        let precision = if B::ON_HOST { DType::F32 } else { self.precision };
        let loss = network.loss_in(precision, &self.config, &self.batch, &device);
        let generator = Generator { config: self.config.clone(), network: network.valid(), device };
        let prediction = pollster::block_on(generator.predict(&self.prompt))?;
        Ok(Results::new(&network, loss, prediction.next.iter().map(|next| next.logit).collect()))
    }
}
