//! `trainer reproduce braid`: the paper's accuracy, its Figure 4, and its race with Artin's action.

mod report;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use relator_algebra::braid::untangle::Method;
use relator_algebra::braid::{Braid, artin_action, is_trivial};
use relator_algebra::{Split, statistics::Share};
use relator_models::braid::Design;
use serde::Serialize;

use super::model::{self, AnyAgent};
use super::scoring::Exam;
use super::{Settings, reinforcement};
use crate::areas::Settings as _;
use crate::device::{Device, DeviceArg};
use crate::failure::Result;
use crate::output::Output;
use crate::{files, flags, plot, presets, reproduction, training::Launch};
use report::{chart, markdown};

/// Figure 4a: these crossings, at the paper's limit of steps.
const CROSSINGS: [usize; 6] = [10, 12, 14, 16, 18, 20];
const PAPER_STEPS: usize = 50;
/// Figure 4b: these limits, at the most crossings.
const STEPS: [usize; 5] = [20, 35, 50, 75, 100];
/// The quickest counts, since other work can only slow a pass.
const TIMED_PASSES: usize = 5;
const PAPER_ITERATIONS: f64 = 10_000.0;
/// About what all ten runs of the paper's length take on one core.
const PAPER_MINUTES: f64 = 5.0;

#[derive(clap::Args)]
pub struct Args {
    /// Where the report, the figure and the runs go. The same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// About how long to take on one core. Below the default, each agent has fewer than the paper's 10,000 iterations
    #[arg(long, value_name = "MINUTES", default_value = "5", value_parser = flags::minutes)]
    budget: Duration,
    /// Override a setting of every agent, as in reinforcement.episodes=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    device: DeviceArg,
    /// Seeds the training and the test words
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One agent of the paper's, and the others on the same words within as many moves.
#[derive(Clone, Serialize)]
struct Entry {
    crossings: usize,
    steps: usize,
    iterations: usize,
    paper: Share,
    cancel: Share,
    policy: Share,
    /// Microseconds a word, one word at a time: the paper's agent, Artin's action, Dynnikov's coordinates.
    microseconds: [f64; 3],
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        self.settings(CROSSINGS[0], PAPER_STEPS)?;
        reproduction::claim(&self.out)?;
        // Each step waits for two rows, which no GPU speeds up.
        let device = self.device.open_for(1)?;
        let shipped = files::shipped_model("braid").expect("our agent is shipped");
        let ours = model::load(&shipped, Design::Graph, "braid".as_ref(), &device)?;
        let entry = |crossings, steps| self.entry(crossings, steps, ours.as_ref(), &device);

        let by_crossings = CROSSINGS
            .into_iter()
            .map(|crossings| entry(crossings, PAPER_STEPS))
            .collect::<Result<Vec<_>>>()?;
        let longest = &by_crossings[CROSSINGS.len() - 1];
        let at_steps =
            |steps| if steps == PAPER_STEPS { Ok(longest.clone()) } else { entry(longest.crossings, steps) };
        let by_steps = STEPS.into_iter().map(at_steps).collect::<Result<Vec<_>>>()?;

        let charts = [
            chart("(a) Share solved in 50 steps", "crossings", &by_crossings, |entry| entry.crossings),
            chart("(b) Share solved at 20 crossings", "most steps", &by_steps, |entry| entry.steps),
        ];
        plot::write(&self.out.join("figure-4.svg"), &charts)?;
        let report = markdown(&by_crossings, &by_steps, &device);
        let results = serde_json::json!({ "by_crossings": by_crossings, "by_steps": by_steps });
        reproduction::publish(&self.out, report, &results, output)
    }

    fn settings(&self, crossings: usize, steps: usize) -> Result<Settings> {
        let share = (self.budget.as_secs_f64() / 60.0 / PAPER_MINUTES).min(1.0);
        let scaled = |whole: f64| (whole * share).ceil();
        let own = [
            format!("seed={}", self.seed),
            format!("model.crossings={crossings}"),
            format!("reinforcement.steps={steps}"),
            format!("reinforcement.iterations={}", scaled(PAPER_ITERATIONS)),
            format!("scoring.words={}", scaled(1000.0).max(20.0)),
        ];
        presets::resolve(preset(crossings), &[&own[..], &self.set].concat())
    }

    fn entry(&self, crossings: usize, steps: usize, ours: &dyn AnyAgent, device: &Device) -> Result<Entry> {
        note!("{crossings} crossings, {steps} steps");
        let settings = self.settings(crossings, steps)?;
        let dir = self.out.join("runs").join(format!("crossings-{crossings}-steps-{steps}"));
        settings.train(Launch::whole(preset(crossings), &dir, device))?;
        let agent = model::load(&files::open_model(&dir)?, Design::Paper, &dir, device)?;

        let exam =
            Exam::new(reinforcement::size(&settings.model), Split::Test, self.seed, settings.scoring.words);
        let [paper, cancel] = reinforcement::rows(&exam, agent.as_ref(), Some(steps))?.map(|row| row.solved);
        let braids: Vec<Braid> = exam.braids().collect();
        let time = |work: &dyn Fn(&Braid)| {
            let pass = |_| {
                let started = Instant::now();
                braids.iter().for_each(work);
                started.elapsed().as_secs_f64() * 1e6 / braids.len() as f64
            };
            (0..TIMED_PASSES).map(pass).fold(f64::INFINITY, f64::min)
        };
        let microseconds = [
            time(&|braid| {
                drop(black_box(agent.attempts(
                    std::slice::from_ref(braid.word()),
                    Method::Paper,
                    Some(steps),
                )))
            }),
            time(&|braid| drop(black_box(artin_action(braid, usize::MAX)))),
            time(&|braid| _ = black_box(is_trivial(braid))),
        ];
        let policy = exam.network(ours, Method::Policy, Some(steps))?.solved;
        Ok(Entry {
            crossings,
            steps,
            iterations: settings.reinforcement.iterations,
            paper,
            cancel,
            policy,
            microseconds,
        })
    }
}

fn preset(crossings: usize) -> &'static str {
    if crossings == CROSSINGS[0] { "braid-paper" } else { "braid-paper-20" }
}
