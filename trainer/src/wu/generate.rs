//! `wu generate` and `wu predict`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use relator_algebra::wu::{
    Attempt, Baseline, Cycle, Harvest, Rank, TreeSampler, Verified, held_out_prefixes, random_prefix,
};
use relator_algebra::{Split, Word, notation::Alphabet, random::seeded};
use relator_models::wu::{Decoding, Prediction, Prompt, Strategy};

use super::model::{NetworkArgs, SamplingArgs};
use super::proposer::Proposer;
use super::{WordArgs, exact::word_line};
use crate::failure::{Failure, Result};
use crate::input::{self, ColumnArg, Numbered, WordFile};
use crate::output::{Output, counted};
use crate::{flags::any_is_set, flags::count_up_to, shard::Shard};

/// The length of a prefix that is drawn for the user: the shortest in the paper's protocol.
const PREFIX_LETTERS: usize = 5;
const BEAMS: usize = 5;
pub const MAX_SAMPLES: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Network,
    Beam,
    Baseline(Baseline),
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let names = ["network", "beam"].into_iter().chain(Baseline::ALL.map(Baseline::name));
    PossibleValuesParser::new(names).map(|name| match name.parse() {
        Ok(baseline) => Method::Baseline(baseline),
        Err(_) if name == "beam" => Method::Beam,
        Err(_) => Method::Network,
    })
}

#[derive(clap::Args)]
pub struct Args {
    /// The number of generators: cycles then stand for π_{n+1}(S²)
    #[arg(long, short)]
    n: Rank,
    /// How many cycles to print; with --raw, how many held-out prefixes to try
    #[arg(long, default_value_t = 10, value_parser = count_up_to(100_000_000))]
    count: usize,
    /// Start every word with this [default: five random letters each time]
    #[arg(long, value_name = "WORD")]
    prefix: Option<String>,
    /// What proposes the words: the network by sampling or beam search, a baseline or a control
    #[arg(long, default_value = "network", value_parser = method_parser())]
    method: Method,
    #[command(flatten)]
    network: NetworkArgs,
    /// Print every attempt, in order, whether or not it is a cycle
    #[arg(long)]
    raw: bool,
    /// Read one prefix per line from FILE, or from standard input if it is -
    #[arg(long, requires = "raw", conflicts_with_all = ["prefix", "count"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnArg,
    /// Write this part of the --count cycles, from a seed of its own; `wu merge` joins the parts
    #[arg(long, value_name = "i/N", conflicts_with = "raw")]
    shard: Option<Shard>,
    /// Attempts at each prefix [default: 1, or 5 beams]
    #[arg(long, requires = "raw", value_parser = count_up_to(MAX_SAMPLES))]
    samples: Option<usize>,
    /// The most attempts [default: 200 and 20 per cycle for a network, and 100 times that otherwise]
    #[arg(long, value_name = "ATTEMPTS", conflicts_with = "raw")]
    budget: Option<usize>,
    #[command(flatten)]
    sampling: SamplingArgs,
    /// Seeds the prefixes and the attempts
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(mut self, output: &mut Output) -> Result<()> {
        if let Some(shard) = self.shard {
            (self.count, self.seed) = (shard.of(self.count).len(), shard.seed(self.seed));
        }
        self.network.check_class_is_known(self.n)?;
        let alphabet = Alphabet::wu(self.n);
        let prefix = self.prefix.as_deref().map(|text| input::read_argument(text, &alphabet)).transpose()?;
        let file = self.file.as_deref().map(|path| WordFile::open(path, &self.columns.column)).transpose()?;
        let samples = self.samples.unwrap_or(if self.method == Method::Beam { BEAMS } else { 1 });

        if self.method != Method::Network && any_is_set(&self.sampling) {
            note!("note: only --method network reads --top-p and --temperature");
        }

        let generator;
        let proposer = if let Method::Baseline(baseline) = self.method {
            self.check_suits(baseline)?;
            Proposer::baseline(baseline, self.n, &TreeSampler::default(), self.seed)?
        } else {
            let words = file.as_ref().map_or(self.count, WordFile::lines) * samples;
            let device;
            (generator, device) = self.network.open(self.n, words)?;
            let strategy =
                if self.method == Method::Beam { Strategy::BEAM } else { self.sampling.strategy() };
            let decoding = Decoding { strategy, ..device.decoding(self.seed) };
            Proposer::Network { generator: generator.as_ref(), decoding, nontrivial: self.network.nontrivial }
        };
        let prefix = prefix.map(|prefix| proposer.admit(&prefix)).transpose()?;

        match (&file, prefix) {
            (Some(file), _) => self.raw_file(&proposer, file, samples, output),
            (None, Some(prefix)) if self.raw => {
                self.raw(&proposer, &[(None, prefix)], samples, &mut 0, output)
            }
            (None, None) if self.raw => {
                let prefixes = held_out_prefixes(self.n, PREFIX_LETTERS, Split::Test, self.count, self.seed);
                let prefixes: Vec<_> = prefixes.into_iter().map(|prefix| (None, prefix)).collect();
                self.raw(&proposer, &prefixes, samples, &mut 0, output)
            }
            (None, prefix) => self.harvest(&proposer, prefix.as_ref(), output),
        }
    }

    fn check_suits(&self, baseline: Baseline) -> Result<()> {
        let name = baseline.name();
        if self.network.model.is_some() {
            return Err(Failure::Input(format!("--method {name} uses no network, so it takes no --model")));
        }
        if self.prefix.is_some() && !baseline.uses_prefix() {
            return Err(Failure::Input(format!(
                "--method {name} draws whole words, so it takes no --prefix"
            )));
        }
        Ok(())
    }

    /// Prints distinct verified cycles until there are enough, or the budget is spent.
    fn harvest(&self, proposer: &Proposer, prefix: Option<&Word>, output: &mut Output) -> Result<()> {
        let thrift = if matches!(self.method, Method::Baseline(_)) { 100 } else { 1 };
        let mut budget = self.budget.unwrap_or(thrift * (200 + 20 * self.count));
        let mut samples = if self.method == Method::Beam { BEAMS } else { 1 };
        if self.method == Method::Beam && prefix.is_some() {
            // A second search from the same prefix would find the same words.
            samples = (4 * self.count).min(budget).clamp(1, MAX_SAMPLES as usize);
            budget = budget.min(samples);
        }
        let (alphabet, mut harvest) = (Alphabet::wu(self.n), Harvest::new(self.network.nontrivial));
        let mut random = seeded(self.seed, u64::MAX);
        let (mut made, mut found) = (0, 0);
        while found < self.count && made < budget {
            // As many attempts as the rate so far calls for.
            let wanted = ((self.count - found) * (made + 1)).div_ceil(found + 1);
            let prefixes = wanted.min(budget - made).min(proposer.attempts_at_once()).div_ceil(samples);
            let mut draw = || random_prefix(&mut random, self.n, PREFIX_LETTERS, Split::Train);
            let prefixes: Vec<Word> =
                (0..prefixes).map(|_| prefix.cloned().unwrap_or_else(&mut draw)).collect();
            let attempts = proposer.attempts(&prefixes, samples, made)?;
            let verify = |attempt: &Attempt| attempt.cycle.then(|| Verified::of(&attempt.word, self.n))?;
            for verified in attempts.par_iter().map(verify).collect::<Vec<_>>() {
                if found == self.count {
                    break;
                }
                made += 1;
                if let Some(cycle) = verified.and_then(|verified| harvest.admit(verified)) {
                    found += 1;
                    output.answer(&cycle, || cycle_line(&cycle, &alphabet))?;
                }
            }
            output.flush()?;
        }
        let tally = format!("{} in {}", counted(found, "distinct verified cycle"), counted(made, "attempt"));
        if found < self.count {
            return Err(Failure::Other(format!(
                "only {tally}; raise --budget, or try another method or prefix"
            )));
        }
        note!("{tally}");
        Ok(())
    }

    fn raw_file(
        &self,
        proposer: &Proposer,
        file: &WordFile,
        samples: usize,
        output: &mut Output,
    ) -> Result<()> {
        let (mut waiting, mut made) = (Vec::new(), 0);
        let (alphabet, mut report) = (Alphabet::wu(self.n), file.report());
        for (line, entry) in file.entries() {
            let prefix = entry.and_then(|entry| entry.read("prefix", |text| alphabet.read(text)));
            match prefix.and_then(|prefix| proposer.admit(&prefix)) {
                Ok(prefix) => waiting.push((Some(line), prefix)),
                Err(failure) => {
                    self.raw(proposer, &std::mem::take(&mut waiting), samples, &mut made, output)?;
                    report.bad_line(line, failure, output)?;
                }
            }
        }
        self.raw(proposer, &waiting, samples, &mut made, output)?;
        report.finish()
    }

    /// Prints every attempt at `prefixes`, each of which may come with its line.
    fn raw(
        &self,
        proposer: &Proposer,
        prefixes: &[(Option<usize>, Word)],
        samples: usize,
        made: &mut usize,
        output: &mut Output,
    ) -> Result<()> {
        let alphabet = Alphabet::wu(self.n);
        for chunk in prefixes.chunks(proposer.attempts_at_once().div_ceil(samples)) {
            let words: Vec<Word> = chunk.iter().map(|(_, prefix)| prefix.clone()).collect();
            for (index, answer) in proposer.attempts(&words, samples, *made)?.iter().enumerate() {
                output.answer(&Numbered { line: chunk[index / samples].0, answer }, || {
                    let Attempt { prefix, word, cycle, class } = answer;
                    let verdict = if *cycle {
                        format!("cycle, {}", class_column(*class))
                    } else {
                        "not a cycle".into()
                    };
                    format!("{verdict:20}  {}  {}", alphabet.spell(prefix), alphabet.spell(word))
                })?;
            }
            *made += chunk.len() * samples;
            output.flush()?;
        }
        Ok(())
    }
}

pub fn cycle_line(cycle: &Cycle, alphabet: &Alphabet) -> String {
    format!("{}  {}", class_column(cycle.class), alphabet.spell(&cycle.word))
}

fn class_column(class: Option<i64>) -> String {
    class.map_or("class unknown".into(), |class| format!("class {class}"))
}

/// `wu predict`.
pub fn predict(args: &WordArgs, network: &NetworkArgs, output: &mut Output) -> Result<()> {
    let (alphabet, (generator, _)) = (args.alphabet(), network.open(args.n, 1)?);
    let describe = |prediction: &Prediction| {
        let mut next = prediction.next.clone();
        next.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let lines = next.iter().map(|next| {
            let name = next.letter.map_or("end".into(), |letter| alphabet.spell_letter(letter));
            format!("\n  {name:4}{:.3}", next.probability)
        });
        let word = word_line("reduced", &prediction.word, &alphabet);
        format!("{word}\nThe network's estimate of what comes next:{}", lines.collect::<String>())
    };
    let answer = |prefix| generator.next_letters(&Prompt { prefix, nontrivial: network.nontrivial });
    args.words.answer_each(&alphabet, output, answer, describe)
}
