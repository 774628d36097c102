//! The folder that `trainer reproduce` writes, for any paper.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};

use crate::failure::{Failure, Result};
use crate::{files, output::Output};

/// Marks a folder whose report and figures may be replaced.
const MARKER: &str = ".reproduction";

/// Makes `dir` the folder of a reproduction, unless it holds something else.
pub fn claim(dir: &Path) -> Result<()> {
    files::claim_dir(dir, "reproduction", &[MARKER])?;
    files::write(&dir.join(MARKER), &[])
}

/// What `find` gave when `path` was written, so that a resumed reproduction asks for the same runs.
pub fn remembered<T: Serialize + DeserializeOwned>(
    path: &Path,
    find: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if path.exists() {
        return serde_json::from_str(&files::read_text(path)?).map_err(|error| Failure::reading(path, error));
    }
    let found = find()?;
    files::write(path, serde_json::to_string(&found).map_err(Failure::other)?.as_bytes()).map(|()| found)
}

/// The same for the size that `--budget` gives a run, which says so when it is not found afresh.
pub fn sized_once<T: Serialize + DeserializeOwned>(
    path: &Path,
    find: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if path.exists() {
        note!("note: resuming at the size in {}; another --budget needs another --out", path.display());
    }
    remembered(path, find)
}

/// Keeps the first of each of the `values` of a flag.
pub fn drop_repeats<T: PartialEq>(values: &mut Vec<T>) {
    for value in std::mem::take(values) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
}

/// Writes the report and the results, and prints one of them.
pub fn publish(dir: &Path, report: String, results: &serde_json::Value, output: &mut Output) -> Result<()> {
    files::write(&dir.join("report.md"), report.as_bytes())?;
    files::write(&dir.join("results.json"), results.to_string().as_bytes())?;
    output.answer(results, || report)
}
