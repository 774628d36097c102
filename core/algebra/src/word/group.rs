//! A finitely presented group, and which exact methods serve it.

use alloc::{format, string::String, vec, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Coxeter, bs12::Roles, reading};
use crate::letters::syllables;
use crate::notation::{Alphabet, NotationError};
use crate::{Letter, Word};

/// The Coxeter matrix of `artin101`, drawn by the rule in Section 2.1.2 of the paper on WPNet.
const ARTIN101: &str = include_str!("artin101.txt");

/// A group with named generators. Two groups are equal when their [`Group::text`] is.
#[derive(Clone, Debug)]
pub struct Group {
    alphabet: Alphabet,
    generators: usize,
    relators: Vec<Word>,
    family: Family,
    /// For any Artin group, whatever its m.
    matrix: Option<Coxeter>,
    text: String,
}

/// What a group was recognised as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// BS(1,2), whatever its generators are called.
    Bs12(Roles),
    /// An Artin group in which every m is 2, 3 or ∞. Free and free abelian groups are among them.
    Artin(Coxeter),
    /// Any other group.
    Presented,
}

impl Group {
    /// BS(1,2) = ⟨a, b | b a b⁻¹ = a²⟩.
    pub fn bs12() -> Group {
        Group {
            alphabet: Alphabet::group(&["a", "b"]).expect("these are names"),
            generators: 2,
            relators: vec![Roles::STANDARD.relator()],
            family: Family::Bs12(Roles::STANDARD),
            matrix: None,
            text: "bs12".into(),
        }
    }

    /// The random Artin group on `s1`…`s101`.
    pub fn artin101() -> Group {
        Group::from_coxeter(reading::matrix(ARTIN101).expect("the shipped matrix is well formed"))
    }

    /// Reads `bs12`, `artin101`, a presentation, or a Coxeter matrix, which means its Artin group.
    pub fn read(text: &str) -> Result<Group, NotationError> {
        reading::group(text)
    }

    /// The Artin group of `matrix`, on `s1`, `s2`…
    pub fn from_coxeter(matrix: Coxeter) -> Group {
        let names: Vec<String> = (1..=matrix.rank()).map(|number| format!("s{number}")).collect();
        let is_shipped = matrix.rank() == 101 && reading::matrix(ARTIN101).as_ref() == Ok(&matrix);
        Group {
            alphabet: Alphabet::group(&names).expect("these are names"),
            generators: matrix.rank(),
            relators: matrix.relators(),
            text: if is_shipped { "artin101".into() } else { format!("{matrix}") },
            family: artin_family(&matrix),
            matrix: Some(matrix),
        }
    }

    /// The group with these relators, which are cyclically reduced and not empty.
    pub(super) fn presented(alphabet: Alphabet, generators: usize, relators: Vec<Word>) -> Group {
        let names: Vec<String> = (1..=generators as Letter).map(|name| alphabet.spell_letter(name)).collect();
        let matrix = Coxeter::recognise(generators, &relators);
        let family = match (Roles::recognise(generators, &relators), &names[..]) {
            (Some(Roles::STANDARD), [a, b]) if a == "a" && b == "b" => return Group::bs12(),
            (Some(roles), _) => Family::Bs12(roles),
            (None, _) => matrix.as_ref().map_or(Family::Presented, artin_family),
        };
        let mut group = Group { alphabet, generators, relators, family, matrix, text: String::new() };
        let relators: Vec<String> = group.relators.iter().map(|relator| group.in_powers(relator)).collect();
        group.text = format!("<{} | {}>", names.join(", "), relators.join(", "));
        group
    }

    /// The number of generators.
    pub fn generators(&self) -> usize {
        self.generators
    }

    /// Reads and spells words in the generators.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The defining relators: cyclically reduced, and not empty.
    pub fn relators(&self) -> &[Word] {
        &self.relators
    }

    /// Which exact methods serve the group.
    pub fn family(&self) -> &Family {
        &self.family
    }

    pub(super) fn matrix(&self) -> Option<&Coxeter> {
        self.matrix.as_ref()
    }

    /// A text that [`Group::read`] reads as this group.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// `word` as it is printed in a presentation: `b a b^-1 a^-2`, or `1`.
    fn in_powers(&self, word: &[Letter]) -> String {
        let power = |(generator, exponent)| match exponent {
            1 => self.alphabet.spell_letter(generator),
            _ => format!("{}^{exponent}", self.alphabet.spell_letter(generator)),
        };
        let powers: Vec<String> = syllables(word).map(power).collect();
        if powers.is_empty() { "1".into() } else { powers.join(" ") }
    }
}

fn artin_family(matrix: &Coxeter) -> Family {
    if matrix.has_only_short_bonds() { Family::Artin(matrix.clone()) } else { Family::Presented }
}

impl PartialEq for Group {
    fn eq(&self, other: &Group) -> bool {
        self.text == other.text
    }
}

impl Eq for Group {}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Group {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Group, D::Error> {
        Group::read(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
