//! What `trainer bench` measures, by name.

use std::fmt;

use super::commands::{COMMANDS, LONG_COMMANDS};
use crate::areas::Settings;
use crate::failure::{Failure, Result};
use crate::presets;

/// The words that a freshly drawn network writes have this many letters.
const FRESH_LETTERS: usize = 200;

/// GPT-2 as other programs train it, and our own design with its exact inputs and its optimiser.
const DESIGNS: [(&str, &[&str]); 2] = [
    ("gpt2", &["model.architecture=gpt2", "model.residual_inputs=false", "optimizer.kind=adamw"]),
    ("rotary", &[]),
];

/// Layers and width; the words and their length in another program's batch, which has as many rows as
/// ours; and the cap on our words for n = 5, under which a row's word is about as long as theirs.
const SHAPES: [(usize, usize, usize, usize, usize); 3] =
    [(4, 128, 16, 256, 330), (4, 128, 256, 256, 330), (16, 512, 16, 400, 600)];

const PRESETS: [&str; 4] = ["wu-n4", "braid", "word-bs12-embedding", "word-graph"];
const LONG_PRESETS: [&str; 2] = ["word-paper-bs12-embedding", "word-paper-artin101-embedding"];

#[derive(Clone)]
pub struct Case {
    pub name: String,
    /// Whether it takes a CPU too long for the default run.
    pub long: bool,
    pub work: Work,
}

#[derive(Clone)]
pub enum Work {
    Train(Recipe),
    /// With so many words side by side.
    Generate(Network, usize),
    /// The paper's training words for this n, on one core.
    Words(usize),
    /// A generator's pretraining words, drawn and packed, with no network to wait for.
    Batches(Recipe),
    /// The arguments of `trainer`.
    Command(&'static str),
}

#[derive(Clone)]
pub enum Network {
    Shipped(&'static str),
    Fresh(Recipe),
}

/// A preset or a file, and changes to it.
#[derive(Clone)]
pub struct Recipe {
    pub source: String,
    pub set: Vec<String>,
}

impl Recipe {
    fn of(source: &str) -> Recipe {
        Recipe { source: source.into(), set: Vec::new() }
    }

    fn transformer(design: &[&str], layers: usize, width: usize, more: &[String]) -> Recipe {
        let shape = [("layers", layers), ("width", width), ("heads", width / 32)];
        let shape = shape.map(|(key, value)| format!("model.{key}={value}"));
        let design = design.iter().map(|&assignment| assignment.to_owned());
        Recipe { source: "wu-n4".into(), set: design.chain(shape).chain(more.iter().cloned()).collect() }
    }

    /// With the flags of `trainer bench`.
    pub fn under(&self, args: &super::Args) -> Recipe {
        let set = [&self.set[..], &[format!("seed={}", args.seed)], &args.set].concat();
        Recipe { source: self.source.clone(), set }
    }

    pub fn resolve<S: Settings>(&self) -> Result<S> {
        presets::resolve(&self.source, &self.set)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.source)?;
        self.set.iter().try_for_each(|assignment| write!(formatter, " --set {assignment}"))
    }
}

impl fmt::Display for Work {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Work::Train(recipe) => write!(formatter, "steps of {recipe}"),
            Work::Generate(Network::Shipped(name), _) => write!(formatter, "sampling by {name}"),
            Work::Generate(Network::Fresh(recipe), _) => write!(formatter, "sampling by a fresh {recipe}"),
            Work::Words(n) => write!(formatter, "the paper's training words for n = {n}"),
            Work::Batches(recipe) => write!(formatter, "batches for {recipe}"),
            Work::Command(line) => write!(formatter, "trainer {line}"),
        }
    }
}

fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: String, long, work| cases.push(Case { name, long, work });
    for (layers, width, words, length, cap) in SHAPES {
        for (name, design) in DESIGNS {
            let rows = words * length;
            // The run must outlast the timing on any GPU.
            let endless = "pretraining.tokens=1e11".into();
            let more = [
                format!("batch_rows={rows}"),
                "model.n=5".into(),
                format!("model.max_length={cap}"),
                endless,
            ];
            let work = Work::Train(Recipe::transformer(design, layers, width, &more));
            add(format!("train/{name}/{layers}x{width}/{words}x{length}"), rows > 4096, work);
        }
    }
    for name in PRESETS.into_iter().chain(LONG_PRESETS) {
        add(format!("train/{name}"), LONG_PRESETS.contains(&name), Work::Train(Recipe::of(name)));
    }
    for streams in [1, 64, 1024] {
        for (name, design) in DESIGNS {
            let recipe = Recipe::transformer(design, 4, 128, &[format!("model.max_length={FRESH_LETTERS}")]);
            let work = Work::Generate(Network::Fresh(recipe), streams);
            add(format!("generate/{name}/{streams}"), streams > 64, work);
        }
        add(format!("generate/wu-n4/{streams}"), false, Work::Generate(Network::Shipped("wu-n4"), streams));
    }
    for n in 3..=5 {
        add(format!("words/n{n}"), false, Work::Words(n));
    }
    add("batches/wu-n4".into(), false, Work::Batches(Recipe::of("wu-n4")));
    for (commands, long) in [(COMMANDS, false), (LONG_COMMANDS, true)] {
        for (variant, line) in commands {
            let name = format!("command/{}/{variant}", super::commands::path(line).join("/"));
            add(name, long, Work::Command(line));
        }
    }
    cases
}

/// The cases that `patterns` name. No pattern names them all.
pub fn choose(patterns: &[String], with_long: bool) -> Result<Vec<Case>> {
    let all = all();
    let wanted = |case: &&Case| with_long || !case.long;
    let matching = |pattern: &String| {
        let pattern = pattern.trim_end_matches('/');
        let is_below =
            |case: &&Case| case.name.strip_prefix(pattern).is_some_and(|rest| rest.starts_with('/'));
        let below: Vec<&Case> = all.iter().filter(is_below).collect();
        match (all.iter().find(|case| case.name == pattern), pattern.strip_prefix("train/")) {
            (Some(case), _) => Ok(vec![case.clone()]),
            _ if below.iter().any(wanted) => Ok(below.into_iter().filter(wanted).cloned().collect()),
            _ if !below.is_empty() => Ok(below.into_iter().cloned().collect()),
            (_, Some(source)) => {
                Ok(vec![Case { name: pattern.into(), long: false, work: Work::Train(Recipe::of(source)) }])
            }
            _ => {
                Err(Failure::Input(format!("no case is called `{pattern}`; `trainer bench --list` has them")))
            }
        }
    };
    if patterns.is_empty() {
        return Ok(all.iter().filter(wanted).cloned().collect());
    }
    Ok(patterns.iter().map(matching).collect::<Result<Vec<_>>>()?.concat())
}
