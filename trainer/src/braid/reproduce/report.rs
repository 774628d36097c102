//! A reproduction as charts and as Markdown.

use relator_algebra::statistics::Share;

use super::{Entry, TIMED_PASSES};
use crate::device::Device;
use crate::output::{interval, table};
use crate::plot::{Chart, Series};

const PLAYERS: [&str; 3] = ["the paper's agent", "cancel and commute", "our policy"];

impl Entry {
    fn shares(&self) -> [Share; 3] {
        [self.paper, self.cancel, self.policy]
    }
}

pub fn chart(title: &str, x_label: &'static str, entries: &[Entry], x: fn(&Entry) -> usize) -> Chart {
    let points =
        |player: usize| entries.iter().map(|entry| (x(entry) as f64, entry.shares()[player].value)).collect();
    let series = PLAYERS
        .iter()
        .enumerate()
        .map(|(player, &name)| Series { name: name.into(), points: points(player) });
    Chart { title: title.into(), x_label, series: series.collect() }
}

pub fn markdown(by_crossings: &[Entry], by_steps: &[Entry], device: &Device) -> String {
    let accuracy = |entries: &[Entry]| {
        let cells = |entry: &Entry| {
            let reported = if entry.crossings == 10 { "about .93" } else { "-" };
            let fixed = [entry.crossings.to_string(), entry.steps.to_string(), reported.into()];
            fixed.into_iter().chain(entry.shares().map(Some).map(interval)).collect()
        };
        table(
            ["crossings", "most steps", "in the paper"].into_iter().chain(PLAYERS),
            entries.iter().map(cells),
        )
    };
    let times = by_crossings.iter().map(|entry| {
        [entry.crossings.to_string()]
            .into_iter()
            .chain(entry.microseconds.map(|time| format!("{time:.1}")))
            .collect()
    });
    let times = table(["crossings", PLAYERS[0], "Artin's action", "Dynnikov's coordinates"], times);
    let Entry { iterations, paper: Share { trials, .. }, .. } = by_crossings[0];
    format!(
        "# Untangling braids\n\n\
         Run on {device}. Each row trains an agent for {iterations} iterations, and tests it on {trials} held-out uniform\n\
         trivial braids on 4 strands. Brackets hold 95% intervals. The paper's agent spends steps on sliding crossings over\n\
         blanks, and ours has no blanks. Cancelling and commuting has no network and no limit.\n\n\
         ## Accuracy by crossings\n\n{}\n\n## Accuracy by steps\n\n{}\n\n![Figure 4](figure-4.svg)\n\n\
         ## Microseconds a braid\n\n\
         The paper found its agent faster than Artin's action at 16 to 20 crossings. Here each takes one braid at a time,\n\
         and the quickest of {TIMED_PASSES} passes counts.\n\n{times}\n",
        accuracy(by_crossings),
        accuracy(by_steps),
    )
}
