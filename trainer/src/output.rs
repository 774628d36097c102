//! Standard output: text for people, or JSON Lines. Progress and messages go to standard error.

use std::io::{self, BufWriter, StdoutLock, Write};

pub use relator_algebra::counted;
use relator_algebra::statistics::Share;
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Whether answers are for programs or for people.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Json,
    Text,
}

impl Style {
    pub fn render(self, answer: &impl Serialize, text: impl FnOnce() -> String) -> Result<String> {
        if self == Style::Json { serde_json::to_string(answer).map_err(Failure::other) } else { Ok(text()) }
    }
}

pub struct Output {
    style: Style,
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Output {
    pub fn new(json: bool) -> Output {
        Output {
            style: if json { Style::Json } else { Style::Text },
            stdout: BufWriter::new(io::stdout().lock()),
        }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    /// Prints one answer: as JSON, or as `text`.
    pub fn answer(&mut self, answer: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.print(&self.style.render(answer, text)?)
    }

    /// Prints a line of JSON, with or without `--json`.
    pub fn json_line(&mut self, answer: &impl Serialize) -> Result<()> {
        self.print(&Style::Json.render(answer, String::new)?)
    }

    /// Prints an answer that has been rendered.
    pub fn print(&mut self, rendered: &str) -> Result<()> {
        writeln!(self.stdout, "{rendered}").map_err(refusal)
    }

    /// Prints several answers: a line of JSON for each, or one `text` for all.
    pub fn answers(&mut self, answers: &[impl Serialize], text: impl FnOnce() -> String) -> Result<()> {
        if self.style == Style::Json {
            answers.iter().try_for_each(|answer| self.json_line(answer))
        } else {
            self.answer(&(), text)
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.stdout.flush().map_err(refusal)
    }
}

fn refusal(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Other(format!("cannot write the output: {error}")),
    }
}

/// A Markdown table, padded so that it also reads well in a terminal.
pub fn table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    body: impl Iterator<Item = Vec<String>>,
) -> String {
    let rows: Vec<Vec<String>> =
        [header.into_iter().map(String::from).collect()].into_iter().chain(body).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |cells: &[String]| {
        let cells = cells.iter().zip(&widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.chain(["|".into()]).collect::<String>()
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let lines = [line(&rows[0]), line(&rule)].into_iter().chain(rows[1..].iter().map(|row| line(row)));
    lines.collect::<Vec<_>>().join("\n")
}

/// A share with its interval, as in `.951 [.942, .959]`.
pub fn interval(share: Option<Share>) -> String {
    share.filter(|share| share.trials > 0).map_or("-".into(), |share| share.to_string().replace("0.", "."))
}

/// A number to so many `decimals`, or a dash if there is none.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

/// A count of tokens, as in `10.68M`.
pub fn millions(count: u64) -> String {
    format!("{:.2}M", count as f64 / 1e6)
}
