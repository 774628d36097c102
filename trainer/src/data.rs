//! `trainer data`: the examples that a run trains on, as JSON Lines.

use serde::Serialize;

use crate::areas::{Settings, WithSettings};
use crate::failure::Result;
use crate::{flags::count_up_to, output::Output, presets::SettingsArgs, shard::Shard};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    settings: SettingsArgs,
    /// Stop after this many lines [default: all that the run trains on]
    #[arg(long, value_parser = count_up_to(u32::MAX.into()))]
    count: Option<usize>,
    /// Write only this part. The N parts together hold the lines of the whole
    #[arg(long, value_name = "i/N")]
    shard: Option<Shard>,
}

/// Where an area sends its training set.
pub struct Writer<'a> {
    args: &'a Args,
    output: &'a mut Output,
}

impl Writer<'_> {
    /// Writes a set that comes in `pieces`, each of which can be drawn without the others.
    pub fn write<Lines>(self, pieces: usize, draw: impl Fn(usize) -> Result<Lines>) -> Result<()>
    where
        Lines: IntoIterator<Item: Serialize>,
    {
        let mut left = self.args.count.unwrap_or(usize::MAX);
        for piece in self.args.shard.unwrap_or(Shard::WHOLE).of(pieces) {
            for example in draw(piece)?.into_iter().take(left) {
                self.output.json_line(&example)?;
                left -= 1;
            }
            if left == 0 {
                break;
            }
        }
        Ok(())
    }
}

impl WithSettings for Writer<'_> {
    fn run<S: Settings>(self) -> Result<()> {
        self.args.settings.resolve::<S>()?.write_data(self)
    }
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<()> {
        self.settings.area()?.run(Writer { args: self, output })
    }
}
