//! Each certificate in a reader's terms. The two words are called U and V.

use alloc::{format, string::String, string::ToString, vec::Vec};

use super::{Affine, Certificate, Subgroup};
use crate::word::typeset::{exponent, listed, signed};
use crate::word::{Family, Group, bs12::Roles};
use crate::{Letter, counted};

/// The most digits of a number that a sentence shows.
const DIGITS: usize = 24;

impl Certificate {
    /// Why the certificate proves what it does. It must have passed [`Certificate::check`].
    pub(in crate::word) fn explanation(&self, group: &Group) -> String {
        let name = |letter: Letter| group.typeset(&[letter]);
        let sent = |values: &mut dyn Iterator<Item = Option<String>>| {
            listed(
                (1..)
                    .zip(values)
                    .filter_map(|(generator, value)| Some(format!("{} ↦ {}", name(generator), value?))),
                ", ",
            )
        };
        match self {
            Certificate::Affine { left, right } => {
                let Roles { a, b } =
                    if let Family::Bs12(roles) = group.family() { *roles } else { Roles::STANDARD };
                let (x, map) = (variable(group), |affine| map(affine, group));
                let outcome = if left == right {
                    format!("Both give {}.", map(left))
                } else {
                    format!("U gives {}, and V gives {}.", map(left), map(right))
                };
                let [a, b] = [a, b].map(name);
                format!(
                    "The maps {a}: {x} ↦ {x} + 1 and {b}: {x} ↦ 2{x} generate BS(1,2), so two words are equal \
                     exactly when they compose to the same map. {outcome}"
                )
            }
            Certificate::Moves { moves } if moves.is_empty() => SAME.into(),
            Certificate::Relators { steps, .. } if steps.is_empty() => SAME.into(),
            Certificate::Moves { moves } => format!(
                "U turns into V in {}. A move cancels or inserts a letter beside its inverse, swaps two \
                 letters that commute, or uses a braid relation.",
                counted(moves.len(), "move")
            ),
            Certificate::Relators { lemmas, steps } if lemmas.is_empty() => format!(
                "U turns into V in {}. A step uses a relator, or cancels or inserts letters beside their \
                 inverses.",
                counted(steps.len(), "step")
            ),
            Certificate::Relators { lemmas, steps } => format!(
                "U turns into V in {}, with the help of {}. A step uses a relator or an earlier lemma, or \
                 cancels or inserts letters beside their inverses.",
                counted(steps.len(), "step"),
                counted(lemmas.len(), "lemma")
            ),
            Certificate::Abelian { weights, modulus, left, right } => {
                let modulo = if *modulus == 0 { String::new() } else { format!(" modulo {modulus}") };
                let rule = if weights.iter().all(|&weight| weight == 1) {
                    format!("Add up the exponents{modulo}")
                } else {
                    let others = if weights.contains(&0) { ", and the other generators 0" } else { "" };
                    let weights =
                        sent(&mut weights.iter().map(|&weight| (weight != 0).then(|| signed(weight))));
                    format!("Add up the exponents{modulo}, with the weights {weights}{others}")
                };
                let [left, right] = [left, right].map(signed);
                format!(
                    "{rule}. Every relator comes to 0, so equal words come to the same. U comes to \
                     {left}, and V to {right}."
                )
            }
            Certificate::Permutation { images, point, left, right } => format!(
                "Let the generators permute {} points, read from left to right: {}. Every relator fixes \
                 every point, so equal words move them alike. U sends {point} to {left}, and V sends it \
                 to {right}.",
                images[0].len(),
                sent(&mut images.iter().map(|row| Some(cycles(row))))
            ),
            Certificate::Burau { generators, modulus, q, left, right, .. } => {
                let place = left.iter().zip(right).position(|(left, right)| left != right).unwrap_or(0);
                format!(
                    "The group acts on vectors modulo {modulus} by the Burau representation at q = {q}, \
                     so equal words move a vector alike. Starting from the same one, U takes the entry \
                     for {} to {}, and V takes it to {}.",
                    name(generators[place]),
                    left[place],
                    right[place]
                )
            }
            Certificate::Parabolic { moves, subgroup, generators, trivial } => {
                let after = if moves.is_empty() {
                    String::new()
                } else {
                    format!("after {} ", counted(moves.len(), "move"))
                };
                let names = listed(
                    generators.iter().filter(|&&generator| generator != 0).map(|&generator| name(generator)),
                    ", ",
                );
                let (place, test) = match (subgroup, trivial) {
                    (Subgroup::Braid, true) => (
                        "a braid group, or part of one",
                        "its Dynnikov coordinates are those of the trivial braid",
                    ),
                    (Subgroup::Braid, false) => (
                        "a braid group, or part of one",
                        "its Dynnikov coordinates are not those of the trivial braid",
                    ),
                    (Subgroup::RightAngled, true) => {
                        (RIGHT_ANGLED, "cancelling across commuting letters leaves nothing of it")
                    }
                    (Subgroup::RightAngled, false) => {
                        (RIGHT_ANGLED, "cancelling across commuting letters does not empty it")
                    }
                };
                format!(
                    "Up to conjugation, U V⁻¹ is {after}a word in {names}. Such words form {place} (van \
                     der Lek, 1983), and there the test is exact: {test}."
                )
            }
            Certificate::Rewriting { rules, left, right, .. } => format!(
                "A system of {} rewriting rules always stops, comes to the same word in whatever order it \
                 is used, and empties every relator. So it takes equal words to the same word. It takes U \
                 to {}, and V to {}.",
                rules.len(),
                group.typeset(left),
                group.typeset(right)
            ),
        }
    }
}

const SAME: &str = "The two words have the same letters.";

const RIGHT_ANGLED: &str = "a right-angled Artin group";

/// The variable of the maps of BS(1,2): `x`, unless a generator is called so.
fn variable(group: &Group) -> &'static str {
    let is_free = |name: &&str| [1, 2].iter().all(|&generator| group.typeset(&[generator]) != *name);
    ["x", "z"].into_iter().find(is_free).unwrap_or("w")
}

/// `x ↦ 4x + 3/2`.
pub(super) fn map(Affine { numerator, exponent: power, k }: &Affine, group: &Group) -> String {
    let x = variable(group);
    let two_to = |power: i64| {
        if (0..=12).contains(&power) { (1 << power).to_string() } else { format!("2{}", exponent(power)) }
    };
    let scaled = match k {
        0 => x.into(),
        1..=12 => format!("{}{x}", two_to(*k)),
        13.. => format!("{}·{x}", two_to(*k)),
        _ => format!("{x}/{}", two_to(-k)),
    };
    let (sign, digits) = numerator.strip_prefix('-').map_or(('+', &numerator[..]), |digits| ('−', digits));
    let size = match digits.len() {
        ..=DIGITS => digits.into(),
        _ => format!("{}…{}", &digits[..DIGITS / 2], &digits[digits.len() - DIGITS / 2..]),
    };
    match (digits.parse::<u32>(), power) {
        (Ok(0), _) => format!("{x} ↦ {scaled}"),
        (Ok(small), 0..=12) => format!("{x} ↦ {scaled} {sign} {}", u64::from(small) << power),
        (Ok(1), 13..) => format!("{x} ↦ {scaled} {sign} {}", two_to(*power)),
        (_, 0) => format!("{x} ↦ {scaled} {sign} {size}"),
        (_, 1..) => format!("{x} ↦ {scaled} {sign} {size}·{}", two_to(*power)),
        _ => format!("{x} ↦ {scaled} {sign} {size}/{}", two_to(-power)),
    }
}

/// `(1 2)(3 4 5)`, or `()`.
fn cycles(images: &[u8]) -> String {
    let cycle = |first: u8| {
        let next = |&point: &u8| Some(images[usize::from(point) - 1]).filter(|&image| image != first);
        let points: Vec<u8> = core::iter::successors(Some(first), next).collect();
        let is_shown = points.len() > 1 && points.iter().all(|&point| point >= first);
        is_shown.then(|| format!("({})", listed(points.iter().map(u8::to_string), " ")))
    };
    let cycles: String = (1..=images.len() as u8).filter_map(cycle).collect();
    if cycles.is_empty() { "()".into() } else { cycles }
}
