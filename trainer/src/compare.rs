//! `trainer compare`: runs side by side, with the settings that tell them apart.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::failure::{Failure, Result};
use crate::output::{Output, counted, figure, millions, table};
use crate::{presets, training};

#[derive(Serialize)]
struct Row {
    run: String,
    finished: bool,
    /// By dotted key.
    settings: Map<String, Value>,
    step: u64,
    tokens: u64,
    seconds: f64,
    /// Of the last round.
    loss: Option<f64>,
    /// The best in validation.
    score: Option<f64>,
    /// From the card of the best model.
    scores: Option<Value>,
}

impl Row {
    fn read(dir: &Path) -> Result<Row> {
        let (settings, records) = (training::read_settings(dir)?, training::read_records(dir)?);
        let (model, last) = (training::read_best(dir)?, records.last());
        let values = presets::dotted(&settings).into_iter().filter(|(_, value)| !value.is_object());
        Ok(Row {
            run: dir.display().to_string(),
            finished: model.as_ref().is_some_and(training::is_tested),
            settings: values.map(|(key, value)| (key, value.clone())).collect(),
            step: last.map_or(0, |record| record.step),
            tokens: last.map_or(0, |record| record.tokens),
            seconds: last.map_or(0.0, |record| record.seconds),
            loss: records.iter().rev().find_map(|record| record.loss),
            score: records.iter().filter_map(|record| Some(record.score.as_ref()?.value)).reduce(f64::max),
            scores: model.map(|model| model.card.scores),
        })
    }

    fn cells(&self, keys: &[String]) -> Vec<String> {
        let setting = |key| match self.settings.get(key) {
            Some(Value::String(text)) => text.clone(),
            other => other.map_or("-".into(), Value::to_string),
        };
        let figure = |value| figure(value, 3);
        let results = [
            if self.finished { "yes" } else { "no" }.into(),
            millions(self.tokens),
            format!("{:.0}", self.seconds),
            figure(self.loss),
            figure(self.score),
        ];
        let cells = [self.run.clone()].into_iter().chain(keys.iter().map(setting)).chain(results);
        cells.map(|cell| cell.replace('|', "\\|").replace('\n', " ")).collect()
    }
}

/// The keys that have two values among `rows`.
fn differing(rows: &[Row]) -> Vec<String> {
    let mut keys: Vec<String> = rows.iter().flat_map(|row| row.settings.keys().cloned()).collect();
    keys.sort();
    keys.dedup();
    // Runs of two areas share few keys, and a column for each of the rest would say nothing.
    let one_area = rows.iter().all(|row| row.settings.get("area") == rows[0].settings.get("area"));
    keys.retain(|key| {
        let mut values =
            rows.iter().map(|row| row.settings.get(key)).filter(|value| one_area || value.is_some());
        let first = values.next();
        values.any(|value| Some(value) != first)
    });
    keys
}

pub fn run(dirs: &[PathBuf], output: &mut Output) -> Result<()> {
    let read = |dir: &PathBuf| Row::read(dir).map_err(|failure| note!("skipped: {failure}")).ok();
    let mut rows: Vec<Row> = dirs.iter().filter_map(read).collect();
    let keys = differing(&rows);
    rows.iter_mut().for_each(|row| row.settings.retain(|key, _| keys.contains(key)));
    let results = ["finished", "tokens", "seconds", "last loss", "best validation score"];
    let header = ["run"].into_iter().chain(keys.iter().map(String::as_str)).chain(results);
    output.answers(&rows, || table(header, rows.iter().map(|row| row.cells(&keys))))?;
    match dirs.len() - rows.len() {
        0 => Ok(()),
        skipped => Err(Failure::Input(format!("{} could not be read", counted(skipped, "run")))),
    }
}
