//! `trainer bench`: the time and the memory of training, of generating and of every command.
//!
//! Each case has a process of its own, so that it has its own peak of memory and starts cold.

mod cases;
mod commands;
mod generation;
mod inputs;
mod process;
mod report;
mod stopwatch;
mod training;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, atomic::AtomicBool, atomic::Ordering};
use std::time::Duration;

use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

pub use stopwatch::Stopwatch;

use crate::device::{Choice, Device, DeviceArg};
use crate::failure::{Failure, Result};
use crate::output::{Output, counted};
use cases::{Case, Work};
use report::{Measurement, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Cases, or the first parts of their names, such as train or command/braid. train/PRESET and
    /// train/FILE.toml time any settings [default: all but the long ones]
    #[arg(value_name = "CASE")]
    cases: Vec<String>,
    /// Print the cases, and run none
    #[arg(long)]
    list: bool,
    /// Include the long cases, which otherwise run only when they alone are named
    #[arg(long)]
    all: bool,
    /// How long to time each case [default: 2, and 0.1 for a command]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Override a setting of the networks that are trained or freshly drawn, as in model.layers=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Where networks run: auto, cpu, cuda, cuda:N or wgpu
    #[arg(long, default_value = "auto", value_parser = |text: &str| text.parse::<Choice>().map(|_| text.to_owned()))]
    device: String,
    /// Seeds the words, the weights and the commands
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Leave the commands' inputs and the last fresh generator in this directory, for a profiler or another program
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Do the work of one case in this process, with its files in this directory.
    #[arg(long, hide = true)]
    inside: Option<PathBuf>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0 to 86400")
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<()> {
        let cases = cases::choose(&self.cases, self.all || self.list)?;
        if self.list {
            return cases.iter().try_for_each(|case| {
                let (name, long, work) = (&case.name, case.long, case.work.to_string());
                let text = || format!("{name:42} {:4} {work}", if long { "long" } else { "" });
                output.answer(&json!({ "case": name, "long": long, "work": work }), text)
            });
        }
        match &self.inside {
            Some(dir) => output.answer(&self.work(&cases[0].work, dir)?, String::new),
            None => self.measure_all(&cases, output),
        }
    }

    fn measure_all(&self, cases: &[Case], output: &mut Output) -> Result<()> {
        // A signal ends the run between two cases, so that their files are removed.
        let stopped = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stopped)).map_err(Failure::other)?;
        }
        let (mut outcomes, mut input_is_bad) = (Vec::new(), false);
        for (number, case) in (1..).zip(cases) {
            note!("{number}/{} {}", cases.len(), case.name);
            let result = self.measure(case);
            if stopped.load(Ordering::Relaxed) {
                break;
            }
            if let Err(failure) = &result {
                note!("error: {}: {failure}", case.name);
                input_is_bad |= matches!(failure, Failure::Input(_));
            }
            outcomes.push(Outcome::new(&case.name, result));
        }
        output.answers(&outcomes, || report::tables(&outcomes))?;
        match cases.len() - outcomes.iter().filter(|outcome| outcome.error.is_none()).count() {
            0 => Ok(()),
            missing => {
                let failure = if input_is_bad { Failure::Input } else { Failure::Other };
                Err(failure(format!("{} not measured", counted(missing, "case"))))
            }
        }
    }

    fn measure(&self, case: &Case) -> Result<Measurement> {
        let scratch = tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), error))?;
        let dir = self.keep.as_deref().unwrap_or(scratch.path());
        std::fs::create_dir_all(dir).map_err(|error| Failure::writing(dir, error))?;

        let mut inside = self.trainer()?;
        inside.args(["bench", "--json", "--device", &self.device, "--seed", &self.seed.to_string()]);
        inside.args(self.set.iter().flat_map(|assignment| ["--set", assignment]));
        inside.args(self.seconds.map(|seconds| format!("--seconds={}", seconds.as_secs_f64())));
        let (answer, usage) = process::answer(inside.arg("--inside").arg(dir).arg(&case.name))?;
        match &case.work {
            Work::Command(line) => commands::time(self, line, dir, &scratch.path().join("out")),
            _ => Ok(Measurement {
                peak_bytes: usage.peak_bytes,
                ..serde_json::from_str(&answer).map_err(Failure::other)?
            }),
        }
    }

    /// Even a command's words are drawn apart: a child's peak of memory starts from its parent's.
    fn work(&self, work: &Work, dir: &Path) -> Result<Option<Measurement>> {
        match work {
            Work::Train(recipe) => training::steps(self, recipe).map(Some),
            Work::Words(n) => training::words(self, *n).map(Some),
            Work::Batches(recipe) => training::batches(self, recipe).map(Some),
            Work::Generate(network, streams) => generation::time(self, network, *streams, dir).map(Some),
            Work::Command(line) => inputs::write_all(line, dir, self.seed.into()).map(|()| None),
        }
    }

    /// This program again, with as many threads.
    fn trainer(&self) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe().map_err(Failure::other)?);
        command.arg(format!("--threads={}", rayon::current_num_threads()));
        Ok(command)
    }

    fn open_device(&self) -> Result<Device> {
        DeviceArg::from(self.device.parse::<Choice>().map_err(Failure::input)?).open()
    }

    fn stopwatch(&self) -> Stopwatch {
        Stopwatch::new(self.seconds.unwrap_or(Duration::from_secs(2)))
    }
}
