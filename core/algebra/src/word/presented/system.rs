//! Rules that rewrite words, each with the reason why it holds in the group.

use alloc::{vec, vec::Vec};

use hashbrown::HashMap;

use crate::word::{Group, budget::Budget, letters, slot};
use crate::{Letter, Word};

/// The base of the polynomial hash that finds a left side at the end of a word.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub left: Word,
    pub right: Word,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Free,
    /// The two sides together are this relator, read around from somewhere.
    Relator(usize),
    /// Earlier rules lead from the left side to the right.
    Derived(Vec<Use>),
}

/// One application of a rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub at: u32,
    pub rule: u32,
    pub backwards: bool,
}

impl Use {
    pub fn new(at: usize, rule: usize) -> Use {
        Use { at: at as u32, rule: rule as u32, backwards: false }
    }

    pub fn undone(self) -> Use {
        Use { backwards: !self.backwards, ..self }
    }
}

/// Every rule that was ever made, and an index of those in force.
#[derive(Clone, Debug)]
pub(super) struct System {
    pub rules: Vec<Rule>,
    in_force: HashMap<u64, u32>,
    /// For each last letter, the lengths of the left sides in force, shortest first.
    lengths: Vec<Vec<Ending>>,
}

#[derive(Clone, Copy, Debug)]
struct Ending {
    length: usize,
    /// `BASE` to the length.
    power: u64,
    rules: u32,
}

fn extended(hash: u64, letter: Letter) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(slot(letter) as u64 + 1)
}

fn hash(word: &[Letter]) -> u64 {
    word.iter().copied().fold(0, extended)
}

impl System {
    /// The rules x x⁻¹ → 1.
    pub fn free(generators: usize) -> System {
        let lengths = vec![Vec::new(); 2 * generators];
        let mut system = System { rules: Vec::new(), in_force: HashMap::new(), lengths };
        for letter in letters(generators) {
            let rule = system.add(Rule {
                left: vec![letter, -letter].into(),
                right: Word::default(),
                origin: Origin::Free,
            });
            system.enforce(rule);
        }
        system
    }

    /// Dehn's rules, as many as `budget` allows: more than half of a relator becomes the rest.
    pub fn dehn(group: &Group, budget: &mut Budget) -> System {
        let mut system = System::free(group.generators());
        for (index, rotation) in super::rotations::by_turns(group.relators()) {
            if budget.spend(40 + 4 * rotation.len()).is_none() {
                break;
            }
            let rule = system.add(Rule::cut(&rotation, rotation.len() / 2 + 1, index));
            system.enforce(rule);
        }
        system
    }

    /// Keeps `rule`, not yet in force, and gives its number.
    pub fn add(&mut self, rule: Rule) -> usize {
        self.rules.push(rule);
        self.rules.len() - 1
    }

    /// Puts a rule in force, unless another has its left side or that side's hash.
    pub fn enforce(&mut self, rule: usize) -> bool {
        let left = &self.rules[rule].left;
        let is_new = *self.in_force.entry(hash(left)).or_insert(rule as u32) == rule as u32;
        let lengths = &mut self.lengths[slot(left[left.len() - 1])];
        let place = lengths.partition_point(|ending| ending.length < left.len());
        if lengths.get(place).is_none_or(|ending| ending.length != left.len()) {
            lengths.insert(
                place,
                Ending { length: left.len(), power: BASE.wrapping_pow(left.len() as u32), rules: 0 },
            );
        }
        lengths[place].rules += u32::from(is_new);
        is_new
    }

    pub fn retire(&mut self, rule: usize) {
        let left = &self.rules[rule].left;
        self.in_force.remove(&hash(left));
        let lengths = &mut self.lengths[slot(left[left.len() - 1])];
        lengths.retain_mut(|ending| {
            ending.rules -= u32::from(ending.length == left.len());
            ending.rules > 0
        });
    }

    /// Rewrites `word` from the left until no rule applies, and adds the uses to `uses`.
    pub fn reduced(&self, word: &[Letter], uses: &mut Vec<Use>, budget: &mut Budget) -> Option<Word> {
        budget.spend(20)?;
        let mut pending: Vec<Letter> = word.iter().rev().copied().collect();
        let (mut head, mut hashes) = (Vec::with_capacity(word.len()), Vec::with_capacity(word.len() + 1));
        hashes.push(0);
        while let Some(letter) = pending.pop() {
            hashes.push(extended(hashes[head.len()], letter));
            head.push(letter);
            budget.spend(1)?;
            for &Ending { length, power, .. } in &self.lengths[slot(letter)] {
                let Some(at) = head.len().checked_sub(length) else { break };
                budget.spend(1)?;
                let ending = hashes[head.len()].wrapping_sub(hashes[at].wrapping_mul(power));
                let Some(&rule) = self.in_force.get(&ending) else { continue };
                let Rule { left, right, .. } = &self.rules[rule as usize];
                if head[at..] == left[..] {
                    budget.spend(8 + right.len())?;
                    uses.push(Use::new(at, rule as usize));
                    head.truncate(at);
                    hashes.truncate(at + 1);
                    pending.extend(right.letters().rev());
                    break;
                }
            }
        }
        Some(head.into())
    }
}

impl Rule {
    /// The first `letters` of a rotation of a relator equal the inverse of the rest.
    pub fn cut(rotation: &[Letter], letters: usize, relator: usize) -> Rule {
        let (left, rest) = rotation.split_at(letters);
        Rule { left: left.into(), right: Word::from(rest).inverse(), origin: Origin::Relator(relator) }
    }
}
