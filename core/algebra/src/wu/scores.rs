//! How good a batch of attempts is: the paper's two ratios (Section 5), and the figures that show
//! whether they were earned.

use alloc::{collections::BTreeSet, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Attempt, Core, Rank, Residuals, prefix_survives};
use crate::{Word, statistics::Share};

/// The scores of one generator. A success is a cycle other than the identity.
///
/// Attempts at one prefix are not independent, and the intervals allow for that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// How many attempts each prefix got.
    pub samples: usize,
    /// The attempts that succeeded.
    pub per_sample: Share,
    /// The prefixes with at least one success: the paper's completion ratio.
    pub any_of: Share,
    /// The mean, over attempts and over R_0…R_n, of (length − residual length) / length. A success
    /// scores 1, and the identity 0.
    pub reduction_ratio: f64,
    /// The successes whose core no earlier one had. It falls as the batch grows, so compare only
    /// batches of one size, and take its interval as a rough guide.
    pub distinct_cores: Share,
    /// The successes that keep a letter of their prefix in their core.
    pub surviving_prefixes: Share,
    /// The successes whose core holds no shorter cycle.
    pub indecomposable_cores: Share,
    /// The successes whose core did not occur in training, if that is on record.
    pub unseen_cores: Option<Share>,
    /// The successes of non-zero class, where the class is known.
    pub nontrivial: Option<Share>,
    /// The same, as a share of all attempts.
    pub nontrivial_per_sample: Option<Share>,
    /// The lengths of the successes' cores, if there are any.
    pub core_lengths: Option<Lengths>,
}

/// A summary of the lengths of some words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lengths {
    /// The shortest.
    pub min: usize,
    /// The middle one, or the mean of the middle two.
    pub median: f64,
    /// The mean.
    pub mean: f64,
    /// The longest.
    pub max: usize,
}

impl Scores {
    /// Scores `attempts`, which come `samples` in a row for each prefix. `seen` says whether a
    /// [`Core::fingerprint`] occurred in training.
    pub fn of(attempts: &[Attempt], samples: usize, n: Rank, seen: Option<&dyn Fn(u64) -> bool>) -> Scores {
        let groups: Vec<_> = attempts.chunks(samples.max(1)).collect();
        let successes: Vec<Vec<_>> = (groups.iter())
            .map(|group| {
                group.iter().filter(|attempt| attempt.cycle).map(|a| (a, Core::of(&a.word))).collect()
            })
            .collect();
        let of_attempts = |counts: fn(&Attempt) -> bool| {
            Share::of_groups(
                groups.iter().map(|group| (group.iter().filter(|a| counts(a)).count(), group.len())),
            )
        };
        let of_successes = |counts: &mut dyn FnMut(&Attempt, &Core) -> bool| {
            Share::of_groups(successes.iter().map(|group| {
                (group.iter().filter(|(attempt, core)| counts(attempt, core)).count(), group.len())
            }))
        };
        let mut earlier = BTreeSet::new();
        let reduction: f64 = attempts.iter().map(|attempt| reduction_ratio(&attempt.word, n)).sum();
        Scores {
            samples,
            per_sample: of_attempts(|attempt| attempt.cycle),
            any_of: Share::new(successes.iter().filter(|group| !group.is_empty()).count(), groups.len()),
            reduction_ratio: if attempts.is_empty() { 0.0 } else { reduction / attempts.len() as f64 },
            distinct_cores: of_successes(&mut |_, core| earlier.insert(core.clone())),
            surviving_prefixes: of_successes(&mut |a, _| prefix_survives(a.prefix.len(), &a.word)),
            indecomposable_cores: of_successes(&mut |_, core| core.is_indecomposable(n)),
            unseen_cores: seen.map(|seen| of_successes(&mut |_, core| !seen(core.fingerprint()))),
            nontrivial: n.class_is_known().then(|| of_successes(&mut |attempt, _| attempt.is_nontrivial())),
            nontrivial_per_sample: n.class_is_known().then(|| of_attempts(Attempt::is_nontrivial)),
            core_lengths: Lengths::of(
                successes.iter().flatten().map(|(_, core)| core.word().len()).collect(),
            ),
        }
    }
}

/// Taken on the reduced word, so that padding with x·x⁻¹ earns nothing.
fn reduction_ratio(word: &Word, n: Rank) -> f64 {
    let word = word.reduced();
    let left: usize = Residuals::of(&word, n).words().iter().map(|residual| residual.len()).sum();
    if word.is_empty() { 0.0 } else { 1.0 - left as f64 / ((n.get() + 1) * word.len()) as f64 }
}

impl Lengths {
    fn of(mut lengths: Vec<usize>) -> Option<Lengths> {
        lengths.sort_unstable();
        let count = lengths.len();
        Some(Lengths {
            min: *lengths.first()?,
            median: (lengths[(count - 1) / 2] + lengths[count / 2]) as f64 / 2.0,
            mean: lengths.iter().sum::<usize>() as f64 / count as f64,
            max: *lengths.last()?,
        })
    }
}
