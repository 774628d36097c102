//! Presentations: `<a,b | b a b^-1 = a^2>`, with chains of equations and every spelling of a word.

use alloc::{format, vec::Vec};

use super::source::{Source, Span};
use crate::Word;
use crate::notation::{Alphabet, NotationError};
use crate::word::{Group, MAX_GENERATORS, MAX_RELATOR_LETTERS};

type Read<T> = Result<T, NotationError>;

pub(super) fn read(source: &Source, whole: Span) -> Read<Group> {
    let inside = inside_brackets(source, whole)?;
    let text = &source[&inside];
    let bar = text.find('|').or_else(|| text.find([':', ';'])).map(|bar| inside.start + bar);
    let (alphabet, generators) = generators(source, inside.start..bar.unwrap_or(inside.end))?;
    let (mut relators, mut room) = (Vec::new(), MAX_RELATOR_LETTERS);
    let relations = source.split(bar.map_or(inside.end, |bar| bar + 1)..inside.end, b",;");
    for relation in
        relations.into_iter().filter(|span| !["", "-", "∅", "\\emptyset"].contains(&&source[span]))
    {
        check_line_breaks(source, relation.clone())?;
        relators.extend(chain(source, relation, &alphabet, &mut room)?);
    }
    Ok(Group::presented(alphabet, generators, relators))
}

/// What stands between `<` and `>`. A name, as in `G = <…>` or Magma's `Group<…>`, may come before.
fn inside_brackets(source: &Source, whole: Span) -> Read<Span> {
    let text = &source[&whole];
    let Some(open) = text.find('<') else { return Ok(whole) };
    let Some(close) = text.rfind('>').filter(|&close| close > open) else {
        return Err(source.refuse(whole.start + open..whole.start + open + 1, "is never closed", "add `>`"));
    };
    let after = source.trimmed(whole.start + close + 1..whole.end);
    if !source[&after].chars().all(|character| ".,; \n".contains(character)) {
        return Err(source.refuse(after, "comes after the presentation", "put the relations before `>`"));
    }
    let before = source.trimmed(whole.start..whole.start + open);
    let name = source[&before].trim_end_matches("Group").trim_end_matches("FP").trim_end_matches(' ');
    if !(name.is_empty() || name.ends_with(['=', '≅', ':', '\n'])) {
        return Err(source.refuse(
            before,
            "comes before the presentation",
            "begin with `<`, or with `G = <`",
        ));
    }
    Ok(whole.start + open + 1..whole.start + close)
}

fn generators(source: &Source, span: Span) -> Read<(Alphabet, usize)> {
    let separators: &[u8] = if source[&span].contains(',') { b"," } else { b" \n" };
    let spans: Vec<Span> =
        source.split(span.clone(), separators).into_iter().filter(|span| !span.is_empty()).collect();
    if spans.is_empty() {
        return Err(source.error(
            span,
            "no generators are named".into(),
            "name them first, as in `<a,b | ab = ba>`",
        ));
    } else if let Some(extra) = spans.get(MAX_GENERATORS) {
        let predicate = format!("is beyond the limit of {MAX_GENERATORS} generators");
        return Err(source.refuse(extra.clone(), &predicate, "eliminate some generators"));
    }
    let names: Vec<&str> = spans.iter().map(|span| &source[span]).collect();
    let alphabet = Alphabet::group(&names).map_err(|error| {
        let counts: Vec<usize> = (1..=names.len()).collect();
        let culprit = counts.partition_point(|&count| Alphabet::group(&names[..count]).is_ok());
        source.placed(spans[culprit].start, &error)
    })?;
    Ok((alphabet, names.len()))
}

/// Refuses a line break that could end a relation as well as continue it.
fn check_line_breaks(source: &Source, relation: Span) -> Read<()> {
    let lines: Vec<Span> =
        source.split(relation, b"\n").into_iter().filter(|line| !line.is_empty()).collect();
    let goes_on = |pair: &[Span]| {
        source[&pair[0]].ends_with(['=', '*', '·', '/', '^'])
            || source[&pair[1]].starts_with(['=', '*', '·', '/'])
    };
    lines.windows(2).find(|pair| !goes_on(pair)).map_or(Ok(()), |pair| {
        let predicate = "has two readings: a new relation, or the rest of the line before";
        Err(source.refuse(pair[1].clone(), predicate, "end the line before with a comma, or with `*`"))
    })
}

/// The relators of `u`, `u = v` or `u = v = w…`. They take their letters out of `room`.
fn chain(source: &Source, relation: Span, alphabet: &Alphabet, room: &mut usize) -> Read<Vec<Word>> {
    let mut take = |letters: usize| {
        *room = room.checked_sub(letters).ok_or_else(|| {
            let predicate = format!("takes the relators past the limit of {MAX_RELATOR_LETTERS} letters");
            source.refuse(relation.clone(), &predicate, "letters are counted with every power written out")
        })?;
        Ok::<(), NotationError>(())
    };
    let mut sides = Vec::new();
    for side in source.split(relation.clone(), b"=") {
        let side = source.word(side, alphabet)?;
        take(side.len())?;
        sides.push(side);
    }
    if sides.len() > 1 && sides.iter().all(|side| !side.is_empty()) {
        take(sides[1..sides.len() - 1].iter().map(|side| side.len()).sum())?;
        sides = sides.windows(2).map(|pair| pair[0].times(&pair[1].inverse())).collect();
    }
    Ok(sides.iter().map(Word::cyclically_reduced).filter(|relator| !relator.is_empty()).collect())
}
