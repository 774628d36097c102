//! The paper's figures, from the samplers and from the records of runs.

use std::path::{Path, PathBuf};

use relator_algebra::wu::{DyckCensus, Rank, Residuals, TreeSampler};
use relator_algebra::{Letter, Word, notation::Alphabet, random::seeded};
use relator_models::wu::Strategy;
use serde::de::DeserializeOwned;

use super::PREFIX_LENGTH;
use crate::failure::{Failure, Result};
use crate::plot::{Chart, Series};
use crate::training::{Record, read_records};
use crate::wu::scoring::{Case, Validation};
use crate::wu::translator::eval::Row as TranslatorRow;

/// The name of a figure, such as `3-n4`, and its panels.
pub type Figure = (String, Vec<Chart>);

/// Figures 7 to 9: each one's name, its n, and its way of decoding with the `method` of its rows.
const BY_PREFIX: [(&str, usize, Strategy, &str); 3] = [
    ("7", 3, Strategy::NUCLEUS, "network"),
    ("8", 4, Strategy::NUCLEUS, "network"),
    ("9", 4, Strategy::BEAM, "beam"),
];
/// Their panels, and their curves.
const PREFIX_LENGTHS: [usize; 3] = [5, 7, 10];
const PAPER_NETWORKS: [&str; 4] = ["ignore", "mask", "prompt", "negative"];
const BINS: usize = 20;

/// Figure 1: the naive sampler against the bracket sampler.
pub fn samplers(seed: u64) -> Figure {
    let censuses = DyckCensus::of_both_samplers(DyckCensus::WORDS, seed);
    let chart = |title: &str, x_label, values: fn(&DyckCensus) -> &[usize]| {
        let series = censuses.iter().zip(["naive", "bracket"]).map(|(census, name)| {
            let points = values(census).iter().enumerate().map(|(x, &y)| (x as f64, y as f64));
            Series { name: name.into(), points: points.collect() }
        });
        Chart { title: title.into(), x_label, series: series.collect() }
    };
    let charts = vec![
        chart("Dyck path of a typical word", "position", |census| census.typical.heights()),
        chart("Words by their valleys", "valleys", |census| &census.valleys),
        chart("Words by their length, matched exactly", "letters", |census| &census.lengths),
    ];
    ("1".into(), charts)
}

/// The share of the `values` in each of equal bins from 0 to `most`.
fn histogram(name: String, most: f64, values: impl Iterator<Item = f64>) -> Series {
    let (mut counts, width) = ([0.0; BINS], most / BINS as f64);
    values.for_each(|value| counts[((value / width) as usize).min(BINS - 1)] += 1.0);
    let all = counts.iter().sum::<f64>().max(1.0);
    let points = counts.iter().enumerate().map(|(bin, count)| ((bin as f64 + 0.5) * width, count / all));
    Series { name, points: points.collect() }
}

/// Figure 5: the lengths and the letters of `count` training words, for each n of the paper.
pub fn training_words(seed: u64, count: usize) -> Result<[Figure; 2]> {
    let (mut lengths, mut letters) = (Vec::new(), Vec::new());
    for n in (3..=5).flat_map(Rank::new) {
        let trees = TreeSampler::default().prepare(n, n.length_cap(), seed).map_err(Failure::other)?;
        let mut random = seeded(seed, 0);
        let words: Vec<Word> = (0..count).map(|_| trees.partial(&mut random)).collect();
        let outside = |index: usize| {
            let words = words.iter().filter(|word| !Residuals::of(word, n).label()[index]);
            histogram(format!("not in R_{index}"), n.length_cap() as f64, words.map(|word| word.len() as f64))
        };
        let occurrences = |generator: Letter| {
            let share = |word: &Word| {
                word.letters().filter(|letter| letter.abs() == generator).count() as f64 / word.len() as f64
            };
            histogram(Alphabet::wu(n).spell_letter(generator), 1.0, words.iter().map(share))
        };
        lengths.push(Chart {
            title: format!("Share of training words by length, n = {n}"),
            x_label: "letters",
            series: (0..=n.get()).map(outside).collect(),
        });
        letters.push(Chart {
            title: format!("Share of training words by generator, n = {n}"),
            x_label: "the generator's share of a word",
            series: (1..=n.get() as Letter).map(occurrences).collect(),
        });
    }
    Ok([("5-lengths".into(), lengths), ("5-letters".into(), letters)])
}

/// The curve of a `value` of the validations among `records`.
fn curve<T: DeserializeOwned>(name: &str, records: &[Record], value: impl Fn(T) -> Option<f64>) -> Series {
    Series::of_records(name, records, |record| {
        value(serde_json::from_value(record.score.clone()?.details).ok()?)
    })
}

/// Figure 6: the translator's run in `dir`.
pub fn translator(dir: &Path) -> Result<Figure> {
    let records = read_records(dir)?;
    let validation = |value: fn(TranslatorRow) -> Option<f64>| curve("validation", &records, value);
    let chart = |title: &str, series| Chart { title: title.into(), x_label: Series::TOKENS, series };
    let training = Series::of_records("training", &records, |record| record.loss);
    let charts = vec![
        chart("The translator's loss", vec![training, validation(|row| row.loss)]),
        chart("BLEU in validation", vec![validation(|row| Some(row.bleu))]),
        chart("Outputs that expand to their word", vec![validation(|row| Some(row.expands.value))]),
    ];
    Ok(("6".into(), charts))
}

/// What Figures 7 to 9 need from the validations of a network, beside the usual row.
pub fn further_cases(n: Rank, network: &str) -> Vec<Case> {
    let figures =
        BY_PREFIX.into_iter().filter(|figure| figure.1 == n.get() && PAPER_NETWORKS.contains(&network));
    let cases = figures.flat_map(|(_, _, strategy, _)| PREFIX_LENGTHS.map(|length| (strategy, length)));
    cases.filter(|case| !matches!(case, (Strategy::Nucleus(_), PREFIX_LENGTH))).collect()
}

/// Figures 3 and 4, and those of 7 to 9 that have this n: validation during each of the named `runs`.
pub fn learning_curves(n: Rank, runs: &[(&str, PathBuf)]) -> Result<Vec<Figure>> {
    let mut runs =
        runs.iter().map(|(name, dir)| Ok((*name, read_records(dir)?))).collect::<Result<Vec<_>>>()?;
    // The networks of every figure come first, so that each keeps its colour.
    runs.sort_by_key(|(name, _)| !PAPER_NETWORKS.contains(name));
    let chart = |runs: &[(&str, Vec<Record>)], title: &str, value: &dyn Fn(Validation) -> Option<f64>| {
        let series = runs.iter().map(|(name, records)| curve(name, records, value));
        let series: Vec<Series> = series.filter(|series| !series.points.is_empty()).collect();
        (!series.is_empty()).then(|| Chart {
            title: format!("{title}, n = {n}"),
            x_label: Series::TOKENS,
            series,
        })
    };
    let learning = vec![
        chart(&runs, "Loss on the paper's words", &|at| at.losses.paper),
        chart(&runs, "Completion ratio", &|at| Some(at.row.scores.any_of.value)),
        chart(&runs, "1 − reduction ratio", &|at| Some(1.0 - at.row.scores.reduction_ratio)),
    ];
    let by_class = vec![
        chart(&runs, "Loss on trivial cycles", &|at| at.losses.trivial),
        chart(&runs, "Loss on non-trivial cycles", &|at| at.losses.nontrivial),
    ];
    let mut figures = vec![(format!("3-n{n}"), learning), (format!("4-n{n}"), by_class)];
    for (name, _, _, method) in BY_PREFIX.into_iter().filter(|figure| figure.1 == n.get()) {
        let panel = |length: usize| {
            let title = format!(
                "Completion by {}, k = {length}",
                if method == "beam" { "beams" } else { "sampling" }
            );
            chart(&runs[..PAPER_NETWORKS.len()], &title, &|at| {
                let mut rows = at.also.iter().chain([&at.row]);
                Some(
                    rows.find(|row| row.method == method && row.prefix_length == length)?.scores.any_of.value,
                )
            })
        };
        figures.push((name.into(), PREFIX_LENGTHS.map(panel).into()));
    }
    let drawn =
        figures.into_iter().map(|(name, charts)| (name, Vec::from_iter(charts.into_iter().flatten())));
    Ok(drawn.filter(|(_, charts)| !charts.is_empty()).collect())
}
