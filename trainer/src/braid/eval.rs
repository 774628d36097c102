//! `trainer eval` for an agent: its scores beside those of the same searches without it.

use relator_algebra::Split;
use relator_algebra::braid::untangle::Method;
use relator_models::Model;
use relator_models::braid::{Config, Design};
use serde_json::json;

use super::scoring::{Exam, Row, SIZES};
use super::{model::load, reinforcement};
use crate::eval;
use crate::failure::Result;
use crate::output::{Output, figure, interval, table};

const LEGEND: &str =
    "Each cell holds the share solved, with its 95% interval, and the mean moves of those solved.";
const BEAM_LEGEND: &str =
    "The three beams have the default budget and a tenth of the words. `walls` is guided by the lower bound.";

pub fn run(args: &eval::Args, model: &Model, config: &Config, output: &mut Output) -> Result<()> {
    let device = args.device.open_for(args.trials)?;
    let agent = load(model, config.design, &args.model, &device)?;
    let exam = |size| Exam::new(size, Split::Test, args.seed, args.trials);
    let (mut alone, mut beams) = (Vec::new(), Vec::new());
    if config.design == Design::Paper {
        alone.extend(reinforcement::rows(&exam(reinforcement::size(config)), agent.as_ref(), None)?);
    } else {
        for size in SIZES {
            note!("{} words, {} strands, {} crossings", size.family.name(), size.strands, size.crossings);
            let exam = exam(size);
            alone.push(exam.network(agent.as_ref(), Method::Policy, None)?);
            alone.extend(exam.baselines_alone()?);
            let fewer = exam.first(args.trials.div_ceil(10));
            beams.push(fewer.network(agent.as_ref(), Method::Beam, None)?);
            beams.extend([fewer.baseline(Method::Walls)?, fewer.baseline(Method::Length)?]);
        }
    }
    let answer = json!({ "card": model.card, "device": device.to_string(), "rows": alone.iter().chain(&beams).collect::<Vec<_>>() });
    output.answer(&answer, || {
        let beams = if beams.is_empty() {
            String::new()
        } else {
            format!("\n\n{}\n\n{BEAM_LEGEND}", rows_table(&beams))
        };
        format!("{}\n\n{}\n\n{LEGEND}{beams}", eval::describe(&model.card), rows_table(&alone))
    })
}

/// A line for each size, and a column for each method. `bound` is over the words that the first solved.
pub fn rows_table(rows: &[Row]) -> String {
    let sizes = || rows.chunk_by(|a, b| a.size == b.size);
    let methods = sizes().next().unwrap_or_default().iter().map(|row| row.method.as_str());
    let line = |rows: &[Row]| {
        let size = rows[0].size;
        let mut cells = vec![
            size.family.name().into(),
            format!("{}, {}", size.strands, size.crossings),
            figure(rows[0].at_least, 1),
        ];
        cells.extend(
            rows.iter().map(|row| format!("{} {}", interval(Some(row.solved)), figure(row.moves, 1))),
        );
        cells
    };
    table(["family", "strands, crossings", "bound"].into_iter().chain(methods), sizes().map(line))
}
