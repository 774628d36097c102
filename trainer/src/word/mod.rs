//! The `word` commands, and the training and scoring of WPNet.

mod attack;
mod data;
mod estimate;
pub mod eval;
mod exact;
mod input;
mod model;
mod probe;
pub mod reproduce;
mod scoring;
mod settings;
mod task;

pub use settings::Settings;

use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide whether two words are equal in a group, with a proof
    #[command(
        after_help = "Example: trainer word equal 's r s = r^-1' --group '<r,s | s^2, srsr>'",
        mut_arg("word", |word| word.value_name("U = V").help("The two words, as 'b a B = a^2' or as two arguments")),
        mut_arg("file", |file| file.help("Read one `U = V` per line from FILE, or from standard input if it is -"))
    )]
    Equal(exact::Args),
    /// Find a shortest word equal to a word, or proved bounds on its length
    #[command(
        after_help = "Example: trainer word length 'a^100' --group bs12",
        mut_arg("word", |word| word.help("The word, such as abAB, '[a,b]^2', 's1 s2^-1' or 1,-2"))
    )]
    Length(exact::Args),
    /// Guess bits that are encrypted by Wagner and Magyarik's scheme, with a model and with shortcuts
    #[command(after_help = "Example: trainer word attack --group bs12 --noise 500 --hard")]
    Attack(attack::Args),
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<()> {
        match self {
            Command::Equal(args) => args.equal(output),
            Command::Length(args) => args.length(output),
            Command::Attack(args) => args.run(output),
        }
    }
}
