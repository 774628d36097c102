//! Words as text to paste into another program.

use alloc::{format, string::String, vec::Vec};

use serde::Deserialize;

use super::{Alphabet, alphabet::Area};
use crate::letters::syllables;
use crate::{Letter, Word};

/// A program that reads words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// Statements that define the group and its element.
    Gap,
    /// A Tietze list in its group. That counts from 1, though Sage prints a braid's σ_1 as `s0`.
    Sage,
    /// A formula, without its dollars.
    Latex,
}

impl Alphabet {
    /// `words` in `language`, as elements of the group with these `generators` and `relators`.
    ///
    /// Each word comes with the name of its variable. LaTeX has a line for each word, and no group.
    pub fn source(
        &self,
        generators: usize,
        relators: &[Word],
        words: &[(&str, &[Letter])],
        language: Language,
    ) -> String {
        let names = (1..=generators).map(|generator| {
            let (letters, number) = self.name(generator as Letter);
            format!("\"{letters}{number}\"")
        });
        let names = joined(names, ", ");
        let relators =
            |spell: &dyn Fn(&[Letter]) -> String| joined(relators.iter().map(|word| spell(word)), ", ");
        let lines = |line: &dyn Fn(&str, &[Letter]) -> String| {
            joined(words.iter().map(|(name, word)| line(name, word)), "\n")
        };
        match language {
            Language::Gap => format!(
                "F := FreeGroup([{names}]);;\nG := F / [{}];;\n{}",
                relators(&|word| in_gap("F", word)),
                lines(&|name, word| format!("{name} := {};", in_gap("G", word)))
            ),
            Language::Sage => format!(
                "F = FreeGroup([{names}])\nG = F / [{}]\n{}",
                relators(&|word| format!("F({word:?})")),
                lines(&|name, word| format!("{name} = G({word:?})"))
            ),
            Language::Latex => lines(&|_, word| self.latex(word)),
        }
    }

    /// `word` as a formula, with equal neighbours gathered into powers.
    pub fn latex(&self, word: &[Letter]) -> String {
        if word.is_empty() {
            return "\\varepsilon".into();
        }
        let power = |(generator, exponent)| {
            let (letters, number) = self.name(generator);
            let long = letters.chars().count() > 1 && !letters.starts_with('\\');
            let mut power = if long { format!("\\,\\mathit{{{letters}}}") } else { letters };
            if !number.is_empty() {
                power += &format!("_{{{number}}}");
            }
            if exponent != 1 {
                power += &format!("^{{{exponent}}}");
            }
            power
        };
        syllables(word).map(power).collect()
    }

    /// The letters and the digits of a generator's name.
    fn name(&self, generator: Letter) -> (String, String) {
        if matches!(self.area, Area::Braid { .. }) {
            return ("\\sigma".into(), format!("{generator}"));
        }
        self.spell_letter(generator)
            .chars()
            .filter(|character| character.is_alphanumeric())
            .partition(|character| character.is_alphabetic())
    }
}

fn joined(parts: impl Iterator<Item = String>, gap: &str) -> String {
    parts.collect::<Vec<_>>().join(gap)
}

fn in_gap(group: &str, word: &[Letter]) -> String {
    let power = |(generator, exponent)| match exponent {
        1 => format!("{group}.{generator}"),
        _ => format!("{group}.{generator}^{exponent}"),
    };
    if word.is_empty() { format!("One({group})") } else { joined(syllables(word).map(power), "*") }
}
