//! `wu merge`: the cycles of several files, each checked again and printed once.

use std::path::PathBuf;

use relator_algebra::Word;
use relator_algebra::notation::Alphabet;
use relator_algebra::wu::{Harvest, Rank, Verified};

use super::generate::cycle_line;
use crate::failure::{Failure, Result};
use crate::input::{Entry, WordFile};
use crate::output::{Output, counted};
use crate::threads;

#[derive(clap::Args)]
pub struct Args {
    /// Files of cycles, such as the output of `wu generate --shard i/N --json`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The number of generators
    #[arg(long, short)]
    n: Rank,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let (alphabet, mut harvest) = (Alphabet::wu(self.n), Harvest::new(false));
        let judge = |word: Word| {
            let refusal = || Failure::Input(format!("this is the identity, or no cycle for n = {}", self.n));
            Verified::of(&word, self.n).ok_or_else(refusal)
        };
        let (mut distinct, mut duplicates, mut bad_lines) = (0, 0, 0);
        for path in &self.files {
            let judged = |(line, entry): (usize, Result<Entry>)| {
                (line, entry.and_then(|entry| entry.read("word", |text| alphabet.read(text))).and_then(judge))
            };
            threads::in_order(WordFile::open(path, &[])?.entries(), judged, |(line, verified)| {
                match verified.map(|verified| harvest.admit(verified)) {
                    Ok(Some(cycle)) => {
                        distinct += 1;
                        output.answer(&cycle, || cycle_line(&cycle, &alphabet))?;
                    }
                    Ok(None) => duplicates += 1,
                    Err(failure) => {
                        bad_lines += 1;
                        note!("{}, line {line}: {failure}", path.display());
                    }
                }
                Ok(())
            })?;
        }
        note!(
            "{}, and {} left out",
            counted(distinct, "distinct verified cycle"),
            counted(duplicates, "duplicate")
        );
        match bad_lines {
            0 => Ok(()),
            count => Err(Failure::Input(format!("{} left out", counted(count, "bad line")))),
        }
    }
}
