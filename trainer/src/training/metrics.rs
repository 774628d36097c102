//! A run's measurements: as JSON Lines, as TensorBoard events, and as curves.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Score, tensorboard};
use crate::failure::{Failure, Result};
use crate::plot::{self, Chart, Series};

const METRICS: &str = "metrics.jsonl";
const CURVES: &str = "curves.svg";
/// A longer curve is thinned, so that neither memory nor the picture grows with the run.
const MAX_POINTS: usize = 2000;

/// A line of `metrics.jsonl`: the state of the run after a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub stage: String,
    pub step: u64,
    pub tokens: u64,
    pub seconds: f64,
    /// The mean over the round.
    pub loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
}

/// Each record with the bytes of its line, up to a line that a crash cut off.
fn whole_lines(file: File) -> impl Iterator<Item = io::Result<(Record, u64)>> {
    let mut reader = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match reader.read_until(b'\n', &mut line) {
            Ok(bytes) => Some(Ok((serde_json::from_slice(line.strip_suffix(b"\n")?).ok()?, bytes as u64))),
            Err(error) => Some(Err(error)),
        }
    })
}

/// The metrics of the run in `dir`.
pub fn read_records(dir: &Path) -> Result<Vec<Record>> {
    let path = dir.join(METRICS);
    let records = File::open(&path).and_then(|file| whole_lines(file).map(|line| Ok(line?.0)).collect());
    records.map_err(|error| Failure::reading(&path, error))
}

/// Evenly spaced points of a curve.
#[derive(Default)]
struct Curve {
    points: Vec<(String, (f64, f64))>,
    offered: usize,
    halvings: u32,
}

impl Curve {
    fn offer(&mut self, record: &Record, value: Option<f64>) {
        let Some(value) = value else { return };
        if self.points.len() == MAX_POINTS {
            self.points = self.points.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
        if self.offered.is_multiple_of(1 << self.halvings) {
            self.points.push((record.stage.clone(), (record.tokens as f64 / 1e6, value)));
        }
        self.offered += 1;
    }

    fn chart(&self, title: &str) -> Chart {
        let series = self.points.chunk_by(|a, b| a.0 == b.0).map(|stage| Series {
            name: stage[0].0.clone(),
            points: stage.iter().map(|(_, point)| *point).collect(),
        });
        Chart { title: title.into(), x_label: Series::TOKENS, series: series.collect() }
    }
}

pub struct Metrics {
    dir: PathBuf,
    lines: File,
    events: File,
    loss: Curve,
    score: Curve,
    pub records: usize,
}

impl Metrics {
    /// Opens the metrics in `dir`, and drops all but the first `records`: those of the checkpoint.
    pub fn open(dir: &Path, records: usize) -> Result<Metrics> {
        let open = || {
            let lines = File::options().create(true).append(true).open(dir.join(METRICS))?;
            let mut events = File::create(dir.join(tensorboard::FILE))?;
            events.write_all(&tensorboard::opening())?;
            let (loss, score, mut length) = (Curve::default(), Curve::default(), 0);
            let mut metrics = Metrics { dir: dir.into(), lines, events, loss, score, records: 0 };
            for line in whole_lines(File::open(dir.join(METRICS))?).take(records) {
                let (record, bytes) = line?;
                metrics.plot(&record)?;
                length += bytes;
            }
            metrics.lines.set_len(length).map(|()| metrics)
        };
        open().map_err(|error| Failure::writing(&dir.join(METRICS), error))
    }

    fn plot(&mut self, record: &Record) -> io::Result<()> {
        self.records += 1;
        self.loss.offer(record, record.loss);
        self.score.offer(record, record.score.as_ref().map(|score| score.value));
        self.events.write_all(&tensorboard::event(record))
    }

    pub fn log(&mut self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record).expect("a record is plain data") + "\n";
        let written = self.lines.write_all(line.as_bytes()).and_then(|()| self.plot(record));
        written.map_err(|error| Failure::writing(&self.dir.join(METRICS), error))
    }

    /// Puts the lines on the disk, before a checkpoint counts on them.
    pub fn sync(&self) -> Result<()> {
        self.lines.sync_data().map_err(|error| Failure::writing(&self.dir.join(METRICS), error))
    }

    pub fn draw(&self) -> Result<()> {
        plot::write(
            &self.dir.join(CURVES),
            &[self.loss.chart("Training loss"), self.score.chart("Validation score")],
        )
    }
}

impl Series {
    /// The x axis of [`Series::of_records`].
    pub const TOKENS: &str = "training tokens (millions)";

    /// A learning curve, through the records that have a `value`.
    pub fn of_records(name: &str, records: &[Record], value: impl Fn(&Record) -> Option<f64>) -> Series {
        let points = records.iter().filter_map(|record| Some((record.tokens as f64 / 1e6, value(record)?)));
        Series { name: name.into(), points: points.collect() }
    }
}
