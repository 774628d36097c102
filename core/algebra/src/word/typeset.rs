//! Words and numbers as a book prints them: `s₁² s₂⁻¹`.

use alloc::{format, string::String, vec::Vec};

use super::Group;
use crate::Letter;

/// The most parts that a sentence lists.
const LISTED: usize = 24;

impl Group {
    /// `word` with raised exponents and lowered indices, or `1`. A long one is cut short.
    pub fn typeset(&self, word: &[Letter]) -> String {
        let power = |run: &[Letter]| {
            let name = self.alphabet().spell_letter(run[0].abs());
            let lowered = name.chars().filter(|character| !"_{}() +".contains(*character));
            let name: String = lowered.map(|character| scripted(character, "₀₁₂₃₄₅₆₇₈₉")).collect();
            name + &exponent(run.len() as i64 * i64::from(run[0].signum()))
        };
        if word.is_empty() { "1".into() } else { listed(word.chunk_by(|a, b| a == b).map(power), " ") }
    }

    /// The group in a few words, or its presentation if that is short.
    pub fn title(&self) -> String {
        let (generators, relators) = (self.generators(), self.relators().len());
        if self.text() == "bs12" {
            "BS(1,2) = ⟨a, b | b a b⁻¹ = a²⟩".into()
        } else if generators > 8 || relators > 12 {
            let kind = if self.text().starts_with('<') { "a group" } else { "an Artin group" };
            format!("{kind} with {generators} generators and {relators} relators")
        } else {
            let names = (1..=generators as Letter).map(|generator| self.typeset(&[generator]));
            let relators = self.relators().iter().map(|relator| self.typeset(relator));
            format!("⟨{} | {}⟩", listed(names, ", "), listed(relators, ", "))
        }
    }
}

fn scripted(character: char, digits: &str) -> char {
    character.to_digit(10).and_then(|digit| digits.chars().nth(digit as usize)).unwrap_or(character)
}

/// `⁻²`, and nothing for 1.
pub(super) fn exponent(power: i64) -> String {
    let raised =
        |character| if character == '-' { '⁻' } else { scripted(character, "⁰¹²³⁴⁵⁶⁷⁸⁹") };
    if power == 1 { String::new() } else { format!("{power}").chars().map(raised).collect() }
}

/// The first few `parts`, with `joint` between them.
pub(super) fn listed(mut parts: impl Iterator<Item = String>, joint: &str) -> String {
    let mut first: Vec<String> = parts.by_ref().take(LISTED).collect();
    first.extend(parts.next().map(|_| "…".into()));
    first.join(joint)
}

/// An integer with a true minus sign.
pub(super) fn signed(number: impl core::fmt::Display) -> String {
    format!("{number}").replace('-', "−")
}
