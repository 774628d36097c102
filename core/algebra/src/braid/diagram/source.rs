//! A braid as text to paste into another program.

use alloc::{format, string::String, vec::Vec};

use serde::Deserialize;

use crate::braid::Braid;

/// A program that reads braids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// The braid group as a finitely presented group `B`, and the braid as its element `b`.
    Gap,
    /// An element of `BraidGroup`, as a Tietze list. That counts from 1, though Sage prints σ_1 as `s0`.
    Sage,
    /// A formula, without its dollars.
    Latex,
}

/// `braid` in `language`.
pub fn source(braid: &Braid, language: Language) -> String {
    let (word, strands) = (braid.word(), braid.strands());
    let list = || word.iter().map(|letter| format!("{letter}")).collect::<Vec<_>>().join(", ");
    match language {
        Language::Gap => format!(
            "F := FreeGroup({generators}, \"s\");; s := GeneratorsOfGroup(F);;\n\
             B := F / Concatenation(\n  \
               List([2..{generators}], i -> s[i-1]*s[i]*s[i-1] / (s[i]*s[i-1]*s[i])),\n  \
               ListX([3..{generators}], j -> [1..j-2], {{j, i}} -> Comm(s[i], s[j])));;\n\
             b := Product([{}], i -> B.(AbsInt(i))^SignInt(i), One(B));",
            list(),
            generators = strands - 1
        ),
        Language::Sage if strands == 1 => "BraidGroup(2)([])  # Sage has no braids on one strand".into(),
        Language::Sage => format!("BraidGroup({strands})([{}])", list()),
        Language::Latex if word.is_empty() => "\\varepsilon".into(),
        Language::Latex => {
            let power = |run: &[i32]| match (run[0].abs(), run.len() as i64 * i64::from(run[0].signum())) {
                (index, 1) => format!("\\sigma_{{{index}}}"),
                (index, exponent) => format!("\\sigma_{{{index}}}^{{{exponent}}}"),
            };
            word.chunk_by(|one, next| one == next).map(power).collect()
        }
    }
}
