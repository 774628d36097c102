//! Words and numbers as a book prints them: `s₁² s₂⁻¹`.

use alloc::{format, string::String, vec::Vec};

use dashu_int::{IBig, ops::UnsignedAbs};

use super::Group;
use crate::letters::syllables;
use crate::{Letter, counted};

/// The most parts that a sentence lists.
const LISTED: usize = 24;

/// Decimal takes quadratic time, so a number of more bytes than this is written in hexadecimal.
const DECIMAL_BYTES: usize = 2_048;

impl Group {
    /// `word` with raised exponents and lowered indices, or `1`. A long one is cut short.
    pub fn typeset(&self, word: &[Letter]) -> String {
        let power = |(generator, times)| {
            let name = self.alphabet().spell_letter(generator);
            let lowered = name.chars().filter(|character| !"_{}() +".contains(*character));
            let name: String = lowered.map(|character| scripted(character, "₀₁₂₃₄₅₆₇₈₉")).collect();
            name + &exponent(times)
        };
        if word.is_empty() { "1".into() } else { listed(syllables(word).map(power), " ") }
    }

    /// The group in a few words, or its presentation if that is short.
    pub fn title(&self) -> String {
        let (generators, relators) = (self.generators(), self.relators().len());
        if self.text() == "bs12" {
            "BS(1,2) = ⟨a, b | b a b⁻¹ = a²⟩".into()
        } else if generators > 8 || relators > 12 {
            let kind = if self.text().starts_with('<') { "a group" } else { "an Artin group" };
            format!("{kind} with {} and {}", counted(generators, "generator"), counted(relators, "relator"))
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

/// `number` in decimal, or if it is huge in hexadecimal after `0x`. `IBig`'s own printing would add to the page's download.
pub(super) fn digits(number: &IBig) -> String {
    const BILLION: u64 = 1_000_000_000;
    let (sign, bytes) = (if *number < IBig::ZERO { "-" } else { "" }, number.unsigned_abs().to_le_bytes());
    let (prefix, padded): (_, String) = if bytes.len() > DECIMAL_BYTES {
        ("0x", bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect())
    } else {
        let mut groups: Vec<u64> = Vec::new();
        for &byte in bytes.iter().rev() {
            let mut carry = u64::from(byte);
            for group in &mut groups {
                carry += *group << 8;
                (*group, carry) = (carry % BILLION, carry / BILLION);
            }
            groups.extend((carry > 0).then_some(carry));
        }
        ("", groups.iter().rev().map(|group| format!("{group:09}")).collect())
    };
    match padded.trim_start_matches('0') {
        "" => "0".into(),
        significant => format!("{sign}{prefix}{significant}"),
    }
}
