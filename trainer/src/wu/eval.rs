//! `trainer eval`: a model's scores beside those of the baselines and the controls.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use relator_algebra::statistics::Share;
use relator_algebra::wu::{Baseline, TreeSampler};
use relator_models::Card;
use relator_models::wu::{Decoding, Strategy};
use serde_json::{Value, json};

use super::generate::{MOST_SAMPLES, count_up_to};
use super::proposer::{config_of, load};
use super::scoring::{LossWords, Losses, PREFIX_LENGTHS, Protocol, Row};
use super::task::seen_cores;
use crate::failure::Result;
use crate::output::{Output, table};
use crate::{device::DeviceArg, files, training};

const LEGEND: &str = "Brackets hold 95% intervals. The columns from `distinct` on are over the successes. \
                      `unseen` needs the run directory.";

#[derive(clap::Args)]
pub struct Args {
    /// A model file, a run directory or a shipped model's name, such as wu-n4
    #[arg(value_name = "MODEL|DIR")]
    model: PathBuf,
    /// How many held-out prefixes to try, if there are that many
    #[arg(long, default_value_t = 512, value_parser = count_up_to(100_000))]
    prefixes: usize,
    /// Attempts at each prefix
    #[arg(long, default_value_t = 5, value_parser = count_up_to(MOST_SAMPLES))]
    samples: usize,
    /// The lengths of the prefixes
    #[arg(long, value_name = "LETTERS", value_delimiter = ',', default_values_t = PREFIX_LENGTHS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(5..=4096))]
    prefix_length: Vec<usize>,
    /// Also score beam search, with as many beams as --samples
    #[arg(long)]
    beam: bool,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the prefixes and the attempts
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let model = files::open_model(&self.model)?;
        let config = config_of(&model);
        // The record of a run that began from another model lacks what that one saw.
        let on_record = self.model.is_dir() && model.card.training.started_from.is_none();
        let memory = if on_record { training::read_memory(&self.model)? } else { None };
        let seen = memory.as_ref().map(seen_cores);
        let Args { prefixes, samples, seed, .. } = self;
        let protocol = Protocol { n: config.n, prefixes, samples, seed, seen: seen.as_ref() };

        let device = self.device.open_for(prefixes * samples)?;
        let generator = load(&model, &self.model, &device)?;
        let mut rows = Vec::new();
        for strategy in [Strategy::NUCLEUS].into_iter().chain(self.beam.then_some(Strategy::BEAM)) {
            let decoding = Decoding { strategy, ..device.decoding(seed) };
            rows.extend(protocol.test(generator.as_ref(), decoding, &self.prefix_length)?);
        }
        for baseline in Baseline::ALL {
            rows.push(protocol.baseline(baseline, &TreeSampler::default(), self.prefix_length[0])?);
        }
        let losses = LossWords::new(config)?.losses(generator.as_ref())?;

        let answer =
            json!({ "card": model.card, "device": device.to_string(), "losses": losses, "rows": rows });
        output.answer(&answer, || {
            format!(
                "{}\n\n{}\n\n{LEGEND}\n{}",
                describe(&model.card),
                rows_table(&rows),
                describe_losses(&losses)
            )
        })
    }
}

fn describe(card: &Card) -> String {
    let (training, inputs) = (&card.training, &card.exact_inputs);
    let inputs = if inputs.is_empty() { "none".into() } else { inputs.join("; ") };
    let (preset, millions, data) = (&training.preset, training.tokens as f64 / 1e6, training.data.join("; "));
    format!(
        "model         {preset}, on {}\ntrained on    {millions:.1}M tokens: {data}\nexact inputs  {inputs}",
        card.group
    )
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

/// A share with its interval, as in `.951 [.942, .959]`.
pub fn interval(share: Option<Share>) -> String {
    share.filter(|share| share.trials > 0).map_or("-".into(), |share| share.to_string().replace("0.", "."))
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

/// The test rows among a card's `scores`.
pub fn test_rows(scores: &Value) -> Vec<Row> {
    serde_json::from_value(scores["test"].clone()).unwrap_or_default()
}

pub fn test_table(scores: &Value) -> String {
    rows_table(&test_rows(scores))
}
