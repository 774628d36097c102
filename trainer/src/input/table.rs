//! CSV tables as spreadsheets write them: with any usual separator, and perhaps a title above the header.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::failure::{Failure, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Separates nothing. In a table of one column, the commas of `1,-2` belong to the word.
const NO_SEPARATOR: u8 = 0;
/// The header is among this many first lines, not counting blank lines and comments.
const HEADER_LINES: usize = 20;

/// The line that names the columns.
pub struct Header {
    /// Counted from 1.
    line: usize,
    separator: u8,
    pub names: Vec<String>,
}

/// Whether a line is blank, a row of empty cells, or a comment. A lone `#` may name a column.
fn is_idle(line: &str) -> bool {
    let is_separator = |letter: char| u8::try_from(letter).is_ok_and(|byte| SEPARATORS.contains(&byte));
    let is_comment = line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(is_separator));
    is_comment || line.chars().all(|letter| letter.is_whitespace() || is_separator(letter))
}

/// The cells of the record that `text` starts with, and its length in bytes.
fn record(reader: &mut Reader, text: &str) -> (Vec<String>, usize) {
    let (mut output, mut ends) = (vec![0; 256], vec![0; 16]);
    let (mut read, mut written, mut cells) = (0, 0, 0);
    loop {
        let (state, more_read, more_written, more_cells) =
            reader.read_record(&text.as_bytes()[read..], &mut output[written..], &mut ends[cells..]);
        (read, written, cells) = (read + more_read, written + more_written, cells + more_cells);
        match state {
            ReadRecordResult::InputEmpty => {}
            ReadRecordResult::OutputFull => output.resize(2 * output.len(), 0),
            ReadRecordResult::OutputEndsFull => ends.resize(2 * ends.len(), 0),
            ReadRecordResult::Record | ReadRecordResult::End => break,
        }
    }
    let spans = [0].iter().chain(&ends).zip(&ends[..cells]);
    (spans.map(|(&start, &end)| String::from_utf8_lossy(&output[start..end]).trim().into()).collect(), read)
}

impl Header {
    /// The lines that could be the header, each read with every separator.
    fn candidates(text: &str) -> impl Iterator<Item = [Header; 4]> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_idle(line)).take(HEADER_LINES);
        lines.map(|(line, text)| {
            SEPARATORS.map(|separator| {
                let (names, _) = record(&mut ReaderBuilder::new().delimiter(separator).build(), text);
                Header { line, separator: if names.len() > 1 { separator } else { NO_SEPARATOR }, names }
            })
        })
    }

    /// The first line that has one of the `wanted` names as a cell, unless it is a title above another.
    pub fn find(text: &str, wanted: &[&str]) -> Option<Header> {
        let is_wanted = |header: &Header| wanted.iter().any(|name| header.position(name).is_some());
        let mut lines = Header::candidates(text)
            .map(|readings| readings.into_iter().filter(is_wanted).max_by_key(Header::filled));
        let first = lines.find_map(|header| header)?;
        let is_title = |next: &Header| {
            first.filled() < next.filled() && (first.filled() == 1 || first.names.len() < next.names.len())
        };
        Some(lines.next().flatten().filter(is_title).unwrap_or(first))
    }

    /// The names in the likeliest header, for an error.
    pub fn guess(text: &str) -> Vec<String> {
        let widest = Header::candidates(text).take(3).flatten();
        let widest = widest.reduce(|best, next| if next.filled() > best.filled() { next } else { best });
        widest.map(|header| header.names).unwrap_or_default()
    }

    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    /// Capitals count only where they tell two columns apart.
    pub fn position(&self, name: &str) -> Option<usize> {
        let exact = self.names.iter().position(|own| own == name);
        exact.or_else(|| self.names.iter().position(|own| own.eq_ignore_ascii_case(name)))
    }

    /// The cells of each row below the header, with the line that it starts on.
    pub fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, Result<Vec<String>>)> + use<'a> {
        let above: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let (mut rest, mut next_line, columns) = (&text[above..], self.line + 1, self.names.len());
        let mut reader = ReaderBuilder::new().delimiter(self.separator).build();
        std::iter::from_fn(move || {
            while let Some(line) = rest.split_inclusive('\n').next().filter(|line| is_idle(line)) {
                (rest, next_line) = (&rest[line.len()..], next_line + 1);
            }
            if rest.is_empty() {
                return None;
            }
            let ((cells, length), line) = (record(&mut reader, rest), next_line);
            let (row, below) = rest.split_at(length);
            (rest, next_line) = (below, line + row.matches('\n').count());
            Some((line, whole(row, cells, columns)))
        })
    }
}

/// Refuses a row that would give part of a word for the whole, or hide the rows below it.
fn whole(row: &str, cells: Vec<String>, columns: usize) -> Result<Vec<String>> {
    if row.trim_end().contains('\n') && row.matches('"').count() % 2 == 1 {
        return Err(Failure::input("a quotation mark is never closed"));
    }
    if cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
        return Err(Failure::Input(format!(
            "this row has {} cells, and the header {columns}; put quotation marks round a word with commas",
            cells.len()
        )));
    }
    Ok(cells)
}
