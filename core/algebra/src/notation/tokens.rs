//! The smallest parts of the grammar, in plain text: numbers, subscripts and exponents.

use winnow::{
    Parser,
    ascii::digit1,
    combinator::{alt, delimited, opt, peek, preceded, terminated},
    error::EmptyError,
    token::{one_of, take_while},
};

type Scanned<T> = Result<T, EmptyError>;

/// Runs `parser`, and consumes nothing if it fails.
pub(super) fn attempt<'a, T>(rest: &mut &'a str, parser: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
    opt(parser).parse_next(rest).ok().flatten()
}

/// Whether `character` can be part of a generator's name: Latin and Greek letters can.
pub(super) fn is_letter(character: char) -> bool {
    matches!(character, 'a'..='z' | 'A'..='Z' | 'α'..='ω' | 'Α'..='Ω')
}

/// The bracket that closes `open`, if that opens one.
pub(super) fn closer(open: char) -> Option<char> {
    match open {
        '(' => Some(')'),
        '[' => Some(']'),
        '{' => Some('}'),
        '<' => Some('>'),
        _ => None,
    }
}

fn blanks(rest: &mut &str) -> Scanned<()> {
    take_while(0.., ' ').void().parse_next(rest)
}

/// Digits. A number too large for the type saturates, and so stays beyond every limit.
fn natural(rest: &mut &str) -> Scanned<i64> {
    let append = |number: i64, digit: u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
    digit1.map(|digits: &str| digits.bytes().fold(0, append)).parse_next(rest)
}

/// `2`, `+2`, `-2`, or `- 2` as TeX sets it.
pub(super) fn integer(rest: &mut &str) -> Scanned<i64> {
    let sign = opt(terminated(one_of(['+', '-']), blanks));
    (sign, natural).map(|(sign, size)| if sign == Some('-') { -size } else { size }).parse_next(rest)
}

/// An integer that may stand in braces, round brackets, or both: `-2`, `{-2}`, `(-2)`, `{(-2)}`.
fn script_integer(rest: &mut &str) -> Scanned<i64> {
    fn round(rest: &mut &str) -> Scanned<i64> {
        alt((integer, delimited(('(', blanks), integer, (blanks, ')')))).parse_next(rest)
    }
    preceded(blanks, alt((round, delimited(('{', blanks), round, (blanks, '}'))))).parse_next(rest)
}

/// `^` or `**`.
pub(super) fn caret(rest: &mut &str) -> Scanned<()> {
    (blanks, alt(("^", "**"))).void().parse_next(rest)
}

/// An integer exponent, with its caret.
pub(super) fn power(rest: &mut &str) -> Scanned<i64> {
    preceded(caret, script_integer).parse_next(rest)
}

/// The number after a generator's name.
#[derive(Clone, Copy)]
pub(super) struct Index {
    pub number: i64,
    /// Written `x1` as programs do, rather than `x_1`.
    pub bare: bool,
    /// The exponent, where it comes first as in `x^{-1}_2`.
    pub power: Option<i64>,
}

/// `1`, `_1`, `_{1}`, or `^{-1}_1`.
#[inline]
pub(super) fn index(rest: &mut &str) -> Option<Index> {
    // Most letters have no index, and long words are read much faster for seeing that at once.
    if !matches!(rest.trim_start_matches(' ').as_bytes().first(), Some(b'0'..=b'9' | b'_' | b'^')) {
        return None;
    }
    let bare = natural.map(|number| Index { number, bare: true, power: None });
    let subscript = preceded((blanks, '_'), script_integer).verify(|&number| number >= 0);
    let lowered = (opt(power), subscript).map(|(power, number)| Index { number, bare: false, power });
    attempt(rest, alt((bare, lowered)))
}

/// What comes before the list in `BR[3,{1,-2}]` or `{3,{1,-2}}`: the opening bracket and the strands.
pub(super) fn strand_count<'a>(rest: &mut &'a str) -> Scanned<(char, &'a str)> {
    let open = alt((preceded(("BR", blanks), one_of(['[', '('])), '{'));
    let count = delimited(blanks, digit1, (blanks, ',', blanks, peek('{')));
    (open, count).parse_next(rest)
}
