//! The settings of a run: the defaults, under a preset or a file, under each `--set`.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use toml::{Table, Value};

use crate::failure::{Failure, Result};
use crate::{files, output::Output, wu};

const DEFAULTS: &str = include_str!("../presets/defaults/wu.toml");

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../presets/", $name, ".toml")))),*]
    };
}

/// Each preset's name and text. Its first line says what it is for.
const PRESETS: &[(&str, &str)] = presets![
    "wu-tiny",
    "wu-n3",
    "wu-n4",
    "wu-n5",
    "wu-n3-nontrivial",
    "wu-n4-nontrivial",
    "wu-compare",
    "wu-paper-n3",
    "wu-paper-n4",
    "wu-paper-n5"
];

fn text_of(source: &str) -> Result<String> {
    match PRESETS.iter().find(|(name, _)| *name == source) {
        Some((_, text)) => Ok((*text).to_owned()),
        None if source.ends_with(".toml") || Path::new(source).is_file() => files::read_text(source.as_ref()),
        None => {
            let names: Vec<&str> = PRESETS.iter().map(|(name, _)| *name).collect();
            Err(Failure::Input(format!(
                "`{source}` is no preset or file; the presets are {}",
                names.join(", ")
            )))
        }
    }
}

fn overlay(base: &mut Table, top: Table) {
    for (key, value) in top {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(top)) => overlay(base, top),
            // People write a count such as 2e7, which TOML takes for a float.
            (Some(Value::Integer(count)), Value::Float(number)) if number == number as i64 as f64 => {
                *count = number as i64
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// `key=value` as a table. A value that is not TOML is a string, so that a shell needs no quotes.
fn assignment(text: &str) -> Result<Table> {
    let malformed = || Failure::Input(format!("--set {text}: write key=value, as in model.layers=2"));
    let (key, value) = text.split_once('=').ok_or_else(malformed)?;
    let value = value.trim().parse().unwrap_or_else(|_| Value::from(value.trim()));
    format!("{key} = {value}").parse().map_err(|_| malformed())
}

/// The settings of the preset or TOML file `source`, with `assignments` applied.
pub fn resolve<S: DeserializeOwned>(source: &str, assignments: &[String]) -> Result<S> {
    let mut table: Table = DEFAULTS.parse().expect("the defaults are TOML");
    let own = text_of(source)?.parse().map_err(|error| Failure::Input(format!("in {source}: {error}")))?;
    overlay(&mut table, own);
    for text in assignments {
        overlay(&mut table, assignment(text)?);
    }
    wu::fill_in_length_cap(&mut table);
    table.try_into().map_err(|error: toml::de::Error| {
        Failure::Input(format!("bad settings: {}", error.to_string().trim_end().replace('\n', " ")))
    })
}

pub fn to_toml(settings: &impl Serialize) -> Result<String> {
    toml::to_string(settings).map_err(|error| Failure::Input(format!("bad settings: {error}")))
}

/// The first key whose value in the TOML file `saved` is not the one in `settings`, with both values.
pub fn difference(saved: &Path, settings: &serde_json::Value) -> Result<Option<String>> {
    let saved = toml::from_str(&files::read_text(saved)?).map_err(|error| Failure::reading(saved, error))?;
    Ok(difference_at("", &saved, settings))
}

fn difference_at(path: &str, old: &serde_json::Value, new: &serde_json::Value) -> Option<String> {
    let Some((old_table, new_table)) = old.as_object().zip(new.as_object()) else {
        return (old != new)
            .then(|| format!("{} is {old} there, and {new} here", path.trim_start_matches('.')));
    };
    let mut keys = new_table.keys().chain(old_table.keys());
    keys.find_map(|key| difference_at(&format!("{path}.{key}"), &old[key], &new[key]))
}

/// `trainer presets`.
pub fn show(name: Option<&str>, output: &mut Output) -> Result<()> {
    if let Some(name) = name {
        let settings: wu::Settings = resolve(name, &[])?;
        let text = to_toml(&settings)?;
        return output.answer(&settings, || text.trim_end().to_owned());
    }
    PRESETS.iter().try_for_each(|(name, text)| {
        let purpose = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        output.answer(&json!({ "name": name, "purpose": purpose }), || format!("{name:17} {purpose}"))
    })
}
