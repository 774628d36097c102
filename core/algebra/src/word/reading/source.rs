//! Pasted text with its decoration blanked out. Every byte keeps its place, so errors can point.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::ops::{Index, Range};

use crate::Word;
use crate::notation::{Alphabet, NotationError};

pub(super) type Span = Range<usize>;

/// The longest quotation in a message, in characters.
const QUOTED_CHARACTERS: usize = 40;

pub(super) struct Source<'a> {
    original: &'a str,
    plain: String,
}

impl<'a> Source<'a> {
    pub fn new(original: &'a str) -> Source<'a> {
        let mut plain = String::with_capacity(original.len());
        while let Some(first) = original[plain.len()..].chars().next() {
            let rest = &original[plain.len()..];
            let (length, meaning) = match first {
                _ if is_remark(rest) => (rest.find(['\n', '\r']).unwrap_or(rest.len()), Some(' ')),
                '\\' => command(rest),
                _ => (first.len_utf8(), sign(first)),
            };
            match meaning {
                Some(sign) => plain.extend([sign].into_iter().chain(core::iter::repeat(' ')).take(length)),
                None => plain.push_str(&rest[..length]),
            }
        }
        Source { original, plain }
    }

    pub fn whole(&self) -> Span {
        0..self.plain.len()
    }

    pub fn trimmed(&self, span: Span) -> Span {
        let text = self[&span].trim_start();
        let start = span.end - text.len();
        start..start + text.trim_end().len()
    }

    /// The trimmed parts of `span` between the `separators` that stand outside brackets.
    pub fn split(&self, span: Span, separators: &[u8]) -> Vec<Span> {
        let (mut parts, mut start, mut depth) = (Vec::new(), span.start, 0_usize);
        for (at, byte) in span.clone().zip(self[&span].bytes()) {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ if depth == 0 && separators.contains(&byte) => {
                    parts.push(self.trimmed(start..at));
                    start = at + 1;
                }
                _ => {}
            }
        }
        parts.push(self.trimmed(start..span.end));
        parts
    }

    /// The word at `span`, which stands beside an equals sign or a comma and so may not be blank.
    pub fn word(&self, span: Span, alphabet: &Alphabet) -> Result<Word, NotationError> {
        if span.is_empty() {
            return Err(self.error(span, "a word is missing here".into(), "write `1` for the identity"));
        }
        alphabet.read(&self[&span]).map_err(|error| self.placed(span.start, &error))
    }

    /// An error about the part of the text that begins at `start`, as one about all of it.
    pub fn placed(&self, start: usize, error: &NotationError) -> NotationError {
        let span = start + error.span.start..start + error.span.end;
        self.error(span, error.to_string(), error.help.as_deref().unwrap_or_default())
    }

    pub fn error(&self, span: Span, message: String, help: &str) -> NotationError {
        NotationError::new(self.original, self.widened(span), message, help)
    }

    /// An error that quotes `span`, and goes on with `predicate`.
    pub fn refuse(&self, span: Span, predicate: &str, help: &str) -> NotationError {
        let characters = self.original[self.widened(span.clone())].chars();
        let mut printable = characters.map(|character| if character.is_control() { ' ' } else { character });
        let mut quotation: String = printable.by_ref().take(QUOTED_CHARACTERS).collect();
        quotation.extend(printable.next().map(|_| '…'));
        self.error(span, format!("`{quotation}` {predicate}"), help)
    }

    /// A sign of the plain text can be the first byte of a longer character.
    fn widened(&self, span: Span) -> Span {
        self.original.floor_char_boundary(span.start)..self.original.ceil_char_boundary(span.end)
    }
}

impl Index<&Span> for Source<'_> {
    type Output = str;

    fn index(&self, span: &Span) -> &str {
        &self.plain[span.clone()]
    }
}

/// Whether the rest of the line is a comment, a Markdown fence, or a spreadsheet's note of its separator.
fn is_remark(text: &str) -> bool {
    let is_fence = text.starts_with("```")
        && text[3..].trim_start_matches(char::is_alphabetic).starts_with(['\n', '\r']);
    is_fence || ["#", "%", "//", "sep=,", "sep=;"].iter().any(|start| text.starts_with(start))
}

/// The length of the LaTeX command with which `text` begins, and the sign that it stands for.
fn command(text: &str) -> (usize, Option<char>) {
    let letters = text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let name = if letters > 0 { &text[1..=letters] } else { text.get(1..2).unwrap_or_default() };
    let meaning = match name {
        "begin" | "end" => {
            let length = environment(text, 1 + letters);
            // An array goes on to list its columns.
            let is_array = text[..length].ends_with("n{array}");
            return (if is_array { environment(text, length) } else { length }, Some(' '));
        }
        "langle" => Some('<'),
        "rangle" => Some('>'),
        "mid" | "vert" => Some('|'),
        "\\" | "cr" => Some('\n'),
        "left" | "right" | "middle" | "big" | "bigl" | "bigm" | "bigr" | "Big" | "Bigl" | "Bigr" | "quad"
        | "qquad" | "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" => Some(' '),
        _ => None,
    };
    (1 + name.len(), meaning)
}

/// The end of the braced name, such as `{pmatrix}`, that begins at `start`; without one, `start`.
fn environment(text: &str, start: usize) -> usize {
    let letters = text[start..].bytes().skip(1).take_while(u8::is_ascii_alphabetic).count();
    let is_braced = text[start..].starts_with('{') && text[start + 1 + letters..].starts_with('}');
    if is_braced { start + letters + 2 } else { start }
}

fn sign(character: char) -> Option<char> {
    Some(match character {
        '⟨' | '\u{2329}' | '\u{3008}' | '‹' | '＜' => '<',
        '⟩' | '\u{232a}' | '\u{3009}' | '›' | '＞' => '>',
        '∣' | '│' | '｜' => '|',
        '＝' => '=',
        '，' => ',',
        '\n' | '\r' | '\u{2028}' => '\n',
        '$' | '"' | '“' | '”' | '`' | '~' | '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => return None,
    })
}
