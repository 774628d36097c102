//! `trainer train`: one loop, one optimiser and one run directory, for a task of any area.

mod gradients;
mod launch;
mod metrics;
mod optimizer;
mod progress;
mod run;
mod run_dir;
mod schedule;
mod signals;
mod task;
mod tensorboard;

use std::{path::PathBuf, time::Duration};

use serde_json::json;

pub use gradients::Gradients;
pub use launch::{Common, Launch, fresh_weights};
pub use metrics::{Record, read_records};
pub use optimizer::Optimizer;
pub use run::{Plan, Summary, train};
pub use run_dir::{amend_setting, is_tested, read_best, read_memory, read_settings};
pub use schedule::{Kind, OptimizerSettings};
pub use task::{Round, Score, Stage, Task};

use crate::areas::{Settings, WithSettings};
use crate::failure::Result;
use crate::{
    device::DeviceArg,
    files,
    flags::minutes,
    output::{Output, millions},
    presets::SettingsArgs,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    settings: SettingsArgs,
    /// The run directory
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    device: DeviceArg,
    /// Start from this model's weights
    #[arg(long, value_name = "MODEL")]
    init: Option<PathBuf>,
    /// Checkpoint and stop after this long; the same command goes on from there
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        self.settings.area()?.run((self, output))
    }

    fn train<S: Settings>(self, output: &mut Output) -> Result<()> {
        let settings: S = self.settings.resolve()?;
        let init = self.init.as_deref().map(files::open_model).transpose()?;
        // Only the file's name goes on the card: a model is shared, and a path is private.
        let preset =
            std::path::Path::new(&self.settings.source).file_name().unwrap_or_default().to_string_lossy();
        let device = self.device.open()?;
        let summary = settings.train(Launch {
            preset: &preset,
            init,
            dir: &self.out,
            time_limit: self.minutes,
            device: &device,
            stopwatch: None,
        })?;

        let Summary { finished, tokens, seconds, model } = &summary;
        let scores = model.as_ref().map(|model| &model.card.scores);
        let answer = json!({ "finished": finished, "tokens": tokens, "seconds": seconds, "scores": scores });
        output.answer(&answer, || {
            let done = format!("{} tokens in {seconds:.0} s", millions(*tokens));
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
