//! `braid untangle` and `braid predict`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use relator_algebra::braid::Braid;
use relator_algebra::braid::untangle::{self, Method, Untangling};
use relator_algebra::moves::{Kind, Move};
use relator_models::braid::{Design, Preferences};

use super::input::{BraidArgs, braid_line, in_sigmas};
use super::model::NetworkArgs;
use crate::failure::{Failure, Result};
use crate::flags::count_up_to;
use crate::output::{Output, counted};

/// Up to here each move is shown with the word that it leaves.
const SHOWN_CROSSINGS: usize = 24;
const SHOWN_MOVES: usize = 500;
/// The length of the smaller of the paper's shipped agents.
const SHORT_PAPER: usize = 10;
const PAPER_STRANDS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    braids: BraidArgs,
    /// How to find the moves
    #[arg(long, default_value = "auto", value_parser = methods())]
    method: Method,
    /// The most words that a search looks at [default: 2,000 to 50,000 by the braid; exact: up to 500,000; paper: 50 or 100]
    #[arg(long, value_name = "NODES", value_parser = count_up_to(10_000_000))]
    budget: Option<usize>,
    #[command(flatten)]
    network: NetworkArgs,
}

fn methods() -> impl TypedValueParser<Value = Method> {
    let values = Method::ALL.map(|method| PossibleValue::new(method.name()).help(method.description()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Method>())
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let Args { braids, method, budget, network } = &self;
        let (method, budget) = (*method, *budget);
        match method {
            Method::Auto | Method::Policy | Method::Beam => {
                let agent = network.open(Design::Graph, "braid", &network.device()?)?;
                braids.answer_each(output, |braid| agent.answer(&braid, method, budget), describe)
            }
            Method::Paper => {
                let device = network.device()?;
                let [short, long] =
                    ["braid-paper", "braid-paper-20"].map(|name| network.open(Design::Paper, name, &device));
                let (short, long) = (short?, long?);
                let agent = |braid: &Braid| {
                    if braid.word().len() <= SHORT_PAPER && braid.word().rank() < PAPER_STRANDS {
                        &short
                    } else {
                        &long
                    }
                };
                braids.answer_each(output, |braid| agent(&braid).answer(&braid, method, budget), describe)
            }
            _ if network.model.is_some() => {
                Err(Failure::Input(format!("--method {method} uses no network, so it takes no --model")))
            }
            _ => braids.answer_each(
                output,
                |braid| untangle::untangle(&braid, method, budget).map_err(Failure::from),
                describe,
            ),
        }
    }
}

/// A move and the letters that it acts on in `word`. People count places from 1.
fn name(step: Move, word: &[i32]) -> String {
    let (kind, letters) = match step.kind {
        Kind::Cancel => ("cancel", &word[step.at..][..2]),
        Kind::Commute => ("commute", &word[step.at..][..2]),
        Kind::Braid => ("braid", &word[step.at..][..3]),
        Kind::Insert => ("insert", &[step.letter, -step.letter][..]),
    };
    format!("{kind:7} at {:<4} {}", step.at + 1, in_sigmas(letters))
}

fn describe(answer: &Untangling) -> String {
    let (braid, mut word) = (&answer.braid, answer.braid.word().to_vec());
    let mut lines = vec![braid_line("read as", &word, braid.strands())];
    for (number, &step) in (1..).zip(answer.moves.iter().take(SHOWN_MOVES)) {
        let name = name(step, &word);
        step.make(&mut word);
        let left = if braid.word().len() <= SHOWN_CROSSINGS {
            in_sigmas(&word)
        } else {
            counted(word.len(), "crossing")
        };
        lines.push(format!("{number:>7}  {name:34} leaves {left}"));
    }
    if answer.moves.len() > SHOWN_MOVES {
        lines.push(format!("{:>7}  --json lists all the moves", "…"));
    }
    lines.push(answer.sentence());
    lines.join("\n")
}

pub fn predict(braids: &BraidArgs, network: &NetworkArgs, output: &mut Output) -> Result<()> {
    let agent = network.open(Design::Graph, "braid", &network.device()?)?;
    let describe = |Preferences { braid, preferences, estimate, at_least }: &Preferences| {
        let mut lines = vec![
            braid_line("read as", braid.word(), braid.strands()),
            "The network's estimate of the move to make:".into(),
        ];
        let likely = preferences.iter().take(10).filter(|preference| preference.probability >= 0.0005);
        lines.extend(likely.map(|preference| {
            format!("{:7.3}  {}", preference.probability, name(preference.step, braid.word()))
        }));
        lines.push(format!("It estimates {estimate:.1} moves in all. The proved lower bound is {at_least}."));
        lines.join("\n")
    };
    braids.answer_each(output, |braid| agent.opinion(&braid), describe)
}
