//! Our trained network, alone or as the guide of a beam search.

use relator_algebra::Letter;
use relator_algebra::braid::untangle::{Beam, Graph, Method, Offer, SLOTS, Untangling};
use relator_algebra::braid::{Braid, is_trivial};
use relator_algebra::moves::Move;
use relator_kernels::Kernels;
use serde::Serialize;

use super::{AgentError, Config, Design, Network, batch::Packed, network::OUTPUTS};
use crate::device::read_finite;
use crate::{DecodeError, FileError, Model, parameters};

/// The most rows in one pass, unless a single word has more. On a CPU they then stay in its cache.
const CPU_ROWS: usize = 1024;
const GPU_ROWS: usize = 65_536;
/// The moves that a beam adds to a word's cost for each nat by which its last move was unlikely.
const SURPRISE_COST: f32 = 0.5;

/// The network's estimate that a move is the one to make.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Preference {
    /// The move.
    #[serde(rename = "move")]
    pub step: Move,
    /// Over the moves on offer, these add up to 1.
    pub probability: f32,
}

/// The answer to `braid predict`.
#[derive(Clone, Debug, Serialize)]
pub struct Preferences {
    /// The braid, as it was read.
    #[serde(flatten)]
    pub braid: Braid,
    /// The moves on offer, the likeliest first.
    pub preferences: Vec<Preference>,
    /// The moves that are left, by the network's estimate.
    pub estimate: f32,
    /// The moves that are left at least, by proof.
    pub at_least: usize,
}

/// What the network makes of one word.
struct Opinion {
    bound: usize,
    estimate: f32,
    /// Each move, with minus the logarithm of its probability.
    surprises: Vec<(Move, f32)>,
}

impl Opinion {
    /// From the word's `[crossings, OUTPUTS]` outputs.
    fn new(graph: &Graph, outputs: &[f32]) -> Opinion {
        let logit = |slot: usize| outputs[slot / SLOTS * OUTPUTS + slot % SLOTS];
        let logits = || graph.choices.iter().map(|choice| logit(choice.slot));
        let top = logits().fold(f32::MIN, f32::max);
        let total = top + logits().map(|logit| (logit - top).exp()).sum::<f32>().ln();
        let slack: f32 = outputs.iter().skip(SLOTS).step_by(OUTPUTS).sum();
        let surprises =
            graph.choices.iter().map(|choice| (choice.step, total - logit(choice.slot))).collect();
        Opinion { bound: graph.bound, estimate: graph.bound as f32 + slack, surprises }
    }

    fn offers(self) -> Vec<Offer> {
        self.surprises
            .into_iter()
            .map(|(step, surprise)| (step, self.estimate + SURPRISE_COST * surprise))
            .collect()
    }
}

/// A trained network on its device.
#[derive(Clone, Debug)]
pub struct Agent<B: Kernels> {
    /// The network.
    pub network: Network<B>,
    /// Where its weights are.
    pub device: B::Device,
}

impl<B: Kernels> Agent<B> {
    /// Puts `model` on `device`.
    pub fn load(model: &Model, device: &B::Device) -> Result<Self, FileError> {
        let network = Network::new(Config::of(model, Design::Graph)?, device);
        Ok(Agent { network: parameters::load(network, &model.weights, device)?, device: device.clone() })
    }

    async fn opinions(&self, mut words: &[&[Letter]]) -> Result<Vec<Opinion>, DecodeError> {
        let most = if B::ON_HOST { CPU_ROWS } else { GPU_ROWS };
        let mut opinions = Vec::with_capacity(words.len());
        while !words.is_empty() {
            let (mut graphs, mut rows) = (Vec::new(), 0);
            while let Some(word) = words.first().filter(|word| rows == 0 || rows + word.len() <= most) {
                graphs.push(Graph::of(word));
                (rows, words) = (rows + word.len(), &words[1..]);
            }
            let packed = Packed::new(&graphs, rows.max(1).next_multiple_of(B::ROW_MULTIPLE));
            let outputs = read_finite(self.network.forward(&packed, &self.device)).await?;
            let mut outputs = &outputs[..];
            for graph in &graphs {
                let own;
                (own, outputs) = outputs.split_at(graph.links.len() * OUTPUTS);
                opinions.push(Opinion::new(graph, own));
            }
        }
        Ok(opinions)
    }

    /// The network's view of a trivial `braid`.
    pub async fn preferences(&self, braid: &Braid) -> Result<Preferences, AgentError> {
        Method::Policy.admit(braid)?;
        if !is_trivial(braid) {
            return Err(AgentError::NotTrivial);
        }
        let Opinion { bound, estimate, surprises } = self.opinions(&[braid.word()]).await?.remove(0);
        let mut preferences = Vec::<Preference>::new();
        for (step, surprise) in surprises {
            // Two slots can offer one insertion, which sets up a braid move on either side.
            match preferences.iter_mut().rev().take(4 * SLOTS).find(|known| known.step == step) {
                Some(known) => known.probability += (-surprise).exp(),
                None => preferences.push(Preference { step, probability: (-surprise).exp() }),
            }
        }
        preferences.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Ok(Preferences {
            braid: braid.clone(),
            preferences,
            estimate: estimate.max(bound as f32),
            at_least: bound,
        })
    }

    /// Runs `beams` side by side, to their ends or until `go_on` says no. It hears the share of its
    /// budget that the first has spent.
    pub async fn guide(
        &self,
        beams: &mut [Beam],
        mut go_on: impl AsyncFnMut(f32) -> bool,
    ) -> Result<(), DecodeError> {
        loop {
            let words: Vec<&[Letter]> = beams.iter().flat_map(Beam::level).map(Vec::as_slice).collect();
            if words.is_empty() || !go_on(beams[0].spent()).await {
                return Ok(());
            }
            let mut offers = self.opinions(&words).await?.into_iter().map(Opinion::offers);
            for beam in beams.iter_mut().filter(|beam| !beam.level().is_empty()) {
                beam.advance(&offers.by_ref().take(beam.level().len()).collect::<Vec<_>>());
            }
        }
    }

    /// What `trainer braid untangle` says of `braid` by `Policy` or `Beam`. See [`Agent::guide`] for `go_on`.
    pub async fn search(
        &self,
        braid: &Braid,
        method: Method,
        budget: Option<usize>,
        go_on: impl AsyncFnMut(f32) -> bool,
    ) -> Result<Untangling, AgentError> {
        method.admit(braid)?;
        if !is_trivial(braid) {
            return Ok(Untangling::impossible(braid));
        }
        let mut beams = [Beam::of_method(braid.word(), method, budget)];
        self.guide(&mut beams, go_on).await?;
        let [beam] = beams;
        Ok(Untangling::of(braid, method, beam.finish()))
    }
}
