//! Finding a generator, and running it on any backend.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use relator_algebra::{Word, wu::Rank};
use relator_kernels::Kernels;
use relator_models::wu::{
    Batch, Config, Decoding, Example, Generator, Nucleus, Prediction, Prompt, Strategy, shipped_name,
};
use relator_models::{FileError, Model, ModelConfig};

use crate::device::{Device, DeviceArg, Job};
use crate::failure::{Failure, Result};
use crate::{eval, files};

/// A [`Generator`] whose backend is no longer part of its type.
pub trait AnyGenerator: Sync {
    fn config(&self) -> &Config;
    fn write(&self, prompts: &[Prompt], samples: usize, decoding: &Decoding) -> Result<Vec<Word>>;
    fn next_letters(&self, prompt: &Prompt) -> Result<Prediction>;
    /// The cross-entropy per token of `examples`, if there are any.
    fn mean_loss(&self, examples: &[Example]) -> Result<Option<f64>>;
}

impl<B: Kernels> AnyGenerator for Generator<B> {
    fn config(&self) -> &Config {
        &self.config
    }

    fn write(&self, prompts: &[Prompt], samples: usize, decoding: &Decoding) -> Result<Vec<Word>> {
        // A decoding step is too short to split among a CPU's threads, so each gets prompts of its own.
        let share = prompts.len().div_ceil(rayon::current_num_threads()).max(1);
        if !B::ON_HOST || share >= prompts.len() {
            return Ok(pollster::block_on(self.complete(prompts, samples, decoding))?);
        }
        let parts = prompts.par_chunks(share).enumerate().map(|(part, prompts)| {
            let first_stream = decoding.first_stream + (part * share * samples) as u64;
            pollster::block_on(self.complete(prompts, samples, &Decoding { first_stream, ..*decoding }))
        });
        Ok(parts.collect::<std::result::Result<Vec<_>, _>>()?.concat())
    }

    fn next_letters(&self, prompt: &Prompt) -> Result<Prediction> {
        Ok(pollster::block_on(self.predict(prompt))?)
    }

    fn mean_loss(&self, examples: &[Example]) -> Result<Option<f64>> {
        let rows = self.config.rows_for(self.config.max_length).next_multiple_of(2048);
        let batches = Batch::pack_all(&self.config, examples.to_vec(), rows);
        let loss = |batch: &Batch| (self.network.loss(&self.config, batch, &self.device), batch.tokens());
        eval::mean_loss(batches.iter().map(loss))
    }
}

struct Load<'a>(&'a Model);

impl Job for Load<'_> {
    type Output = std::result::Result<Box<dyn AnyGenerator>, FileError>;

    fn run<B: Kernels>(self, device: B::Device) -> Self::Output {
        Ok(Box::new(Generator::<B>::load(self.0, &device)?))
    }
}

/// Puts `model`, which was read from `path`, on `device`.
pub fn load(model: &Model, path: &Path, device: &Device) -> Result<Box<dyn AnyGenerator>> {
    device.run(Load(model)).map_err(|error| files::unusable(path, error))
}

/// The shape of `model`, which was read from `path` and must be a generator.
pub fn config_of<'a>(model: &'a Model, path: &Path) -> Result<&'a Config> {
    match &model.card.model {
        ModelConfig::Wu(config) => Ok(config),
        other => Err(files::unusable(path, other.wrong_area("wu"))),
    }
}

#[derive(clap::Args)]
pub struct NetworkArgs {
    /// Ask for cycles of non-zero class (n ≤ 4)
    #[arg(long)]
    pub nontrivial: bool,
    /// A model file, a run directory or a shipped model's name [default: the shipped one for n]
    #[arg(long)]
    pub model: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
}

impl NetworkArgs {
    pub fn check_class_is_known(&self, n: Rank) -> Result<()> {
        if self.nontrivial && !n.class_is_known() {
            return Err(Failure::Input(format!(
                "--nontrivial needs n ≤ 4: for n = {n} the class is unknown"
            )));
        }
        Ok(())
    }

    /// Loads the model for `n`, on a device that suits a job of about `words` words.
    pub fn open(&self, n: Rank, words: usize) -> Result<(Box<dyn AnyGenerator>, Device)> {
        self.check_class_is_known(n)?;
        let name = shipped_name(n, self.nontrivial);
        let missing = "train one and pass --model, or use --method construct";
        let missing = || Failure::Input(format!("no model is shipped for n = {n}: {missing}"));
        let (path, model) = files::model_or_shipped(self.model.as_deref(), &name, missing)?;
        let config = config_of(&model, path)?;
        if config.n != n {
            return Err(Failure::Input(format!(
                "{} is a model for n = {}, not {n}",
                path.display(),
                config.n
            )));
        }
        if self.nontrivial && !config.class_token {
            note!("note: this model has no class token, so --nontrivial leaves its prompt as it is");
        }
        let device = self.device.open_for(words)?;
        Ok((load(&model, path, &device)?, device))
    }
}

fn positive_up_to(most: f32) -> impl Fn(&str) -> std::result::Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (1e-6..=most).contains(number));
        number.ok_or(format!("give a number above 0 and at most {most}"))
    }
}

#[derive(clap::Args, PartialEq)]
pub struct SamplingArgs {
    /// Sample among the likeliest letters that cover this probability
    #[arg(long, default_value_t = Nucleus::PAPER.top_p, value_parser = positive_up_to(1.0))]
    top_p: f32,
    /// Divides the logits before sampling
    #[arg(long, default_value_t = Nucleus::PAPER.temperature, value_parser = positive_up_to(100.0))]
    temperature: f32,
}

impl SamplingArgs {
    pub fn strategy(&self) -> Strategy {
        Strategy::Nucleus(Nucleus { top_p: self.top_p, temperature: self.temperature })
    }
}
