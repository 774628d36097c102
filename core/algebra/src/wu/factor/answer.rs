//! The shortest verified expression for a word, among those that the methods offer.

use alloc::{
    format,
    string::{String, ToString},
};

use serde::Serialize;

use super::{
    Expression,
    wicks::{exponent_sums, is_balanced},
};
use crate::{Letter, Word, notation::Alphabet, wu::Rank};

/// What found an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FactorMethod {
    /// The exact search, by Wicks forms.
    Wicks,
    /// A trained network.
    Translator,
}

/// A word, and the shortest product of commutators that was found for it. An expression gets in only through
/// [`Factoring::offer`], which verifies it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Factoring {
    word: Word,
    reduced: Word,
    in_commutator_subgroup: bool,
    expression: Option<String>,
    method: Option<FactorMethod>,
    length: Option<usize>,
    #[serde(skip)]
    tree: Option<Expression>,
}

impl Factoring {
    /// `word`, with no expression yet.
    pub fn new(word: &[Letter]) -> Factoring {
        let word = Word::from(word);
        let (reduced, in_commutator_subgroup) = (word.reduced(), is_balanced(&word));
        Factoring {
            word,
            reduced,
            in_commutator_subgroup,
            expression: None,
            method: None,
            length: None,
            tree: None,
        }
    }

    /// Whether `candidate` is a product of commutators that expands exactly to the word. If so, and if it is
    /// shorter than all before it, it is kept.
    ///
    /// The printed text is what is checked, by the parser, whose limits also bound the work.
    pub fn offer(&mut self, candidate: &Expression, method: FactorMethod) -> bool {
        let text = candidate.to_string();
        let reading = Alphabet::wu(Rank::GREATEST).read(&text);
        let is_right =
            reading.is_ok_and(|word| word.reduced() == self.reduced) && candidate.is_product_of_commutators();
        let length = candidate.length();
        if is_right && self.length.is_none_or(|best| length < best) {
            (self.expression, self.method, self.length) = (Some(text), Some(method), Some(length));
            self.tree = Some(candidate.clone());
        }
        is_right
    }

    /// What is proved and what is not, for people.
    pub fn sentence(&self) -> String {
        let mut sums = (1..).zip(exponent_sums(&self.reduced));
        if let Some((generator, sum)) = sums.find(|(_, sum)| *sum != 0) {
            let generator = Alphabet::wu(Rank::GREATEST).spell_letter(generator);
            return format!(
                "Not a product of commutators: the exponents of {generator} add up to {sum}, not 0."
            );
        }
        let method = match self.method {
            _ if self.reduced.is_empty() => return "The identity: the product of no commutators.".into(),
            None => {
                return "A product of commutators, but none was found that is small enough to check.".into();
            }
            Some(FactorMethod::Wicks) => "Wicks forms",
            Some(FactorMethod::Translator) => "the translator",
        };
        let longer = self.length > Some(self.reduced.len());
        let remark = if longer { "It is longer than the word, and a" } else { "A" };
        format!(
            "Found by {method}, and checked to expand to the word. {remark} shorter expression may exist."
        )
    }

    /// Whether the word lies in [F,F], as it must to have an expression.
    pub fn is_in_commutator_subgroup(&self) -> bool {
        self.in_commutator_subgroup
    }

    /// The word as it was given.
    pub fn word(&self) -> &Word {
        &self.word
    }

    /// The word, freely reduced.
    pub fn reduced(&self) -> &Word {
        &self.reduced
    }

    /// The expression, as it is printed.
    pub fn expression(&self) -> Option<&str> {
        self.expression.as_deref()
    }

    /// The same, for typesetting.
    pub fn tree(&self) -> Option<&Expression> {
        self.tree.as_ref()
    }

    /// Its [length](Expression::length).
    pub fn length(&self) -> Option<usize> {
        self.length
    }
}
