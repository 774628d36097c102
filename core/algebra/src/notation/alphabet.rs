//! The generators of each area: reading words in them, and spelling words.

use alloc::{
    format,
    string::{String, ToString},
};
use core::str::FromStr;

use super::{MAX_LETTERS, NotationError, equation::read_sides, names::Names, reader::read};
use crate::{Letter, Word, braid::Braid, wu::Rank};

/// The letters of `wu`, in order.
pub(super) const WU_LETTERS: &[u8; Rank::MAX] = b"xyzpqrstuvw";

/// The letters of `braid`, in order.
const BRAID_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// The braid generator whose letter, `e`, can also mean the identity.
pub(super) const BRAID_E: Letter = 5;

/// The generators in which words are read and spelled.
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(super) area: Area,
    pub(super) limit: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Area {
    Wu(Rank),
    Braid { strands: Option<usize>, base: Option<Base> },
    Group(Names),
}

/// Where the numbers in a braid such as `s1*s2` start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// `s0` is σ_1, as in Sage.
    Zero,
    /// `s1` is σ_1.
    One,
}

impl FromStr for Base {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Base, &'static str> {
        match text {
            "0" => Ok(Base::Zero),
            "1" => Ok(Base::One),
            _ => Err("the base is 0, where `s0` is σ_1 as in Sage, or 1, where `s1` is σ_1"),
        }
    }
}

impl Alphabet {
    /// The first `n` of `x y z p q r s t u v w`, or `x1`…`xn`.
    pub fn wu(n: Rank) -> Alphabet {
        Alphabet { area: Area::Wu(n), limit: MAX_LETTERS }
    }

    /// `a b c`… or σ_1, σ_2…, on `strands` strands if they are known.
    pub fn braid(strands: Option<usize>, base: Option<Base>) -> Alphabet {
        Alphabet { area: Area::Braid { strands, base }, limit: MAX_LETTERS }
    }

    /// A group's own generators, in order. The span of an error lies in the name that it quotes.
    pub fn group(names: &[impl AsRef<str>]) -> Result<Alphabet, NotationError> {
        let names = Names::new(names.iter().map(AsRef::as_ref)).map_err(|error| *error)?;
        Ok(Alphabet { area: Area::Group(names), limit: MAX_LETTERS })
    }

    /// Refuses words of more than `letters` letters. No limit is higher than [`MAX_LETTERS`].
    pub fn with_limit(self, letters: usize) -> Alphabet {
        Alphabet { limit: letters.min(MAX_LETTERS), ..self }
    }

    /// The word that `text` spells: written out, and not reduced.
    pub fn read(&self, text: &str) -> Result<Word, NotationError> {
        read(self, text).map(|reading| reading.word).map_err(|error| *error)
    }

    /// The braid that `text` spells. Its strands are those that the alphabet or the text states, as in
    /// `BR[3,{1,-2}]`, and otherwise the fewest that the word needs.
    pub fn read_braid(&self, text: &str) -> Result<Braid, NotationError> {
        let reading = read(self, text).map_err(|error| *error)?;
        let strands = reading.strands();
        as_braid(reading.word, strands, text)
    }

    /// The two sides of `U = V`.
    pub fn read_equation(&self, text: &str) -> Result<[Word; 2], NotationError> {
        Ok(read_sides(self, text).map_err(|error| *error)?.map(|side| side.word))
    }

    /// The two sides of `U = V`, as braids on the same strands.
    pub fn read_braid_equation(&self, text: &str) -> Result<[Braid; 2], NotationError> {
        let [left, right] = read_sides(self, text).map_err(|error| *error)?;
        let strands = left.strands().max(right.strands());
        Ok([as_braid(left.word, strands, text)?, as_braid(right.word, strands, text)?])
    }

    /// `word` in letters, such as `xYz`, which read back as the same word.
    ///
    /// Where letters cannot say it, it is a list: `[]` for the empty word, `[27,-1]` for a braid past `z`.
    pub fn spell(&self, word: &[Letter]) -> String {
        let lone_e = matches!(self.area, Area::Braid { strands: None, .. }) && word == [BRAID_E];
        let letters = if word.is_empty() || lone_e { None } else { self.in_letters(word) };
        letters.unwrap_or_else(|| as_list(word))
    }

    /// One letter, such as `x` or `Y`.
    pub fn spell_letter(&self, letter: Letter) -> String {
        self.in_letters(&[letter]).unwrap_or_else(|| as_list(&[letter]))
    }

    fn in_letters(&self, word: &[Letter]) -> Option<String> {
        let letters = match &self.area {
            Area::Wu(_) => WU_LETTERS,
            Area::Braid { .. } => BRAID_LETTERS,
            Area::Group(names) => {
                let gap = if names.are_single_letters() { "" } else { " " };
                let mut spelled = String::new();
                for &letter in word {
                    spelled.extend([if spelled.is_empty() { "" } else { gap }, names.spelling(letter)?]);
                }
                return Some(spelled);
            }
        };
        let character = |&letter: &Letter| {
            let small = char::from(*letters.get((letter.unsigned_abs() as usize).checked_sub(1)?)?);
            Some(if letter < 0 { small.to_ascii_uppercase() } else { small })
        };
        word.iter().map(character).collect()
    }

    /// A reminder of the generators, for the help of an error.
    pub(super) fn reminder(&self) -> String {
        let count = match &self.area {
            Area::Wu(n) => n.get(),
            Area::Braid { .. } => {
                return "write σ_1 as `a`, `s_1` or `1`, and its inverse as `A` or `-1`".into();
            }
            Area::Group(names) if names.count() == 0 => return "this group has no generators".into(),
            Area::Group(names) => names.count(),
        };
        let mut reminder = String::from("the generators are");
        for generator in 1..=count {
            if count <= Rank::MAX || generator <= 3 || generator == count {
                reminder.extend([" ", &self.spell_letter(generator as Letter)]);
            } else if generator == 4 {
                reminder.push_str(" …");
            }
        }
        format!("{reminder}; the inverse of {} is {}", self.spell_letter(1), self.spell_letter(-1))
    }
}

fn as_braid(word: Word, strands: usize, text: &str) -> Result<Braid, NotationError> {
    let help = "leave out the number of strands to get the fewest that the word needs";
    Braid::new(word, strands).map_err(|error| NotationError::new(text, 0..0, error.to_string(), help))
}

fn as_list(word: &[Letter]) -> String {
    let mut list = String::from("[");
    for letter in word {
        list.extend([if list.len() == 1 { "" } else { "," }, &letter.to_string()]);
    }
    list + "]"
}
