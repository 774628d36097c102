//! `trainer reproduce wu`: the paper's experiments, at a budget of one's choosing.

mod appendix;
mod figures;
mod report;
mod scale;
mod table;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use relator_algebra::wu::Rank;
use relator_models::Model;
use serde::Serialize;

use scale::Scale;
use table::{Entry, NETWORKS};

use super::{Settings, scoring::PREFIX_LENGTHS, translator};
use crate::areas::Settings as _;
use crate::device::{Device, DeviceArg};
use crate::failure::{Failure, Result};
use crate::{eval, flags, output::Output, plot, presets, reproduction, training, training::Launch};

const PREFIX_LENGTH: usize = PREFIX_LENGTHS[0];
/// Holds the tokens for each network, so that a resumed reproduction asks for the same runs.
const TOKENS_FILE: &str = "tokens.txt";

#[derive(clap::Args)]
pub struct Args {
    /// Where the report, the figures and the runs go. The same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// About how long to take: a short trial run turns this into tokens for each network
    #[arg(long, value_name = "MINUTES", default_value = "30", value_parser = flags::minutes)]
    budget: Duration,
    /// The tokens for each network, in place of --budget
    #[arg(long, conflicts_with = "budget")]
    tokens: Option<u64>,
    /// Train the paper's own architectures, by default for as long as it did: days of a GPU
    #[arg(long, conflicts_with = "budget")]
    paper_size: bool,
    /// The numbers of generators
    #[arg(long, short, value_delimiter = ',', default_value = "3,4,5")]
    n: Vec<Rank>,
    /// Override a setting of every generator, as in model.layers=2. The translator takes the layers, width and heads
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the training and the baselines
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Everything that is measured: `results.json`.
#[derive(Default, Serialize)]
struct Results {
    table_2: Vec<Entry>,
    /// Under each sampler. The bracket sampler's entry is that of Table 2.
    random_search: Vec<Entry>,
    appendix: Vec<appendix::Entry>,
    translator: Vec<translator::eval::Row>,
    /// The tokens and the seconds that its training took.
    translator_budget: (u64, f64),
}

/// A reproduction under way.
struct Reproduction<'a> {
    args: &'a Args,
    device: Device,
    scale: Scale,
}

impl Args {
    pub fn run(mut self, output: &mut Output) -> Result<()> {
        reproduction::drop_repeats(&mut self.n);
        if let Some(n) = self.n.iter().find(|n| !(3..=5).contains(&n.get())) {
            return Err(Failure::Input(format!("the paper has n = 3, 4 and 5, not {n}")));
        }
        let mut reproduction =
            Reproduction { args: &self, device: self.device.open()?, scale: Scale(self.tokens) };
        for &n in &self.n {
            reproduction.check_networks(n)?;
            reproduction.lstm_settings(n)?;
        }
        reproduction.translator_settings()?;
        reproduction::claim(&self.out)?;
        if !self.paper_size && self.tokens.is_none() {
            let tokens = reproduction::sized_once(&self.out.join(TOKENS_FILE), || {
                reproduction.tokens_within_budget()
            })?;
            reproduction.scale = Scale(Some(tokens));
        }
        let results = reproduction.measure()?;
        let report = report::markdown(&results, &reproduction.draw()?, &reproduction.device);
        reproduction::publish(&self.out, report, &serde_json::json!(results), output)
    }
}

impl Reproduction<'_> {
    fn measure(&self) -> Result<Results> {
        let mut results = Results::default();
        for &n in &self.args.n {
            let rows = self.table_2(n)?;
            results.random_search.extend(self.random_search(&rows[0])?);
            results.table_2.extend(rows);
            results.appendix.extend(self.lstm_ensemble(n)?);
            results.appendix.extend(self.relaxations(n)?);
            results.appendix.push(self.seqgan(n)?);
        }
        results.appendix.extend(self.relaxations(Rank::new(Rank::MIN).expect("the least rank is one"))?);
        let model = self.translator()?;
        results.translator = eval::test_rows(&model.card.scores);
        results.translator_budget = spent(&model);
        Ok(results)
    }

    /// Writes the figures, and returns their files in the paper's order.
    fn draw(&self) -> Result<Vec<String>> {
        let mut all = vec![figures::samplers(self.args.seed), figures::translator(&self.translator_dir())?];
        all.extend(figures::training_words(self.args.seed, self.scale.baseline_prefixes() * 5)?);
        for &n in &self.args.n {
            all.extend(figures::learning_curves(
                n,
                &NETWORKS.map(|(name, _)| (name, self.run_dir(n, name))),
            )?);
        }
        all.sort_by(|a, b| a.0.cmp(&b.0));
        let write = |(name, charts): figures::Figure| {
            let file = format!("figure-{name}.svg");
            plot::write(&self.args.out.join(&file), &charts).map(|()| file)
        };
        all.into_iter().map(write).collect()
    }

    fn run_dir(&self, n: Rank, name: &str) -> PathBuf {
        self.args.out.join("runs").join(format!("n{n}-{name}"))
    }

    fn preset(&self, n: Rank) -> String {
        if self.args.paper_size { format!("wu-paper-n{n}") } else { "wu-compare".into() }
    }

    /// What every generator for `n` changes in its preset, and then its own `changes` and the user's.
    fn assignments(&self, n: Rank, changes: &[String]) -> Vec<String> {
        let common = [format!("model.n={n}"), format!("seed={}", self.args.seed)];
        [&common[..], &self.scale.network_changes(), changes, &self.args.set].concat()
    }

    fn settings(&self, n: Rank, changes: &[String]) -> Result<Settings> {
        presets::resolve(&self.preset(n), &self.assignments(n, changes))
    }

    /// The tokens that each network can have, from the speed of a trial run.
    fn tokens_within_budget(&self) -> Result<u64> {
        let (Args { n: ranks, out, budget, .. }, started) = (self.args, Instant::now());
        let (mut settings, trial) =
            (self.settings(ranks[ranks.len() / 2], &[])?, out.join("runs").join("trial"));
        settings.pretraining.tokens = 1 << 40;
        // An interrupted trial may have had other settings.
        _ = fs::remove_dir_all(&trial);
        let mut records = Vec::new();
        // A GPU compiles its kernels during the first round, so the speed is taken from later ones.
        while records.len() < 2 {
            let time_limit = Some(*budget / 200);
            settings.train(Launch { time_limit, ..Launch::whole("trial", &trial, &self.device) })?;
            records = training::read_records(&trial)?;
        }
        fs::remove_dir_all(&trial).map_err(|error| Failure::writing(&trial, error))?;
        let (first, last) = (&records[0], &records[records.len() - 1]);
        let speed = (last.tokens - first.tokens) as f64 / (last.seconds - first.seconds);
        Ok(scale::tokens_within(budget.saturating_sub(started.elapsed()), speed, ranks))
    }
}

/// The tokens and the seconds of all the training behind `model`.
fn spent(model: &Model) -> (u64, f64) {
    let lineage =
        std::iter::successors(Some(&model.card.training), |training| training.started_from.as_deref());
    lineage.fold((0, 0.0), |(tokens, seconds), run| (tokens + run.tokens, seconds + run.seconds))
}
