//! Checking that rules are a complete rewriting system for a quotient of a group.

use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

use super::Order;
use crate::word::{Group, letters};
use crate::{Letter, Word};

/// Rules that descend in an order, with their left sides in a trie, last letter first.
pub(super) struct Rules<'a> {
    rules: &'a [[Word; 2]],
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    children: Vec<(Letter, usize)>,
    rule: Option<usize>,
}

impl Node {
    fn child(&self, letter: Letter) -> Option<usize> {
        self.children.iter().find(|child| child.0 == letter).map(|child| child.1)
    }
}

impl<'a> Rules<'a> {
    pub fn new(rules: &'a [[Word; 2]], order: &Order, group: &Group) -> Option<Rules<'a>> {
        let is_word = |word: &Word| super::check::is_word(word, group);
        let descends = |[left, right]: &[Word; 2]| {
            is_word(left) && is_word(right) && order.compare(left, right) == Ordering::Greater
        };
        (order.ranks.len() == group.generators() && rules.iter().all(descends)).then_some(())?;
        let mut nodes = vec![Node::default()];
        for (index, [left, _]) in rules.iter().enumerate() {
            let end = left.letters().rev().fold(0, |node, letter| {
                nodes[node].child(letter).unwrap_or_else(|| {
                    let fresh = nodes.len();
                    nodes[node].children.push((letter, fresh));
                    nodes.push(Node::default());
                    fresh
                })
            });
            nodes[end].rule = Some(index);
        }
        Some(Rules { rules, nodes })
    }

    /// Rewrites `word` to the end, telling `record` the place and the index of each rule that it uses.
    pub fn rewrite(&self, word: &[Letter], mut record: impl FnMut(usize, usize)) -> Word {
        let (mut head, mut pending): (Vec<Letter>, Vec<Letter>) =
            (Vec::new(), word.iter().rev().copied().collect());
        while let Some(letter) = pending.pop() {
            head.push(letter);
            let mut path = head.iter().rev().scan(0, |node, &letter| {
                *node = self.nodes[*node].child(letter)?;
                Some(*node)
            });
            if let Some(index) = path.find_map(|node| self.nodes[node].rule) {
                let [left, right] = &self.rules[index];
                head.truncate(head.len() - left.len());
                record(head.len(), index);
                pending.extend(right.letters().rev());
            }
        }
        head.into()
    }

    pub fn normal_form(&self, word: &[Letter]) -> Word {
        self.rewrite(word, |_, _| ())
    }

    /// Whether normal forms are unique, and are those of a group in which the relators of `group` hold.
    pub fn are_complete_for(&self, group: &Group) -> bool {
        let is_trivial = |word: &[Letter]| self.normal_form(word).is_empty();
        letters(group.generators()).all(|letter| is_trivial(&[letter, -letter]))
            && group.relators().iter().all(|relator| is_trivial(relator))
            && self
                .rules
                .iter()
                .all(|first| self.rules.iter().all(|second| self.overlaps_resolve(first, second)))
    }

    /// Wherever the second left side begins within the first, both ways on come to the same.
    fn overlaps_resolve(&self, [left, right]: &[Word; 2], [other_left, other_right]: &[Word; 2]) -> bool {
        (0..left.len()).filter(|&at| left[at..].iter().zip(other_left.iter()).all(|(a, b)| a == b)).all(
            |at| {
                let beyond_first = other_left.get(left.len() - at..).unwrap_or_default();
                let beyond_second = left.get(at + other_left.len()..).unwrap_or_default();
                self.normal_form(&[right, beyond_first].concat())
                    == self.normal_form(&[&left[..at], other_right, beyond_second].concat())
            },
        )
    }
}
