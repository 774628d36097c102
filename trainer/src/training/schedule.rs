//! The `[optimizer]` table, and the learning rate that it gives each step.

use serde::{Deserialize, Serialize};

use crate::{areas::check_ranges, failure};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Muon,
    AdamW,
}

/// The `[optimizer]` table. `presets/defaults/` explains each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptimizerSettings {
    pub kind: Kind,
    pub rate: f64,
    pub weight_decay: f64,
    pub warmup_steps: u64,
    pub decay_share: f64,
    pub clip: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plateau: Option<Plateau>,
}

/// Cuts the rate by `factor` after more than `patience` validations in a row without a better score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plateau {
    pub factor: f64,
    pub patience: u32,
}

/// Where a run stands in its [`Plateau`] schedule.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stalls {
    in_a_row: u32,
    cuts: i32,
}

impl Stalls {
    pub fn note(&mut self, plateau: Plateau, improved: bool) {
        self.in_a_row = if improved { 0 } else { self.in_a_row + 1 };
        if self.in_a_row > plateau.patience {
            *self = Stalls { in_a_row: 0, cuts: self.cuts + 1 };
        }
    }

    /// What the cuts have left of the rate.
    pub fn rate_share(self, plateau: Option<Plateau>) -> f64 {
        plateau.map_or(1.0, |plateau| plateau.factor.powi(self.cuts))
    }
}

impl OptimizerSettings {
    pub fn validate(&self) -> failure::Result<()> {
        check_ranges([
            ("optimizer.rate", self.rate, 0.0..=1e3),
            ("optimizer.weight_decay", self.weight_decay, 0.0..=10.0),
            ("optimizer.decay_share", self.decay_share, 0.0..=1.0),
            ("optimizer.clip", self.clip, 1e-6..=1e9),
            ("optimizer.plateau.factor", self.plateau.map_or(1.0, |plateau| plateau.factor), 0.0..=1.0),
        ])
    }

    /// The rate at `step`, counted from 0, when the share `done` of the stage is behind.
    pub fn rate_at(&self, step: u64, done: f64) -> f64 {
        let warmup = ((step + 1) as f64 / self.warmup_steps as f64).min(1.0);
        self.rate * warmup * ((1.0 - done) / self.decay_share).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_cut_when_patience_runs_out() {
        let (plateau, mut stalls) = (Plateau { factor: 0.5, patience: 1 }, Stalls::default());
        let shares = [true, false, true, false, false, false, false].map(|improved| {
            stalls.note(plateau, improved);
            stalls.rate_share(Some(plateau))
        });
        assert_eq!(shares, [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.25]);
    }
}
