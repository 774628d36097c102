//! The files of a run: settings, metrics, curves, the checkpoint and the best model.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use relator_models::archive::{self, Arrays, Header};
use relator_models::{Model, Training};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{metrics::Metrics, schedule::Stalls};
use crate::failure::{Failure, Result};
use crate::files::{self, BEST_MODEL};
use crate::presets;

const SETTINGS: &str = "config.toml";
const CHECKPOINT: &str = "checkpoint.safetensors";
const LOCK: &str = ".lock";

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

/// The settings of the run in `dir`.
pub fn read_settings(dir: &Path) -> Result<Value> {
    let path = dir.join(SETTINGS);
    toml::from_str(&files::read_text(&path)?).map_err(|error| Failure::reading(&path, error))
}

/// Replaces the value at the JSON `pointer` in the settings of the run in `dir`, if it has one.
pub fn amend_setting(dir: &Path, pointer: &str, value: Value) -> Result<()> {
    let path = dir.join(SETTINGS);
    if !path.exists() {
        return Ok(());
    }
    let mut settings = read_settings(dir)?;
    match settings.pointer_mut(pointer) {
        Some(old) if *old != value => *old = value,
        _ => return Ok(()),
    }
    files::write(&path, presets::to_toml(&settings)?.as_bytes())
}

/// The best model so far of the run in `dir`.
pub fn read_best(dir: &Path) -> Result<Option<Model>> {
    dir.join(BEST_MODEL).exists().then(|| files::open_model(dir)).transpose()
}

/// Whether `model` is from a finished run.
pub fn is_tested(model: &Model) -> bool {
    model.card.scores.get("test").is_some()
}

/// A run directory that this process alone may write to.
pub struct RunDir {
    path: PathBuf,
    pub metrics: Metrics,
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
            && let Some(difference) = presets::difference_at("", &read_settings(path)?, settings)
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
        if checkpoint.is_none() && read_best(path)?.as_ref().is_some_and(is_tested) {
            return Err(refuse("holds the model of a finished run"));
        }
        let metrics =
            Metrics::open(path, checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.state.records))?;
        Ok((RunDir { path: path.to_owned(), metrics, _lock: lock }, checkpoint))
    }

    pub fn checkpoint_path(&self) -> PathBuf {
        self.path.join(CHECKPOINT)
    }

    pub fn save_best(&self, model: &Model) -> Result<()> {
        files::write(&self.path.join(BEST_MODEL), &model.to_bytes())
    }

    /// Writes the checkpoint, and redraws the curves.
    pub fn save(&self, mut checkpoint: Checkpoint) -> Result<()> {
        self.metrics.sync()?;
        let state = State { records: self.metrics.records, ..checkpoint.state.clone() };
        let named = checkpoint.sections().into_iter().flat_map(|(prefix, section)| {
            std::mem::take(section).into_iter().map(move |(name, array)| (format!("{prefix}{name}"), array))
        });
        files::write(&self.checkpoint_path(), &archive::pack(&state, &named.collect()))?;
        self.metrics.draw()
    }
}
