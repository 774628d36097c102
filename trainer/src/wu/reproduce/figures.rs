//! Figures 1, 3 and 4 of the paper.

use std::path::{Path, PathBuf};

use relator_algebra::wu::{DyckCensus, Rank};

use crate::failure::Result;
use crate::plot::{self, Chart, Series};
use crate::training::{Record, read_records};
use crate::wu::scoring::Validation;

/// Figure 1: the naive sampler against the bracket sampler.
pub fn samplers(dir: &Path, seed: u64) -> Result<()> {
    let censuses = DyckCensus::of_both_samplers(DyckCensus::WORDS, seed);
    let chart = |title: &str, x_label, values: fn(&DyckCensus) -> &[usize]| {
        let series = censuses.iter().zip(["naive", "bracket"]).map(|(census, name)| {
            let points = values(census).iter().enumerate().map(|(x, &y)| (x as f64, y as f64));
            Series { name: name.into(), points: points.collect() }
        });
        Chart { title: title.into(), x_label, series: series.collect() }
    };
    let charts = [
        chart("Dyck path of a typical word", "position", |census| census.typical.heights()),
        chart("Words by their valleys", "valleys", |census| &census.valleys),
        chart("Words by their length, matched exactly", "letters", |census| &census.lengths),
    ];
    plot::write(&dir.join("figure-1.svg"), &charts)
}

/// Figures 3 and 4: validation during each of the named `runs`.
pub fn learning_curves(dir: &Path, n: Rank, runs: &[(&str, PathBuf)]) -> Result<()> {
    let runs = runs.iter().map(|(name, dir)| Ok((*name, read_records(dir)?))).collect::<Result<Vec<_>>>()?;
    let chart = |title: &str, value: fn(Validation) -> Option<f64>| {
        let value = |record: &Record| value(serde_json::from_value(record.score.clone()?.details).ok()?);
        let series = runs.iter().map(|(name, records)| Series::of_records(name, records, value));
        let series: Vec<Series> = series.filter(|series| !series.points.is_empty()).collect();
        (!series.is_empty()).then(|| Chart {
            title: format!("{title}, n = {n}"),
            x_label: Series::TOKENS,
            series,
        })
    };
    let learning = [
        chart("Loss on the paper's words", |at| at.losses.paper),
        chart("Completion ratio", |at| Some(at.row.scores.any_of.value)),
        chart("1 − reduction ratio", |at| Some(1.0 - at.row.scores.reduction_ratio)),
    ];
    let by_class = [
        chart("Loss on trivial cycles", |at| at.losses.trivial),
        chart("Loss on non-trivial cycles", |at| at.losses.nontrivial),
    ];
    plot::write(&dir.join(format!("figure-3-n{n}.svg")), &Vec::from_iter(learning.into_iter().flatten()))?;
    plot::write(&dir.join(format!("figure-4-n{n}.svg")), &Vec::from_iter(by_class.into_iter().flatten()))
}
