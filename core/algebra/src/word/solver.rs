//! Equality and length in any group, by the methods that suit it.

use alloc::boxed::Box;

use super::answers::Measure;
use super::budget::Budget;
use super::presented::Presented;
use super::{Bound, Certificate, Coxeter, Effort, Equality, Family, Group, Length, Verdict, artin, bs12};
use crate::{Letter, Word};

const UNKNOWN: &str = "No proof was found either way within the budget. A larger budget may find one, though no \
                       method settles the word problem of every group.";

/// Answers questions about one group. Build it once: in a general group it keeps what its searches find.
#[derive(Clone, Debug)]
pub struct Solver {
    group: Group,
    budget: u64,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Bs12(bs12::Roles),
    Artin(Coxeter),
    Presented(Box<Presented>),
}

impl Solver {
    /// Prepares for `group`. That may take the budget of `effort`, as may each question, and each completion
    /// that a question is the first to need.
    pub fn new(group: &Group, effort: Effort) -> Solver {
        let budget = effort.budget.min(Effort::MAX_BUDGET);
        let method = match group.family() {
            Family::Bs12(roles) => Method::Bs12(*roles),
            Family::Artin(matrix) => Method::Artin(matrix.clone()),
            Family::Presented => {
                Method::Presented(Box::new(Presented::new(group, Effort { budget, ..effort })))
            }
        };
        Solver { group: group.clone(), budget, method }
    }

    /// The group.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// Whether two words in the group's generators are equal. The verdict is the checker's, not the search's.
    pub fn equal(&self, left: &[Letter], right: &[Letter]) -> Equality {
        let budget = &mut Budget(self.budget);
        let certificate = match &self.method {
            Method::Bs12(roles) => Some(affine(*roles, left, right)),
            Method::Artin(matrix) => artin::decide(left, right, matrix, budget),
            Method::Presented(presented) => presented.decide(left, right, budget),
        };
        let verdict =
            certificate.as_ref().map_or(Verdict::Unknown, |proof| proof.check(&self.group, left, right));
        let certificate = certificate.filter(|_| verdict != Verdict::Unknown);
        let explanation = certificate.as_ref().map_or(UNKNOWN.into(), |proof| proof.explanation(&self.group));
        Equality { left: left.into(), right: right.into(), verdict, certificate, explanation }
    }

    /// Bounds on the length of the shortest words equal to `word`, and the shortest found.
    pub fn length(&self, word: &[Letter]) -> Length {
        let budget = &mut Budget(self.budget);
        let mut measure = match &self.method {
            Method::Bs12(roles) => {
                let witness = roles.own(&bs12::Element::of(&roles.standard(word)).geodesic());
                let certificate = affine(*roles, word, &witness);
                Measure { lower: witness.len(), lower_by: Bound::Geodesic, witness, certificate }
            }
            Method::Artin(matrix) => artin::measure(word, matrix, budget),
            Method::Presented(presented) => presented.measure(word, budget),
        };
        if measure.lower == 0
            && !measure.witness.is_empty()
            && self.equal(word, &[]).verdict == Verdict::Different
        {
            measure.raise(1, Bound::NotIdentity);
        }
        let explanation = measure.explanation();
        let Measure { witness, certificate, lower, lower_by } = measure;
        let is_proved = certificate.check(&self.group, word, &witness) == Verdict::Equal;
        assert!(is_proved && lower <= witness.len(), "a search for a short word has made an error");
        Length { word: word.into(), lower, upper: witness.len(), witness, lower_by, certificate, explanation }
    }

    /// A lower and an upper bound on the length of `word`, with no proof and little search, for labels.
    pub fn bounds(&self, word: &[Letter]) -> (usize, usize) {
        let budget = &mut Budget(self.budget);
        match &self.method {
            Method::Bs12(roles) => {
                let length = bs12::Element::of(&roles.standard(word)).length();
                (length, length)
            }
            Method::Artin(matrix) => artin::bounds(word, matrix, budget),
            Method::Presented(presented) => presented.bounds(word, budget),
        }
    }
}

fn affine(roles: bs12::Roles, left: &[Letter], right: &[Letter]) -> Certificate {
    let map = |word: Word| bs12::Element::of(&word).affine();
    Certificate::Affine { left: map(roles.standard(left)), right: map(roles.standard(right)) }
}
