//! The speed of sampling words, by the code behind `wu generate`.

use std::path::Path;

use burn::tensor::TensorData;
use relator_algebra::random::{reduced_word, seeded};
use relator_models::wu::{self as networks, Prompt};
use relator_models::{Model, ModelConfig, archive::Arrays};
use serde_json::{Value, json};

use super::cases::{Network, Recipe};
use super::{Args, report::Measurement};
use crate::failure::{Failure, Result};
use crate::{files, training::fresh_weights, wu};

const PREFIX_LETTERS: usize = 5;

/// A step writes one word in each of the `streams`. A fresh network is left in `dir`.
pub fn time(args: &Args, network: &Network, streams: usize, dir: &Path) -> Result<Measurement> {
    let (stopwatch, device) = (args.stopwatch(), args.open_device()?);
    let shipped = |name| files::shipped_model(name).expect("a case names a shipped model");
    let model = match network {
        Network::Shipped(name) => shipped(name),
        Network::Fresh(recipe) => {
            let model = endless(&recipe.under(args), shipped("wu-n4"))?;
            files::write(&dir.join("fresh.safetensors"), &model.to_bytes()).map(|()| model)?
        }
    };
    let generator = wu::load_generator(&model, dir, &device)?;
    let (config, random) = (generator.config(), &mut seeded(args.seed.into(), 0));
    let mut decoding = device.decoding(args.seed.into());
    stopwatch.repeat(|| {
        let prompt =
            |_| Prompt { prefix: reduced_word(random, config.n.get(), PREFIX_LETTERS), nontrivial: false };
        let words = generator.write(&(0..streams).map(prompt).collect::<Vec<_>>(), 1, &decoding)?;
        decoding.first_stream += streams as u64;
        if matches!(network, Network::Fresh(_)) && words.iter().any(|word| word.len() < config.max_length) {
            return Err(Failure::other("a fresh network ended a word early"));
        }
        Ok(words.iter().map(|word| word.len() - PREFIX_LETTERS).sum())
    })?;
    stopwatch.read("letters", device.to_string())
}

/// Random weights that never end a word, so that any program can be given the same work. They take
/// the place of those in `model`.
fn endless(recipe: &Recipe, Model { mut card, .. }: Model) -> Result<Model> {
    let settings: wu::Settings = recipe.resolve()?;
    let config = &settings.model;
    let mut weights = fresh_weights(settings.seed, || networks::Network::new(config, &Default::default()))?;
    // Every token sets the first channel high, and the last logit, which ends a word, opposes it.
    edit(&mut weights, "embedding.weight", |_, column, value| if column == 0 { 10.0 } else { value });
    let end = 2 * config.n.get();
    edit(&mut weights, "head.weight", |row, column, value| match row {
        0 if column == end => -3.0,
        0 => 0.0,
        _ => value,
    });
    (card.model, card.exact_inputs) = (ModelConfig::Wu(config.clone()), config.exact_inputs());
    card.training.preset = "untrained".into();
    (card.training.data, card.training.tokens, card.training.seconds) = (Vec::new(), 0, 0.0);
    (card.training.settings, card.scores) = (json!(settings), Value::Null);
    Ok(Model::new(card, weights))
}

/// Changes each entry of the matrices whose names have this `ending`, given its row and its column.
fn edit(weights: &mut Arrays, ending: &str, change: impl Fn(usize, usize, f32) -> f32) {
    for (_, matrix) in weights.iter_mut().filter(|(name, _)| name.ends_with(ending)) {
        let columns = matrix.shape[1];
        let changed = (0..).zip(matrix.iter()).map(|(at, value)| change(at / columns, at % columns, value));
        *matrix = TensorData::new(changed.collect(), matrix.shape.clone());
    }
}
