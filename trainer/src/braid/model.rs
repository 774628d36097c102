//! Either agent, on any backend, behind one interface.

use std::path::{Path, PathBuf};

use pollster::block_on;
use relator_algebra::Word;
use relator_algebra::braid::Braid;
use relator_algebra::braid::untangle::{Beam, Found, Method, Untangling, untangle};
use relator_kernels::Kernels;
use relator_models::braid::{Agent, Design, Episode, PaperAgent, Preferences};
use relator_models::{FileError, Model};

use crate::device::{Device, DeviceArg, Job};
use crate::failure::{Failure, Result};
use crate::files;

/// An agent whose backend is no longer part of its type.
pub trait AnyAgent: Sync {
    /// What `braid untangle` answers.
    fn answer(&self, braid: &Braid, method: Method, budget: Option<usize>) -> Result<Untangling>;
    /// The network's own attempts at trivial `words`, side by side.
    fn attempts(&self, words: &[Word], method: Method, budget: Option<usize>) -> Result<Vec<Found>>;
    fn opinion(&self, _braid: &Braid) -> Result<Preferences> {
        Err(Failure::input("the paper's agent gives no estimates"))
    }
}

impl<B: Kernels> AnyAgent for Agent<B> {
    fn answer(&self, braid: &Braid, method: Method, budget: Option<usize>) -> Result<Untangling> {
        let search = |ours| block_on(self.search(braid, ours, budget, async |_| true));
        match method.with_network(braid).map(search).transpose()? {
            Some(answer) if answer.solved || method != Method::Auto => Ok(answer),
            _ => Ok(untangle(braid, method, budget)?),
        }
    }

    fn attempts(&self, words: &[Word], method: Method, budget: Option<usize>) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for words in words.chunks(256) {
            let mut beams: Vec<Beam> =
                words.iter().map(|word| Beam::of_method(word, method, budget)).collect();
            block_on(self.guide(&mut beams, async |_| true))?;
            found.extend(beams.into_iter().map(Beam::finish));
        }
        Ok(found)
    }

    fn opinion(&self, braid: &Braid) -> Result<Preferences> {
        Ok(block_on(self.preferences(braid))?)
    }
}

impl<B: Kernels> AnyAgent for PaperAgent<B> {
    fn answer(&self, braid: &Braid, _: Method, budget: Option<usize>) -> Result<Untangling> {
        Ok(block_on(self.untangle(braid, budget))?)
    }

    fn attempts(&self, words: &[Word], _: Method, budget: Option<usize>) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for words in words.chunks(1024) {
            let episodes = block_on(self.play(words, budget.unwrap_or(self.default_steps()), None))?;
            found.extend(episodes.into_iter().map(Episode::found));
        }
        Ok(found)
    }
}

struct Load<'a>(&'a Model, Design);

impl Job for Load<'_> {
    type Output = std::result::Result<Box<dyn AnyAgent>, FileError>;

    fn run<B: Kernels>(self, device: B::Device) -> Self::Output {
        Ok(match self.1 {
            Design::Graph => Box::new(Agent::<B>::load(self.0, &device)?),
            Design::Paper => Box::new(PaperAgent::<B>::load(self.0, &device)?),
        })
    }
}

/// Puts `model`, which was read from `path` and must have this `design`, on `device`.
pub fn load(model: &Model, design: Design, path: &Path, device: &Device) -> Result<Box<dyn AnyAgent>> {
    device.run(Load(model, design)).map_err(|error| files::unusable(path, error))
}

#[derive(clap::Args)]
pub struct NetworkArgs {
    /// A model file, a run directory or a shipped model's name [default: the shipped agent]
    #[arg(long, value_name = "MODEL|DIR")]
    pub model: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
}

impl NetworkArgs {
    /// A search waits for each step, so `auto` keeps it on the CPU.
    pub fn device(&self) -> Result<Device> {
        self.device.open_for(1)
    }

    /// Loads `--model`, or else the model that is `shipped` under that name.
    pub fn open(&self, design: Design, shipped: &str, device: &Device) -> Result<Box<dyn AnyAgent>> {
        let missing = || Failure::Input(format!("no agent called {shipped} is shipped"));
        let (path, model) = files::model_or_shipped(self.model.as_deref(), shipped, missing)?;
        load(&model, design, path, device)
    }
}
