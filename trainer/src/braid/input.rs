//! The arguments that every `braid` command takes, and the echo of how a braid was read.

use clap::builder::RangedU64ValueParser;
use relator_algebra::Letter;
use relator_algebra::braid::{Braid, MAX_CROSSINGS};
use relator_algebra::notation::{Alphabet, Base, MAX_STRANDS};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::input::{Entry, Words};
use crate::output::{Output, counted};

#[derive(clap::Args)]
#[command(mut_arg("word", |word| word.help(WORD_HELP)))]
pub struct BraidArgs {
    #[command(flatten)]
    words: Words,
    /// The number of strands [default: as the input states, or the fewest that the word needs]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=MAX_STRANDS as u64))]
    strands: Option<usize>,
    /// Whether the first generator in a word like s1*s2 is s0, as in Sage, or s1
    #[arg(long, value_name = "0|1")]
    base: Option<Base>,
}

const WORD_HELP: &str =
    r"The braid, such as 1,-2,1 or aBa or '\sigma_1\sigma_2^{-1}' or 's0/s1' or 'BR[3,{1,-2}]'";

impl BraidArgs {
    /// Prints `answer` for each braid. A JSON line gives its `braid`, or else its `word`.
    pub fn answer_each<A: Serialize>(
        &self,
        output: &mut Output,
        answer: impl Fn(Braid) -> Result<A> + Sync,
        describe: impl Fn(&A) -> String + Sync,
    ) -> Result<()> {
        let answer = |entry: &Entry| {
            let alphabet = self.alphabet(entry)?;
            answer(entry.read("braid", |text| alphabet.read_braid(text))?)
        };
        self.words.answer_entries(output, answer, describe)
    }

    /// Prints `answer` for the two sides of each equation.
    pub fn answer_each_pair<A: Serialize>(
        &self,
        output: &mut Output,
        answer: impl Fn([Braid; 2]) -> A + Sync,
        describe: impl Fn(&A) -> String + Sync,
    ) -> Result<()> {
        let answer = |entry: &Entry| {
            let alphabet = self.alphabet(entry)?;
            entry.read_equation(|text| alphabet.read_braid_equation(text)).map(&answer)
        };
        self.words.answer_entries(output, answer, describe)
    }

    fn alphabet(&self, entry: &Entry) -> Result<Alphabet> {
        let stated = entry.field("strands").map(|value| {
            // Data frames write whole numbers as 4.0 or "4".
            let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
            let count =
                number.filter(|count| count.fract() == 0.0 && (1.0..=MAX_STRANDS as f64).contains(count));
            let refusal =
                || Failure::Input(format!("`strands` must be a whole number from 1 to {MAX_STRANDS}"));
            count.map(|count| count as usize).ok_or_else(refusal)
        });
        match (stated.transpose()?, self.strands) {
            (Some(stated), Some(given)) if stated != given => Err(Failure::Input(format!(
                "this braid has {}, but --strands is {given}; leave out --strands",
                counted(stated, "strand")
            ))),
            (stated, given) => Ok(Alphabet::braid(stated.or(given), self.base).with_limit(MAX_CROSSINGS)),
        }
    }
}

/// A word in σ_1, σ_2…, which reads back as the same word whatever notation it came in.
pub fn in_sigmas(word: &[Letter]) -> String {
    let power = |run: &[Letter]| match run.len() as i64 * i64::from(run[0].signum()) {
        1 => format!("σ{}", run[0]),
        exponent => format!("σ{}^{exponent}", run[0].abs()),
    };
    let powers: Vec<String> = word.chunk_by(Letter::eq).map(power).collect();
    if powers.is_empty() { "[]".into() } else { powers.join(" ") }
}

/// A labelled line that spells out a braid.
pub fn braid_line(label: &str, word: &[Letter], strands: usize) -> String {
    let (crossings, strands) = (counted(word.len(), "crossing"), counted(strands, "strand"));
    format!("{label:9}{}  ({crossings}, {strands})", in_sigmas(word))
}
