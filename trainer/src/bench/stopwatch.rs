//! Times work that comes in steps. The first step warms up, and is timed apart.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::{process::own_cpu_seconds, report::Measurement};
use crate::failure::{Failure, Result};

#[derive(Clone, Copy)]
struct Moment {
    time: Instant,
    cpu_seconds: f64,
}

impl Moment {
    fn now() -> Moment {
        Moment { time: Instant::now(), cpu_seconds: own_cpu_seconds() }
    }
}

pub struct Stopwatch {
    limit: Duration,
    created: Instant,
    /// The end of the first step.
    start: Cell<Option<Moment>>,
    end: Cell<Option<Moment>>,
    steps: Cell<u64>,
    count: Cell<u64>,
    waiting: Cell<Option<Duration>>,
}

impl Stopwatch {
    pub(super) fn new(limit: Duration) -> Stopwatch {
        let (start, end, steps, count, waiting) = Default::default();
        Stopwatch { limit, created: Instant::now(), start, end, steps, count, waiting }
    }

    /// Notes a step that dealt with `count` things. A GPU must have finished the first.
    pub fn step(&self, count: usize) {
        if self.start.get().is_none() {
            return self.start.set(Some(Moment::now()));
        }
        self.steps.update(|steps| steps + 1);
        self.count.update(|total| total + count as u64);
    }

    /// Notes a wait for data that began at `asked`.
    pub fn waited(&self, asked: Instant) {
        if self.start.get().is_some() {
            self.waiting.update(|waiting| Some(waiting.unwrap_or_default() + asked.elapsed()));
        }
    }

    /// Notes that the device has finished every step so far.
    pub fn lap(&self) {
        self.end.set(Some(Moment::now()));
    }

    pub fn is_over(&self) -> bool {
        self.steps.get() > 0 && self.start.get().is_some_and(|start| start.time.elapsed() >= self.limit)
    }

    /// Repeats a `step`, which returns its count, until the time is over.
    pub(super) fn repeat(&self, mut step: impl FnMut() -> Result<usize>) -> Result<()> {
        while !self.is_over() {
            self.step(step()?);
        }
        self.lap();
        Ok(())
    }

    pub(super) fn read(&self, unit: &str, device: String) -> Result<Measurement> {
        let span = self.start.get().zip(self.end.get()).filter(|_| self.steps.get() > 0);
        let (start, end) = span.ok_or_else(|| Failure::input("a run needs two steps to be timed"))?;
        let seconds = (end.time - start.time).as_secs_f64();
        Ok(Measurement {
            device: Some(device),
            count: self.count.get(),
            unit: unit.into(),
            steps: Some(self.steps.get()),
            seconds,
            cpu_seconds: end.cpu_seconds - start.cpu_seconds,
            first_step_seconds: Some((start.time - self.created).as_secs_f64()),
            waiting_share: self.waiting.get().map(|waiting| waiting.as_secs_f64() / seconds),
            ..Measurement::default()
        })
    }
}
