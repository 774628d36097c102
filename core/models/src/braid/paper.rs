//! The paper's agent: one hidden layer from a padded word and its legal moves to a masked softmax.
//!
//! The paper names no algorithm or rewards. Ours is REINFORCE, with a cost per step and a prize at the end.

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Tensor, backend::Backend};
use rand::RngExt;
use relator_algebra::braid::untangle::{Found, Method, Padded, Untangling, split_of};
use relator_algebra::braid::{Braid, is_trivial};
use relator_algebra::{Split, Word, moves::Move, random::Random};
use relator_kernels::{Kernels, matrix};
use serde::{Deserialize, Serialize};

use super::{AgentError, Config, Design};
use crate::device::read_finite;
use crate::layers::linear;
use crate::{DecodeError, FileError, Model, parameters};

/// What a step is worth. `presets/defaults/braid.toml` explains each key.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs)]
pub struct Rewards {
    pub step: f32,
    pub untangled: f32,
    pub discount: f32,
}

/// One attempt at one braid.
#[derive(Clone, Debug)]
pub struct Episode {
    /// Each position, and the action taken there.
    steps: Vec<(Padded, usize)>,
    moves: Vec<Move>,
    now: Padded,
}

impl Episode {
    /// The actions taken, slides included.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The moves, if they untangle the braid.
    pub fn found(self) -> Found {
        let nodes = self.steps();
        Found { moves: if self.now.is_untangled() { self.moves } else { Vec::new() }, nodes, at_least: 0 }
    }
}

/// A hidden layer of inputs × strands.
#[derive(Module, Debug)]
pub struct PaperNetwork<B: Backend> {
    hidden: Linear<B>,
    output: Linear<B>,
    crossings: usize,
}

fn actions(crossings: usize) -> usize {
    (crossings - 1) * Padded::ACTIONS
}

impl<B: Backend> PaperNetwork<B> {
    /// The parameters are drawn when they are first used.
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let (crossings, inputs) = (config.crossings, config.crossings + actions(config.crossings));
        let linear = |inputs, outputs| linear(inputs, outputs, device);
        let size = inputs * config.strands;
        PaperNetwork { hidden: linear(inputs, size), output: linear(size, actions(crossings)), crossings }
    }

    /// `[positions, actions]` logarithms of probabilities. An illegal action has next to none.
    fn forward(&self, positions: &[&Padded], device: &B::Device) -> Tensor<B, 2> {
        let (crossings, actions) = (self.crossings, actions(self.crossings));
        let mut inputs = vec![0.0; positions.len() * (crossings + actions)];
        for (row, position) in inputs.chunks_mut(crossings + actions).zip(positions) {
            row.iter_mut().zip(position.cells()).for_each(|(input, &cell)| *input = cell as f32);
            position.legal().for_each(|action| row[crossings + action] = 1.0);
        }
        let inputs = matrix::<B>(inputs, crossings + actions, device);
        let barred = (inputs.clone().narrow(1, crossings, actions) - 1.0) * 1e4;
        log_softmax(self.output.forward(relu(self.hidden.forward(inputs))) + barred, 1)
    }

    /// REINFORCE's loss on `episodes`, with their discounted returns standardised.
    pub fn loss(&self, episodes: &[Episode], rewards: Rewards, device: &B::Device) -> Tensor<B, 1> {
        let mut steps = Vec::new();
        for episode in episodes {
            let mut worth = if episode.now.is_untangled() { rewards.untangled } else { 0.0 };
            for (position, action) in episode.steps.iter().rev() {
                worth = rewards.step + rewards.discount * worth;
                steps.push((position, *action, worth));
            }
        }
        let count = steps.len() as f32;
        let mean = steps.iter().map(|step| step.2).sum::<f32>() / count;
        let spread = (steps.iter().map(|step| (step.2 - mean).powi(2)).sum::<f32>() / count).sqrt() + 1e-6;
        let actions = actions(self.crossings);
        let mut advantages = vec![0.0; steps.len() * actions];
        for (row, &(position, action, worth)) in advantages.chunks_mut(actions).zip(&steps) {
            if split_of(&position.word()) == Split::Train {
                row[action] = (worth - mean) / spread / count;
            }
        }
        let positions: Vec<&Padded> = steps.iter().map(|step| step.0).collect();
        -(self.forward(&positions, device) * matrix(advantages, actions, device)).sum()
    }
}

/// The paper's network on its device.
#[derive(Clone, Debug)]
pub struct PaperAgent<B: Kernels> {
    /// Its size.
    pub config: Config,
    /// The network.
    pub network: PaperNetwork<B>,
    /// Where its weights are.
    pub device: B::Device,
}

impl<B: Kernels> PaperAgent<B> {
    /// Puts `model` on `device`.
    pub fn load(model: &Model, device: &B::Device) -> Result<Self, FileError> {
        let config = Config::of(model, Design::Paper)?;
        let network = parameters::load(PaperNetwork::new(config, device), &model.weights, device)?;
        Ok(PaperAgent { config: config.clone(), network, device: device.clone() })
    }

    /// The paper's 50 actions for 10 crossings, and more in proportion.
    pub fn default_steps(&self) -> usize {
        5 * self.config.crossings
    }

    /// Plays each of `words` for at most `steps` steps: by the likeliest action, or by sampling from `random`.
    pub async fn play(
        &self,
        words: &[Word],
        steps: usize,
        mut random: Option<&mut Random>,
    ) -> Result<Vec<Episode>, DecodeError> {
        let begin = |word: &Word| Episode {
            steps: Vec::new(),
            moves: Vec::new(),
            now: Padded::new(word, self.config.crossings),
        };
        let mut episodes: Vec<Episode> = words.iter().map(begin).collect();
        for _ in 0..steps {
            let mut live: Vec<&mut Episode> =
                episodes.iter_mut().filter(|episode| episode.now.legal().next().is_some()).collect();
            if live.is_empty() {
                break;
            }
            let positions: Vec<&Padded> = live.iter().map(|episode| &episode.now).collect();
            let outputs = read_finite(self.network.forward(&positions, &self.device)).await?;
            for (episode, row) in live.iter_mut().zip(outputs.chunks(actions(self.config.crossings))) {
                // Gumbel noise turns the largest entry into a sample.
                let mut noise = || random.as_mut().map_or(0.0, |random| -(-random.random::<f32>().ln()).ln());
                let scored = episode.now.legal().map(|action| (row[action] + noise(), action));
                let (_, action) =
                    scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a live episode has a legal action");
                episode.steps.push((episode.now.clone(), action));
                episode.moves.extend(episode.now.act(action));
            }
        }
        Ok(episodes)
    }

    /// What `trainer braid untangle --method paper` says of `braid`. The `budget` counts slides too.
    pub async fn untangle(&self, braid: &Braid, budget: Option<usize>) -> Result<Untangling, AgentError> {
        let Config { strands, crossings, .. } = self.config;
        if !is_trivial(braid) {
            return Ok(Untangling::impossible(braid));
        }
        if braid.word().rank() >= strands || braid.word().len() > crossings {
            return Err(AgentError::TooLarge { strands, crossings });
        }
        let steps = budget.unwrap_or(self.default_steps());
        let episode = self.play(std::slice::from_ref(braid.word()), steps, None).await?.remove(0);
        Ok(Untangling::of(braid, Method::Paper, episode.found()))
    }
}
