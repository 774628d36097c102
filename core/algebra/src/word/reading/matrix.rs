//! Coxeter matrices as programs and people save them: rows of digits, tables, nested lists, LaTeX.

use alloc::{format, vec::Vec};

use super::source::{Source, Span};
use crate::notation::NotationError;
use crate::word::coxeter::INFINITY;
use crate::word::{Coxeter, MAX_GENERATORS, MAX_RELATOR_LETTERS};

type Read<T> = Result<T, NotationError>;

const SEPARATORS: [char; 12] = [' ', '\n', ',', ';', '&', '\'', '(', ')', '[', ']', '{', '}'];

/// What can end a row. The first kind that stands between two entries does.
const ROW_ENDS: [&[char]; 3] = [&[']', '}', ')'], &['\n'], &[';']];

const INFINITIES: [&str; 7] = ["inf", "infinity", "infty", "\\infty", "∞", "oo", "−1"];

/// The calls that leave a matrix its meaning. Another, such as `CoxeterGroup`, names some other group.
const CALLS: [&str; 4] = ["CoxeterMatrix", "ArtinGroup", "Matrix", "array"];

const ENTRY_HELP: &str = "an entry is 1 on the diagonal, and elsewhere 2, 3… or one of 0, -1, inf, oo, ∞ for \
                          infinity; leave out titles and labels, or begin their lines with #";

/// The runs of characters between separators, less the name of a call such as `CoxeterMatrix(`.
fn tokens<'a>(source: &'a Source) -> impl Iterator<Item = Span> + 'a {
    let (text, mut start) = (&source[&source.whole()], 0);
    let all = text.split(SEPARATORS).map(move |token| {
        start += token.len() + 1;
        start - token.len() - 1..start - 1
    });
    let is_call = |span: &Span| {
        let name = text[span.clone()].rsplit('.').next().unwrap_or_default();
        text[span.end..].starts_with('(') && CALLS.iter().any(|call| call.eq_ignore_ascii_case(name))
    };
    all.filter(|span| !span.is_empty()).skip_while(is_call)
}

/// Whether the text is meant as a matrix, even if it is not one.
pub(super) fn is_likely(source: &Source) -> bool {
    let is_one = |span: Span| source[&span].starts_with(|first: char| first.is_ascii_digit());
    tokens(source).take(1).any(is_one) || tokens(source).filter(|span| is_one(span.clone())).nth(3).is_some()
}

pub(super) fn read(source: &Source) -> Read<Coxeter> {
    let cells = cells(source)?;
    let entries = cells.iter().map(|cell| entry(source, cell)).collect::<Read<Vec<u32>>>()?;
    let rank = rank(source, &cells)?;
    let mut letters = 0;
    for (place, (&m, cell)) in entries.iter().zip(&cells).enumerate() {
        let (row, column) = (place / rank, place % rank);
        letters += u64::from(m) * u64::from(row != column);
        let (fault, help) = if (m == 1) != (row == column) {
            (format!("is {} the diagonal", if m == 1 { "off" } else { "on" }), ENTRY_HELP)
        } else if column < row && m != entries[column * rank + row] {
            let mirror = &source[&cells[column * rank + row]];
            (format!("differs from its mirror image, `{mirror}`"), "a Coxeter matrix is symmetric")
        } else if letters > MAX_RELATOR_LETTERS as u64 {
            (
                format!("takes the relators past the limit of {MAX_RELATOR_LETTERS} letters"),
                "an entry m makes 2m letters",
            )
        } else {
            continue;
        };
        return Err(source.refuse(
            cell.clone(),
            &format!("in row {}, column {} {fault}", row + 1, column + 1),
            help,
        ));
    }
    Ok(Coxeter::new(rank, entries))
}

/// Where the entries stand. The first is 1, so a text that begins like `132` has a character for each.
fn cells(source: &Source) -> Read<Vec<Span>> {
    let is_run =
        |text: &str| text.len() > 1 && text.chars().all(|entry| entry.is_ascii_digit() || entry == '∞');
    let is_packed = tokens(source).next().is_some_and(|first| is_run(&source[&first]));
    let mut cells = Vec::new();
    let all = tokens(source).flat_map(|token| {
        let mut start = token.start;
        source[&token].split_inclusive(move |_| is_packed).map(move |cell| {
            start += cell.len();
            start - cell.len()..start
        })
    });
    for cell in all {
        if cells.len() == MAX_GENERATORS * MAX_GENERATORS {
            let predicate = format!("is beyond the limit of {MAX_GENERATORS} rows and columns");
            return Err(source.refuse(cell, &predicate, "keep only the generators that the words use"));
        }
        cells.push(cell);
    }
    Ok(cells)
}

fn entry(source: &Source, cell: &Span) -> Read<u32> {
    let text = source[cell].trim_start_matches('+');
    if INFINITIES.iter().any(|infinity| text.eq_ignore_ascii_case(infinity)) {
        return Ok(INFINITY);
    }
    text.strip_prefix('-')
        .map_or_else(|| whole_number(text), |size| (whole_number(size)? == 1).then_some(INFINITY))
        .ok_or_else(|| source.refuse(cell.clone(), "is not an entry of a Coxeter matrix", ENTRY_HELP))
}

/// Also `3.0`, and NumPy's `3.000000000000000000e+00`. A huge number saturates. Rust's own reader of
/// decimals would add a twentieth to the page's download.
fn whole_number(text: &str) -> Option<u32> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars()).map(|digit| digit.to_digit(10));
    let places = whole.len() + usize::from(exponent.parse::<u8>().ok()?);
    let append =
        |number: u32, _| Some(number.saturating_mul(10).saturating_add(digits.next().unwrap_or(Some(0))?));
    let number = (0..places).try_fold(0, append)?;
    (!whole.is_empty() && digits.all(|digit| digit == Some(0))).then_some(number)
}

/// The number of rows, if each has that many entries.
fn rank(source: &Source, cells: &[Span]) -> Read<usize> {
    let rows_ended_by = |ends: &[char]| {
        let rows: Vec<&[Span]> =
            cells.chunk_by(|left, right| !source[&(left.end..right.start)].contains(ends)).collect();
        (rows.len() > 1).then_some(rows)
    };
    let rows = ROW_ENDS
        .into_iter()
        .find_map(rows_ended_by)
        .unwrap_or_else(|| cells.chunks(cells.len().isqrt().max(1)).collect());
    match (1..).zip(&rows).find(|(_, row)| row.len() != rows.len()) {
        None => Ok(rows.len()),
        Some((number, row)) => {
            let message = format!(
                "the matrix has {} rows, but the length of row {number} is {}",
                rows.len(),
                row.len()
            );
            let help = "a Coxeter matrix is square, with no labels; write every entry of it";
            Err(source.error(row[0].start..row[row.len() - 1].end, message, help))
        }
    }
}
