//! Pasted text, rewritten in the few characters that the grammar knows: `σ₁⁻¹·𝑥` is `σ_{1}^{-1}* x`.
//!
//! No table of positions is kept. An error finds its place in the source by rewriting it again.

use alloc::{borrow::Cow, boxed::Box, format, string::String};
use core::ops::Range;

use winnow::{
    Parser,
    ascii::alpha1,
    combinator::{alt, preceded},
    token::{any, take_while},
};

use super::{NotationError, tokens::attempt};

/// The longest quotation in a message, in characters.
const QUOTED_CHARACTERS: usize = 40;

/// A source and its plain form. Spans that go in refer to the plain form.
pub(super) struct Text<'a> {
    source: &'a str,
    pub plain: Cow<'a, str>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Text<'a> {
        if source.bytes().all(|byte| matches!(byte, b' '..=b'}') && byte != b'\\') {
            return Text { source, plain: source.into() };
        }
        let (mut rest, mut plain) = (source, String::with_capacity(source.len()));
        while rewrite_piece(&mut rest, &mut plain).is_some() {}
        Text { source, plain: plain.into() }
    }

    /// The bytes of the source that became `span`.
    fn locate(&self, span: Range<usize>) -> Range<usize> {
        let (mut rest, mut plain) = (self.source, String::new());
        let mut start = None;
        loop {
            let before = self.source.len() - rest.len();
            if rewrite_piece(&mut rest, &mut plain).is_none() {
                return start.unwrap_or(before)..before;
            }
            if plain.len() > span.start {
                let start = *start.get_or_insert(before);
                if span.is_empty() {
                    return start..start;
                } else if plain.len() >= span.end {
                    return start..self.source.len() - rest.len();
                }
            }
        }
    }

    /// What the user wrote at `span`, cut short and on one line.
    pub fn quote(&self, span: Range<usize>) -> String {
        let mut characters = self.source[self.locate(span)].chars();
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        let mut quotation: String = characters.by_ref().take(QUOTED_CHARACTERS).map(printable).collect();
        quotation.extend(characters.next().map(|_| '…'));
        quotation
    }

    /// An error that says `message` about `span`.
    pub fn error(&self, span: Range<usize>, message: String, help: &str) -> Box<NotationError> {
        Box::new(NotationError::new(self.source, self.locate(span), message, help))
    }

    /// An error that quotes `span`, and goes on with `predicate`.
    pub fn refuse(&self, span: Range<usize>, predicate: &str, help: &str) -> Box<NotationError> {
        self.error(span.clone(), format!("`{}` {predicate}", self.quote(span)), help)
    }

    /// An error that names the two readings of `span`.
    pub fn ambiguous(&self, span: Range<usize>, readings: [&str; 2], help: &str) -> Box<NotationError> {
        self.refuse(span, &format!("has two readings: {}, or {}", readings[0], readings[1]), help)
    }
}

/// Moves one character, LaTeX command or run of scripts from `rest` to `plain`. `None` at the end.
fn rewrite_piece(rest: &mut &str, plain: &mut String) -> Option<()> {
    let first = rest.chars().next()?;
    if first == '\\' {
        if let Some(meaning) = attempt(rest, preceded('\\', alt((alpha1, any.take()))).verify_map(command)) {
            plain.push_str(meaning);
            return Some(());
        }
    } else if let Some((mark, _)) = script(first) {
        let run = attempt(rest, take_while(1.., |next| script(next).is_some_and(|next| next.0 == mark)))?;
        plain.extend([mark, '{']);
        plain.extend(run.chars().filter_map(script).map(|(_, character)| character));
        plain.push('}');
        return Some(());
    }
    *rest = &rest[first.len_utf8()..];
    match first {
        // The space keeps two dots from making the power sign `**`.
        '·' | '⋅' | '∙' | '•' | '×' | '∗' => plain.push_str("* "),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2061}' | '\u{feff}' => {}
        _ => plain.push(plain_character(first)),
    }
    Some(())
}

/// What the LaTeX command `name` means in a word.
fn command(name: &str) -> Option<&'static str> {
    Some(match name {
        "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" | "bigg" | "biggl" | "biggr"
        | "Bigg" | "Biggl" | "Biggr" | "displaystyle" | "textstyle" => "",
        "," | ";" | ":" | "!" | " " | "quad" | "qquad" => " ",
        "cdot" | "times" | "ast" => "* ",
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "lbrack" => "[",
        "rbrack" => "]",
        "langle" => "<",
        "rangle" => ">",
        "sigma" => "σ",
        "epsilon" | "varepsilon" => "ε",
        _ => return None,
    })
}

/// For a raised or lowered character, `^` or `_` and the character on the line.
fn script(character: char) -> Option<(char, char)> {
    Some(match character {
        '₀'..='₉' => ('_', shifted(character, '₀', b'0')),
        '⁰' | '⁴'..='⁹' => ('^', shifted(character, '⁰', b'0')),
        '¹' => ('^', '1'),
        '²' => ('^', '2'),
        '³' => ('^', '3'),
        '⁺' => ('^', '+'),
        '⁻' => ('^', '-'),
        _ => return None,
    })
}

fn plain_character(character: char) -> char {
    match character {
        '~' | '\u{2062}' | '\u{2063}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '′' | '’' => '\'',
        'ˆ' => '^',
        '⟨' | '\u{2329}' | '\u{3008}' => '<',
        '⟩' | '\u{232a}' | '\u{3009}' => '>',
        '！'..='｝' => shifted(character, '！', b'!'),
        // Thirteen mathematical typefaces of A–Z a–z. The italic h is older, and lies elsewhere.
        '𝐀'..='𝚣' => match ((character as u32 - '𝐀' as u32) % 52) as u8 {
            place @ ..26 => (b'A' + place).into(),
            place => (b'a' + place - 26).into(),
        },
        'ℎ' => 'h',
        '𝟎'..='𝟿' => (b'0' + ((character as u32 - '𝟎' as u32) % 10) as u8).into(),
        '𝛔' | '𝜎' | '𝝈' | '𝞂' | '𝞼' => 'σ',
        'ϵ' | '𝜀' | '𝜖' => 'ε',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The ASCII character that lies as far after `to` as `character` lies after `from`.
fn shifted(character: char, from: char, to: u8) -> char {
    (to + (character as u32 - from as u32) as u8).into()
}
