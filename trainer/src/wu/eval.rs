//! `trainer eval` for a generator: its scores beside those of the baselines and the controls.

use clap::builder::RangedU64ValueParser;
use relator_algebra::wu::{Baseline, TreeSampler};
use relator_models::Model;
use relator_models::wu::{Config, Decoding, Strategy};
use serde_json::{Value, json};

use super::generate::MAX_SAMPLES;
use super::model::{SamplingArgs, load};
use super::scoring::{LossWords, Losses, PREFIX_LENGTHS, Protocol, Row};
use super::task::seen_cores;
use crate::failure::Result;
use crate::output::{Output, interval, table};
use crate::{eval, flags::count_up_to, training};

const LEGEND: &str = "Brackets hold 95% intervals. The columns from `distinct` on are over the successes. \
                      `unseen` needs the run directory.";

#[derive(clap::Args, PartialEq)]
pub struct Flags {
    /// How many held-out prefixes to try, if there are that many
    #[arg(long, default_value_t = 512, value_parser = count_up_to(100_000))]
    prefixes: usize,
    /// Attempts at each prefix
    #[arg(long, default_value_t = 5, value_parser = count_up_to(MAX_SAMPLES))]
    samples: usize,
    /// The lengths of the prefixes
    #[arg(long, value_name = "LETTERS", value_delimiter = ',', default_values_t = PREFIX_LENGTHS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(5..=4096))]
    prefix_length: Vec<usize>,
    /// Also score beam search, with as many beams as --samples
    #[arg(long)]
    beam: bool,
    #[command(flatten)]
    sampling: SamplingArgs,
}

pub fn run(args: &eval::Args, model: &Model, config: &Config, output: &mut Output) -> Result<()> {
    // The record of a run that began from another model lacks what that one saw.
    let on_record = args.model.is_dir() && model.card.training.started_from.is_none();
    let memory = if on_record { training::read_memory(&args.model)? } else { None };
    let seen = memory.as_ref().map(seen_cores);
    let (&Flags { prefixes, samples, beam, ref prefix_length, ref sampling }, seed) = (&args.wu, args.seed);
    let protocol = Protocol { n: config.n, prefixes, samples, seed, seen: seen.as_ref() };

    let device = args.device.open_for(prefixes * samples)?;
    let generator = load(model, &args.model, &device)?;
    let mut rows = Vec::new();
    for strategy in [sampling.strategy()].into_iter().chain(beam.then_some(Strategy::BEAM)) {
        let decoding = Decoding { strategy, ..device.decoding(seed) };
        rows.extend(protocol.test(generator.as_ref(), decoding, prefix_length)?);
    }
    for baseline in Baseline::ALL {
        rows.push(protocol.baseline(baseline, &TreeSampler::default(), prefix_length[0])?);
    }
    let losses = LossWords::new(config)?.losses(generator.as_ref())?;

    let answer = json!({ "card": model.card, "device": device.to_string(), "losses": losses, "rows": rows });
    output.answer(&answer, || {
        format!(
            "{}\n\n{}\n\n{LEGEND}\n{}",
            eval::describe(&model.card),
            rows_table(&rows),
            describe_losses(&losses)
        )
    })
}

fn describe_losses(losses: &Losses) -> String {
    let named = [
        ("the paper's words", losses.paper),
        ("trivial cycles", losses.trivial),
        ("non-trivial cycles", losses.nontrivial),
    ];
    let known = named.into_iter().filter_map(|(name, loss)| Some(format!("{:.3} on {name}", loss?)));
    format!("Validation loss: {}.", known.collect::<Vec<_>>().join(", "))
}

fn rows_table(rows: &[Row]) -> String {
    let any_of = format!("any of {}", rows.first().map_or(0, |row| row.scores.samples));
    let header = [
        "method",
        "prefix",
        "per sample",
        &any_of,
        "reduction",
        "distinct",
        "surviving",
        "indecomposable",
        "unseen",
        "non-trivial",
        "core length",
    ];
    let cells = |Row { method, nontrivial_prompt, prefix_length, scores }: &Row| {
        let method = format!("{method}{}", if *nontrivial_prompt { " --nontrivial" } else { "" });
        let lengths = scores
            .core_lengths
            .map(|lengths| format!("{} ({} to {})", lengths.median, lengths.min, lengths.max));
        let mut cells = vec![method, prefix_length.to_string()];
        cells.extend([scores.per_sample, scores.any_of].map(Some).map(interval));
        cells.push(format!("{:.3}", scores.reduction_ratio));
        cells.extend(
            [scores.distinct_cores, scores.surviving_prefixes, scores.indecomposable_cores]
                .map(Some)
                .map(interval),
        );
        cells.extend([scores.unseen_cores, scores.nontrivial].map(interval));
        cells.push(lengths.unwrap_or("-".into()));
        cells
    };
    table(header, rows.iter().map(cells))
}

pub fn test_table(scores: &Value) -> String {
    rows_table(&eval::test_rows(scores))
}
