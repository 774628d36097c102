//! What `trainer bench` prints.

use serde::{Deserialize, Serialize};

use crate::failure::Result;
use crate::output::{figure, table};

/// `count` of the `unit` took `seconds`.
#[derive(Default, Serialize, Deserialize)]
pub struct Measurement {
    pub command: Option<String>,
    pub device: Option<String>,
    pub count: u64,
    pub unit: String,
    pub steps: Option<u64>,
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// From before the device is opened.
    pub first_step_seconds: Option<f64>,
    /// There if a new round of batches was fetched within the time.
    pub waiting_share: Option<f64>,
    pub peak_bytes: u64,
}

#[derive(Serialize)]
pub struct Outcome {
    case: String,
    #[serde(flatten)]
    measurement: Option<Measurement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Outcome {
    pub fn new(case: &str, result: Result<Measurement>) -> Outcome {
        let error = result.as_ref().err().map(ToString::to_string);
        Outcome { case: case.into(), measurement: result.ok(), error }
    }
}

/// A table of the cases that have steps, and one of the commands.
pub fn tables(outcomes: &[Outcome]) -> String {
    let (mut rates, mut commands) = (Vec::new(), Vec::new());
    for Outcome { case, measurement, .. } in outcomes {
        let Some(measured @ Measurement { count, unit, seconds, cpu_seconds, .. }) = measurement else {
            continue;
        };
        let (case, megabytes) = (case.clone(), format!("{:.0}", measured.peak_bytes as f64 / 1e6));
        if let Some(command) = &measured.command {
            let [time, cpu_time] = [seconds, cpu_seconds].map(|seconds| format!("{:.1}", seconds * 1e3));
            commands.push(vec![case, time, cpu_time, megabytes, command.replace('|', "\\|")]);
        } else {
            rates.push(vec![
                case,
                format!("{:.0} {unit}", *count as f64 / seconds),
                format!("{:.0}", *count as f64 / cpu_seconds),
                figure(measured.first_step_seconds, 2),
                measured.waiting_share.map_or("-".into(), |share| format!("{:.1}%", share * 100.0)),
                megabytes,
                measured.device.clone().unwrap_or_default(),
            ]);
        }
    }
    let headers: [&[&str]; 2] = [
        &["Case", "A second", "A CPU second", "First step, s", "Waits for data", "Peak MB", "Device"],
        &["Case", "ms", "CPU ms", "Peak MB", "Command"],
    ];
    let filled = headers.into_iter().zip([rates, commands]).filter(|(_, rows)| !rows.is_empty());
    let tables = filled.map(|(header, rows)| table(header.iter().copied(), rows.into_iter()));
    tables.collect::<Vec<_>>().join("\n\n")
}
