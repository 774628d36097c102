//! Reading and writing files: bounded reads, atomic writes, and finding a model.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use relator_models::{FileError, Model, shipped};

use crate::failure::{Failure, Result};
use crate::presets;

/// The best model of a run, inside its directory.
pub const BEST_MODEL: &str = "best.safetensors";

const MAX_TEXT_BYTES: u64 = 256 << 20;
const MAX_MODEL_BYTES: u64 = 8 << 30;

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large =
        || Failure::reading(path, format_args!("it is larger than the limit of {} MB", limit >> 20));
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else if fs::metadata(path).is_ok_and(|file| file.len() > limit) {
        return Err(too_large());
    } else {
        Box::new(File::open(path).map_err(|error| Failure::reading(path, error))?)
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).map_err(|error| Failure::reading(path, error))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The text of a file, or of standard input for `-`, with no byte-order mark, and with `\n` ending lines.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_at_most(path, MAX_TEXT_BYTES)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        return Err(Failure::reading(path, format_args!("save it as UTF-8 text (line {line} is not)")));
    }
    // Files that were joined have a mark at the start of each.
    Ok(text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads a model or a checkpoint with `parse`.
pub fn read_archive<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> std::result::Result<T, FileError>,
) -> Result<T> {
    parse(&read_at_most(path, MAX_MODEL_BYTES)?).map_err(|error| unusable(path, error))
}

pub fn unusable(path: &Path, error: FileError) -> Failure {
    Failure::Input(format!("{} {error}", path.display()))
}

/// Opens a model file, the best model of a run directory, or a shipped model by its name.
pub fn open_model(path: &Path) -> Result<Model> {
    if path.is_dir() {
        let best = path.join(BEST_MODEL);
        if !best.exists() {
            return Err(Failure::Input(format!("{} holds no model: it has no {BEST_MODEL}", path.display())));
        }
        return read_archive(&best, Model::from_bytes);
    }
    let name = path.to_str().filter(|_| !path.exists());
    match (name, name.and_then(shipped_model)) {
        (_, Some(model)) => Ok(model),
        (Some(name), None) if presets::exists(name) => Err(Failure::Input(format!(
            "{name} is a preset with no shipped model: run `trainer train {name} --out DIR`, and give DIR here"
        ))),
        _ => read_archive(path, Model::from_bytes),
    }
}

/// The model of this name inside the binary, whatever files of that name there are.
pub fn shipped_model(name: &str) -> Option<Model> {
    shipped::file(name).map(|bytes| Model::from_bytes(bytes).expect("the tests open every shipped model"))
}

/// The model at `path`, or else the one that is shipped under `name`, and what messages call it.
pub fn model_or_shipped<'a>(
    path: Option<&'a Path>,
    name: &'a str,
    missing: impl FnOnce() -> Failure,
) -> Result<(&'a Path, Model)> {
    match path {
        Some(path) => Ok((path, open_model(path)?)),
        None => Ok((Path::new(name), shipped_model(name).ok_or_else(missing)?)),
    }
}

/// Replaces `path` in one step, so that a reader or a crash never meets half a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(|error| {
        // On a full disk, half a file would hold the space that the next attempt needs.
        let _ = fs::remove_file(&partial);
        Failure::writing(path, error)
    })
}

/// Makes sure that `dir` exists, and is empty or holds one of the `markers` that make it a `kind`.
pub fn claim_dir(dir: &Path, kind: &str, markers: &[&str]) -> Result<()> {
    fs::create_dir_all(dir).map_err(|error| Failure::writing(dir, error))?;
    let is_ours = markers.iter().any(|marker| dir.join(marker).exists());
    if !is_ours && fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::Input(format!(
            "{} is not empty, and is not a {kind}; choose another --out",
            dir.display()
        )));
    }
    Ok(())
}
