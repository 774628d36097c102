//! `--estimate`: what a network makes of the same words, beside the proof and never in its place.

use std::path::PathBuf;

use relator_algebra::word::Group;
use relator_models::word::{Estimated, Kind};

use super::model::AnyEstimator;
use crate::{device::DeviceArg, failure::Result};

#[derive(clap::Args)]
pub struct EstimateArgs {
    /// Also print a network's estimate, which proves nothing
    #[arg(long)]
    estimate: bool,
    /// Estimate with this model file or run directory, and not the shipped model
    #[arg(long, value_name = "MODEL|DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
}

impl EstimateArgs {
    /// The model of this `kind` for `group`, if an estimate is asked for.
    pub fn open(&self, group: &Group, kind: Kind) -> Result<Option<AnyEstimator>> {
        let open = || AnyEstimator::open(self.model.as_deref(), group, kind, &self.device.open_for(1)?);
        (self.estimate || self.model.is_some()).then(open).transpose()
    }
}

/// The `proved` text of an answer, and under it a line for any estimate.
pub fn describe<A>(answer: &Estimated<A>, proved: impl Fn(&A) -> String) -> String {
    let similarity = answer.similarity.map(|similarity| {
        format!("a similarity of {similarity:.3}, where 1 means that it takes the words for equal")
    });
    let estimate = similarity.or(answer.estimate.map(|length| format!("a length of {length}")));
    let line = estimate.map(|estimate| format!("\nEstimate, not proved: the network gives {estimate}."));
    proved(&answer.proved) + &line.unwrap_or_default()
}
