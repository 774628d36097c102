//! The settings of a run: the defaults, under a preset or a file, under each `--set`.

mod explain;

use std::path::Path;

use serde::Serialize;
use serde_json::json;
use toml::{Table, Value};

use crate::areas::{Area, Settings, WithSettings, bad_settings};
use crate::failure::{Failure, Result};
use crate::{files, output::Output};

macro_rules! presets {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../presets/", $name, ".toml")))),*]
    };
}

/// Each preset's name and text. Its first line says what it is for.
const PRESETS: &[(&str, &str)] = presets![
    // Cycles.
    "wu-tiny",
    "wu-n3",
    "wu-n4",
    "wu-n5",
    "wu-n3-nontrivial",
    "wu-n4-nontrivial",
    "wu-compare",
    "wu-lstm",
    "wu-translator",
    "wu-paper-n3",
    "wu-paper-n4",
    "wu-paper-n5",
    "wu-paper-translator",
    // Braids.
    "braid-tiny",
    "braid",
    "braid-paper",
    "braid-paper-20",
    // The word problem.
    "word-tiny",
    "word-own",
    "word-own-length",
    "word-bs12-embedding",
    "word-bs12-length",
    "word-bs12-attack",
    "word-artin101-embedding",
    "word-artin101-length",
    "word-artin101-attack",
    "word-graph",
    "word-paper-bs12-embedding",
    "word-paper-bs12-length",
    "word-paper-bs12-attack",
    "word-paper-artin101-embedding",
    "word-paper-artin101-length",
    "word-paper-artin101-attack",
];

pub fn exists(name: &str) -> bool {
    PRESETS.iter().any(|(preset, _)| *preset == name)
}

#[derive(clap::Args)]
pub struct SettingsArgs {
    /// A preset (see `trainer presets`) or a TOML file
    #[arg(value_name = "PRESET|FILE.toml")]
    pub source: String,
    /// The group of a word preset: bs12, artin101, a presentation, or a file
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// Override a setting, as in model.layers=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl SettingsArgs {
    fn assignments(&self) -> Vec<String> {
        let group = self.group.as_deref().map(|group| format!("group={}", Value::from(group)));
        self.set.iter().cloned().chain(group).collect()
    }

    pub fn area(&self) -> Result<Area> {
        area_of(&self.source, &self.assignments())
    }

    pub fn resolve<S: Settings>(&self) -> Result<S> {
        resolve(&self.source, &self.assignments())
    }
}

fn text_of(source: &str) -> Result<String> {
    match PRESETS.iter().find(|(name, _)| *name == source) {
        Some((_, text)) => Ok((*text).to_owned()),
        None if source.ends_with(".toml") || Path::new(source).is_file() => files::read_text(source.as_ref()),
        None => {
            let names: Vec<&str> = PRESETS.iter().map(|(name, _)| *name).collect();
            let meant = suggestion(explain::nearest(source, names.iter().copied()));
            Err(Failure::Input(format!(
                "`{source}` is no preset or file; the presets are {}{meant}",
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

/// The preset or TOML file `source` and then the `assignments`, over `table`.
fn layered(mut table: Table, source: &str, assignments: &[String]) -> Result<Table> {
    let own = text_of(source)?.parse().map_err(|error| Failure::Input(format!("in {source}: {error}")))?;
    overlay(&mut table, own);
    for text in assignments {
        overlay(&mut table, assignment(text)?);
    }
    Ok(table)
}

fn suggestion(meant: Option<&str>) -> String {
    meant.map(|meant| format!("\nhelp: did you mean `{meant}`?")).unwrap_or_default()
}

fn one_line(error: toml::de::Error) -> String {
    error.to_string().trim_end().replace('\n', " ")
}

/// Every key of `settings` in dotted form, tables included, with its value.
pub fn dotted(settings: &serde_json::Value) -> Vec<(String, &serde_json::Value)> {
    let entries = settings.as_object().into_iter().flatten().flat_map(|(table, value)| {
        let inner = dotted(value).into_iter().map(|(key, value)| (explain::joined(table, &key), value));
        [(table.clone(), value)].into_iter().chain(inner)
    });
    entries.collect()
}

/// The area that these settings are for.
pub fn area_of(source: &str, assignments: &[String]) -> Result<Area> {
    let area = layered(Table::new(), source, assignments)?.remove("area");
    area.map_or(Ok(Area::default()), |area| area.try_into().map_err(one_line).map_err(bad_settings))
}

/// The validated settings of the preset or TOML file `source`, with `assignments` applied.
pub fn resolve<S: Settings>(source: &str, assignments: &[String]) -> Result<S> {
    let defaults: Table = S::DEFAULTS.parse().expect("the defaults are TOML");
    let mut table = layered(defaults.clone(), source, assignments)?;
    S::complete(&mut table)?;
    let settings: S = table.try_into().map_err(one_line).map_err(|error| {
        let keys = dotted(&json!(defaults)).into_iter().map(|(key, _)| key).collect();
        bad_settings(format_args!("{error}{}", suggestion(explain::meant_key(&error, keys).as_deref())))
    })?;
    settings.validate().map(|()| settings)
}

pub fn to_toml(settings: &impl Serialize) -> Result<String> {
    toml::to_string(settings).map_err(bad_settings)
}

/// The first key whose value in `old` is not the one in `new`, with both values. `path` leads to them.
pub fn difference_at(path: &str, old: &serde_json::Value, new: &serde_json::Value) -> Option<String> {
    let Some((old_table, new_table)) = old.as_object().zip(new.as_object()) else {
        return (old != new)
            .then(|| format!("{} is {old} there, and {new} here", path.trim_start_matches('.')));
    };
    let mut keys = new_table.keys().chain(old_table.keys());
    keys.find_map(|key| difference_at(&format!("{path}.{key}"), &old[key], &new[key]))
}

struct Print<'a>(&'a str, &'a mut Output);

impl WithSettings for Print<'_> {
    fn run<S: Settings>(self) -> Result<()> {
        let settings: S = resolve(self.0, &[])?;
        let text = to_toml(&settings)?;
        self.1.answer(&settings, || explain::commented(&text, S::DEFAULTS))
    }
}

/// `trainer presets`.
pub fn show(name: Option<&str>, output: &mut Output) -> Result<()> {
    if let Some(name) = name {
        return area_of(name, &[])?.run(Print(name, output));
    }
    PRESETS.iter().try_for_each(|(name, text)| {
        let purpose = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        output.answer(&json!({ "name": name, "purpose": purpose }), || format!("{name:29} {purpose}"))
    })
}
