//! `trainer reproduce wu`: the paper's experiments, at a budget of one's choosing.

mod figures;
mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use relator_algebra::wu::{Baseline, Leaves, Rank, TreeSampler};
use relator_models::Model;
use relator_models::wu::{Decoding, Strategy, shipped_name};
use serde::Serialize;

use super::Settings;
use super::eval::test_rows;
use super::proposer::load;
use super::scoring::{PREFIX_LENGTHS, Protocol, Row};
use crate::areas::Settings as _;
use crate::device::{Device, DeviceArg};
use crate::failure::{Failure, Result};
use crate::{files, flags, output::Output, presets, reproduction, training, training::Launch};

/// The networks that are compared, and the settings that make each.
const NETWORKS: [(&str, &[&str]); 6] = [
    ("ignore", &["model.method=ignore"]),
    ("mask", &["model.method=mask"]),
    ("prompt", &[]),
    ("ensemble", &["model.method=ensemble"]),
    ("negative", &["model.method=ignore", "pretraining.paper=0", "pretraining.boundaries=1"]),
    // At a weight of 1 the network no longer samples any cycle.
    ("distilled", &["distillation.weight=0.1"]),
];
const PREFIX_LENGTH: usize = PREFIX_LENGTHS[0];
const BASELINE_PREFIXES: usize = 2000;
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
    /// Override a setting of every network, as in model.layers=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the training and the baselines
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// One method at one n.
#[derive(Serialize)]
struct Entry {
    n: Rank,
    name: String,
    /// By sampling, or the baseline's own way.
    row: Row,
    beam: Option<Row>,
    /// The tokens and the seconds that training really took.
    budget: Option<(u64, f64)>,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        if let Some(n) = self.n.iter().find(|n| !(3..=5).contains(&n.get())) {
            return Err(Failure::Input(format!("the paper has n = 3, 4 and 5, not {n}")));
        }
        self.n.iter().try_for_each(|&n| self.settings(n, &[], self.tokens).map(drop))?;
        reproduction::claim(&self.out)?;
        let device = self.device.open()?;
        let tokens = if self.paper_size || self.tokens.is_some() {
            self.tokens
        } else {
            Some(reproduction::remembered(&self.out.join(TOKENS_FILE), || {
                self.tokens_within_budget(&device)
            })?)
        };

        figures::samplers(&self.out, self.seed)?;
        let (mut entries, mut random_search) = (Vec::new(), Vec::new());
        for &n in &self.n {
            for baseline in [Baseline::Random, Baseline::Evolutionary, Baseline::Greedy] {
                entries.push(self.baseline(n, baseline.name(), baseline, Leaves::default())?);
            }
            for (name, leaves) in
                [("naive", Leaves::Naive), ("bracket", Leaves::Bracket), ("innermost", Leaves::Innermost)]
            {
                random_search.push(self.baseline(n, name, Baseline::Random, leaves)?);
            }
            for (name, changes) in NETWORKS {
                entries.push(self.network(n, name, changes, tokens, &device)?);
            }
            entries.push(shipped_entry(n)?);
            figures::learning_curves(&self.out, n, &NETWORKS.map(|(name, _)| (name, self.run_dir(n, name))))?;
        }

        let report = report::markdown(&entries, &random_search, &self.n, &device);
        let results = serde_json::json!({ "table_2": entries, "random_search": random_search });
        reproduction::publish(&self.out, report, &results, output)
    }

    fn run_dir(&self, n: Rank, name: &str) -> PathBuf {
        self.out.join("runs").join(format!("n{n}-{name}"))
    }

    fn preset(&self, n: Rank) -> String {
        if self.paper_size { format!("wu-paper-n{n}") } else { "wu-compare".into() }
    }

    fn settings(&self, n: Rank, changes: &[String], tokens: Option<u64>) -> Result<Settings> {
        let mut all = vec![format!("model.n={n}"), format!("seed={}", self.seed)];
        if let Some(tokens) = tokens {
            // Scoring is kept to a part of the work, however small that is.
            all.extend([
                format!("pretraining.tokens={tokens}"),
                format!("scoring.prefixes={}", (tokens / 20_000).clamp(8, 512)),
            ]);
        }
        all.extend(changes.iter().chain(&self.set).cloned());
        presets::resolve(&self.preset(n), &all)
    }

    /// The tokens that each network can have, from the speed of a trial run.
    fn tokens_within_budget(&self, device: &Device) -> Result<u64> {
        let (n, trial) = (self.n[self.n.len() / 2], self.out.join("runs").join("trial"));
        let mut settings = self.settings(n, &[], None)?;
        settings.pretraining.tokens = 1 << 40;
        let mut records = Vec::new();
        // A GPU compiles its kernels during the first round, so the speed is taken from later ones.
        while records.len() < 2 {
            let time_limit = Some(Duration::from_secs(2));
            settings.train(Launch { time_limit, ..Launch::whole("trial", &trial, device) })?;
            records = training::read_records(&trial)?;
        }
        fs::remove_dir_all(&trial).map_err(|error| Failure::writing(&trial, error))?;
        let (first, last) = (&records[0], &records[records.len() - 1]);
        let speed = (last.tokens - first.tokens) as f64 / (last.seconds - first.seconds);
        // An ensemble costs n+1 networks, and scoring about as much again as training.
        let networks: usize = self.n.iter().map(|n| NETWORKS.len() + n.get()).sum();
        Ok((speed * self.budget.as_secs_f64() / (2 * networks) as f64).max(1.0) as u64)
    }

    fn baseline(&self, n: Rank, name: &str, baseline: Baseline, leaves: Leaves) -> Result<Entry> {
        let protocol = Protocol { n, prefixes: BASELINE_PREFIXES, samples: 5, seed: self.seed, seen: None };
        let row =
            protocol.baseline(baseline, &TreeSampler { leaves, ..TreeSampler::default() }, PREFIX_LENGTH)?;
        Ok(Entry { n, name: name.into(), row, beam: None, budget: None })
    }

    fn network(
        &self,
        n: Rank,
        name: &str,
        changes: &[&str],
        tokens: Option<u64>,
        device: &Device,
    ) -> Result<Entry> {
        note!("n = {n}: {name}");
        let mut changes: Vec<String> = changes.iter().map(|&change| change.into()).collect();
        let mut init = None;
        if name == "distilled" {
            // The prompt network is fine-tuned, for a quarter of its training, away from the negative one.
            let full = self.settings(n, &[], tokens)?;
            let teacher = toml::Value::from(self.run_dir(n, "negative").to_string_lossy().as_ref());
            changes.extend([
                format!("distillation.teacher={teacher}"),
                format!("pretraining.tokens={}", full.pretraining.tokens.div_ceil(4)),
                format!("optimizer.rate={:e}", full.optimizer.rate * full.self_training.rate_share),
            ]);
            init = Some(files::open_model(&self.run_dir(n, "prompt"))?);
        }
        let (settings, dir) = (self.settings(n, &changes, tokens)?, self.run_dir(n, name));
        settings.train(Launch { init, ..Launch::whole(&self.preset(n), &dir, device) })?;

        let model = files::open_model(&dir)?;
        let protocol = Protocol {
            n,
            prefixes: settings.scoring.prefixes,
            samples: settings.scoring.samples,
            seed: 0,
            seen: None,
        };
        let decoding = Decoding { strategy: Strategy::BEAM, ..device.decoding(0) };
        let beam = protocol.test(load(&model, &dir, device)?.as_ref(), decoding, &[PREFIX_LENGTH])?.pop();
        Ok(Entry { beam, ..entry_from_card(n, name, &model, &dir)? })
    }
}

fn entry_from_card(n: Rank, name: &str, model: &Model, path: &Path) -> Result<Entry> {
    let row = test_rows(&model.card.scores).into_iter().find(|row| row.prefix_length == PREFIX_LENGTH);
    let row =
        row.ok_or_else(|| Failure::Input(format!("{} has no test scores on its card", path.display())))?;
    let lineage =
        std::iter::successors(Some(&model.card.training), |training| training.started_from.as_deref());
    let budget =
        lineage.fold((0, 0.0), |(tokens, seconds), run| (tokens + run.tokens, seconds + run.seconds));
    Ok(Entry { n, name: name.into(), row, beam: None, budget: Some(budget) })
}

fn shipped_entry(n: Rank) -> Result<Entry> {
    let name = shipped_name(n, false);
    let model = files::shipped_model(&name).expect("a model is shipped for each n of the paper");
    entry_from_card(n, "shipped", &model, name.as_ref())
}
