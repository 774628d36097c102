//! `braid draw`: a braid's diagram on standard output.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use relator_algebra::Format;
use relator_algebra::braid::diagram::{Orientation, Style, draw};

use super::input::BraidArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    braids: BraidArgs,
    /// A whole SVG document, or one tikzpicture
    #[arg(long, default_value = "svg", value_parser = either([("svg", Format::Svg), ("tikz", Format::Tikz)]))]
    format: Format,
    /// Whether the word runs from left to right, or upward
    #[arg(
        long,
        default_value = "horizontal",
        value_parser = either([("horizontal", Orientation::Horizontal), ("vertical", Orientation::Vertical)])
    )]
    orientation: Orientation,
    /// Draw every strand in the colour of the surrounding text
    #[arg(long)]
    monochrome: bool,
}

impl Args {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let style = Style { format: self.format, orientation: self.orientation, monochrome: self.monochrome };
        let answer = |braid| draw(&braid, style).map_err(Failure::input);
        self.braids.answer_each(output, answer, |drawn| drawn.picture.clone())
    }
}

/// Reads one of two names as the value beside it.
fn either<T: Copy + Send + Sync + 'static>(
    named: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.map(|(name, _)| name))
        .map(move |name| named[usize::from(name == named[1].0)].1)
}
