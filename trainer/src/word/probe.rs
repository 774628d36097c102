//! A training step of a freshly drawn network, to compare devices by.

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use relator_kernels::Kernels;
use relator_models::word::{Batch, Config, Contrast, Estimator, GraphConfig, Kind, Network};
use relator_models::{archive::Arrays, parameters};

use super::{Settings, model::AnyEstimator};
use crate::agreement::Results;
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::fresh_weights;

pub struct Probe<'a> {
    config: Config,
    contrast: &'a Contrast,
    weights: Arrays,
    batch: Batch,
}

impl<'a> Probe<'a> {
    pub fn new(Settings { model, contrast, .. }: &'a Settings, batch: Batch) -> Result<Self> {
        // Each backend drops other numbers.
        let config =
            Config { graph: GraphConfig { layers: 1, dropout: 0.0, ..model.graph }, ..model.clone() };
        let weights = fresh_weights(0, || Network::new(&config, &Default::default()))?;
        Ok(Probe { config, contrast, weights, batch })
    }
}

impl Job for &Probe<'_> {
    type Output = Result<Results>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Results> {
        let network = Network::<Autodiff<B>>::new(&self.config, &device);
        let network = parameters::load(network, &self.weights, &device).map_err(Failure::other)?;
        let loss = pollster::block_on(network.loss(&self.config, self.contrast, &self.batch))?;
        let estimator =
            AnyEstimator::from(Estimator { config: self.config.clone(), network: network.valid() });
        let outputs = match self.config.kind {
            Kind::Length => Vec::new(),
            _ => estimator.embed(&[self.batch.words()[0].clone()])?.concat(),
        };
        Ok(Results::new(&network, loss, outputs))
    }
}
