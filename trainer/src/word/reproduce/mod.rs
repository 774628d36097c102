//! `trainer reproduce word`: the paper's tables and figures, at a budget of one's choosing.

mod figures;
mod report;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use relator_algebra::word::{Group, tasks::Sampler};
use relator_models::Model;
use relator_models::word::{Kind, shipped_name};
use serde::Serialize;
use serde_json::json;

use super::Settings;
use super::eval::scores::{Effort, Scorer, Scores};
use super::model::AnyEstimator;
use crate::areas::Settings as _;
use crate::device::{Device, DeviceArg};
use crate::failure::{Failure, Result};
use crate::flags::{count_up_to, minutes};
use crate::training::{Launch, read_records};
use crate::{files, output::Output, presets, reproduction};

const KINDS: [Kind; 3] = [Kind::Embedding, Kind::Length, Kind::Attack];
const DEFAULT_BUDGET: Duration = Duration::from_secs(30 * 60);
/// The networks that are trained here are scored on words up to this length.
const LONGEST: usize = 1000;
const TRIAL_STEPS: usize = 4;
/// What makes the paper's network small enough for a CPU, and gives it the sources of words that ours has.
const SHRUNK: [&str; 9] = [
    "model.graph.width=48",
    "model.graph.layers=3",
    "model.graph.outputs=32",
    "batch=16",
    "optimizer.rate=2e-3",
    "optimizer.warmup_steps=20",
    "optimizer.decay_share=0.4",
    "data.plain=1",
    "data.hard=1",
];

#[derive(clap::Args)]
pub struct Args {
    /// Where the report, the figures and the runs go. The same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// About how long to take. Without it, training has 30 minutes and the shipped models all their trials
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    budget: Option<Duration>,
    /// The trials in each row of a shipped model, whatever the budget [default: 1000, if the budget allows]
    #[arg(long, value_parser = count_up_to(1_000_000))]
    trials: Option<usize>,
    /// Train every network in full, and the paper's at its own size: hours of a GPU
    #[arg(long, conflicts_with = "budget")]
    paper_size: bool,
    /// The groups
    #[arg(long, value_delimiter = ',', default_value = "bs12,artin101", value_parser = ["bs12", "artin101"])]
    group: Vec<String>,
    /// Override a setting of every network that is trained, as in steps=500
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the training and the test words
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The networks that are compared on each task.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Network {
    Shipped,
    /// The shipped model's preset, trained here.
    Product,
    /// The paper's architecture, trained here.
    Graph,
    /// The same as `Product`, but given freely reduced words.
    ExactInputs,
}

impl Network {
    fn all(kind: Kind) -> &'static [Network] {
        let all = &[Network::Shipped, Network::Product, Network::Graph, Network::ExactInputs];
        if kind == Kind::Length { &all[..3] } else { all }
    }

    fn name(self) -> &'static str {
        match self {
            Network::Shipped => "shipped",
            Network::Product => "product",
            Network::Graph => "graph",
            Network::ExactInputs => "exact-inputs",
        }
    }
}

/// One network on one task.
#[derive(Clone, Copy, Serialize)]
struct Contest<'a> {
    group: &'a Group,
    kind: Kind,
    network: Network,
}

impl Contest<'_> {
    fn name(&self) -> String {
        format!("{}-{}-{}", self.group.text(), self.kind, self.network.name())
    }

    fn run_dir(&self, out: &Path) -> PathBuf {
        out.join("runs").join(self.name())
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    contest: Contest<'a>,
    /// The tokens and the seconds that the scored weights were trained for.
    budget: (u64, f64),
    exact_inputs: Vec<String>,
    scores: Scores,
}

impl Args {
    pub fn run(mut self, output: &mut Output) -> Result<()> {
        reproduction::drop_repeats(&mut self.group);
        let groups = self.group.iter().map(|name| Group::read(name).map_err(Failure::input));
        let groups = groups.collect::<Result<Vec<Group>>>()?;
        let tasks = KINDS.into_iter().flat_map(|kind| groups.iter().map(move |group| (kind, group)));
        let contests: Vec<Contest> = tasks
            .flat_map(|(kind, group)| {
                Network::all(kind).iter().map(move |&network| Contest { group, kind, network })
            })
            .collect();
        contests.iter().try_for_each(|&contest| self.settings(contest, &[]).map(drop))?;
        reproduction::claim(&self.out)?;
        let runs = self.out.join("runs");
        fs::create_dir_all(&runs).map_err(|error| Failure::writing(&runs, error))?;
        let device = self.device.open()?;

        // Each network has an equal share. One that is trained here spends most of it on that.
        let seconds = self.budget.unwrap_or(DEFAULT_BUDGET).as_secs_f64() / contests.len() as f64;
        let entries = contests.iter().map(|&contest| self.entry(contest, seconds, &device));
        let entries = entries.collect::<Result<Vec<Entry>>>()?;
        figures::write(&self.out, &groups, self.seed)?;
        let report = report::markdown(&entries, &device);
        reproduction::publish(&self.out, report, &json!({ "networks": entries }), output)
    }

    fn preset(&self, Contest { group, kind, network }: Contest) -> String {
        match network {
            Network::Graph => format!("word-paper-{}-{kind}", group.text()),
            _ => shipped_name(group.text(), kind),
        }
    }

    fn settings(&self, contest: Contest, changes: &[String]) -> Result<Settings> {
        let mut all = vec![format!("seed={}", self.seed)];
        match contest.network {
            Network::Graph if !self.paper_size => all.extend(SHRUNK.map(String::from)),
            Network::ExactInputs => all.push("model.freely_reduced=true".into()),
            _ => {}
        }
        all.extend(changes.iter().chain(&self.set).cloned());
        presets::resolve(&self.preset(contest), &all)
    }

    /// How many steps take `seconds`, from a trial run. It is made twice, because a GPU compiles at first.
    fn steps_within(&self, contest: Contest, seconds: f64, device: &Device) -> Result<usize> {
        let (mut settings, dir) = (self.settings(contest, &[])?, self.out.join("runs").join("trial"));
        let full = std::mem::replace(&mut settings.steps, TRIAL_STEPS);
        (settings.scoring.trials, settings.scoring.lengths) = (1, vec![10]);
        let time = || {
            _ = fs::remove_dir_all(&dir);
            settings.train(Launch::whole("trial", &dir, device))?;
            let records = read_records(&dir)?;
            fs::remove_dir_all(&dir).map_err(|error| Failure::writing(&dir, error))?;
            Ok::<_, Failure>(records.last().map_or(seconds, |record| record.seconds))
        };
        let trial = if device.is_cpu() { time()? } else { time()?.min(time()?) };
        Ok(((TRIAL_STEPS as f64 * seconds / trial) as usize).clamp(1, full))
    }

    fn train(&self, contest: Contest, seconds: f64, device: &Device) -> Result<Model> {
        let (dir, mut changes) = (contest.run_dir(&self.out), Vec::new());
        if !self.paper_size {
            let path = self.out.join("runs").join(format!("{}.steps", contest.name()));
            let steps = reproduction::sized_once(&path, || self.steps_within(contest, seconds, device))?;
            // Validation is kept to a part of the work, however small that is.
            changes.extend([
                format!("steps={steps}"),
                format!("scoring.trials={}", (steps / 20).clamp(4, 200)),
                "scoring.validations=8".into(),
                format!("scoring.lengths=[50, 100, 250, {LONGEST}]"),
            ]);
        }
        self.settings(contest, &changes)?.train(Launch::whole(&self.preset(contest), &dir, device))?;
        files::open_model(&dir)
    }

    fn entry<'a>(&self, contest: Contest<'a>, seconds: f64, device: &Device) -> Result<Entry<'a>> {
        let name = contest.name();
        note!("{name}");
        let (model, effort) = if contest.network == Network::Shipped {
            let model =
                files::shipped_model(&self.preset(contest)).expect("a model is shipped for each task");
            let seconds = self.budget.and(Some(seconds)).filter(|_| self.trials.is_none());
            (model, Effort { trials: self.trials.unwrap_or(Effort::FULL.trials), seconds, ..Effort::FULL })
        } else if self.paper_size {
            (self.train(contest, seconds, device)?, Effort::FULL)
        } else {
            let effort = Effort { longest: LONGEST, seconds: Some(0.3 * seconds), ..Effort::FULL };
            (self.train(contest, 0.55 * seconds, device)?, effort)
        };
        let effort = Effort { hard_only: contest.network == Network::ExactInputs, ..effort };

        // Scores are kept under all that they depend on, so that no other model's are ever reported.
        let mut hasher = DefaultHasher::new();
        (model.to_bytes(), json!([effort, self.seed]).to_string()).hash(&mut hasher);
        let path = self.out.join("runs").join(format!("{name}.{:016x}.json", hasher.finish()));
        let scores = reproduction::remembered(&path, || {
            let (sampler, estimator) =
                (Sampler::new(contest.group)?, AnyEstimator::load(&model, &path, device)?);
            Scorer { sampler: &sampler, estimator: &estimator, kind: contest.kind, seed: self.seed }
                .score(effort)
        })?;
        let budget = (model.card.training.tokens, model.card.training.seconds);
        Ok(Entry { contest, budget, exact_inputs: model.card.exact_inputs, scores })
    }
}
