//! Scores as Markdown tables, each network beside the paper and the shortcuts.

use relator_algebra::word::Group;
use relator_algebra::word::tasks::{ChoiceRow, Labels, LengthRow, LengthScore, Shortcut, Variant};
use relator_models::word::Kind;

use super::paper::{self, Figure};
use super::scores::Scores;
use crate::output::{interval, table};

/// A network's name, which may be empty if it is the only one, and its scores.
pub type Named<'a> = (&'a str, &'a Scores);

pub fn legend(kind: Kind) -> &'static str {
    match kind {
        Kind::Embedding => {
            "A margin is the anchor's similarity to the equal word, less that to the different one. The paper \
             counts margins\nabove 0.2; a shortcut only has to choose. Brackets hold 95% intervals."
        }
        Kind::Attack => {
            "A margin is the true hypothesis's similarity to the identity, less the false one's. Brackets hold \
             95% intervals.\nThis is a toy distinguisher, and says nothing about real cryptosystems."
        }
        Kind::Length => {
            "Each score is the share of exact matches, then the mean error. `proved` is the share of labels \
             that are proved to be\nthe true length; the others are upper bounds. A shortcut may subtract its \
             commonest error. Brackets hold 95% intervals."
        }
    }
}

fn share(value: f64) -> String {
    format!("{value:.3}").replace("0.", ".")
}

fn published(figure: Option<Figure>) -> String {
    figure.map_or("-".into(), |(accuracy, mean)| format!("{}, {mean:.2}", share(accuracy)))
}

fn words(row: &ChoiceRow) -> [String; 2] {
    [if row.variant == Variant::Paper { "the paper's" } else { "hard" }.into(), row.length.to_string()]
}

/// A table whose first column names the networks, if they have names.
fn by_network(networks: &[Named], header: &[&str], rows: impl Fn(&Scores) -> Vec<Vec<String>>) -> String {
    let skip = usize::from(networks.iter().all(|(name, _)| name.is_empty()));
    let named = networks.iter().flat_map(|&(name, scores)| {
        rows(scores)
            .into_iter()
            .map(move |cells| [name.to_owned()].into_iter().chain(cells).skip(skip).collect())
    });
    table(["network"].iter().chain(header).copied().skip(skip), named)
}

fn choices(group: &Group, kind: Kind, networks: &[Named]) -> String {
    let length = if kind == Kind::Attack { "noise" } else { "letters" };
    let header = [
        "words",
        length,
        "paper, its margin",
        "margin > 0",
        "margin > 0.2",
        "margin",
        "best shortcut",
        "trials",
    ];
    let cells = |row: &ChoiceRow| {
        let best = row
            .best_shortcut()
            .map(|best| format!("{} {}", share(best.accuracy.value), best.shortcut.name()));
        let scores = [
            published(paper::choice(group, kind, row)),
            interval(Some(row.accuracy)),
            interval(Some(row.clear)),
            format!("{:.2} ± {:.2}", row.margin, row.deviation),
            best.unwrap_or_default(),
            row.accuracy.trials.to_string(),
        ];
        words(row).into_iter().chain(scores).collect()
    };
    let rows = &networks[0].1.choices;
    let names = rows.iter().take(1).flat_map(|row| &row.shortcuts).map(|each| each.shortcut.name());
    let shortcuts = rows.iter().map(|row| {
        words(row).into_iter().chain(row.shortcuts.iter().map(|each| share(each.accuracy.value))).collect()
    });
    format!(
        "{}\n\nEvery shortcut:\n\n{}",
        by_network(networks, &header, |scores| scores.choices.iter().map(cells).collect()),
        table(["words", length].into_iter().chain(names), shortcuts)
    )
}

/// The rows, with the total of each kind of label after its buckets.
fn with_totals(rows: &[LengthRow]) -> Vec<LengthRow> {
    let kinds = rows.chunk_by(|a, b| (a.labels, a.uniform) == (b.labels, b.uniform));
    let total = |rows: &[LengthRow]| LengthRow::pooled(rows).filter(|total| rows.len() > 1 && !total.uniform);
    kinds.flat_map(|rows| rows.iter().cloned().chain(total(rows))).collect()
}

fn lengths(group: &Group, networks: &[Named]) -> String {
    let shortcuts = Shortcut::OF_LENGTH.map(Shortcut::name);
    let header =
        [&["labels", "length", "letters", "proved", "paper", "exact", "error"][..], &shortcuts, &["trials"]];
    let cells = |row: &LengthRow| {
        let brief = |score: &LengthScore| published(Some((score.exact.value, score.mean_error)));
        let mut cells = vec![
            if row.labels == Labels::Paper { "the paper's" } else { "true" }.into(),
            if row.uniform { "any".into() } else { format!("{} to {}", row.bucket[0], row.bucket[1]) },
            format!("{:.0}", row.mean_letters),
            share(row.proved.value),
            published(paper::length(group, row)),
            interval(Some(row.score.exact)),
            format!("{:.2}", row.score.mean_error),
        ];
        cells.extend(row.shortcuts.iter().map(|each| brief(&each.score)));
        cells.push(row.proved.trials.to_string());
        cells
    };
    by_network(networks, &header.concat(), |scores| with_totals(&scores.lengths).iter().map(cells).collect())
}

/// The table for networks of one `kind`. Where shortcuts have a table of their own, it is the first's.
pub fn of_networks(group: &Group, kind: Kind, networks: &[Named]) -> String {
    let tables = if kind == Kind::Length { lengths(group, networks) } else { choices(group, kind, networks) };
    let skipped = networks[0].1.skipped.iter().map(|cause| format!("\n\nSome rows are left out: {cause}."));
    tables + &skipped.collect::<String>()
}
