//! `trainer bench`.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::{commands, run, run_in, shell};

fn number(line: &Value, field: &str) -> f64 {
    line[field].as_f64().unwrap_or_else(|| panic!("no {field} in {line}"))
}

#[test]
fn every_command_has_a_case() {
    let cases = run("bench --list --json").ok().stdout;
    for (command, _) in commands().iter().filter(|(_, help)| !help.contains("\nCommands:")) {
        let name = command.replace("trainer", "command").replace(' ', "/");
        assert!(cases.contains(&format!("\"{name}/")), "add `{command}` to trainer/src/bench/commands.rs");
    }
}

#[test]
fn each_kind_of_case_is_measured_and_leaves_nothing() {
    let dir = tempdir().unwrap();
    let cases =
        "train/wu-tiny generate/gpt2/64 generate/rotary/1 words/n3 batches command/wu/merge command/export";
    let script =
        format!("TMPDIR=$PWD trainer bench {cases} --seconds 0 --set model.layers=1 --device cpu --json");
    let lines = shell(&dir, &script).ok().lines();
    let [training, many, one, _, _, few_cycles, many_cycles, _] = &lines[..] else { panic!("{lines:?}") };
    assert!((700.0..1000.0).contains(&number(training, "count")), "only predicted tokens count: {training}");
    assert!(number(training, "first_step_seconds") > 0.0);
    assert_eq!([number(many, "count"), number(one, "count")], [64.0 * 195.0, 195.0]);
    for field in ["cpu_seconds", "peak_bytes"] {
        assert!(number(few_cycles, field) < number(many_cycles, field), "{few_cycles} {many_cycles}");
    }
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 0);
}

#[test]
fn a_run_is_timed_to_the_end_of_its_first_stage() {
    let line = run("bench train/wu-tiny --seconds 100 --set pretraining.tokens=20480 --device cpu --json");
    let line = line.ok().lines().remove(0);
    assert_eq!(line["steps"], 19);
    assert!((0.0..1.0).contains(&number(&line, "waiting_share")));
}

#[test]
fn kept_inputs_are_what_their_names_say() {
    let dir = tempdir().unwrap();
    run_in(&dir, "bench command/braid/predict/large command/word/equal/artin-small --seconds 0 --keep .")
        .ok();
    assert_eq!(run_in(&dir, "braid check --file trivial-1000.in --json").ok().lines()[0]["trivial"], true);
    let equality = run_in(&dir, "word equal --group artin101 --file artin101_pair-20.in --json");
    assert_eq!(equality.ok().lines()[0]["verdict"], "equal");
}

#[test]
fn mistakes_are_named() {
    run("bench trian").fails(2, "no case is called `trian`");
    run("bench train/wu-n44").fails(2, "did you mean `wu-n4`");
    let partly = run("bench train/wu-tiny words/n3 --set model.layers=0 --seconds 0 --json");
    partly.fails(2, "model.layers is 0");
    assert!(partly.lines()[0]["error"].is_string() && partly.lines()[1]["unit"] == "words");
    run("bench train/wu-tiny --set pretraining.tokens=1").fails(2, "needs two steps");
    run("bench --seconds=-1").fails(2, "a number of seconds");
}
