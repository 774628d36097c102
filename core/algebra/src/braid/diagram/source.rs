//! A braid as text to paste into another program.

use alloc::{format, string::String, vec::Vec};

use crate::braid::Braid;
use crate::notation::{Alphabet, Language};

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
        Language::Latex => Alphabet::braid(None, None).latex(word),
    }
}
