//! The settings of a run. `presets/defaults/word.toml` explains each key.

use relator_algebra::word::Group;
use relator_models::word::{Architecture, Config, Contrast, Kind, MAX_LETTERS};
use serde::{Deserialize, Serialize};

use super::input::read_group;
use crate::areas::{self, Area, Bounded, bad_settings, check_ranges};
use crate::failure::Result;
use crate::training::{Launch, OptimizerSettings, Summary};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    area: Area,
    pub group: Group,
    pub seed: u64,
    pub steps: usize,
    pub batch: usize,
    pub model: Config,
    pub optimizer: OptimizerSettings,
    pub data: Mixture,
    pub contrast: Contrast,
    pub laws: LawSettings,
    pub scoring: Scoring,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mixture {
    pub shortest: usize,
    pub longest: usize,
    pub favour_short: bool,
    pub paper: f64,
    pub plain: f64,
    pub hard: f64,
    pub powers: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LawSettings {
    pub pairs: usize,
    pub repulsion: f64,
    pub repulsion_share: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub validations: usize,
    pub trials: usize,
    pub lengths: Vec<usize>,
}

impl areas::Settings for Settings {
    const DEFAULTS: &str = include_str!("../../presets/defaults/word.toml");

    /// Writes the group out, so that a run does not depend on a file, and counts its generators.
    fn complete(table: &mut toml::Table) -> Result<()> {
        let text = table.get("group").and_then(toml::Value::as_str);
        let group = read_group(text.ok_or_else(|| bad_settings("group must be a string"))?)?;
        table.insert("group".into(), group.text().into());
        if let Some(model) = table.get_mut("model").and_then(toml::Value::as_table_mut) {
            model.insert("generators".into(), (group.generators() as i64).into());
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        self.model.validate().map_err(bad_settings)?;
        self.optimizer.validate()?;
        check_ranges(self.ranges())?;
        if self.data.paper + self.data.plain + self.data.hard == 0.0 {
            return Err(bad_settings("data needs a share of paper, plain or hard words"));
        }
        Ok(())
    }

    fn train(&self, launch: Launch) -> Result<Summary> {
        super::task::train(self, launch)
    }

    fn write_data(&self, writer: crate::data::Writer) -> Result<()> {
        let data = super::data::Data::new(self)?;
        writer.write(self.steps, |step| data.lines(step))
    }

    fn test_table(scores: &serde_json::Value) -> String {
        super::scoring::test_table(scores)
    }
}

impl Settings {
    fn ranges(&self) -> Vec<Bounded> {
        let Settings { model, data, contrast, laws, scoring, .. } = self;
        let classifies = model.architecture == Architecture::Graph && model.kind == Kind::Length;
        let longest = if classifies { model.graph.max_length } else { 5000 };
        let mut ranges = vec![
            ("steps", self.steps as f64, 1.0..=1e9),
            ("batch", self.batch as f64, 1.0..=1024.0),
            ("data.longest", data.longest as f64, 2.0..=longest as f64),
            ("data.shortest", data.shortest as f64, 2.0..=data.longest as f64),
            ("batch × data.longest", (self.batch * data.longest) as f64, 0.0..=131_072.0),
            ("data.paper", data.paper, 0.0..=1e6),
            ("data.plain", data.plain, 0.0..=1e6),
            ("data.hard", data.hard, 0.0..=1e6),
            ("data.powers", data.powers, 0.0..=1.0),
            ("contrast.temperature", contrast.temperature, 0.01..=100.0),
            ("contrast.margin", contrast.margin, 0.0..=2.0),
            ("contrast.gravity", contrast.gravity, 0.0..=1e3),
            ("laws.pairs", laws.pairs as f64, 1.0..=4096.0),
            ("laws.repulsion", laws.repulsion, 0.0..=1e3),
            ("laws.repulsion_share", laws.repulsion_share, 0.0..=1.0),
            ("scoring.validations", scoring.validations as f64, 1.0..=1e6),
            ("scoring.trials", scoring.trials as f64, 1.0..=1e5),
            ("the number of scoring.lengths", scoring.lengths.len() as f64, 1.0..=100.0),
        ];
        let lengths = scoring.lengths.iter();
        ranges.extend(
            lengths.map(|&length| ("one of scoring.lengths", length as f64, 2.0..=MAX_LETTERS as f64 / 2.0)),
        );
        ranges
    }
}
