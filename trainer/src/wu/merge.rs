//! `wu merge`: the cycles of several files, each checked again and printed once.

use std::path::PathBuf;

use relator_algebra::Word;
use relator_algebra::notation::Alphabet;
use relator_algebra::wu::{Attempt, Harvest, Rank};

use super::generate::cycle_line;
use crate::failure::{Failure, Result};
use crate::input::WordFile;
use crate::output::{Output, counted};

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
        let (alphabet, mut harvest) = (Alphabet::wu(self.n), Harvest::new(self.n, false));
        let judge = |word| {
            let attempt = Some(Attempt::judge(Word::default(), word, self.n)).filter(|attempt| attempt.cycle);
            attempt.ok_or_else(|| {
                Failure::Input(format!("this is the identity, or no cycle for n = {}", self.n))
            })
        };
        let (mut distinct, mut duplicates, mut bad_lines) = (0, 0, 0);
        for path in &self.files {
            for (line, entry) in WordFile::open(path, &[])?.entries() {
                let word = entry.and_then(|entry| entry.read("word", |text| alphabet.read(text)));
                match word.and_then(judge).map(|attempt| harvest.accept(&attempt)) {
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
            }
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
