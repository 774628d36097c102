//! `trainer train`: one loop, one optimiser and one run directory, for a task of any area.

mod launch;
mod optimizer;
mod progress;
mod run;
mod run_dir;
mod task;

use std::{path::PathBuf, time::Duration};

use serde_json::json;

pub use launch::{Common, Launch, fresh_weights};
pub use optimizer::{Gradients, OptimizerSettings};
pub use run::{Plan, Summary, train};
pub use run_dir::{Record, read_memory, read_records};
pub use task::{Round, Score, Stage, Task};

use crate::areas::{Settings, WithSettings};
use crate::failure::Result;
use crate::{device::DeviceArg, files, flags::minutes, output::Output, presets};

#[derive(clap::Args)]
pub struct Args {
    /// A preset (see `trainer presets`) or a TOML file
    #[arg(value_name = "PRESET|FILE.toml")]
    source: String,
    /// The run directory
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The group of a word preset: bs12, artin101, a presentation, or a file
    #[arg(long, value_name = "G")]
    group: Option<String>,
    #[command(flatten)]
    device: DeviceArg,
    /// Start from this model's weights
    #[arg(long, value_name = "MODEL")]
    init: Option<PathBuf>,
    /// Checkpoint and stop after this long; the same command goes on from there
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Override a setting, as in model.layers=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Args {
    pub fn run(mut self, output: &mut Output) -> Result<()> {
        self.set.extend(self.group.take().map(|group| format!("group={}", toml::Value::from(group))));
        presets::area_of(&self.source, &self.set)?.run((self, output))
    }

    fn train<S: Settings>(self, output: &mut Output) -> Result<()> {
        let settings: S = presets::resolve(&self.source, &self.set)?;
        let init = self.init.as_deref().map(files::open_model).transpose()?;
        // Only the file's name goes on the card: a model is shared, and a path is private.
        let preset = std::path::Path::new(&self.source).file_name().unwrap_or_default().to_string_lossy();
        let device = self.device.open()?;
        let summary = settings.train(Launch {
            preset: &preset,
            init,
            dir: &self.out,
            time_limit: self.minutes,
            device: &device,
        })?;

        let Summary { finished, tokens, seconds, model } = &summary;
        let scores = model.as_ref().map(|model| &model.card.scores);
        let answer = json!({ "finished": finished, "tokens": tokens, "seconds": seconds, "scores": scores });
        output.answer(&answer, || {
            let done = format!("{:.1}M tokens in {seconds:.0} s", *tokens as f64 / 1e6);
            match scores.filter(|_| *finished) {
                Some(scores) => {
                    let best = self.out.join(files::BEST_MODEL);
                    format!("{}\nfinished: {done}; the model is {}", S::test_table(scores), best.display())
                }
                None => format!("stopped after {done}; the same command resumes the run"),
            }
        })
    }
}

impl WithSettings for (Args, &mut Output) {
    fn run<S: Settings>(self) -> Result<()> {
        self.0.train::<S>(self.1)
    }
}
