//! `trainer`: trains, scores and runs Relator's networks, and checks words exactly.

#[macro_use]
mod note;

mod agreement;
mod allocator;
mod areas;
mod bench;
mod braid;
mod compare;
mod data;
mod device;
mod eval;
mod export;
mod failure;
mod files;
mod flags;
mod gpu_trouble;
mod input;
mod kernel_cache;
mod output;
mod plot;
mod presets;
mod reproduction;
mod shard;
#[cfg(test)]
mod testing;
mod threads;
mod training;
mod word;
mod wu;

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use failure::Result;
use output::Output;

/// A laboratory for machine learning on words in groups: the network proposes, the algebra checks.
#[derive(Parser)]
#[command(name = "trainer", version, after_help = "Example: trainer wu check '[[x,y],[x,yz]]' --n 3")]
struct Cli {
    /// Print one JSON object per line
    #[arg(long, global = true)]
    json: bool,
    /// The threads that work on the CPU [default: the cores that the job was given]
    #[arg(long, global = true, value_name = "N", value_parser = flags::count_up_to(threads::MAX))]
    threads: Option<usize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Cycles in Wu's formula for the homotopy groups of the 2-sphere
    #[command(subcommand, after_help = "Example: trainer wu generate --n 3 --count 5")]
    Wu(wu::Command),
    /// Braids: decide, untangle and draw them
    #[command(subcommand, after_help = "Example: trainer braid untangle abaBAB")]
    Braid(braid::Command),
    /// The word problem: equality and length in BS(1,2), in Artin groups and in your own group
    #[command(subcommand, after_help = "Example: trainer word equal 'b a B = a^2' --group bs12")]
    Word(word::Command),
    /// Train a model, or resume an unfinished run
    #[command(after_help = "Example: trainer train wu-n3 --out runs/first --set seed=2")]
    Train(training::Args),
    /// Score a model on held-out words, beside the baselines
    #[command(after_help = "Example: trainer eval wu-n4 --prefixes 100")]
    Eval(eval::Args),
    /// Tabulate runs, with the settings in which they differ
    #[command(after_help = "Example: trainer compare runs/*")]
    Compare {
        /// The run directories
        #[arg(required = true, value_name = "DIR")]
        dirs: Vec<PathBuf>,
    },
    /// Write the examples that a run trains on, as JSON Lines
    #[command(after_help = "Example: trainer data wu-n3 --count 1000 > words.jsonl")]
    Data(data::Args),
    /// Write a run's best model to a file
    #[command(after_help = "Example: trainer export runs/first --out first.safetensors")]
    Export {
        /// The run directory
        dir: PathBuf,
        /// The .safetensors file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// List the presets, or print one with every setting
    #[command(after_help = "Example: trainer presets wu-n4 > mine.toml")]
    Presets {
        /// The preset to print
        name: Option<String>,
    },
    /// List the devices that can be used here
    #[command(after_help = "Example: trainer devices --check")]
    Devices {
        /// Compare each GPU's loss, gradients and decoding with the CPU's
        #[arg(long)]
        check: bool,
    },
    /// Measure the time and the memory of training, of generating and of every command
    #[command(after_help = "Example: trainer bench words/n4 command/wu/check --seconds 0.1")]
    Bench(bench::Args),
    /// Write a paper's tables and figures beside our own
    #[command(subcommand, after_help = "Example: trainer reproduce wu --out runs/paper --budget 30")]
    Reproduce(Paper),
    /// Print a shell's completions for this program
    #[command(after_help = "Example: source <(trainer completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
enum Paper {
    /// Table 2, Figures 1 and 3 to 9, and the appendix's methods of the paper on Wu's formula
    #[command(after_help = "Example: trainer reproduce wu --out runs/paper --budget 30")]
    Wu(wu::reproduce::Args),
    /// The 93% row, Figure 4 and the timing of the paper on untangling braids
    #[command(after_help = "Example: trainer reproduce braid --out runs/braids")]
    Braid(braid::reproduce::Args),
    /// Tables 2, 3 and 4 and Figures 2 and 3 of the paper on the word problem
    #[command(after_help = "Example: trainer reproduce word --out runs/words --budget 10")]
    Word(word::reproduce::Args),
}

fn completions(shell: clap_complete::Shell, output: &mut Output) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "trainer", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.answer(&serde_json::json!({ "script": script }), || script.trim_end().into())
}

fn run(command: Command, output: &mut Output) -> Result<()> {
    match command {
        Command::Wu(command) => command.run(output),
        Command::Braid(command) => command.run(output),
        Command::Word(command) => command.run(output),
        Command::Train(args) => args.run(output),
        Command::Eval(args) => args.run(output),
        Command::Compare { dirs } => compare::run(&dirs, output),
        Command::Data(args) => args.run(output),
        Command::Completions { shell } => completions(shell, output),
        Command::Export { dir, out, force } => export::run(&dir, &out, force, output),
        Command::Presets { name } => presets::show(name.as_deref(), output),
        Command::Devices { check } => device::list(check, output),
        Command::Bench(args) => args.run(output),
        Command::Reproduce(Paper::Wu(args)) => args.run(output),
        Command::Reproduce(Paper::Braid(args)) => args.run(output),
        Command::Reproduce(Paper::Word(args)) => args.run(output),
    }
}

fn main() -> ExitCode {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Without a desktop, a Vulkan layer of Mesa's prints "error:" lines while it looks for one.
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    let Cli { json, threads, command } = Cli::parse_from(input::protect_negative_words(std::env::args_os()));
    let mut output = Output::new(json);
    let result = threads::configure(threads).and_then(|()| run(command, &mut output));
    let flushed = output.flush();
    result.and(flushed).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
