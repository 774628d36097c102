//! The speed of training, in the loop of `trainer train`, and of drawing its words.

use std::hint::black_box;

use relator_algebra::random::seeded;
use relator_algebra::wu::{Rank, TreeSampler};

use super::{Args, Stopwatch, cases::Recipe, report::Measurement};
use crate::areas::{Settings, WithSettings};
use crate::device::{self, Device};
use crate::failure::{Failure, Result};
use crate::{presets, training::Launch, wu};

const WORDS_PER_STEP: usize = 256;

struct Timed<'a>(&'a Recipe, &'a Device, &'a Stopwatch);

impl WithSettings for Timed<'_> {
    fn run<S: Settings>(self) -> Result<()> {
        let Timed(recipe, device, stopwatch) = self;
        let dir = tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), error))?;
        let launch = Launch { stopwatch: Some(stopwatch), ..Launch::whole("bench", dir.path(), device) };
        recipe.resolve::<S>()?.train(launch).map(drop)
    }
}

/// The first stage of a run, without its validations.
pub fn steps(args: &Args, recipe: &Recipe) -> Result<Measurement> {
    let (stopwatch, recipe, device) = (args.stopwatch(), recipe.under(args), args.open_device()?);
    presets::area_of(&recipe.source, &recipe.set)?.run(Timed(&recipe, &device, &stopwatch))?;
    stopwatch.read("tokens", device.to_string())
}

pub fn words(args: &Args, n: usize) -> Result<Measurement> {
    let (stopwatch, n) = (args.stopwatch(), Rank::new(n).map_err(Failure::input)?);
    let trees =
        TreeSampler::default().prepare(n, n.length_cap(), args.seed.into()).map_err(Failure::input)?;
    let random = &mut seeded(args.seed.into(), 1);
    stopwatch.repeat(|| {
        (0..WORDS_PER_STEP).for_each(|_| drop(black_box(trees.partial(random))));
        Ok(WORDS_PER_STEP)
    })?;
    stopwatch.read("words", "cpu (1 thread)".into())
}

/// The fastest that a GPU could train without waiting.
pub fn batches(args: &Args, recipe: &Recipe) -> Result<Measurement> {
    let (stopwatch, data) = (args.stopwatch(), wu::Data::new(&recipe.under(args).resolve()?)?);
    let mut rounds = (0..data.rounds()).cycle();
    stopwatch.repeat(|| {
        let round = rounds.next().ok_or_else(|| Failure::input("pretraining.tokens is 0"))?;
        Ok(data.draw(round).0.iter().map(|batch| batch.tokens()).sum())
    })?;
    stopwatch.read("tokens", device::cpu().to_string())
}
