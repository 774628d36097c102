//! The runs behind Appendix D: the LSTM ensemble, the methods that failed, and the translator.

use std::path::PathBuf;

use burn::backend::Flex;
use burn::tensor::backend::Backend;
use relator_algebra::random::seeded;
use relator_algebra::wu::{Attempt, Baseline, Rank, TreeSampler};
use relator_algebra::{Split, Word};
use relator_models::Model;
use relator_models::wu::{Decoding, Nucleus, Strategy};
use serde::{Deserialize, Serialize};

use super::{PREFIX_LENGTH, Reproduction, spent};
use crate::areas::Settings as _;
use crate::failure::{Failure, Result};
use crate::training::Launch;
use crate::wu::failed::{Embedding, Outcome, Relaxation, SeqGan, maximise_activation};
use crate::wu::model::{config_of, load};
use crate::wu::scoring::{Protocol, Row};
use crate::wu::{Settings, translator};
use crate::{device, files, output::millions, presets, reproduction};

const TEMPERATURES: [f32; 3] = [0.5, 1.0, 2.0];
const SEQGAN_RATE: f64 = 1e-4;
/// The keys of `--set` that the translator takes too.
const SHAPE: [&str; 3] = ["model.layers", "model.width", "model.heads"];

/// One method of Appendix D.1 at one n.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub n: Rank,
    pub name: String,
    pub row: Row,
    /// What a failed method minimises, before and after.
    pub objective: Option<[f64; 2]>,
    /// That of its classifiers.
    pub accuracy: Option<f64>,
    /// What it was given, for people.
    pub effort: String,
}

impl Reproduction<'_> {
    pub fn lstm_settings(&self, n: Rank) -> Result<Settings> {
        // These come last, because a `--set` of either is meant for the transformers.
        let own = ["model.architecture=lstm", "model.method=ensemble"].map(String::from);
        presets::resolve("wu-lstm", &[&self.assignments(n, &[])[..], &own].concat())
    }

    /// The ensemble of LSTMs, by temperature sampling.
    pub fn lstm_ensemble(&self, n: Rank) -> Result<Vec<Entry>> {
        note!("n = {n}: lstm");
        let settings = self.lstm_settings(n)?;
        let dir = self.run_dir(n, "lstm");
        settings.train(Launch::whole("wu-lstm", &dir, &self.device))?;
        let model = files::open_model(&dir)?;
        let (generator, (tokens, seconds)) = (load(&model, &dir, &self.device)?, spent(&model));
        let entry = |temperature| {
            let strategy = Strategy::Nucleus(Nucleus { top_p: 1.0, temperature });
            let decoding = Decoding { strategy, ..self.device.decoding(0) };
            let row = Protocol::of(&settings).test(generator.as_ref(), decoding, &[PREFIX_LENGTH])?.remove(0);
            let effort = format!("{} tokens, {seconds:.0} s", millions(tokens));
            Ok(Entry {
                n,
                name: format!("lstm, τ = {temperature}"),
                row,
                objective: None,
                accuracy: None,
                effort,
            })
        };
        TEMPERATURES.into_iter().map(entry).collect()
    }

    /// Scores what `method` makes of held-out prefixes, unless that is on record.
    fn attempt(
        &self,
        n: Rank,
        name: &str,
        effort: String,
        method: impl FnOnce(&[Word]) -> Result<Outcome>,
    ) -> Result<Entry> {
        reproduction::remembered(&self.run_dir(n, name).with_extension("json"), || {
            note!("n = {n}: {name}");
            let protocol =
                Protocol { n, prefixes: self.scale.searched_prefixes(), samples: 5, seed: 0, seen: None };
            let prefixes = protocol.held_out(Split::Test, PREFIX_LENGTH);
            let prefixes: Vec<Word> =
                prefixes.into_iter().flat_map(|prefix| vec![prefix; protocol.samples]).collect();
            <Flex>::seed(&Default::default(), self.args.seed);
            let Outcome { words, objective, accuracy } = method(&prefixes)?;
            let judge = |(prefix, word)| Attempt::judge(prefix, word, n);
            let row = protocol.row(
                name,
                PREFIX_LENGTH,
                &Vec::from_iter(prefixes.into_iter().zip(words).map(judge)),
            );
            Ok(Entry { n, name: name.into(), row, objective: Some(objective), accuracy, effort })
        })
    }

    /// The embeddings and activation maximisation.
    pub fn relaxations(&self, n: Rank) -> Result<Vec<Entry>> {
        let (sampler, seed) = (TreeSampler::default(), self.args.seed);
        let trees = sampler.prepare(n, n.length_cap(), seed).map_err(Failure::other)?;
        // p·z·p⁻¹ has this length, so every prefix has a solution.
        let trick =
            Baseline::ConjugationTrick.prepare(n, n.length_cap(), &sampler, 0).map_err(Failure::other)?;
        let length = trick.propose(&[1; PREFIX_LENGTH], &mut seeded(0, 0)).len();
        let (steps, lessons) = (self.scale.search_steps(), self.scale.classifier_steps());
        let (search, effort) =
            (Relaxation { n, prefixes: &[], length, steps }, format!("{steps} steps on {length} letters"));

        let mut entries = Vec::new();
        for (name, embedding) in Embedding::ALL {
            entries.push(self.attempt(n, name, effort.clone(), |prefixes| {
                Ok(embedding.optimise(Relaxation { prefixes, ..search }, &mut seeded(seed, 0)))
            })?);
        }
        entries.push(self.attempt(
            n,
            "activation",
            format!("{lessons} steps of training, {effort}"),
            |prefixes| {
                Ok(maximise_activation(
                    Relaxation { prefixes, ..search },
                    &trees,
                    lessons,
                    &mut seeded(seed, 0),
                ))
            },
        )?);
        Ok(entries)
    }

    /// SeqGAN, from the `ignore` network and on its data.
    pub fn seqgan(&self, n: Rank) -> Result<Entry> {
        let (rounds, dir, seed) = (self.scale.seqgan_rounds(), self.run_dir(n, "ignore"), self.args.seed);
        self.attempt(n, "seqgan", format!("{rounds} rounds, from `ignore`"), |prefixes| {
            let model = files::open_model(&dir)?;
            let (config, mut random) = (config_of(&model, &dir)?, seeded(seed, 0));
            let sampler = self.settings(n, &[])?.pretraining.sampler;
            let trees = sampler.prepare(n, config.max_length, seed).map_err(Failure::other)?;
            let gan = SeqGan::new(config, &model.weights, SEQGAN_RATE, device::cpu().decoding(seed))?;
            gan.run(std::iter::repeat_with(|| trees.partial(&mut random)), rounds, prefixes)
        })
    }

    fn translator_preset(&self) -> &'static str {
        if self.args.paper_size { "wu-paper-translator" } else { "wu-translator" }
    }

    pub fn translator_settings(&self) -> Result<translator::Settings> {
        let is_shape = |text: &&String| SHAPE.iter().any(|key| text.starts_with(key));
        let mut changes = vec![format!("seed={}", self.args.seed)];
        changes.extend(self.scale.translator_changes());
        changes.extend(self.args.set.iter().filter(is_shape).cloned());
        presets::resolve(self.translator_preset(), &changes)
    }

    pub fn translator(&self) -> Result<Model> {
        note!("translator");
        let dir = self.translator_dir();
        self.translator_settings()?.train(Launch::whole(self.translator_preset(), &dir, &self.device))?;
        files::open_model(&dir)
    }

    pub fn translator_dir(&self) -> PathBuf {
        self.args.out.join("runs").join("translator")
    }
}
