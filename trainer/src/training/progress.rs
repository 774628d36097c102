//! A progress bar with the loss and the score, or plain lines where there is no terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Record, Stage};
use crate::output::figure;

const LINE_INTERVAL: Duration = Duration::from_secs(30);
const TICKS_PER_ROUND: f64 = 1000.0;

pub struct Progress {
    bar: ProgressBar,
    rounds: usize,
    score: Option<f64>,
    last_line: Instant,
}

impl Progress {
    pub fn new() -> Progress {
        let template = "{prefix:13} {bar:24} {percent:>3}%  {msg}  {eta} left";
        let style = ProgressStyle::with_template(template).expect("a valid template");
        Progress {
            bar: ProgressBar::new(0).with_style(style),
            rounds: 0,
            score: None,
            last_line: Instant::now(),
        }
    }

    pub fn begin(&mut self, stage: &Stage, rounds_behind: usize) {
        self.rounds = stage.rounds;
        self.bar.set_prefix(stage.name);
        self.bar.set_length((stage.rounds as f64 * TICKS_PER_ROUND) as u64);
        self.advance(rounds_behind as f64);
        self.bar.reset_eta();
    }

    /// Moves the bar to a number of rounds, which need not be whole.
    pub fn advance(&self, rounds: f64) {
        self.bar.set_position((rounds * TICKS_PER_ROUND) as u64);
    }

    pub fn show(&mut self, rounds_behind: usize, record: &Record) {
        self.score = record.score.as_ref().map(|score| score.value).or(self.score);
        let figure = |value| figure(value, 3);
        let (loss, score, millions) = (figure(record.loss), figure(self.score), record.tokens as f64 / 1e6);
        let message = format!("loss {loss}  score {score}  {millions:.1}M tokens");
        self.advance(rounds_behind as f64);
        if self.bar.is_hidden() && (record.score.is_some() || self.last_line.elapsed() > LINE_INTERVAL) {
            note!("{} {rounds_behind}/{}  {message}  {:.0} s", record.stage, self.rounds, record.seconds);
            self.last_line = Instant::now();
        }
        self.bar.set_message(message);
    }

    pub fn note(&self, message: &str) {
        self.bar.suspend(|| note!("{message}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
