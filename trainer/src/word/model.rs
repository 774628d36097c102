//! Finding a model for a group, and running it on any backend.

use std::path::Path;

use relator_algebra::Word;
use relator_algebra::word::{
    Group,
    tasks::{Labels, TaskError},
};
use relator_kernels::Kernels;
use relator_models::word::{EstimateError, Estimator, Kind, shipped_name};
use relator_models::{FileError, Model, ModelConfig};

use crate::device::{Device, Job};
use crate::failure::{Failure, Result};
use crate::files;

type Estimate<T> = std::result::Result<T, EstimateError>;

impl From<TaskError> for Failure {
    fn from(error: TaskError) -> Failure {
        Failure::input(error)
    }
}

impl From<EstimateError> for Failure {
    fn from(error: EstimateError) -> Failure {
        match error {
            EstimateError::Device(error) => error.into(),
            _ => Failure::input(error),
        }
    }
}

trait Blocking: Sync {
    fn embed(&self, words: &[Word]) -> Estimate<Vec<Vec<f32>>>;
    fn similarity(&self, u: &Word, v: &Word) -> Estimate<f32>;
    fn lengths(&self, words: &[Word], labels: Labels) -> Estimate<Vec<usize>>;
}

impl<B: Kernels> Blocking for Estimator<B> {
    fn embed(&self, words: &[Word]) -> Estimate<Vec<Vec<f32>>> {
        pollster::block_on(self.embed(words))
    }

    fn similarity(&self, u: &Word, v: &Word) -> Estimate<f32> {
        pollster::block_on(self.similarity(u, v))
    }

    fn lengths(&self, words: &[Word], labels: Labels) -> Estimate<Vec<usize>> {
        pollster::block_on(self.lengths(words, labels))
    }
}

/// An [`Estimator`] whose backend is no longer part of its type.
pub struct AnyEstimator(Box<dyn Blocking>);

impl<B: Kernels> From<Estimator<B>> for AnyEstimator {
    fn from(estimator: Estimator<B>) -> AnyEstimator {
        AnyEstimator(Box::new(estimator))
    }
}

struct Load<'a>(&'a Model);

impl Job for Load<'_> {
    type Output = std::result::Result<AnyEstimator, FileError>;

    fn run<B: Kernels>(self, device: B::Device) -> Self::Output {
        Ok(Estimator::<B>::load(self.0, &device)?.into())
    }
}

/// The group on the card of `model`, which was read from `path`.
pub fn group_of(model: &Model, path: &Path) -> Result<Group> {
    let damaged = |_| files::unusable(path, FileError::Damaged("its group cannot be read".into()));
    Group::read(&model.card.group).map_err(damaged)
}

impl AnyEstimator {
    /// Puts `model`, which was read from `path`, on `device`.
    pub fn load(model: &Model, path: &Path, device: &Device) -> Result<AnyEstimator> {
        device.run(Load(model)).map_err(|error| files::unusable(path, error))
    }

    /// The model at `path`, or else the shipped one, for `group` and `kind`. An embedding may stand in
    /// for an attack, and the reverse.
    pub fn open(path: Option<&Path>, group: &Group, kind: Kind, device: &Device) -> Result<AnyEstimator> {
        let name = shipped_name(group.text(), kind);
        let missing = || {
            let preset = if kind == Kind::Length { "word-own-length" } else { "word-own" };
            Failure::Input(format!(
                "no model is shipped for {}: make one with `trainer train {preset} --group … --out DIR`, \
                 and pass --model DIR",
                group.title()
            ))
        };
        let (path, model) = files::model_or_shipped(path, &name, missing)?;
        let ModelConfig::Word(config) = &model.card.model else {
            return Err(files::unusable(path, model.card.model.wrong_area("word")));
        };
        let (theirs, file) = (group_of(&model, path)?, path.display());
        if theirs != *group {
            return Err(Failure::Input(format!(
                "{file} is a model for {}, not for {}",
                theirs.title(),
                group.title()
            )));
        }
        if (config.kind == Kind::Length) != (kind == Kind::Length) {
            return Err(Failure::Input(format!(
                "the kind of {file} is `{}`, and this needs `{kind}`",
                config.kind
            )));
        }
        AnyEstimator::load(&model, path, device)
    }

    pub fn embed(&self, words: &[Word]) -> Result<Vec<Vec<f32>>> {
        Ok(self.0.embed(words)?)
    }

    pub fn similarity(&self, u: &Word, v: &Word) -> Result<f32> {
        Ok(self.0.similarity(u, v)?)
    }

    /// The estimate of one word's true length.
    pub fn length(&self, word: &Word) -> Result<usize> {
        Ok(self.lengths(std::slice::from_ref(word), Labels::True)?[0])
    }

    pub fn lengths(&self, words: &[Word], labels: Labels) -> Result<Vec<usize>> {
        Ok(self.0.lengths(words, labels)?)
    }
}
