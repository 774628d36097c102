//! `trainer word attack`: Wagner-Magyarik trials, for a model and for each shortcut.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use relator_algebra::Split;
use relator_algebra::word::tasks::{Exam, Sampler, Variant};
use relator_models::word::Kind;

use super::eval::tables::legend;
use super::{input::GroupArg, model::AnyEstimator};
use crate::failure::Result;
use crate::output::{Output, counted, interval, table};
use crate::{device::DeviceArg, flags::count_up_to};

const MAX_NOISE: u64 = 50_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    group: GroupArg,
    /// About how many letters encryption adds to the key
    #[arg(long, value_name = "LETTERS", default_value_t = 100)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_NOISE))]
    noise: usize,
    /// Use keys that look alike, and spell the whole ciphertext anew
    #[arg(long)]
    hard: bool,
    /// How many bits to encrypt, each under fresh keys
    #[arg(long, default_value_t = 1000, value_parser = count_up_to(1_000_000))]
    trials: usize,
    /// A model file or a run directory, in place of the shipped model
    #[arg(long, value_name = "MODEL|DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the keys, the bits and the noise
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let (group, Args { noise, trials, seed, .. }) = (self.group.read()?, &self);
        let (sampler, device) = (Sampler::new(&group)?, self.device.open_for(*trials)?);
        let estimator = AnyEstimator::open(self.model.as_deref(), &group, Kind::Attack, &device)?;
        let exam = Exam { sampler: &sampler, split: Split::Test, seed: *seed, trials: *trials };
        let variant = if self.hard { Variant::Hard } else { Variant::Paper };
        let row = exam.attack(variant, *noise, |words| estimator.embed(words))?;
        output.answer(&row, || {
            let shortcuts = row.shortcuts.iter().map(|each| (each.shortcut.name(), each.accuracy));
            let guessers = [("the model", row.accuracy)].into_iter().chain(shortcuts);
            format!(
                "{} with {} of noise, {}\n\n{}\n\nThe model's margin is {:.2} ± {:.2}.\n{}",
                counted(*trials, "bit"),
                counted(*noise, "letter"),
                if self.hard { "in the hard variant" } else { "encrypted as in the paper" },
                table(
                    ["guessed by", "accuracy"],
                    guessers.map(|(name, accuracy)| vec![name.into(), interval(Some(accuracy))])
                ),
                row.margin,
                row.deviation,
                legend(Kind::Attack)
            )
        })
    }
}
