//! A reproduction as Markdown.

use relator_models::word::Kind;

use super::figures::LEARNERS;
use super::{Entry, Network};
use crate::output::millions;
use crate::word::eval::tables::{self, Named};
use crate::{device::Device, output::table};

const NETWORKS: &str = "\
`shipped` is the model inside the binary. The others were trained here, so they rank the designs only at this
budget: `product` is the shipped model's preset, `graph` is the paper's architecture, and `exact-inputs` is
`product` given exactly computed features. Every score is that of the network alone, on test words. The hard
words are spelled so that the shortcuts can do little better than guess.";

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Embedding => "Table 2: telling equal words from different ones",
        Kind::Length => "Table 3: geodesic length",
        Kind::Attack => "Table 4: the attack on Wagner-Magyarik",
    }
}

/// The entries of one kind, group by group.
fn section(entries: &[Entry]) -> String {
    let kind = entries[0].contest.kind;
    let groups = entries.chunk_by(|a, b| a.contest.group == b.contest.group).map(|entries| {
        let named: Vec<Named> =
            entries.iter().map(|entry| (entry.contest.network.name(), &entry.scores)).collect();
        let group = entries[0].contest.group;
        format!("### {}\n\n{}\n\n", group.text(), tables::of_networks(group, kind, &named))
    });
    format!("## {}\n\n{}\n\n{}", heading(kind), tables::legend(kind), groups.collect::<String>())
}

fn training(entries: &[Entry]) -> String {
    let cells = |Entry { contest, budget: (tokens, seconds), exact_inputs, .. }: &Entry| {
        let inputs = if exact_inputs.is_empty() { "none".into() } else { exact_inputs.join("; ") };
        vec![contest.name(), millions(*tokens), format!("{seconds:.0}"), inputs]
    };
    table(["network", "tokens", "seconds", "exact inputs"], entries.iter().map(cells))
}

fn figures() -> String {
    let each = |text: fn(&str) -> String| LEARNERS.map(Network::name).map(text).concat();
    format!(
        "## Figure 2: learning to embed\n{}\n## Figure 3: reduction, and learning the length\n\n\
         ![Lengths after reduction](figure-3-reduction.svg)\n{}",
        each(|name| format!(
            "\n`{name}`:\n\n![The paper's triplets](figure-2-{name}.svg)\n\n![Hard triplets](figure-2-{name}-hard.svg)\n"
        )),
        each(|name| format!("\n`{name}`:\n\n![Exact matches](figure-3-{name}.svg)\n")),
    )
}

pub fn markdown(entries: &[Entry], device: &Device) -> String {
    let sections = entries.chunk_by(|a, b| a.contest.kind == b.contest.kind).map(section);
    format!(
        "# Learning the word problem\n\nRun on {device}.\n\n{NETWORKS}\n\n{}\n\n{}{}",
        training(entries),
        sections.collect::<String>(),
        figures()
    )
}
