//! The files of a run: settings, metrics, curves, the checkpoint and the best model.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use relator_models::archive::{self, Arrays, Header};
use relator_models::{Model, Training};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Score, optimizer::Stalls};
use crate::failure::{Failure, Result};
use crate::files::{self, BEST_MODEL};
use crate::plot::{self, Chart, Series};
use crate::presets;

const SETTINGS: &str = "config.toml";
const METRICS: &str = "metrics.jsonl";
const CURVES: &str = "curves.svg";
const CHECKPOINT: &str = "checkpoint.safetensors";
const LOCK: &str = ".lock";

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

/// How far a run has come: the header of its checkpoint.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    /// The rounds behind, over all stages.
    pub rounds: usize,
    pub step: u64,
    pub tokens: u64,
    pub seconds: f64,
    /// The lines of `metrics.jsonl` that this checkpoint accounts for.
    pub records: usize,
    pub best_score: Option<f64>,
    #[serde(default)]
    pub stalls: Stalls,
    pub finished: bool,
    pub started_from: Option<Box<Training>>,
}

impl Header for State {
    const KIND: &'static str = "checkpoint";
}

/// Everything that a run needs in order to go on.
#[derive(Default)]
pub struct Checkpoint {
    pub state: State,
    pub weights: Arrays,
    pub optimizer: Arrays,
    pub memory: Arrays,
}

impl Checkpoint {
    fn sections(&mut self) -> [(&'static str, &mut Arrays); 3] {
        [("weights.", &mut self.weights), ("optimizer.", &mut self.optimizer), ("memory.", &mut self.memory)]
    }

    fn read(dir: &Path) -> Result<Option<Checkpoint>> {
        let path = dir.join(CHECKPOINT);
        if !path.exists() {
            return Ok(None);
        }
        let (state, arrays) = files::read_archive(&path, archive::unpack)?;
        let mut checkpoint = Checkpoint { state, ..Checkpoint::default() };
        for (name, array) in arrays {
            let mut sections = checkpoint.sections().into_iter();
            if let Some((name, section)) =
                sections.find_map(|(prefix, part)| Some((name.strip_prefix(prefix)?, part)))
            {
                section.insert(name.to_owned(), array);
            }
        }
        Ok(Some(checkpoint))
    }
}

/// What the task of the run in `dir` had in its memory at the last checkpoint.
pub fn read_memory(dir: &Path) -> Result<Option<Arrays>> {
    Ok(Checkpoint::read(dir)?.map(|checkpoint| checkpoint.memory))
}

/// The metrics of the run in `dir`, without a last line that a crash cut off.
pub fn read_records(dir: &Path) -> Result<Vec<Record>> {
    let text = files::read_text(&dir.join(METRICS))?;
    Ok(text.lines().map_while(|line| serde_json::from_str(line).ok()).collect())
}

/// A run directory that this process alone may write to.
pub struct RunDir {
    path: PathBuf,
    records: Vec<Record>,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl RunDir {
    /// Makes a new run with these `settings`, or opens the one that has them, with its checkpoint.
    pub fn open(path: &Path, settings: &Value) -> Result<(RunDir, Option<Checkpoint>)> {
        let refuse =
            |cause: &str| Failure::Input(format!("{} {cause}; choose another --out", path.display()));
        files::claim_dir(path, "run directory", &[SETTINGS, LOCK])?;
        if path.join(SETTINGS).exists()
            && let Some(difference) = presets::difference(&path.join(SETTINGS), settings)?
        {
            return Err(refuse(&format!("holds a run with other settings ({difference})")));
        }
        let lock = File::create(path.join(LOCK)).map_err(|error| Failure::writing(path, error))?;
        // Some network file systems have no locks at all, and a run must still start there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Failure::Other(format!("another process is training in {}", path.display())));
        }
        if !path.join(SETTINGS).exists() {
            files::write(&path.join(SETTINGS), presets::to_toml(settings)?.as_bytes())?;
        }

        let checkpoint = Checkpoint::read(path)?;
        let mut records = if path.join(METRICS).exists() { read_records(path)? } else { Vec::new() };
        records.truncate(checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.state.records));
        files::write(&path.join(METRICS), records.iter().map(line).collect::<String>().as_bytes())?;
        Ok((RunDir { path: path.to_owned(), records, _lock: lock }, checkpoint))
    }

    pub fn checkpoint_path(&self) -> PathBuf {
        self.path.join(CHECKPOINT)
    }

    pub fn log(&mut self, record: Record) -> Result<()> {
        let path = self.path.join(METRICS);
        let file = File::options().append(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(line(&record).as_bytes()));
        self.records.push(record);
        written.map_err(|error| Failure::writing(&path, error))
    }

    pub fn best(&self) -> Result<Option<Model>> {
        self.path.join(BEST_MODEL).exists().then(|| files::open_model(&self.path)).transpose()
    }

    pub fn save_best(&self, model: &Model) -> Result<()> {
        files::write(&self.path.join(BEST_MODEL), &model.to_bytes())
    }

    /// Writes the checkpoint, and redraws the curves.
    pub fn save(&self, mut checkpoint: Checkpoint) -> Result<()> {
        let state = State { records: self.records.len(), ..checkpoint.state.clone() };
        let named = checkpoint.sections().into_iter().flat_map(|(prefix, section)| {
            std::mem::take(section).into_iter().map(move |(name, array)| (format!("{prefix}{name}"), array))
        });
        files::write(&self.checkpoint_path(), &archive::pack(&state, &named.collect()))?;
        let loss = self.chart("Training loss", |record| record.loss);
        let score = self.chart("Validation score", |record| Some(record.score.as_ref()?.value));
        plot::write(&self.path.join(CURVES), &[loss, score])
    }

    fn chart(&self, title: &str, value: impl Fn(&Record) -> Option<f64>) -> Chart {
        let stages = self.records.chunk_by(|a, b| a.stage == b.stage);
        let series = stages.map(|records| Series::of_records(&records[0].stage, records, &value));
        Chart { title: title.into(), x_label: Series::TOKENS, series: series.collect() }
    }
}

fn line(record: &Record) -> String {
    serde_json::to_string(record).expect("a record is plain data") + "\n"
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
