//! `U = V`: two words in one text.

use alloc::format;
use core::ops::Range;

use super::{
    Alphabet, Base,
    alphabet::Area,
    error::Parsed,
    reader::{ENCLOSURES, Reader, Reading},
    spellings::Style,
    text::Text,
};

pub(super) fn read_sides(alphabet: &Alphabet, source: &str) -> Parsed<[Reading; 2]> {
    let text = &Text::new(source);
    let (spans, sign) = split(alphabet, text)?;
    let read_in = |alphabet| spans.clone().map(|span| Reader::new(alphabet, text, span).read());
    let [left, right] = match (read_in(alphabet), &alphabet.area) {
        // An `s0` on one side settles the counting on the other.
        ([Ok(side), Err(_)] | [Err(_), Ok(side)], &Area::Braid { strands, base: None })
            if side.counts_from_zero =>
        {
            let area = Area::Braid { strands, base: Some(Base::Zero) };
            let from_zero = Alphabet { area, limit: alphabet.limit };
            spans.map(|span| Reader::new(&from_zero, text, span).read())
        }
        (sides, _) => sides,
    };
    let (left, right) = (left?, right?);
    for (side, other) in [(&left, &right), (&right, &left)] {
        if side.span.is_empty() {
            return Err(text.refuse(sign, "needs a word on each side", "write the identity as `[]`"));
        }
        if matches!(alphabet.area, Area::Braid { .. }) {
            check_braid_side(side, other, text)?;
        }
    }
    Ok([left, right])
}

/// The places of the two sides, and of the sign between them.
fn split(alphabet: &Alphabet, text: &Text) -> Parsed<([Range<usize>; 2], Range<usize>)> {
    let (plain, help) = (&*text.plain, "write two words as `U = V`");
    let Some(first) = plain.find('=') else {
        return Err(text.error(plain.len()..plain.len(), "expected `=` and a second word".into(), help));
    };
    let sign = first..first + if plain[first..].starts_with("==") { 2 } else { 1 };
    if let Some(offset) = plain[sign.end..].find('=') {
        return Err(text.refuse(sign.end + offset..sign.end + offset + 1, "begins a third word", help));
    }
    // `$U = V$` is enclosed as a whole, and `$U$ = $V$` side by side.
    let whole = if ENCLOSURES.iter().any(|(_, close)| plain[..first].trim_end().ends_with(close)) {
        0..plain.len()
    } else {
        Reader::new(alphabet, text, 0..plain.len()).strip_surroundings()
    };
    Ok(([whole.start..sign.start, sign.end..whole.end], sign))
}

fn check_braid_side(side: &Reading, other: &Reading, text: &Text) -> Parsed<()> {
    if &text.plain[side.span.clone()] == "1" && other.style == Some(Style::Letters) {
        let help = "write `[]` for the identity, or `[1]` for σ_1";
        return Err(text.ambiguous(side.span.clone(), ["the identity", "σ_1"], help));
    }
    match side.stated_strands {
        Some(stated) if stated < other.strands() => {
            let predicate = format!("has {} strands, but the other side has {stated}", other.strands());
            Err(text.refuse(other.span.clone(), &predicate, "compare braids on the same strands"))
        }
        _ => Ok(()),
    }
}
