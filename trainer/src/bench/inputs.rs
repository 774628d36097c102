//! The seeded inputs of the commands. The name `KIND-SIZE.in` says what each holds.

use std::iter::repeat_with;
use std::path::Path;

use relator_algebra::random::{Random, reduced_word, seeded};
use relator_algebra::word::Group;
use relator_algebra::word::tasks::{Sampler, Variant};
use relator_algebra::wu::{Rank, construct};
use relator_algebra::{Letter, Word};
use serde_json::{Value, json};

use crate::areas::Settings;
use crate::failure::Result;
use crate::training::Launch;
use crate::{device, files, presets, wu};

const STRANDS: Letter = 8;

/// Writes into `dir` the inputs that a command's `line` names.
pub fn write_all(line: &str, dir: &Path, seed: u64) -> Result<()> {
    for (stem, _) in line.split(' ').filter_map(|argument| argument.split_once(".in")) {
        let (kind, size) = stem.split_once('-').expect("an input has a kind and a size");
        let (path, size) = (dir.join(format!("{stem}.in")), size.parse().expect("a size"));
        if kind == "runs" {
            (0..size).try_for_each(|run| short_run(&path.join(run.to_string()), seed + run as u64))?;
        } else {
            let lines = lines(kind, size, &mut seeded(seed, 0))?;
            files::write(&path, lines.iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes())?;
        }
    }
    Ok(())
}

/// `size` counts the letters of a word, of a pair together, or the lines of `cycles`.
fn lines(kind: &str, size: usize, random: &mut Random) -> Result<Vec<Value>> {
    let word = |word: Word| json!({ "word": word });
    let pair = |left: Word, right: Word| json!({ "left": left, "right": right });
    let mut cycle = || construct(random, Rank::new(4).expect("4 is a rank"), &[]);
    Ok(vec![match kind {
        "cycles" => return Ok(repeat_with(cycle).take(size).map(word).collect()),
        "cycle" => {
            let mut product = Word::default();
            while product.len() < size {
                cycle().letters().for_each(|letter| product.push_reducing(letter));
            }
            word(product)
        }
        "braid" => word(reduced_word(random, STRANDS as usize - 1, size)),
        "braids" => {
            let [left, right] = equal_braids(random, size);
            pair(left, right)
        }
        "trivial" => {
            let [left, right] = equal_braids(random, size);
            word(left.times(&right.inverse()))
        }
        _ => {
            let group = if kind.starts_with("bs12") { Group::bs12() } else { Group::artin101() };
            let sampler = Sampler::new(&group)?;
            if kind.ends_with("_pair") {
                let triplet = sampler.test_triplet(random, Variant::Paper, size / 2)?;
                pair(triplet.anchor, triplet.positive)
            } else {
                word(sampler.unreduced(random, size))
            }
        }
    }])
}

/// wΔ and Δw′, where w′ is w turned over. They share no spelling.
fn equal_braids(random: &mut Random, crossings: usize) -> [Word; 2] {
    let twist: Word = (1..STRANDS).flat_map(|last| (1..=last).rev()).collect();
    let word = reduced_word(random, STRANDS as usize - 1, crossings / 2 - twist.len());
    let turned = word.letters().map(|letter| letter.signum() * STRANDS - letter).collect();
    [word.times(&twist), twist.times(&turned)]
}

fn short_run(dir: &Path, seed: u64) -> Result<()> {
    let set = [format!("seed={seed}"), "pretraining.tokens=1024".into(), "self_training.rounds=0".into()];
    let settings: wu::Settings = presets::resolve("wu-tiny", &set)?;
    settings.train(Launch::whole("wu-tiny", dir, &device::cpu())).map(drop)
}
