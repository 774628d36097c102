//! `trainer eval` for the word problem: the table of the paper that a model is for, on test words.

mod paper;
pub mod scores;
pub mod tables;

use relator_algebra::word::tasks::Sampler;
use relator_models::{Model, word::Config};
use serde_json::json;

use super::model::{AnyEstimator, group_of};
use crate::eval::{Args, describe};
use crate::failure::Result;
use crate::{flags::count_up_to, output::Output};
use scores::{Effort, Scorer};

#[derive(clap::Args, PartialEq)]
#[group(id = "word")]
pub struct Flags {
    /// Leave out the rows whose length or noise is greater
    #[arg(long, value_name = "LETTERS", default_value_t = 20_000, value_parser = count_up_to(1_000_000))]
    longest: usize,
}

pub fn run(args: &Args, model: &Model, config: &Config, output: &mut Output) -> Result<()> {
    let group = group_of(model, &args.model)?;
    let device = args.device.open_for(args.trials)?;
    let (sampler, estimator) = (Sampler::new(&group)?, AnyEstimator::load(model, &args.model, &device)?);
    let scorer = Scorer { sampler: &sampler, estimator: &estimator, kind: config.kind, seed: args.seed };
    let scores = scorer.score(Effort { trials: args.trials, longest: args.word.longest, ..Effort::FULL })?;

    let answer = json!({ "card": model.card, "device": device.to_string(), "scores": scores });
    output.answer(&answer, || {
        let tables = tables::of_networks(&group, config.kind, &[("", &scores)]);
        format!("{}\n\n{tables}\n\n{}", describe(&model.card), tables::legend(config.kind))
    })
}
