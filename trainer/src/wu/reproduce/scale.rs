//! How much each experiment gets. It all follows from one number, the tokens for each network.

use std::time::Duration;

use relator_algebra::wu::Rank;

/// The scale of the parts that have no size of their own in the paper, when the networks have its.
const FULL: u64 = 10_000_000;

/// The tokens for each network, or none for as many as its preset has.
#[derive(Clone, Copy)]
pub struct Scale(pub Option<u64>);

impl Scale {
    fn one_per(self, tokens: u64, least: usize, most: usize) -> usize {
        ((self.0.unwrap_or(FULL) / tokens) as usize).clamp(least, most)
    }

    /// Scoring is kept to a part of the work, however small that is.
    pub fn network_changes(self) -> Vec<String> {
        let prefixes = self.one_per(20_000, 8, 512);
        let changes =
            |tokens| [format!("pretraining.tokens={tokens}"), format!("scoring.prefixes={prefixes}")];
        self.0.into_iter().flat_map(changes).collect()
    }

    pub fn translator_changes(self) -> Vec<String> {
        let scored = self.one_per(2000, 8, 1000);
        let changes =
            |tokens: u64| [format!("words={}", tokens.div_ceil(4)), format!("scoring.words={scored}")];
        self.0.into_iter().flat_map(changes).collect()
    }

    pub fn baseline_prefixes(self) -> usize {
        self.one_per(250, 50, 2000)
    }

    /// The prefixes that each of the failed methods tries.
    pub fn searched_prefixes(self) -> usize {
        self.one_per(25_000, 1, 200)
    }

    pub fn search_steps(self) -> usize {
        self.one_per(2000, 1, 100)
    }

    pub fn classifier_steps(self) -> usize {
        self.one_per(1000, 1, 10_000)
    }

    pub fn seqgan_rounds(self) -> usize {
        self.one_per(25_000, 1, 400)
    }
}

/// The tokens for each network that fit in `budget`, if the trial network trains on `speed` tokens a second.
pub fn tokens_within(budget: Duration, speed: f64, ranks: &[Rank]) -> u64 {
    // Costs are measured on a CPU, in tokens of the trial network. An ensemble costs n+1 networks, and only
    // n = 3 and 4 are validated for Figures 7 to 9.
    let per_token = |n: &Rank| [11.0, 17.0, 18.0][n.get() - 3];
    let fixed = |n: &Rank| [100e3, 250e3, 500e3][n.get() - 3];
    let translator = 11.0;
    let left = speed * budget.as_secs_f64() - ranks.iter().map(fixed).sum::<f64>();
    (left / (ranks.iter().map(per_token).sum::<f64>() + translator)).max(1.0) as u64
}
