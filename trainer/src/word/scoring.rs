//! The few rows of the paper's tables that a run scores itself on.

use relator_algebra::word::tasks::{BUCKETS, ChoiceRow, Exam, Labels, LengthRow, Variant};
use relator_models::word::Kind;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Settings;
use super::model::AnyEstimator;
use crate::failure::Result;
use crate::output::{interval, table};
use crate::training::Score;

/// Where accuracy is level, the wider margin wins, with this weight.
const MARGIN_WEIGHT: f64 = 0.02;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Row {
    Choice(ChoiceRow),
    Length(LengthRow),
}

impl Row {
    /// From 0 to 1.
    fn value(&self, kind: Kind) -> f64 {
        let (share, margin) = match self {
            Row::Choice(row) => {
                (if kind == Kind::Attack { row.accuracy } else { row.clear }, row.margin / 2.0)
            }
            Row::Length(row) => (row.score.exact, 1.0 / (1.0 + row.score.mean_error)),
        };
        (1.0 - MARGIN_WEIGHT) * share.successes as f64 / share.trials as f64 + MARGIN_WEIGHT * margin.max(0.0)
    }

    fn cells(&self) -> Vec<String> {
        match self {
            Row::Choice(row) => vec![
                format!("{}, {}", json!(row.variant).as_str().unwrap_or_default(), row.length),
                interval(Some(row.accuracy)),
                format!("mean margin {:.2}", row.margin),
                interval(row.best_shortcut().map(|best| best.accuracy)),
            ],
            Row::Length(row) => vec![
                format!(
                    "{}, {} to {}",
                    json!(row.labels).as_str().unwrap_or_default(),
                    row.bucket[0],
                    row.bucket[1]
                ),
                interval(Some(row.score.exact)),
                format!("mean error {:.2}", row.score.mean_error),
                interval(
                    row.shortcuts.iter().map(|each| each.score.exact).max_by_key(|share| share.successes),
                ),
            ],
        }
    }
}

/// Scores `estimator` on the kinds of words that it is trained on.
pub fn score(settings: &Settings, exam: Exam, estimator: &AnyEstimator) -> Result<Score> {
    let Settings { model, data, scoring, .. } = settings;
    let mut rows = Vec::new();
    if model.kind == Kind::Length {
        let used = [(Labels::Paper, data.paper), (Labels::True, data.plain + data.hard)];
        for (labels, _) in used.into_iter().filter(|(_, share)| *share > 0.0) {
            for bucket in BUCKETS.iter().filter(|bucket| *bucket.start() <= data.longest) {
                let bucket = *bucket.start()..=data.longest.min(*bucket.end());
                rows.push(Row::Length(
                    exam.lengths(labels, bucket, |words| estimator.lengths(words, labels))?,
                ));
            }
        }
    } else {
        let used = [(Variant::Paper, data.paper + data.plain), (Variant::Hard, data.hard)];
        for (variant, _) in used.into_iter().filter(|(_, share)| *share > 0.0) {
            for &length in &scoring.lengths {
                let embed = |words: &[_]| estimator.embed(words);
                rows.push(Row::Choice(match model.kind {
                    Kind::Attack => exam.attack(variant, length, embed)?,
                    _ => exam.triplets(variant, length, embed)?,
                }));
            }
        }
    }
    let value = rows.iter().map(|row| row.value(model.kind)).sum::<f64>() / rows.len() as f64;
    Ok(Score { value, details: json!({ "rows": rows }) })
}

/// The test results among a card's `scores`, for people.
pub fn test_table(scores: &Value) -> String {
    let rows = Vec::<Row>::deserialize(&scores["test"]["rows"]).unwrap_or_default();
    table(["words", "the network is right", "", "the best shortcut"], rows.iter().map(Row::cells))
}
