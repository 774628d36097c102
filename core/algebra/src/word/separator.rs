//! A quick test that two words are different, with no certificate.

use super::presented::Images;
use super::{Coxeter, Family, Group, artin, bs12};
use crate::Letter;
use crate::letters::{shared_prefix, shared_suffix};

/// Tells words of one group apart. Build it once: for a general group that takes a search.
#[derive(Clone, Debug)]
pub struct Separator(Method);

#[derive(Clone, Debug)]
enum Method {
    Bs12(bs12::Roles),
    Artin(Coxeter),
    Presented(Images),
}

impl Separator {
    /// The steps spent on looking for permutation quotients.
    const BUDGET: usize = 4_000_000;

    /// Prepares the test for `group`.
    pub fn new(group: &Group) -> Separator {
        Separator(match group.family() {
            Family::Bs12(roles) => Method::Bs12(*roles),
            Family::Artin(matrix) => Method::Artin(matrix.clone()),
            Family::Presented => Method::Presented(Images::find(group, Separator::BUDGET, 0)),
        })
    }

    /// True only if the words are different. Outside BS(1,2), false proves nothing.
    pub fn different(&self, left: &[Letter], right: &[Letter]) -> bool {
        match &self.0 {
            Method::Bs12(bs12::Roles::STANDARD) => !bs12::equal(left, right),
            Method::Bs12(roles) => !bs12::equal(&roles.standard(left), &roles.standard(right)),
            Method::Artin(matrix) => artin::separates(left, right, matrix),
            Method::Presented(images) => images.separate(left, right).is_some(),
        }
    }
}

/// The two words without the beginning and the end that they share. They are equal if these are.
pub(super) fn differing_parts<'a>(left: &'a [Letter], right: &'a [Letter]) -> [&'a [Letter]; 2] {
    let start = shared_prefix(left, right);
    let (left, right) = (&left[start..], &right[start..]);
    let end = shared_suffix(left, right);
    [&left[..left.len() - end], &right[..right.len() - end]]
}
