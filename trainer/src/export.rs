//! `trainer export`: a run's best model as a file of its own.

use std::path::Path;

use serde_json::json;

use crate::failure::{Failure, Result};
use crate::{files, output::Output};

pub fn run(dir: &Path, out: &Path, force: bool, output: &mut Output) -> Result<()> {
    let model = files::open_model(dir)?;
    if out.exists() && !force {
        return Err(Failure::Input(format!("{} exists: pass --force to replace it", out.display())));
    }
    let bytes = model.to_bytes();
    files::write(out, &bytes)?;
    let answer = json!({ "file": out.to_string_lossy(), "bytes": bytes.len(), "card": model.card });
    output.answer(&answer, || format!("wrote {} ({:.2} MB)", out.display(), bytes.len() as f64 / 1e6))
}
