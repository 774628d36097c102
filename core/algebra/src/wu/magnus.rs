//! Sums of coefficients in the Magnus expansion x_i ↦ 1 + X_i.

use alloc::{vec, vec::Vec};

use super::Rank;
use crate::Letter;

/// A sum of Magnus coefficients, ready to be evaluated on words in linear time.
///
/// Appending x_i adds the coefficient of each monomial m to that of m·X_i, so only the prefixes of
/// the wanted monomials are followed. They form a tree whose root, node 0, is the empty monomial.
#[derive(Clone, Debug)]
pub struct MagnusSum {
    nodes: usize,
    /// For each generator X_i, the pairs (m, m·X_i), every parent before its child.
    edges: Vec<Vec<(u16, u16)>>,
    summed: Vec<u16>,
}

impl MagnusSum {
    /// The sum whose value on cycles is their homotopy class: as it stands for n = 2, and modulo 2 for
    /// n = 3 and 4. See `docs/homotopy-class.md`.
    pub fn monomials_of_class(n: Rank) -> Option<&'static str> {
        match n.get() {
            2 => Some("12"),
            3 => Some("1123 1213 1223 1323"),
            4 => Some(include_str!("class_monomials_n4.txt")),
            _ => None,
        }
    }

    /// The sum over `monomials`: words in the digits 1 to n with spaces between, 121 for X_1·X_2·X_1.
    pub fn new(monomials: &str, n: Rank) -> MagnusSum {
        let mut sum = MagnusSum { nodes: 1, edges: vec![Vec::new(); n.get()], summed: Vec::new() };
        let mut children = vec![[0; Rank::MAX]];
        for monomial in monomials.split_ascii_whitespace() {
            let mut node = 0;
            for generator in monomial.bytes().map(|digit| usize::from(digit - b'1')) {
                if children[usize::from(node)][generator] == 0 {
                    let child = u16::try_from(children.len()).expect("at most 65,535 prefixes of monomials");
                    children[usize::from(node)][generator] = child;
                    children.push([0; Rank::MAX]);
                    sum.edges[generator].push((node, child));
                }
                node = children[usize::from(node)][generator];
            }
            sum.summed.push(node);
        }
        MagnusSum { nodes: children.len(), ..sum }
    }

    /// The value on `word`, modulo 2⁶⁴.
    pub fn of(&self, word: &[Letter]) -> i64 {
        let mut coefficients = vec![0_i64; self.nodes];
        coefficients[0] = 1;
        for &letter in word {
            let edges = self.edges[letter.unsigned_abs() as usize - 1].iter();
            let edges = edges.map(|&(parent, child)| (usize::from(parent), usize::from(child)));
            if letter > 0 {
                for (parent, child) in edges.rev() {
                    coefficients[child] = coefficients[child].wrapping_add(coefficients[parent]);
                }
            } else {
                // The same steps undone, in the opposite order.
                for (parent, child) in edges {
                    coefficients[child] = coefficients[child].wrapping_sub(coefficients[parent]);
                }
            }
        }
        self.summed.iter().fold(0, |sum, &node| sum.wrapping_add(coefficients[usize::from(node)]))
    }
}
