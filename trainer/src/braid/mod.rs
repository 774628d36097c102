//! The `braid` commands, and the training and scoring of agents.

mod draw;
pub mod eval;
mod exact;
mod imitation;
mod input;
mod model;
mod reinforcement;
pub mod reproduce;
mod scoring;
mod settings;
mod untangle;

use input::BraidArgs;
pub use settings::Settings;

use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide whether a braid is trivial, and say why not
    #[command(after_help = "Example: trainer braid check '(1,-2)^3'")]
    Check(BraidArgs),
    /// Untangle a trivial braid, move by move
    #[command(after_help = "Example: trainer braid untangle 2,3,3,-3,-3,1,3,-1,-2,-3,-2,3 --method policy")]
    Untangle(untangle::Args),
    /// Show a network's estimate of the best move
    #[command(after_help = "Example: trainer braid predict abaBAB")]
    Predict {
        #[command(flatten)]
        braids: BraidArgs,
        #[command(flatten)]
        network: model::NetworkArgs,
    },
    /// Decide whether two braids are equal
    #[command(
        after_help = "Example: trainer braid equal 'aba = bab'",
        mut_arg("word", |word| word.help("The two braids: as 'U = V', or as two arguments"))
    )]
    Equal(BraidArgs),
    /// Write a braid in Garside's left normal form
    #[command(after_help = "Example: trainer braid normal-form 1,-2,1 --strands 4")]
    NormalForm(BraidArgs),
    /// Decide a braid by Dehornoy's handle reduction, as a second opinion
    #[command(after_help = "Example: trainer braid reduce 1,2,-1,-2")]
    Reduce {
        #[command(flatten)]
        braids: BraidArgs,
        /// The most moves for each braid
        #[arg(long, value_name = "MOVES", default_value_t = relator_algebra::braid::HANDLE_MOVES)]
        budget: usize,
    },
    /// Remove strands from a braid, and decide what is left
    #[command(after_help = "Example: trainer braid remove-strand '(1,-2)^3' --at 2")]
    RemoveStrand {
        #[command(flatten)]
        braids: BraidArgs,
        /// Where the strand starts, counted from 1. Several are separated by commas
        #[arg(long, value_name = "POSITION", value_delimiter = ',', required = true)]
        at: Vec<usize>,
    },
    /// Draw a braid as SVG or TikZ
    #[command(after_help = "Example: trainer braid draw '(1,-2)^3' --format svg > plait.svg")]
    Draw(draw::Args),
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<()> {
        match self {
            Command::Check(braids) => exact::check(&braids, output),
            Command::Untangle(args) => args.run(output),
            Command::Predict { braids, network } => untangle::predict(&braids, &network, output),
            Command::Equal(braids) => exact::equal(&braids, output),
            Command::NormalForm(braids) => exact::normal_form(&braids, output),
            Command::Reduce { braids, budget } => exact::reduce(&braids, budget, output),
            Command::RemoveStrand { braids, at } => exact::remove_strands(&braids, &at, output),
            Command::Draw(args) => args.run(output),
        }
    }
}
