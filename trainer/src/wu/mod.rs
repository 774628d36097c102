//! The `wu` commands, and the training and scoring of cycle generators.

mod data;
pub mod eval;
mod exact;
mod factor;
mod failed;
mod generate;
mod merge;
mod model;
pub mod probe;
mod proposer;
pub mod reproduce;
mod scoring;
mod settings;
mod task;
pub mod translator;

use relator_algebra::{notation::Alphabet, wu::Rank};

pub use data::Data;
pub use model::load as load_generator;
pub use settings::Settings;

use crate::failure::Result;
use crate::{input::Words, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide which of R_0…R_n hold a word, and the homotopy class of a cycle
    #[command(after_help = "Example: trainer wu check '[[x,y],[x,yz]]' --n 3")]
    Check(WordArgs),
    /// Write verified cycles, with a network or a baseline
    #[command(after_help = "Example: trainer wu generate --n 4 --count 20 --nontrivial")]
    Generate(generate::Args),
    /// Join files of cycles, checking each again and leaving out duplicates
    #[command(after_help = "Example: trainer wu merge --n 4 shards/*.jsonl --json > cycles.jsonl")]
    Merge(merge::Args),
    /// Show a network's estimate of the next letter
    #[command(after_help = "Example: trainer wu predict XYxy --n 3")]
    Predict {
        #[command(flatten)]
        words: WordArgs,
        #[command(flatten)]
        network: model::NetworkArgs,
    },
    /// Search for a shorter cycle of the same class
    #[command(after_help = "Example: trainer wu shorten '[[[x,y],[x,yz]],[[x,y],[x,yzp]]]' --n 4")]
    Shorten {
        #[command(flatten)]
        words: WordArgs,
        /// The most steps of search for each word
        #[arg(long, value_name = "STEPS", default_value_t = relator_algebra::wu::SHORTEN_STEPS)]
        budget: usize,
        /// Seeds the search
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Write a word as a short product of commutators
    #[command(after_help = "Example: trainer wu factor ZYXyxzXZYxyXzx --n 3")]
    Factor(factor::Args),
    /// Turn a cycle into a Brunnian braid on n+1 strands
    #[command(after_help = "Example: trainer wu braid '[x,y]' --n 2")]
    Braid(WordArgs),
}

#[derive(clap::Args)]
pub struct WordArgs {
    #[command(flatten)]
    words: Words,
    /// The number of generators: cycles then stand for π_{n+1}(S²)
    #[arg(long, short)]
    n: Rank,
}

impl WordArgs {
    fn alphabet(&self) -> Alphabet {
        Alphabet::wu(self.n)
    }
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<()> {
        match self {
            Command::Check(words) => exact::check(&words, output),
            Command::Generate(args) => args.run(output),
            Command::Merge(args) => args.run(output),
            Command::Predict { words, network } => generate::predict(&words, &network, output),
            Command::Shorten { words, budget, seed } => exact::shorten(&words, budget, seed, output),
            Command::Factor(args) => args.run(output),
            Command::Braid(words) => exact::braid(&words, output),
        }
    }
}
