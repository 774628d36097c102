//! A file of words: plain text, JSON Lines or CSV.

use std::path::Path;

use serde_json::{Value, json};

use super::{Entry, table::Header};
use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{Output, counted};

/// The fields that commands read.
const WORD_FIELDS: [&str; 5] = ["word", "braid", "prefix", "left", "right"];
const STRANDS: &str = "strands";

#[derive(clap::Args)]
pub struct ColumnArg {
    /// The CSV column or JSON field that holds the words. Give it twice for the sides of an equation
    #[arg(long, value_name = "NAME", requires = "file")]
    pub column: Vec<String>,
}

pub struct WordFile<'a> {
    path: &'a Path,
    text: String,
    /// There if the file is CSV.
    header: Option<Header>,
    /// Each field that commands read, with its name in the file. Without any, the names are the same.
    renamed: Vec<(&'static str, &'a str)>,
}

fn is_object(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn uncommented(line: &str) -> Option<&str> {
    Some(line.split_once('#').map_or(line, |(text, _comment)| text)).filter(|text| !text.trim().is_empty())
}

fn is_named_as_table(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["csv", "tsv"].iter().any(|ours| ending.eq_ignore_ascii_case(ours)))
}

impl<'a> WordFile<'a> {
    /// Reads the file, whose words are in `columns` if there are any.
    pub fn open(path: &'a Path, columns: &'a [String]) -> Result<WordFile<'a>> {
        let renamed = match columns {
            [] => vec![],
            [word] => vec![("word", word.trim())],
            [left, right] => vec![("left", left.trim()), ("right", right.trim())],
            _ => return Err(Failure::input("give --column once, or twice for the sides of an equation")),
        };
        let text = files::read_text(path)?;
        let names: Vec<&str> = renamed.iter().map(|(_, name)| *name).collect();
        let header = if text.lines().find_map(uncommented).is_none_or(is_object) {
            None
        } else if names.is_empty() {
            is_named_as_table(path).then(|| Header::find(&text, &WORD_FIELDS)).flatten()
        } else {
            let header = Header::find(&text, &names);
            let is_missing =
                |name: &&&str| header.as_ref().is_none_or(|header| header.position(name).is_none());
            if let Some(name) = names.iter().find(is_missing) {
                let found: String = Header::guess(&text).join("`, `").chars().take(300).collect();
                return Err(Failure::reading(
                    path,
                    format_args!("it has no column `{name}`, only `{found}`"),
                ));
            }
            header
        };
        Ok(WordFile { path, text, header, renamed })
    }

    /// No fewer than its entries.
    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }

    /// Each entry with its line number. Blank lines and `#` comments are skipped.
    pub fn entries(&self) -> Box<dyn Iterator<Item = (usize, Result<Entry<'_>>)> + '_> {
        let Some(header) = &self.header else {
            let lines = (1..).zip(self.text.lines());
            return Box::new(lines.filter_map(|(number, line)| Some((number, self.entry(line)?))));
        };
        let row = move |cells: Vec<String>| {
            let cell = |name: &str| cells.get(header.position(name)?).filter(|cell| !cell.is_empty());
            Entry::Row(self.fields(|name| cell(name).map(|cell| cell.as_str().into())))
        };
        Box::new(header.rows(&self.text).map(move |(number, cells)| (number, cells.map(row))))
    }

    fn entry<'line>(&self, line: &'line str) -> Option<Result<Entry<'line>>> {
        if !is_object(line) {
            return uncommented(line).map(|text| Ok(Entry::Line(text)));
        }
        let object = serde_json::from_str(line).map_err(|error| Failure::Input(format!("bad JSON: {error}")));
        Some(object.and_then(|mut object: Value| {
            match self.renamed.iter().find(|(_, name)| object[name].is_null()) {
                Some((_, name)) => Err(Failure::Input(format!("the JSON object has no `{name}`"))),
                None => Ok(Entry::Object(self.fields(|name| object.get_mut(name).map(Value::take)))),
            }
        }))
    }

    /// The fields that commands read, from the value that each name has in one entry.
    fn fields(&self, mut value_of: impl FnMut(&str) -> Option<Value>) -> Value {
        let same = WORD_FIELDS.map(|field| (field, field));
        let words = if self.renamed.is_empty() { &same[..] } else { &self.renamed };
        let fields = words.iter().chain(&[(STRANDS, STRANDS)]);
        fields.filter_map(|&(field, name)| Some((field, value_of(name)?))).collect()
    }

    pub fn report(&self) -> FileReport<'a> {
        let lacks_header = self.header.is_none() && is_named_as_table(self.path);
        FileReport { path: self.path, lacks_header, bad_lines: 0 }
    }
}

/// Keeps count of the bad lines of a file.
pub struct FileReport<'a> {
    path: &'a Path,
    lacks_header: bool,
    bad_lines: usize,
}

impl FileReport<'_> {
    /// Prints the error of bad input in the place of an answer. Any other failure ends the command.
    pub fn bad_line(&mut self, line: usize, failure: Failure, output: &mut Output) -> Result<()> {
        let Failure::Input(error) = failure else { return Err(failure) };
        self.bad_lines += 1;
        output.answer(&json!({ "line": line, "error": error }), || format!("line {line}: error: {error}\n"))
    }

    pub fn finish(self) -> Result<()> {
        let help =
            if self.lacks_header { "; if it is a table, name the words' column with --column" } else { "" };
        match self.bad_lines {
            0 => Ok(()),
            count => Err(Failure::Input(format!(
                "{} has {}{help}",
                self.path.display(),
                counted(count, "bad line")
            ))),
        }
    }
}
