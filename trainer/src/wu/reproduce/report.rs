//! The tables of a reproduction, as Markdown.

use relator_algebra::wu::Rank;

use super::{Entry, Results, appendix};
use crate::wu::translator::eval as translator;
use crate::{
    device::Device,
    output::{figure, interval, millions, table},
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

const OTHER_NOTES: &str = "\
The paper gives no figures for these: its LSTM ensemble found cycles, and the rest were failures. `lstm` samples from
all letters at temperature τ. `objective` is what a method minimises, before and after, and `accuracy` is that of its
classifiers on fresh words. `sanov`, `orbit` and `sarkar` are the embeddings. They and `activation` search among
words of one length, at which every prefix has a solution; n = 2 is their control.";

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
            budget.map_or("-".into(), |(tokens, _)| millions(tokens)),
            figure(budget.map(|(_, seconds)| seconds), 0),
        ]
    };
    table(header, entries.iter().map(cells))
}

/// The bracket sampler is left out, because Table 2 has its row.
fn other_samplers(entries: &[Entry]) -> String {
    let cells = |Entry { n, name, row, .. }: &Entry| {
        let share = row.scores.per_sample;
        vec![n.to_string(), name.clone(), interval(Some(share)), share.trials.to_string()]
    };
    let others = entries.iter().filter(|entry| entry.name != "bracket");
    table(["n", "sampler", "per sample", "words"], others.map(cells))
}

fn other_methods(entries: &[appendix::Entry]) -> String {
    let header =
        ["n", "method", "any", "per sample", "reduction", "prefixes", "objective", "accuracy", "effort"];
    let cells = |appendix::Entry { n, name, row, objective, accuracy, effort }: &appendix::Entry| {
        vec![
            n.to_string(),
            name.clone(),
            interval(Some(row.scores.any_of)),
            interval(Some(row.scores.per_sample)),
            format!("{:.3}", row.scores.reduction_ratio),
            format!("{} × {}", row.scores.any_of.trials, row.scores.samples),
            objective.map_or("-".into(), |[before, after]| format!("{before:.2} → {after:.2}")),
            figure(*accuracy, 2),
            effort.clone(),
        ]
    };
    table(header, entries.iter().map(cells))
}

/// The report, which ends with the `figures`, given by their files.
pub fn markdown(results: &Results, figures: &[String], device: &Device) -> String {
    let (tokens, seconds) = results.translator_budget;
    let mut sections = vec![
        format!("# Cycles in Wu's formula\n\nRun on {device}."),
        format!("## Table 2: completion ratio\n\n{}\n\n{NOTES}", table_2(&results.table_2)),
        format!(
            "## Random search under other samplers\n\nTable 2's `random` uses the paper's bracket sampler.\n\n{}",
            other_samplers(&results.random_search)
        ),
        format!("## Appendix D.1: other methods\n\n{}\n\n{OTHER_NOTES}", other_methods(&results.appendix)),
        format!(
            "## Appendix D.3: the translator\n\n{}\n\nThe network had {} tokens of expressions, in {seconds:.0} s.\n{}",
            translator::rows_table(&results.translator),
            millions(tokens),
            translator::LEGEND
        ),
        "## Figures".into(),
    ];
    sections.extend(figures.iter().map(|file| {
        let name = file
            .trim_start_matches("figure-")
            .trim_end_matches(".svg")
            .replace("-n", ", n = ")
            .replace('-', ", ");
        format!("Figure {name}\n\n![Figure {name}]({file})")
    }));
    sections.join("\n\n") + "\n"
}
