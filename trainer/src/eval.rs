//! `trainer eval`: a model's scores beside those of the baselines, in any area.

use std::path::PathBuf;

use burn::tensor::{Tensor, backend::Backend};
use relator_models::{Card, ModelConfig};
use serde::de::DeserializeOwned;

use crate::failure::Result;
use crate::output::{Output, millions};
use crate::{braid, device::DeviceArg, files, flags::any_is_set, flags::count_up_to, word, wu};

const TRIALS: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A model file, a run directory or a shipped model's name, such as wu-n4
    #[arg(value_name = "MODEL|DIR")]
    pub model: PathBuf,
    /// The words in each row of the table of a translator, a braid model or a word model
    #[arg(long, default_value_t = TRIALS, value_parser = count_up_to(1_000_000))]
    pub trials: usize,
    #[command(flatten)]
    pub device: DeviceArg,
    /// Seeds the test words and the attempts
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten, next_help_heading = "Generators of cycles")]
    pub wu: wu::eval::Flags,
    #[command(flatten, next_help_heading = "Models of the word problem")]
    pub word: word::eval::Flags,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let model = files::open_model(&self.model)?;
        self.note_unread_flags(&model.card.model);
        match &model.card.model {
            ModelConfig::Wu(config) => wu::eval::run(&self, &model, config, output),
            ModelConfig::WuTranslator(config) => wu::translator::eval::run(&self, &model, config, output),
            ModelConfig::Braid(config) => braid::eval::run(&self, &model, config, output),
            ModelConfig::Word(config) => word::eval::run(&self, &model, config, output),
        }
    }

    fn note_unread_flags(&self, model: &ModelConfig) {
        let is_generator = matches!(model, ModelConfig::Wu(_));
        if is_generator && self.trials != TRIALS {
            note!("note: a generator of cycles ignores --trials; --prefixes and --samples size its test");
        }
        if !is_generator && any_is_set(&self.wu) {
            note!("note: this model ignores the flags for generators of cycles; --trials sizes its test");
        }
        if !matches!(model, ModelConfig::Word(_)) && any_is_set(&self.word) {
            note!("note: only a model of the word problem reads --longest");
        }
    }
}

/// The rows of the final test among a card's `scores`.
pub fn test_rows<Row: DeserializeOwned>(scores: &serde_json::Value) -> Vec<Row> {
    serde_json::from_value(scores["test"].clone()).unwrap_or_default()
}

/// The loss per token, if there is a token, from each batch's mean loss and tokens.
pub fn mean_loss<B: Backend>(batches: impl Iterator<Item = (Tensor<B, 1>, usize)>) -> Result<Option<f64>> {
    let (mut sum, mut all) = (0.0, 0);
    for (loss, tokens) in batches {
        sum += loss.try_into_data()?.iter::<f64>().sum::<f64>() * tokens as f64;
        all += tokens;
    }
    Ok((all > 0).then(|| sum / all as f64))
}

/// What a model is, and what it was given.
pub fn describe(card: &Card) -> String {
    let (training, inputs) = (&card.training, &card.exact_inputs);
    let inputs = if inputs.is_empty() { "none".into() } else { inputs.join("; ") };
    let (preset, tokens, data) = (&training.preset, millions(training.tokens), training.data.join("; "));
    format!(
        "model         {preset}, on {}\ntrained on    {tokens} tokens: {data}\nexact inputs  {inputs}",
        card.group
    )
}
