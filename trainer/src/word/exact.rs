//! `word equal` and `word length`, and how their proofs read.

use relator_algebra::word::{Certificate, Effort, Equality, Group, Length, Line, Solver, Verdict, Walk};
use relator_algebra::{Letter, Word};
use relator_models::word::{Estimated, Kind};

use super::estimate::{self, EstimateArgs};
use super::input::GroupArg;
use crate::failure::Result;
use crate::input::Words;
use crate::output::{Output, counted};

/// The most lines of a proof that are printed, unless all are asked for.
const SHOWN_LINES: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    words: Words,
    #[command(flatten)]
    group: GroupArg,
    /// The most steps of search for each line; past them the answer is unknown, or the bounds stay apart
    #[arg(long, value_name = "STEPS", default_value_t = Effort::BUDGET,
          value_parser = clap::value_parser!(u64).range(..=Effort::MAX_BUDGET))]
    budget: u64,
    /// Seeds the search for quotients and rewriting systems
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print every step of the proof
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    estimate: EstimateArgs,
}

impl Args {
    fn solver(&self) -> Result<Solver> {
        Ok(Solver::new(&self.group.read()?, Effort { budget: self.budget, seed: self.seed }))
    }

    pub fn equal(&self, output: &mut Output) -> Result<()> {
        let solver = self.solver()?;
        let group = solver.group();
        let describe = |Equality { left, right, verdict, certificate, explanation }: &Equality| {
            let verdict = match verdict {
                Verdict::Equal => "Equal, proved.",
                Verdict::Different => "Different, proved.",
                Verdict::Unknown => "Unknown.",
            };
            let mut lines = vec![format!("group    {}", group.title())];
            lines.extend([word_line("U", left, group), word_line("V", right, group)]);
            lines.push(format!("{verdict} {explanation}"));
            lines.extend(
                certificate.iter().flat_map(|proof| self.steps(group, [left, right], ["U", "V"], proof)),
            );
            lines.join("\n")
        };
        let estimator = self.estimate.open(group, Kind::Embedding)?;
        let answer = |entry: &crate::input::Entry| {
            let [left, right] = entry.read_equation(|text| group.alphabet().read_equation(text))?;
            let similarity = estimator.as_ref().map(|model| model.similarity(&left, &right)).transpose()?;
            Ok(Estimated { proved: solver.equal(&left, &right), similarity, estimate: None })
        };
        self.words.answer_entries(output, answer, |answer| estimate::describe(answer, describe))
    }

    pub fn length(&self, output: &mut Output) -> Result<()> {
        let solver = self.solver()?;
        let group = solver.group();
        let describe = |Length { word, lower, upper, witness, certificate, explanation, .. }: &Length| {
            let bounds =
                if lower == upper { format!("{lower}") } else { format!("between {lower} and {upper}") };
            let mut lines = vec![format!("group    {}", group.title())];
            lines.extend([word_line("read as", word, group), word_line("witness", witness, group)]);
            lines.push(format!("The length is {bounds}, proved. {explanation}"));
            if self.proof {
                lines.extend(self.steps(group, [word, witness], ["the word", "the witness"], certificate));
            }
            lines.join("\n")
        };
        let estimator = self.estimate.open(group, Kind::Length)?;
        let answer = |word: Word| {
            let estimate = estimator.as_ref().map(|model| model.length(&word)).transpose()?;
            Ok(Estimated { proved: solver.length(&word), similarity: None, estimate })
        };
        self.words
            .answer_each(group.alphabet(), output, answer, |answer| estimate::describe(answer, describe))
    }

    /// With `--proof`, every line of the proof. Otherwise the first few, if it rewrites a word.
    fn steps(
        &self,
        group: &Group,
        words: [&[Letter]; 2],
        names: [&str; 2],
        proof: &Certificate,
    ) -> Vec<String> {
        let is_shown =
            self.proof || matches!(proof, Certificate::Moves { .. } | Certificate::Relators { .. });
        let walk = is_shown.then(|| Walk::new(group, words, names, proof.clone())).flatten();
        let Some(mut walk) = walk.filter(|walk| walk.count() > 1) else { return Vec::new() };
        let count = walk.count();
        let shown = if self.proof { count } else { count.min(SHOWN_LINES) };
        let lines: Vec<Line> = (0..shown).filter_map(|index| walk.line(index)).collect();
        let spelled: Vec<String> = lines.iter().map(|line| excerpt(line, group)).collect();
        let width = spelled.iter().map(|word| word.chars().count()).max().unwrap_or(0).min(60);
        let row = |(line, word): (&Line, &String)| {
            let heading = if line.step == 0 { format!("\n{}\n", line.part) } else { String::new() };
            let sign = if line.step > 0 && line.rewrites { '=' } else { ' ' };
            format!("{heading}  {sign} {word:width$}   {}", line.note).trim_end().to_owned()
        };
        let rest = (shown < count)
            .then(|| format!("  … and {}: see --proof or --json", counted(count - shown, "more line")));
        lines.iter().zip(&spelled).map(row).chain(rest).collect()
    }
}

fn spelled(word: &[Letter], group: &Group) -> String {
    if word.is_empty() { "1".into() } else { group.alphabet().spell(word) }
}

fn word_line(label: &str, word: &Word, group: &Group) -> String {
    format!("{label:9}{}  ({})", spelled(word, group), counted(word.len(), "letter"))
}

fn excerpt(line: &Line, group: &Group) -> String {
    let [before, after] = line.hidden.map(|letters| if letters > 0 { "…" } else { "" });
    format!("{before}{}{after}", spelled(&line.word, group))
}
