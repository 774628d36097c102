//! What an area gives the training loop.

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use relator_kernels::Kernels;
use relator_models::{Card, Model, Training, archive::Arrays};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::gradients::{Gradients, Loss};
use crate::failure::Result;

/// A stretch of training with one source of data and one cycle of the learning rate.
pub struct Stage {
    pub name: &'static str,
    pub rounds: usize,
    /// Multiplies the optimiser's rate.
    pub rate_share: f64,
}

/// The batches between two chances to checkpoint.
pub struct Round<Batch> {
    pub batches: Vec<Batch>,
    /// Anything about them that belongs in `metrics.jsonl`.
    pub notes: Option<Value>,
}

/// The outcome of validation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Score {
    /// From 0 to 1. The best model is the one where it is highest.
    pub value: f64,
    pub details: Value,
}

/// A network without gradients.
pub type Frozen<T, B> = <<T as Task<B>>::Network as AutodiffModule<Autodiff<B>>>::InnerModule;

/// A network, its data and its scores. A round must depend only on the seed, its number, the network
/// and [`Task::memory`], so that a resumed run goes on exactly as an unbroken one would.
pub trait Task<B: Kernels> {
    type Network: AutodiffModule<Autodiff<B>>;
    type Batch;

    /// A network whose parameters are not yet drawn.
    fn network(&self) -> Self::Network;

    fn stages(&self) -> Vec<Stage>;

    fn round(&mut self, stage: usize, round: usize, network: &Frozen<Self, B>) -> Result<Round<Self::Batch>>;

    fn loss(&self, network: &Self::Network, batch: &Self::Batch) -> Loss<B>;

    /// A task whose batches can be cut may use [`Gradients::in_parts`] here.
    fn gradients(&self, network: &Self::Network, batch: &Self::Batch) -> Gradients<B> {
        Gradients::of(network, self.loss(network, batch))
    }

    fn validate(&self, network: &Frozen<Self, B>) -> Result<Score>;

    /// The scores of the finished model, on words that played no part in making or choosing it.
    fn test(&self, model: &Model) -> Result<Value>;

    /// The card of a model, with the task's own sources added to `training`.
    fn card(&self, training: Training, scores: Value) -> Card;

    /// What the task has learned beside the weights, for a checkpoint.
    fn memory(&self) -> Arrays {
        Arrays::new()
    }

    fn restore(&mut self, _memory: &Arrays) {}
}
