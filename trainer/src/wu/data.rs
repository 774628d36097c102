//! Training words: drawn by the algebra on worker threads, or kept from the network's own attempts.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, mpsc};

use rand::RngExt;
use rayon::prelude::*;
use relator_algebra::random::{Random, below, seeded};
use relator_algebra::wu::{self, Attempt, Core, Trees};
use relator_algebra::{Split, Word, wu::random_prefix};
use relator_models::wu::{Batch, Example, Prompt};
use serde::Serialize;

use super::Settings;
use crate::{areas::bad_settings, failure::Result};

const STEPS_PER_ROUND: u64 = 16;

/// The rounds that a stage of so many `steps` has.
pub fn rounds_in(steps: u64) -> usize {
    steps.div_ceil(STEPS_PER_ROUND) as usize
}

/// The steps of one of them, counted from its first.
pub fn steps_of(round: usize, steps: u64) -> Range<u64> {
    0..STEPS_PER_ROUND.min(steps - round as u64 * STEPS_PER_ROUND)
}

/// The separate uses of a run's seed.
#[derive(Clone, Copy)]
pub enum Purpose {
    Pretraining = 1,
    Prompts,
    Attempts,
}

impl Purpose {
    /// The first of the random streams that belong to `round`.
    pub fn stream(self, round: usize) -> u64 {
        (self as u64) << 60 | (round as u64) << 20
    }
}

/// The sources of one run.
pub struct Data {
    settings: Settings,
    trees: Trees,
    /// The core of the non-trivial validation words.
    held_out: Option<u64>,
}

/// One round of pretraining, with the cores of the cycles in it.
pub type Drawn = (Vec<Batch>, Vec<u64>);

/// An example, as `trainer data` writes it.
#[derive(Serialize)]
struct Line {
    word: Word,
    label: wu::Label,
    given: usize,
    nontrivial: bool,
}

impl Data {
    pub fn new(settings: &Settings) -> Result<Data> {
        let (model, pretraining) = (&settings.model, &settings.pretraining);
        let trees = pretraining.sampler.prepare(model.n, model.max_length, settings.seed);
        let trees = trees.map_err(bad_settings)?;
        let held_out = wu::nontrivial_examples(model.n).first().map(|word| Core::of(word).fingerprint());
        let data = Data { settings: settings.clone(), trees, held_out };

        let mut random = seeded(settings.seed, 0);
        let mut fits = || data.constructed(&mut random).word.len() <= model.max_length;
        if pretraining.constructed > 0.0 && (model.n.get() > 6 || !(0..100).any(|_| fits())) {
            return Err(bad_settings("constructed cycles are longer than model.max_length"));
        }
        Ok(data)
    }

    fn steps(&self) -> u64 {
        self.settings.pretraining.tokens.div_ceil(self.settings.batch_rows as u64)
    }

    pub fn rounds(&self) -> usize {
        rounds_in(self.steps())
    }

    /// Starts drawing the rounds of pretraining from `first` on, two ahead of their use.
    pub fn draw_ahead(self: &Arc<Data>, first: usize) -> mpsc::Receiver<Drawn> {
        let (data, (sender, receiver)) = (Arc::clone(self), mpsc::sync_channel(2));
        std::thread::spawn(move || {
            (first..data.rounds()).try_for_each(|round| sender.send(data.draw(round)))
        });
        receiver
    }

    fn batch(&self, round: usize, step: u64) -> Batch {
        let Settings { seed, batch_rows, model, .. } = &self.settings;
        let mut random = seeded(*seed, Purpose::Pretraining.stream(round) + step);
        let examples = std::iter::repeat_with(|| self.example(&mut random));
        let mut examples = examples.filter(|example| self.may_train_on(&example.word)).peekable();
        Batch::pack(model, &mut examples, *batch_rows)
    }

    pub fn draw(&self, round: usize) -> Drawn {
        let batches: Vec<Batch> =
            steps_of(round, self.steps()).into_par_iter().map(|step| self.batch(round, step)).collect();
        let words = batches.par_iter().flat_map_iter(Batch::examples).map(|example| &example.word);
        let cores = words
            .filter(|word| wu::is_cycle(word, self.settings.model.n))
            .map(|word| Core::of(word).fingerprint())
            .collect();
        (batches, cores)
    }

    /// `trainer data`: the words of pretraining.
    pub fn write(&self, writer: crate::data::Writer) -> Result<()> {
        if self.settings.self_training.rounds > 0 {
            note!(
                "note: self-training's words come from the network as it learns, so they are not among these"
            );
        }
        let line = |example: &Example| {
            let Example { word, given, nontrivial } = example.clone();
            Line { label: wu::Residuals::of(&word, self.settings.model.n).label(), word, given, nontrivial }
        };
        let lines = |batch: Batch| Vec::from_iter(batch.examples().iter().map(line));
        writer.write(self.rounds(), |round| {
            Ok(steps_of(round, self.steps()).map(move |step| self.batch(round, step)).flat_map(lines))
        })
    }

    fn may_train_on(&self, word: &Word) -> bool {
        word.len() <= self.settings.model.max_length
            && wu::split_of(word) == Split::Train
            && self.held_out != Some(Core::of(word).fingerprint())
    }

    fn example(&self, random: &mut Random) -> Example {
        let shares = &self.settings.pretraining;
        let point = random.random::<f64>() * shares.total();
        if point >= shares.paper + shares.boundaries + shares.constructed {
            let index = below(random, self.settings.model.n.get() + 1);
            return Example::whole(self.trees.single(random, index));
        }
        if point >= shares.paper + shares.boundaries {
            return self.constructed(random);
        }
        Example::whole(if point < shares.paper {
            self.trees.partial(random)
        } else {
            self.trees.boundary(random)
        })
    }

    fn prefix(&self, random: &mut Random) -> Word {
        let length = below(random, self.settings.self_training.longest_prefix + 1);
        random_prefix(random, self.settings.model.n, length, Split::Train)
    }

    fn constructed(&self, random: &mut Random) -> Example {
        let (n, prefix) = (self.settings.model.n, self.prefix(random));
        Example {
            word: wu::construct(random, n, &prefix),
            given: prefix.len(),
            nontrivial: n.class_is_known(),
        }
    }

    /// The prompts of a round of self-training. With a class token, one in eight goes without it, which
    /// asks for a boundary.
    pub fn prompts(&self, round: usize) -> Vec<Prompt> {
        let Settings { seed, model, self_training, .. } = &self.settings;
        let mut random = seeded(*seed, Purpose::Prompts.stream(round));
        let prompt = |index| Prompt {
            prefix: self.prefix(&mut random),
            nontrivial: model.class_token && index % 8 > 0,
        };
        (0..self_training.attempts).map(prompt).collect()
    }

    /// The attempts that are worth learning from, whose cores then join `seen`. The conditions
    /// shut out the two known ways of completing every prefix with one cycle.
    pub fn keep(&self, prompts: &[Prompt], attempts: Vec<Attempt>, seen: &mut HashSet<u64>) -> Vec<Example> {
        let sound = |(attempt, prompt): (Attempt, &Prompt)| {
            let (given, nontrivial) = (attempt.prefix.len(), attempt.is_nontrivial());
            let as_asked = !self.settings.model.class_token || nontrivial == prompt.nontrivial;
            let Attempt { word, cycle, .. } = attempt;
            let core = (cycle && as_asked && wu::prefix_survives(given, &word) && self.may_train_on(&word))
                .then(|| Core::of(&word))?;
            core.is_indecomposable(self.settings.model.n)
                .then(|| (core.fingerprint(), Example { word, given, nontrivial }))
        };
        let sound: Vec<_> = attempts.into_par_iter().zip(prompts).filter_map(sound).collect();
        sound.into_iter().filter_map(|(core, example)| seen.insert(core).then_some(example)).collect()
    }

    /// The sources, for the model's card.
    pub fn sources(&self) -> Vec<String> {
        let Settings { pretraining, self_training, distillation, .. } = &self.settings;
        let drawn = |share: f64| pretraining.tokens > 0 && share > 0.0;
        let sources = [
            (drawn(pretraining.paper), "the paper's words, in all subgroups but one"),
            (drawn(pretraining.boundaries), "sampled boundaries"),
            (drawn(pretraining.constructed), "cycles constructed by the algebra"),
            (drawn(pretraining.single.unwrap_or(0.0)), "words of single subgroups"),
            (self_training.rounds > 0, "its own verified cycles"),
            (distillation.is_some(), "a teacher to steer away from"),
        ];
        sources.into_iter().filter(|(used, _)| *used).map(|(_, source)| source.to_owned()).collect()
    }
}
