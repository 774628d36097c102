//! What `train`, `data`, `bench` and `presets` need from an area, and the way from an `area` key to its code.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::training::{Launch, Summary};
use crate::{braid, data, word, wu};

/// The `area` key of a preset. A file without one is for `wu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Area {
    #[default]
    Wu,
    WuTranslator,
    Braid,
    Word,
}

/// The settings of a run in one area.
pub trait Settings: Serialize + DeserializeOwned {
    /// Every key, as commented TOML.
    const DEFAULTS: &str;

    /// Fills in the keys whose defaults depend on others.
    fn complete(_table: &mut toml::Table) -> Result<()> {
        Ok(())
    }

    /// Names the first setting that cannot work.
    fn validate(&self) -> Result<()>;

    /// Trains with validated settings, or resumes the run that is there.
    fn train(&self, launch: Launch) -> Result<Summary>;

    /// Gives `writer` the examples that the run would draw.
    fn write_data(&self, writer: data::Writer) -> Result<()>;

    /// The test results among a card's `scores`, for people.
    fn test_table(scores: &Value) -> String;
}

/// Work that is generic over the area.
pub trait WithSettings {
    fn run<S: Settings>(self) -> Result<()>;
}

impl Area {
    pub fn run(self, work: impl WithSettings) -> Result<()> {
        match self {
            Area::Wu => work.run::<wu::Settings>(),
            Area::WuTranslator => work.run::<wu::translator::Settings>(),
            Area::Braid => work.run::<braid::Settings>(),
            Area::Word => work.run::<word::Settings>(),
        }
    }
}

pub fn bad_settings(cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("bad settings: {cause}"))
}

/// A key, its value, and the values that work.
pub type Bounded = (&'static str, f64, RangeInclusive<f64>);

/// Names the first key that is out of its range.
pub fn check_ranges(keys: impl IntoIterator<Item = Bounded>) -> Result<()> {
    match keys.into_iter().find(|(_, value, range)| !range.contains(value)) {
        Some((key, value, range)) => {
            let (least, most) = range.into_inner();
            Err(bad_settings(format_args!("{key} is {value}, but must be from {least} to {most}")))
        }
        None => Ok(()),
    }
}
