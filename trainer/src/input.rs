//! Words from the command line or from a file, and errors that point at the place.

use std::{ffi::OsString, path::Path, path::PathBuf};

use relator_algebra::Word;
use relator_algebra::notation::{Alphabet, NotationError};
use serde::Serialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{Output, counted};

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
#[group(required = true, multiple = false)]
pub struct Words {
    /// The word, such as xYz, '[[x,y],[x,yz]]', 'x_1^{-2}x_2' or 1,-2,3
    word: Vec<String>,
    /// Read one word per line from FILE, or from standard input if it is -
    #[arg(long)]
    file: Option<PathBuf>,
}

impl Words {
    /// Prints `answer` for each word. In a file, a bad line gets its error and the rest go on.
    pub fn answer_each<A: Serialize>(
        &self,
        alphabet: &Alphabet,
        output: &mut Output,
        mut answer: impl FnMut(Word) -> Result<A>,
        describe: impl Fn(&A) -> String,
    ) -> Result<()> {
        let Some(path) = &self.file else {
            let words: Vec<&str> = self.word.iter().map(|word| word.trim_start_matches(GUARD)).collect();
            let answer = answer(read_argument(&words.join(" "), alphabet)?)?;
            return output.answer(&answer, || describe(&answer));
        };
        let text = files::read_text(path)?;
        let mut report = FileReport::new(path);
        for (line, word) in lines(&text, alphabet, "word") {
            match word.and_then(&mut answer) {
                Ok(answer) => {
                    let numbered = Numbered { line: Some(line), answer: &answer };
                    output.answer(&numbered, || format!("line {line}\n{}\n", describe(&answer)))?;
                }
                Err(failure) => report.bad_line(line, failure, output)?,
            }
        }
        report.finish()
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

/// Keeps count of the bad lines of a file.
pub struct FileReport<'a> {
    path: &'a Path,
    bad_lines: usize,
}

impl FileReport<'_> {
    pub fn new(path: &Path) -> FileReport<'_> {
        FileReport { path, bad_lines: 0 }
    }

    /// Prints the error of bad input in the place of an answer. Any other failure ends the command.
    pub fn bad_line(&mut self, line: usize, failure: Failure, output: &mut Output) -> Result<()> {
        let Failure::Input(error) = failure else { return Err(failure) };
        self.bad_lines += 1;
        output.answer(&json!({ "line": line, "error": error }), || format!("line {line}: error: {error}\n"))
    }

    pub fn finish(self) -> Result<()> {
        match self.bad_lines {
            0 => Ok(()),
            count => {
                Err(Failure::Input(format!("{} has {}", self.path.display(), counted(count, "bad line"))))
            }
        }
    }
}

/// The words of a file, each with its line number. Blank lines and `#` comments are skipped, and
/// a line that is a JSON object gives its `field`, or else its `word`.
pub fn lines<'a>(
    text: &'a str,
    alphabet: &'a Alphabet,
    field: &'a str,
) -> impl Iterator<Item = (usize, Result<Word>)> + 'a {
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let is_object =
            line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if is_object {
            return Some((number, json_field(line, field).and_then(|text| read_line(&text, alphabet))));
        }
        let text = line.split_once('#').map_or(line, |(text, _comment)| text);
        (!text.trim().is_empty()).then(|| (number, read_line(text, alphabet)))
    })
}

fn json_field(line: &str, field: &str) -> Result<String> {
    let object: Value =
        serde_json::from_str(line).map_err(|error| Failure::Input(format!("bad JSON: {error}")))?;
    match object.get(field).or(object.get("word")) {
        Some(Value::String(text)) => Ok(text.clone()),
        Some(list @ Value::Array(_)) => Ok(list.to_string()),
        _ => Err(Failure::Input(format!("the JSON object has no `{field}` that is a list or a string"))),
    }
}

fn read_line(text: &str, alphabet: &Alphabet) -> Result<Word> {
    alphabet.read(text).map_err(|error| {
        let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        Failure::Input(format!("column {}: {error}{help}", error.column()))
    })
}

/// Reads a word that was typed on the command line.
pub fn read_argument(text: &str, alphabet: &Alphabet) -> Result<Word> {
    let text = text.trim_start_matches(GUARD);
    alphabet.read(text).map_err(|error| Failure::Input(point_at(text, &error)))
}

/// The error, over an excerpt of `text` with the place underlined.
fn point_at(text: &str, error: &NotationError) -> String {
    const CONTEXT: usize = 30;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let start = error.column() - 1;
    let length = text[error.span.clone()].chars().count().clamp(1, CONTEXT);
    let skipped = start.saturating_sub(CONTEXT);
    let excerpt: String =
        text.chars().skip(skipped).take(start - skipped + length + CONTEXT).map(visible).collect();
    let (lead, indent) = if skipped > 0 { ("…", CONTEXT + 1) } else { ("", start) };
    let help = error.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!(
        "column {}: {error}\n  {lead}{excerpt}\n  {:indent$}{}{help}",
        error.column(),
        "",
        "^".repeat(length)
    )
}
