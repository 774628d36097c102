//! `trainer train`: one loop, one optimiser and one run directory, for a task of any area.

mod optimizer;
mod progress;
mod run;
mod run_dir;
mod task;

use std::{path::PathBuf, time::Duration};

use serde_json::json;

pub use optimizer::{Gradients, OptimizerSettings};
pub use run::{Plan, Summary, train};
pub use run_dir::{Record, read_memory, read_records};
pub use task::{Round, Score, Stage, Task};

use crate::failure::Result;
use crate::{device::DeviceArg, files, output::Output, presets, wu};

#[derive(clap::Args)]
pub struct Args {
    /// A preset (see `trainer presets`) or a TOML file
    #[arg(value_name = "PRESET|FILE.toml")]
    source: String,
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
    /// Override a setting, as in model.layers=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

/// Reads a number of minutes.
pub fn minutes(text: &str) -> std::result::Result<Duration, &'static str> {
    let minutes = text.trim().parse::<f64>().ok().filter(|minutes| *minutes > 0.0);
    let duration = minutes.and_then(|minutes| Duration::try_from_secs_f64(minutes * 60.0).ok());
    duration.ok_or("give a positive number of minutes")
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let settings: wu::Settings = presets::resolve(&self.source, &self.set)?;
        settings.validate()?;
        let init = self.init.as_deref().map(files::open_model).transpose()?;
        // Only the file's name goes on the card: a model is shared, and a path is private.
        let preset = std::path::Path::new(&self.source).file_name().unwrap_or_default().to_string_lossy();
        let summary = wu::train(&settings, &preset, init, &self.out, self.minutes, &self.device.open()?)?;

        let Summary { finished, tokens, seconds, model } = &summary;
        let scores = model.as_ref().map(|model| &model.card.scores);
        let answer = json!({ "finished": finished, "tokens": tokens, "seconds": seconds, "scores": scores });
        output.answer(&answer, || {
            let done = format!("{:.1}M tokens in {seconds:.0} s", *tokens as f64 / 1e6);
            match scores.filter(|_| *finished) {
                Some(scores) => {
                    let best = self.out.join(files::BEST_MODEL);
                    format!(
                        "{}\nfinished: {done}; the model is {}",
                        wu::eval::test_table(scores),
                        best.display()
                    )
                }
                None => format!("stopped after {done}; the same command resumes the run"),
            }
        })
    }
}
