//! Shares with confidence intervals, the two-sample Kolmogorov-Smirnov test, and BLEU.

mod bleu;

use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

pub use bleu::bleu;

/// The 97.5% quantile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A proportion with its 95% Wilson interval. With no trials it is 0, in the interval from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// How many trials succeeded.
    pub successes: usize,
    /// How many there were.
    pub trials: usize,
    /// Their ratio.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Share {
    /// The share of `successes` among independent `trials`.
    pub fn new(successes: usize, trials: usize) -> Share {
        Share::with_effective_trials(successes, trials, trials as f64)
    }

    /// The share among trials that come in independent groups, each given as (successes, trials).
    ///
    /// Trials of one group may be correlated. The interval is that of as many independent trials as
    /// would have the variance seen between the groups (Kish's effective sample size), never more
    /// than the trials. Where all trials agree that variance says nothing, and each group counts once.
    pub fn of_groups(groups: impl IntoIterator<Item = (usize, usize)>) -> Share {
        let groups: Vec<_> = groups.into_iter().filter(|&(_, trials)| trials > 0).collect();
        let (successes, trials) = groups.iter().fold((0, 0), |sum, group| (sum.0 + group.0, sum.1 + group.1));
        let count = groups.len() as f64;
        if successes == 0 || successes == trials || groups.len() == 1 {
            return Share::with_effective_trials(successes, trials, count);
        }
        let (total, value) = (trials as f64, successes as f64 / trials as f64);
        let errors =
            groups.iter().map(|&(successes, trials)| (successes as f64 - value * trials as f64) / total);
        let variance = errors.map(|error| error * error).sum::<f64>() * count / (count - 1.0);
        Share::with_effective_trials(successes, trials, (value * (1.0 - value) / variance).min(total))
    }

    fn with_effective_trials(successes: usize, trials: usize, effective: f64) -> Share {
        if trials == 0 {
            return Share { successes, trials, value: 0.0, low: 0.0, high: 1.0 };
        }
        let value = successes as f64 / trials as f64;
        let pull = Z * Z / effective;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let radius = libm::sqrt(pull * (value * (1.0 - value) + pull / 4.0)) / (1.0 + pull);
        // Rounding must not leave a value of exactly 0 or 1 outside its own interval.
        let (low, high) = ((centre - radius).max(0.0).min(value), (centre + radius).min(1.0).max(value));
        Share { successes, trials, value, low, high }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.trials {
            0 => formatter.pad("no trials"),
            _ => formatter.pad(&alloc::format!("{:.3} [{:.3}, {:.3}]", self.value, self.low, self.high)),
        }
    }
}

/// The outcome of testing whether two samples come from one distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KolmogorovSmirnov {
    /// The largest gap between the two empirical distribution functions.
    pub distance: f64,
    /// The chance of so large a gap under one distribution: asymptotic, and on the high side with ties.
    pub p_value: f64,
}

impl KolmogorovSmirnov {
    /// Compares two samples. An empty one is evidence of nothing, and gives a p-value of 1.
    pub fn of(first: &[usize], second: &[usize]) -> KolmogorovSmirnov {
        if first.is_empty() || second.is_empty() {
            return KolmogorovSmirnov { distance: 0.0, p_value: 1.0 };
        }
        let mut samples = [first.to_vec(), second.to_vec()];
        samples.iter_mut().for_each(|sample| sample.sort_unstable());
        let gap_at = |value: &usize| {
            let up_to =
                |sample: &[usize]| sample.partition_point(|x| x <= value) as f64 / sample.len() as f64;
            (up_to(&samples[0]) - up_to(&samples[1])).abs()
        };
        let distance = samples.iter().flatten().map(gap_at).fold(0.0, f64::max);
        let size = 1.0 / (1.0 / first.len() as f64 + 1.0 / second.len() as f64);
        KolmogorovSmirnov { distance, p_value: kolmogorov_tail(distance * libm::sqrt(size)) }
    }
}

/// The chance that Kolmogorov's distribution exceeds `x`.
fn kolmogorov_tail(x: f64) -> f64 {
    // Below 0.2 the series converges slowly, and its sum is 1 to twelve places.
    if x < 0.2 {
        return 1.0;
    }
    let term = |k: f64| libm::exp(-2.0 * k * k * x * x);
    let pairs = (0..16).map(|pair| f64::from(2 * pair + 1)).map(|odd| term(odd) - term(odd + 1.0));
    (2.0 * pairs.sum::<f64>()).min(1.0)
}
