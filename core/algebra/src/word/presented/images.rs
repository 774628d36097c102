//! Homomorphisms to groups in which words are easy to compare.

use alloc::{vec, vec::Vec};

use super::abelian::{self, Character};
use super::long_bonds::LongBonds;
use super::permutations::{self, Action, MAX_DEGREE};
use crate::Letter;
use crate::word::{Certificate, Group, ball, budget::Budget};

/// The actions, of the largest degrees, in which shorter words are looked through.
const EXHAUSTED_ACTIONS: usize = 12;

#[derive(Clone, Debug)]
pub(in crate::word) struct Images {
    characters: Vec<Character>,
    /// By increasing degree.
    actions: Vec<Action>,
    long_bonds: Option<LongBonds>,
}

impl Images {
    pub fn find(group: &Group, budget: usize, seed: u64) -> Images {
        Images {
            characters: abelian::characters(group),
            actions: permutations::actions(group, budget, seed),
            long_bonds: group.matrix().and_then(LongBonds::new),
        }
    }

    /// The simplest image in which the words differ.
    pub fn separate(&self, left: &[Letter], right: &[Letter]) -> Option<Certificate> {
        let by_character = |character: &Character| {
            let (left, right, modulus) = (character.value(left), character.value(right), character.modulus);
            (left != right).then(|| Certificate::Abelian {
                weights: character.weights.clone(),
                modulus,
                left,
                right,
            })
        };
        let by_action = |action: &Action| {
            let (left, right) = (action.image(left), action.image(right));
            let point = (0..action.degree).find(|&point| left[point] != right[point])?;
            let (left, right) = (left[point] + 1, right[point] + 1);
            Some(Certificate::Permutation {
                images: action.generators(),
                point: point as u8 + 1,
                left,
                right,
            })
        };
        self.characters
            .iter()
            .find_map(by_character)
            .or_else(|| self.actions.iter().find_map(by_action))
            .or_else(|| self.long_bonds.as_ref()?.separate(left, right))
    }

    /// The letters that it takes to reach the image of `word` in the abelianisation, at least.
    pub fn abelian_bound(&self, word: &[Letter]) -> usize {
        let mut together = Character { weights: vec![], modulus: 0 };
        for character in self.characters.iter().filter(|character| character.modulus == 0) {
            let sign = character.value(word).signum();
            together.weights.resize(character.weights.len(), 0);
            together
                .weights
                .iter_mut()
                .zip(&character.weights)
                .for_each(|(sum, weight)| *sum += sign * weight);
        }
        self.characters.iter().chain([&together]).map(|character| character.bound(word)).max().unwrap_or(0)
    }

    /// How far the image of `word` lies from the identity.
    pub fn distance(
        &self,
        word: &[Letter],
        letters: &[Letter],
        enough: usize,
        budget: &mut Budget,
    ) -> ball::Distance {
        let actions = &self.actions[self.actions.len().saturating_sub(EXHAUSTED_ACTIONS)..];
        let ends = [&[], word].map(|word| {
            let values: Vec<i64> = self.characters.iter().map(|character| character.value(word)).collect();
            (values, actions.iter().map(|action| action.image(word)).collect::<Vec<_>>())
        });
        ball::distance(ends, letters, enough, budget, |(values, points), letter, budget| {
            budget.spend(8 * values.len() + MAX_DEGREE * points.len())?;
            let values = self
                .characters
                .iter()
                .zip(values)
                .map(|(character, &value)| character.after(value, &[letter]));
            let points = actions.iter().zip(points).map(|(action, &points)| action.moved(points, letter));
            Some((values.collect(), points.collect()))
        })
    }
}
