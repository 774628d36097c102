//! Training the paper's agent: it plays uniform trivial braids, and learns from the rewards.

use std::iter::repeat_with;

use burn::backend::Autodiff;
use burn::module::AutodiffModule;
use burn::tensor::Tensor;
use relator_algebra::braid::untangle::{Family, Method, Size};
use relator_algebra::{Split, Word, random::Random, random::seeded};
use relator_kernels::Kernels;
use relator_models::braid::{Config, Episode, PaperAgent, PaperNetwork};
use relator_models::{Card, Model, Training};
use serde_json::{Value, json};

use super::Settings;
use super::model::AnyAgent;
use super::scoring::{Exam, Row};
use crate::device::Job;
use crate::failure::{Failure, Result};
use crate::training::{self, Launch, Plan, Round, Score, Stage, Summary, Task};

/// The iterations in a round.
const ITERATIONS: usize = 100;

/// The words that an agent of the paper's is for.
pub fn size(config: &Config) -> Size {
    Size { family: Family::Uniform, strands: config.strands, crossings: config.crossings }
}

/// Random play never empties a word of much over 10 crossings, and so never meets the reward. Longer
/// words are reached by degrees, over the first two thirds of the iterations.
fn crossings_at(iteration: usize, iterations: usize, most: usize) -> usize {
    let least = most.min(10);
    most.min(least + 2 * (3 * iteration * (most - least) / 4 / iterations))
}

/// The words that an iteration's episodes start from, and the stream that goes on to play them.
fn starts(Settings { seed, model, reinforcement, .. }: &Settings, iteration: usize) -> (Vec<Word>, Random) {
    let mut random = seeded(*seed, iteration as u64);
    let size =
        Size { crossings: crossings_at(iteration, reinforcement.iterations, model.crossings), ..size(model) };
    (repeat_with(|| size.draw(&mut random, Split::Train)).take(reinforcement.episodes).collect(), random)
}

/// `trainer data`: those words.
pub fn lines(settings: &Settings, iteration: usize) -> Vec<Value> {
    let line = |word| json!({ "word": word, "strands": settings.model.strands });
    starts(settings, iteration).0.iter().map(line).collect()
}

/// The agent within `steps` actions, and the baseline.
pub fn rows(exam: &Exam, agent: &dyn AnyAgent, steps: Option<usize>) -> Result<[Row; 2]> {
    Ok([exam.network(agent, Method::Paper, steps)?, exam.baseline(Method::Cancel)?])
}

pub fn train(settings: &Settings, launch: Launch) -> Result<Summary> {
    let device = launch.device;
    let plan = launch
        .plan(settings, settings.common(), || PaperNetwork::new(&settings.model, &Default::default()))?;
    device.run(Train { settings, plan })
}

struct Train<'a> {
    settings: &'a Settings,
    plan: Plan<'a>,
}

impl Job for Train<'_> {
    type Output = Result<Summary>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Summary> {
        let Train { settings, plan } = self;
        let validation = Exam::new(size(&settings.model), Split::Validation, 0, settings.scoring.words);
        training::train(Player::<B> { settings, validation, device: device.clone() }, plan, &device)
    }
}

struct Player<'a, B: Kernels> {
    settings: &'a Settings,
    validation: Exam,
    device: B::Device,
}

impl<B: Kernels> Player<'_, B> {
    fn agent(&self, network: PaperNetwork<B>) -> PaperAgent<B> {
        PaperAgent { config: self.settings.model.clone(), network, device: self.device.clone() }
    }
}

impl<B: Kernels> Task<B> for Player<'_, B> {
    type Network = PaperNetwork<Autodiff<B>>;
    /// The number of an iteration. Its episodes are played by the network of that moment.
    type Batch = usize;

    fn network(&self) -> Self::Network {
        PaperNetwork::new(&self.settings.model, &self.device)
    }

    fn stages(&self) -> Vec<Stage> {
        let rounds = self.settings.reinforcement.iterations.div_ceil(ITERATIONS);
        vec![Stage { name: "reinforcement", rounds, rate_share: 1.0 }]
    }

    fn round(&mut self, _: usize, round: usize, _: &PaperNetwork<B>) -> Result<Round<usize>> {
        let batches = (round * ITERATIONS..self.settings.reinforcement.iterations).take(ITERATIONS).collect();
        Ok(Round { batches, notes: None })
    }

    fn loss(&self, network: &Self::Network, &iteration: &usize) -> (Tensor<Autodiff<B>, 1>, usize) {
        let (reinforcement, (words, mut random)) =
            (&self.settings.reinforcement, starts(self.settings, iteration));
        match pollster::block_on(self.agent(network.valid()).play(
            &words,
            reinforcement.steps,
            Some(&mut random),
        )) {
            Ok(episodes) => {
                let steps = episodes.iter().map(Episode::steps).sum();
                (network.loss(&episodes, reinforcement.rewards, &self.device), steps)
            }
            // The loop stops at a loss that is not finite, and keeps the last good state.
            Err(_) => (Tensor::full([1], f32::NAN, &self.device).require_grad(), 0),
        }
    }

    fn validate(&self, network: &PaperNetwork<B>) -> Result<Score> {
        let steps = Some(self.settings.reinforcement.steps);
        let row = self.validation.network(&self.agent(network.clone()), Method::Paper, steps)?;
        Ok(Score { value: row.solved.value, details: json!([row]) })
    }

    fn test(&self, model: &Model) -> Result<Value> {
        let agent = PaperAgent::<B>::load(model, &self.device).map_err(Failure::other)?;
        let exam = Exam::new(size(&self.settings.model), Split::Test, 0, self.settings.scoring.words);
        Ok(json!(rows(&exam, &agent, Some(self.settings.reinforcement.steps))?))
    }

    fn card(&self, training: Training, scores: Value) -> Card {
        self.settings.card(vec!["its own episodes on uniform trivial braids".into()], training, scores)
    }
}
