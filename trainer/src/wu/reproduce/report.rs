//! The tables of a reproduction, as Markdown.

use relator_algebra::wu::Rank;

use super::Entry;
use crate::{
    device::Device,
    output::{interval, table},
};

/// Table 2 of the paper, for n = 3, 4, 5.
const PAPER: [(&str, [&str; 3]); 6] = [
    ("random", [".058", ".032", ".025"]),
    ("evolutionary", [".035", "0", "0"]),
    ("greedy", [".479", ".016", ".004"]),
    ("ignore", [".36", ".356", ".263"]),
    ("mask", [".16", ".584", ".487"]),
    ("prompt", [".30", ".684", ".550"]),
];

const NOTES: &str = "\
Prefixes have 5 letters and are held out from training. Brackets hold 95% intervals. `any` is the share of
prefixes with a cycle among their attempts: the paper's completion ratio. The paper's figure for random search
is per sample, and that for greedy search seems to add up five tries. Its networks had about 1,300M tokens or
more. `tokens` and `seconds` are what the scored weights really had, scoring during training included;
`distilled` counts the `prompt` run that it starts from, in the table but not in the curves. `negative` is
trained on boundaries. `shipped` adds self-training, and its figures are those on its card.";

fn paper_figure(name: &str, n: Rank) -> String {
    PAPER.iter().find(|(method, _)| *method == name).map_or("-", |(_, figures)| figures[n.get() - 3]).into()
}

fn table_2(entries: &[Entry]) -> String {
    let header = [
        "n",
        "method",
        "paper",
        "any",
        "per sample",
        "any, beam search",
        "reduction",
        "prefixes",
        "tokens",
        "seconds",
    ];
    let cells = |Entry { n, name, row, beam, budget }: &Entry| {
        vec![
            n.to_string(),
            name.clone(),
            paper_figure(name, *n),
            interval(Some(row.scores.any_of)),
            interval(Some(row.scores.per_sample)),
            interval(beam.as_ref().map(|beam| beam.scores.any_of)),
            format!("{:.3}", row.scores.reduction_ratio),
            format!("{} × {}", row.scores.any_of.trials, row.scores.samples),
            budget.map_or("-".into(), |(tokens, _)| format!("{:.2}M", tokens as f64 / 1e6)),
            budget.map_or("-".into(), |(_, seconds)| format!("{seconds:.0}")),
        ]
    };
    table(header, entries.iter().map(cells))
}

fn samplers(entries: &[Entry]) -> String {
    let cells = |Entry { n, name, row, .. }: &Entry| {
        let share = row.scores.per_sample;
        vec![
            n.to_string(),
            name.clone(),
            paper_figure("random", *n),
            interval(Some(share)),
            share.trials.to_string(),
        ]
    };
    table(["n", "sampler", "paper (bracket)", "cycles per word", "words"], entries.iter().map(cells))
}

pub fn markdown(entries: &[Entry], random_search: &[Entry], ranks: &[Rank], device: &Device) -> String {
    let curves = ranks.iter().map(|n| {
        format!("\n![Figure 3, n = {n}](figure-3-n{n}.svg)\n\n![Figure 4, n = {n}](figure-4-n{n}.svg)\n")
    });
    format!(
        "# Cycles in Wu's formula\n\nRun on {device}.\n\n## Table 2: completion ratio\n\n{}\n\n{NOTES}\n\n\
         ## Random search under each sampler\n\n{}\n\n## Figures\n\n![Figure 1](figure-1.svg)\n{}",
        table_2(entries),
        samplers(random_search),
        curves.collect::<String>()
    )
}
