//! Figures 2 and 3 of the paper.

use std::collections::BTreeMap;
use std::path::Path;

use relator_algebra::Split;
use relator_algebra::word::Group;
use relator_algebra::word::tasks::{ChoiceRow, Labels, LengthRow, Sampler, Variant};
use relator_models::word::Kind;
use serde::{Deserialize, de::DeserializeOwned};

use super::{Contest, Network};
use crate::failure::Result;
use crate::plot::{self, Chart, Series};
use crate::training::read_records;

/// The networks whose learning is drawn.
pub const LEARNERS: [Network; 2] = [Network::Product, Network::Graph];
const WORDS_PER_POINT: usize = 50;

/// Validation during a run. `point` gives a row's place among the curves, their name, and its height.
fn learning<Row: DeserializeOwned>(
    out: &Path,
    contest: Contest,
    title: &str,
    point: impl Fn(Row) -> Option<(usize, String, f64)>,
) -> Result<Chart> {
    let mut curves = BTreeMap::new();
    for record in read_records(&contest.run_dir(out))? {
        let rows = record.score.and_then(|score| Vec::<Row>::deserialize(&score.details["rows"]).ok());
        for (place, name, height) in rows.into_iter().flatten().filter_map(&point) {
            let curve = curves.entry(place).or_insert(Series { name, points: Vec::new() });
            curve.points.push((record.tokens as f64 / 1e6, height));
        }
    }
    let title = format!("{}: {title}", contest.group.text());
    Ok(Chart { title, x_label: Series::TOKENS, series: curves.into_values().collect() })
}

/// Figures 3a and 3b: the mean length of a word after the paper's reducer, and the proved least.
fn reduction(group: &Group, seed: u64) -> Result<Chart> {
    let (sampler, mut random) = (Sampler::new(group)?, Split::Test.stream(seed, 0));
    let least = if group.text() == "bs12" { "true length" } else { "lower bound" };
    let mut series =
        ["the paper's label", least].map(|name| Series { name: name.into(), points: Vec::new() });
    for letters in (0..=800).step_by(50) {
        let words: Vec<_> = (0..WORDS_PER_POINT).map(|_| sampler.unreduced(&mut random, letters)).collect();
        let totals: [usize; 2] = [
            words.iter().map(|word| sampler.greedy(word).len()).sum(),
            words.iter().map(|word| sampler.lower_bound(word)).sum(),
        ];
        for (curve, total) in series.iter_mut().zip(totals) {
            curve.points.push((letters as f64, total as f64 / WORDS_PER_POINT as f64));
        }
    }
    let title = format!("{}: length after reduction", group.text());
    Ok(Chart { title, x_label: "letters before", series: series.into() })
}

pub fn write(out: &Path, groups: &[Group], seed: u64) -> Result<()> {
    let figure = |name: &str, chart: &dyn Fn(&Group) -> Result<Chart>| {
        plot::write(
            &out.join(format!("figure-{name}.svg")),
            &groups.iter().map(chart).collect::<Result<Vec<_>>>()?,
        )
    };
    figure("3-reduction", &|group| reduction(group, seed))?;
    for network in LEARNERS {
        for (variant, suffix, title) in
            [(Variant::Paper, "", "margin > 0.2"), (Variant::Hard, "-hard", "margin > 0.2, hard triplets")]
        {
            figure(&format!("2-{}{suffix}", network.name()), &|group| {
                learning(out, Contest { group, kind: Kind::Embedding, network }, title, |row: ChoiceRow| {
                    (row.variant == variant)
                        .then(|| (row.length, format!("{} letters", row.length), row.clear.value))
                })
            })?;
        }
        figure(&format!("3-{}", network.name()), &|group| {
            learning(
                out,
                Contest { group, kind: Kind::Length, network },
                "exact matches",
                |row: LengthRow| {
                    // Ten curves are too many to tell apart.
                    let ([least, most], is_drawn) = (row.bucket, (row.bucket[0] / 20).is_multiple_of(3));
                    (row.labels == Labels::Paper && is_drawn)
                        .then(|| (least, format!("labels {least} to {most}"), row.score.exact.value))
                },
            )
        })?;
    }
    Ok(())
}
