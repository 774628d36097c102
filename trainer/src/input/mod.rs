//! Words from the command line or from a file, and errors that point at the place.

mod file;
mod table;

use std::{ffi::OsString, path::Path, path::PathBuf};

use relator_algebra::Word;
use relator_algebra::notation::{Alphabet, NotationError};
use serde::Serialize;
use serde_json::Value;

pub use file::{ColumnArg, WordFile};

use crate::failure::{Failure, Result};
use crate::{output::Output, threads};

/// Marks an argument as a word. The notation ignores it.
const GUARD: &str = " ";

/// Keeps a word such as `-1,2` from being taken for a flag, so that it needs no `--`.
pub fn protect_negative_words(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.map(|argument| match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] => [GUARD.into(), argument].into_iter().collect(),
        _ => argument,
    })
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["word", "file"]))]
pub struct Words {
    /// The word, such as xYz, '[[x,y],[x,yz]]', 'x_1^{-2}x_2' or 1,-2,3
    word: Vec<String>,
    /// Read one word per line from FILE (text, JSON Lines or CSV), or from standard input if it is -
    #[arg(long)]
    file: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnArg,
}

impl Words {
    /// Prints `answer` for each word, read in `alphabet`.
    pub fn answer_each<A: Serialize>(
        &self,
        alphabet: &Alphabet,
        output: &mut Output,
        answer: impl Fn(Word) -> Result<A> + Sync,
        describe: impl Fn(&A) -> String + Sync,
    ) -> Result<()> {
        self.answer_entries(output, |entry| answer(entry.read("word", |text| alphabet.read(text))?), describe)
    }

    /// Prints `answer` for the arguments, or for each line of the file. The lines are shared among the
    /// threads. A bad one gets its error, and the rest go on.
    pub fn answer_entries<A: Serialize>(
        &self,
        output: &mut Output,
        answer: impl Fn(&Entry) -> Result<A> + Sync,
        describe: impl Fn(&A) -> String + Sync,
    ) -> Result<()> {
        let Some(path) = &self.file else {
            let answer = answer(&Entry::Arguments(self.word.iter().map(String::as_str).collect()))?;
            return output.answer(&answer, || describe(&answer));
        };
        let file = WordFile::open(path, &self.columns.column)?;
        let (mut report, style) = (file.report(), output.style());
        let render = |line, entry: Result<Entry>| {
            let answer = answer(&entry?)?;
            let numbered = Numbered { line: Some(line), answer: &answer };
            style.render(&numbered, || format!("line {line}\n{}\n", describe(&answer)))
        };
        let print = |(line, rendered): (usize, Result<String>)| match rendered {
            Ok(rendered) => output.print(&rendered),
            Err(failure) => report.bad_line(line, failure, output),
        };
        threads::in_order(file.entries(), |(line, entry)| (line, render(line, entry)), print)?;
        report.finish()
    }
}

/// One question, before it is read in an area's alphabet.
pub enum Entry<'a> {
    Arguments(Vec<&'a str>),
    Line(&'a str),
    /// A line that is a JSON object.
    Object(Value),
    /// The cells of a CSV row that are not empty, by the names of their columns.
    Row(Value),
}

type Read<T> = std::result::Result<T, NotationError>;

impl Entry<'_> {
    /// A field of a JSON object or a row, unless it is null.
    pub fn field(&self, name: &str) -> Option<&Value> {
        if let Entry::Object(object) | Entry::Row(object) = self {
            object.get(name).filter(|value| !value.is_null())
        } else {
            None
        }
    }

    /// What `reader` makes of the text. A JSON object gives its `field`, or else its `word`.
    pub fn read<T>(&self, field: &str, reader: impl FnOnce(&str) -> Read<T>) -> Result<T> {
        match self {
            Entry::Arguments(arguments) => read_joined(arguments, " ", reader),
            Entry::Line(text) => read_line(text, reader),
            Entry::Object(_) | Entry::Row(_) => {
                read_line(&self.text_of(if self.field(field).is_some() { field } else { "word" })?, reader)
            }
        }
    }

    /// What `reader` makes of `U = V`. The sides may also be two arguments, or a JSON object's `left`
    /// and `right`.
    pub fn read_equation<T>(&self, reader: impl FnOnce(&str) -> Read<T>) -> Result<T> {
        match self {
            Entry::Arguments(sides) if sides.len() == 2 && !sides.iter().any(|side| side.contains('=')) => {
                read_joined(sides, " = ", reader)
            }
            Entry::Object(_) | Entry::Row(_) if self.field("word").is_none() => {
                read_line(&format!("{} = {}", self.text_of("left")?, self.text_of("right")?), reader)
            }
            _ => self.read("word", reader),
        }
    }

    fn text_of(&self, field: &str) -> Result<String> {
        match self.field(field) {
            Some(Value::String(text)) => Ok(text.clone()),
            Some(list @ Value::Array(_)) => Ok(list.to_string()),
            _ if matches!(self, Entry::Row(_)) => Err(Failure::Input(format!(
                "this row has no cell for its `{field}`, or an empty one; the empty word is []"
            ))),
            _ => Err(Failure::Input(format!("the JSON object has no `{field}` that is a list or a string"))),
        }
    }
}

/// An answer with the line of the file that it is for.
#[derive(Serialize)]
pub struct Numbered<A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(flatten)]
    pub answer: A,
}

fn read_line<T>(text: &str, reader: impl FnOnce(&str) -> Read<T>) -> Result<T> {
    reader(text).map_err(|error| {
        let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        Failure::Input(format!("column {}: {error}{help}", error.column()))
    })
}

/// Reads a word that was typed on the command line.
pub fn read_argument(text: &str, alphabet: &Alphabet) -> Result<Word> {
    read_joined(&[text], "", |text| alphabet.read(text))
}

fn read_joined<T>(arguments: &[&str], joint: &str, reader: impl FnOnce(&str) -> Read<T>) -> Result<T> {
    let arguments: Vec<&str> = arguments.iter().map(|argument| argument.trim_start_matches(GUARD)).collect();
    let text = arguments.join(joint);
    reader(&text).map_err(|mut error| {
        if Path::new(&text).is_file() {
            error.help = Some("to read the words of this file, use --file".into());
        }
        Failure::Input(point_at(&text, &error))
    })
}

/// The error, over an excerpt of `text` with the place underlined.
pub fn point_at(text: &str, error: &NotationError) -> String {
    const CONTEXT: usize = 30;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let (earlier, before) = text[..error.span.start]
        .rsplit_once('\n')
        .map_or((None, &text[..error.span.start]), |(earlier, before)| (Some(earlier), before));
    let number = earlier.map_or(1, |earlier| earlier.split('\n').count() + 1);
    let line = if text.trim_end().contains('\n') { format!("line {number}, ") } else { String::new() };
    let (start, length) =
        (before.chars().count(), text[error.span.clone()].chars().count().clamp(1, CONTEXT));
    let text = text[error.span.start - before.len()..].lines().next().unwrap_or_default();
    let skipped = start.saturating_sub(CONTEXT);
    let excerpt: String =
        text.chars().skip(skipped).take(start - skipped + length + CONTEXT).map(visible).collect();
    let (lead, indent) = if skipped > 0 { ("…", CONTEXT + 1) } else { ("", start) };
    let help = error.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!(
        "{line}column {}: {error}\n  {lead}{excerpt}\n  {:indent$}{}{help}",
        start + 1,
        "",
        "^".repeat(length)
    )
}
