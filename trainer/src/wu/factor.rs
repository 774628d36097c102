//! `wu factor`: a word as a short product of commutators.

use std::path::PathBuf;

use relator_algebra::wu::{self, Factoring};
use relator_algebra::{Word, notation::Alphabet};

use super::{WordArgs, exact::reading_lines, translator::Adviser};
use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    words: WordArgs,
    /// The steps of search for each word, after which it takes the first expression that it meets
    /// [default: 1,500,000, and 2,000 for each letter]
    #[arg(long, value_name = "STEPS")]
    budget: Option<usize>,
    /// A translator, as a file or a run directory. Its output is shown if it is right, and is the shortest
    #[arg(long)]
    model: Option<PathBuf>,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let alphabet = self.words.alphabet();
        let adviser = self.model.as_deref().map(Adviser::open).transpose()?;
        let answer = |word: Word| {
            let mut answer = wu::factor(&word, self.budget).map_err(Failure::input)?;
            adviser.iter().try_for_each(|adviser| adviser.advise(&mut answer)).map(|()| answer)
        };
        self.words.words.answer_each(&alphabet, output, answer, |answer| describe(answer, &alphabet))
    }
}

fn describe(answer: &Factoring, alphabet: &Alphabet) -> String {
    let mut lines = reading_lines(answer.word(), answer.reduced(), alphabet);
    lines.extend(answer.expression().map(|expression| format!("equals   {expression}")));
    lines.push(answer.sentence());
    lines.join("\n")
}
