//! Training our agent: it learns the moves of a wide search that needs no network.

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::tensor::Tensor;
use rayon::prelude::*;
use relator_algebra::Split;
use relator_algebra::braid::Braid;
use relator_algebra::braid::untangle::{Lesson, Method};
use relator_algebra::random::{seeded, shuffle};
use relator_kernels::Kernels;
use relator_models::braid::{Agent, Batch, Network};
use relator_models::{Card, Model, Training, archive::Arrays, parameters};
use serde_json::{Value, json};

use super::Settings;
use super::scoring::{Exam, RUN_SIZES};
use crate::agreement::{self, Results};
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::{self, Launch, Plan, Round, Score, Stage, Summary, Task};

pub fn train(settings: &Settings, launch: Launch) -> Result<Summary> {
    let device = launch.device;
    let plan =
        launch.plan(settings, settings.common(), || Network::new(&settings.model, &Default::default()))?;
    agreement::require(device, || Ok(Probe { settings, weights: &plan.weights }))?;
    device.run(Train { settings, plan })
}

/// The lessons from the first `words` braids of a round, shuffled.
fn lessons(settings: &Settings, round: usize, words: usize) -> Vec<Lesson> {
    let (imitation, stream) =
        (&settings.imitation, |index: usize| seeded(settings.seed, (round as u64) << 20 | index as u64));
    let of_one = |index| {
        let mut random = stream(index + 1);
        let word = imitation.size(&mut random).draw(&mut random, Split::Train);
        imitation.teacher.lessons(&mut random, &word)
    };
    let mut lessons: Vec<Lesson> = (0..words).into_par_iter().flat_map_iter(of_one).collect();
    lessons.retain(|lesson| lesson.word.len() <= imitation.batch_rows);
    shuffle(&mut stream(0), &mut lessons);
    lessons
}

/// `trainer data`: the lessons of a round.
pub fn lines(settings: &Settings, round: usize) -> Vec<Value> {
    let line = |Lesson { word, good, slack }| json!({ "word": word, "good": good, "slack": slack });
    lessons(settings, round, settings.imitation.words).into_iter().map(line).collect()
}

/// A training step and an estimate from the first weights, to compare devices by.
struct Probe<'a> {
    settings: &'a Settings,
    weights: &'a Arrays,
}

impl Job for &Probe<'_> {
    type Output = Result<Results>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Results> {
        let network = Network::<Autodiff<B>>::new(&self.settings.model, &device);
        let network = parameters::load(network, self.weights, &device).map_err(Failure::other)?;
        let loss = network.loss(&Batch::take(&mut lessons(self.settings, 0, 64), 1024), &device);
        let braid = Braid::new(vec![1, 2, 1, -2, -1, -2].into(), 3).expect("three strands");
        let opinion = pollster::block_on(Agent { network: network.valid(), device }.preferences(&braid))?;
        Ok(Results::new(
            &network,
            loss,
            opinion.preferences.iter().map(|choice| choice.probability).collect(),
        ))
    }
}

struct Train<'a> {
    settings: &'a Settings,
    plan: Plan<'a>,
}

impl Job for Train<'_> {
    type Output = Result<Summary>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Summary> {
        let Train { settings, plan } = self;
        let validation = exams(settings, Split::Validation);
        training::train(Pupil::<B> { settings, validation, device: device.clone() }, plan, &device)
    }
}

fn exams(settings: &Settings, split: Split) -> Vec<Exam> {
    RUN_SIZES.into_par_iter().map(|size| Exam::new(size, split, 0, settings.scoring.words)).collect()
}

struct Pupil<'a, B: Kernels> {
    settings: &'a Settings,
    validation: Vec<Exam>,
    device: B::Device,
}

impl<B: Kernels> Task<B> for Pupil<'_, B> {
    type Network = Network<Autodiff<B>>;
    type Batch = Batch;

    fn network(&self) -> Self::Network {
        Network::new(&self.settings.model, &self.device)
    }

    fn stages(&self) -> Vec<Stage> {
        vec![Stage { name: "imitation", rounds: self.settings.imitation.rounds, rate_share: 1.0 }]
    }

    fn round(&mut self, _: usize, round: usize, _: &Network<B>) -> Result<Round<Batch>> {
        let imitation = &self.settings.imitation;
        let mut lessons = lessons(self.settings, round, imitation.words);
        let notes = Some(json!({ "lessons": lessons.len() }));
        let batches = std::iter::from_fn(|| {
            (!lessons.is_empty()).then(|| Batch::take(&mut lessons, imitation.batch_rows))
        });
        Ok(Round { batches: batches.collect(), notes })
    }

    fn loss(&self, network: &Self::Network, batch: &Batch) -> (Tensor<Autodiff<B>, 1>, usize) {
        (network.loss(batch, &self.device), batch.crossings)
    }

    fn validate(&self, network: &Network<B>) -> Result<Score> {
        let agent = Agent { network: network.clone(), device: self.device.clone() };
        let rows = self.validation.iter().map(|exam| exam.network(&agent, Method::Policy, None));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let value = rows.iter().map(|row| row.efficiency).sum::<f64>() / rows.len() as f64;
        Ok(Score { value, details: json!(rows) })
    }

    fn test(&self, model: &Model) -> Result<Value> {
        let (agent, mut rows) = (Agent::<B>::load(model, &self.device).map_err(Failure::other)?, Vec::new());
        for exam in exams(self.settings, Split::Test) {
            rows.push(exam.network(&agent, Method::Policy, None)?);
            rows.extend(exam.baselines_alone()?);
        }
        Ok(json!(rows))
    }

    fn card(&self, training: Training, scores: Value) -> Card {
        let families: Vec<&str> =
            self.settings.imitation.mixture.iter().map(|source| source.family.name()).collect();
        let data =
            format!("{} trivial braids, untangled by a search on the lower bound", families.join(", "));
        self.settings.card(vec![data], training, scores)
    }
}
