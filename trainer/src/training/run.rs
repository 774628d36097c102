//! The training loop.

use std::path::Path;
use std::time::{Duration, Instant};

use burn::module::AutodiffModule;
use burn::tensor::Tensor;
use relator_kernels::Kernels;
use relator_models::{Model, Training, archive::Arrays, parameters};
use serde_json::json;

use super::run_dir::{Checkpoint, RunDir, State, read_best};
use super::{Gradients, Record, Score, Stage, Task, progress::Progress, signals};
use super::{Optimizer, OptimizerSettings};
use crate::bench::Stopwatch;
use crate::failure::{Failure, Result};
use crate::files;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// What the loop needs beside the task.
pub struct Plan<'a> {
    pub dir: &'a Path,
    pub optimizer: &'a OptimizerSettings,
    /// How many times each stage is validated, the last time at its end.
    pub validations: usize,
    /// When this process began its work on the run.
    pub started: Instant,
    pub time_limit: Option<Duration>,
    /// Where a new run starts.
    pub weights: Arrays,
    /// The card's account of the run, which the loop keeps up to date.
    pub training: Training,
    /// Times the first stage and ends the run, without validations or checkpoints.
    pub stopwatch: Option<&'a Stopwatch>,
}

/// How a call to [`train`] ended.
pub struct Summary {
    pub finished: bool,
    pub tokens: u64,
    pub seconds: f64,
    /// The best so far.
    pub model: Option<Model>,
}

struct Run<'a, B: Kernels, T: Task<B>> {
    task: T,
    plan: Plan<'a>,
    dir: RunDir,
    network: T::Network,
    optimizer: Optimizer<B>,
    state: State,
    progress: Progress,
    /// The time and the steps behind when this process took over.
    inherited: (f64, u64),
}

/// Trains `task` to its end or to the time limit, from the checkpoint in the plan's directory if any.
pub fn train<B: Kernels, T: Task<B>>(mut task: T, plan: Plan, device: &B::Device) -> Result<Summary> {
    crate::allocator::keep_freed_pages();
    let (dir, checkpoint) = RunDir::open(plan.dir, &plan.training.settings)?;
    let damaged = |error| files::unusable(&dir.checkpoint_path(), error);
    let weights = checkpoint.as_ref().map_or(&plan.weights, |checkpoint| &checkpoint.weights);
    let network = parameters::load(task.network(), weights, device).map_err(damaged)?;
    let mut optimizer = Optimizer::new(plan.optimizer, &network);
    let mut state = State { started_from: plan.training.started_from.clone(), ..State::default() };
    if let Some(checkpoint) = checkpoint {
        optimizer.restore(&checkpoint.optimizer).map_err(damaged)?;
        task.restore(&checkpoint.memory);
        state = checkpoint.state;
        let news = if state.finished { "had already finished" } else { "resumes" };
        note!("the run in {} {news} at step {}", plan.dir.display(), state.step);
    }

    let (inherited, progress) = ((state.seconds, state.step), Progress::new());
    let mut run = Run { task, plan, dir, network, optimizer, state, progress, inherited };
    if !run.state.finished {
        signals::hold();
        let (through, signal) = (run.stages(), signals::release());
        match (through?, signal) {
            (_, Some(signal)) => return Err(Failure::Signal(signal)),
            (true, None) => run.finish()?,
            (false, None) => {}
        }
    }
    let State { finished, tokens, seconds, .. } = run.state;
    Ok(Summary { finished, tokens, seconds, model: read_best(run.plan.dir)? })
}

impl<B: Kernels, T: Task<B>> Run<'_, B, T> {
    /// Runs the rounds that are left. Returns whether it got through them before the time limit or a signal.
    fn stages(&mut self) -> Result<bool> {
        let (mut earlier_rounds, mut saved) = (0, Instant::now());
        for (index, stage) in self.task.stages().iter().enumerate() {
            let behind = self.state.rounds.saturating_sub(earlier_rounds);
            self.progress.begin(stage, behind);
            for round in behind..stage.rounds {
                if let Some(stopwatch) = self.plan.stopwatch {
                    self.round(index, stage, round, false)?;
                    stopwatch.lap();
                    if stopwatch.is_over() || signals::caught() || round + 1 == stage.rounds {
                        return Ok(false);
                    }
                    continue;
                }
                let validations = |rounds: usize| rounds * self.plan.validations / stage.rounds;
                let validate = validations(round + 1) > validations(round);
                self.round(index, stage, round, validate)?;

                let out_of_time =
                    self.plan.time_limit.is_some_and(|limit| self.plan.started.elapsed() >= limit);
                let stop = out_of_time || signals::caught();
                if validate || stop || saved.elapsed() >= CHECKPOINT_INTERVAL {
                    self.checkpoint()?;
                    saved = Instant::now();
                }
                if stop {
                    return Ok(false);
                }
            }
            earlier_rounds += stage.rounds;
        }
        Ok(true)
    }

    fn round(&mut self, index: usize, stage: &Stage, round: usize, validate: bool) -> Result<()> {
        let asked = Instant::now();
        let data = self.task.round(index, round, &self.network.valid())?;
        self.plan.stopwatch.inspect(|stopwatch| stopwatch.waited(asked));
        let rate_share = stage.rate_share * self.state.stalls.rate_share(self.plan.optimizer.plateau);
        let mut losses = Vec::new();
        for (number, batch) in data.batches.iter().enumerate() {
            let rounds = round as f64 + number as f64 / data.batches.len() as f64;
            let rate =
                rate_share * self.plan.optimizer.rate_at(self.state.step, rounds / stage.rounds as f64);
            losses.push(self.step(batch, rate)?);
            self.progress.advance(rounds);
            if self.plan.stopwatch.is_some_and(Stopwatch::is_over) {
                break;
            }
        }
        // The one read of a round: until here a GPU works ahead on its own.
        let loss = (!losses.is_empty()).then(|| Tensor::cat(losses, 0).mean().try_into_data()).transpose()?;
        let loss = loss.and_then(|loss| loss.iter::<f64>().next());
        if loss.is_some_and(|loss| !loss.is_finite()) {
            return Err(self.diverged("the loss"));
        }

        self.state.rounds += 1;
        let score = validate.then(|| self.validate()).transpose()?;
        let State { step, tokens, .. } = self.state;
        let (stage, seconds) = (stage.name.into(), self.seconds());
        let record = Record { stage, step, tokens, seconds, loss, notes: data.notes, score };
        self.progress.show(round + 1, &record);
        self.dir.metrics.log(&record)
    }

    fn step(&mut self, batch: &T::Batch, rate: f64) -> Result<Tensor<B, 1>> {
        let Gradients { loss, tokens, parameters } = self.task.gradients(&self.network, batch);
        self.network = self.optimizer.step(self.network.clone(), &parameters, self.state.step, rate);
        if self.state.step == self.inherited.1 {
            B::sync(&loss.device())?;
            self.progress
                .note(&format!("first step after {:.1} s", self.plan.started.elapsed().as_secs_f64()));
        }
        self.plan.stopwatch.inspect(|stopwatch| stopwatch.step(tokens));
        self.state.step += 1;
        self.state.tokens += tokens as u64;
        Ok(loss)
    }

    /// Scores the network, and keeps it if it is the best so far.
    fn validate(&mut self) -> Result<Score> {
        let weights = self.weights()?;
        let score = self.task.validate(&self.network.valid())?;
        if let Some(plateau) = self.plan.optimizer.plateau {
            self.state.stalls.note(plateau, self.state.best_score.is_none_or(|best| score.value > best));
        }
        if self.state.best_score.is_none_or(|best| score.value >= best) {
            let (tokens, started_from) = (self.state.tokens, self.state.started_from.clone());
            let training =
                Training { tokens, seconds: self.seconds(), started_from, ..self.plan.training.clone() };
            let card = self.task.card(training, json!({ "validation": score.details }));
            let model = Model::new(card, weights);
            self.require_finite(&model.weights, "a weight in half precision")?;
            self.dir.save_best(&model)?;
            self.state.best_score = Some(score.value);
        }
        Ok(score)
    }

    /// Tests the best model, once, and puts the result on its card.
    fn finish(&mut self) -> Result<()> {
        let mut model = files::open_model(self.plan.dir)?;
        self.progress.note("testing the best model");
        model.card.scores["test"] = self.task.test(&model)?;
        self.dir.save_best(&model)?;
        self.state.finished = true;
        self.checkpoint()
    }

    /// A round's last step can ruin the weights after its loss was found finite.
    fn weights(&self) -> Result<Arrays> {
        let weights = pollster::block_on(parameters::save(&self.network.valid()))?;
        self.require_finite(&weights, "a weight").map(|()| weights)
    }

    fn require_finite(&self, arrays: &Arrays, what: &str) -> Result<()> {
        let finite = arrays.values().all(|array| array.iter::<f32>().all(f32::is_finite));
        if finite { Ok(()) } else { Err(self.diverged(what)) }
    }

    fn diverged(&self, what: &str) -> Failure {
        Failure::Other(format!(
            "{what} is not finite at step {}. Any checkpoint and best model are kept; start a new run with a \
             lower optimizer.rate",
            self.state.step
        ))
    }

    fn seconds(&self) -> f64 {
        self.inherited.0 + self.plan.started.elapsed().as_secs_f64()
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.state.seconds = self.seconds();
        let (weights, optimizer, memory) = (self.weights()?, self.optimizer.save(), self.task.memory());
        self.dir.save(Checkpoint { state: self.state.clone(), weights, optimizer, memory })
    }
}
