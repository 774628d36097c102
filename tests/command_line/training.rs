//! Real training of tiny models, the run directory, and devices.

use std::fs;
use std::path::Path;

use relator_models::Model;
use serde_json::Value;
use tempfile::tempdir;

use crate::word_models::{BRIEF, SMALL_GRAPH};
use crate::{run, run_in};

const TINY: &str = "train wu-tiny --device cpu --json";

pub fn metrics(dir: &Path) -> Vec<Value> {
    let text = fs::read_to_string(dir.join("metrics.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn losses(dir: &Path) -> Vec<f64> {
    metrics(dir).iter().filter_map(|record| record["loss"].as_f64()).collect()
}

pub fn best(dir: &Path) -> Model {
    Model::from_bytes(&fs::read(dir.join("best.safetensors")).unwrap()).unwrap()
}

#[test]
fn a_tiny_model_is_trained_exported_and_loaded_and_its_score_improves() {
    let dir = tempdir().unwrap();
    let score = |name: &str, options: &str| {
        assert!(run_in(&dir, &format!("{TINY} --out {name}{options}")).ok().stderr.contains("device: cpu"));
        run_in(&dir, &format!("export {name} --out {name}.safetensors")).ok();
        let answer = run_in(&dir, &format!("eval {name}.safetensors --device cpu --json")).ok().lines();
        answer[0]["rows"][0]["per_sample"]["value"].as_f64().unwrap()
    };
    let untrained = score("untrained", " --set pretraining.tokens=1 --set self_training.rounds=0");
    let pretrained = score("pretrained", " --set self_training.rounds=0");
    let trained = score("trained", "");
    assert!(
        untrained < 0.1 && pretrained > 0.4 && trained > pretrained + 0.05,
        "{untrained} {pretrained} {trained}"
    );

    run_in(&dir, "wu generate --n 2 --count 5 --model trained.safetensors").ok();
    run_in(&dir, "export trained --out trained.safetensors").fails(2, "--force");
    run_in(&dir, "eval trained/checkpoint.safetensors").fails(2, "is a checkpoint, not a model");
    assert!(fs::read_to_string(dir.path().join("trained/curves.svg")).unwrap().contains("Validation score"));
}

/// Runs `train`, which has `--json`, into `whole` at once and into `broken` a round at a time.
pub fn assert_resumes_exactly(dir: &Path, train: &str) {
    run_in(dir, &format!("{train} --out whole")).ok();
    let step = || {
        run_in(dir, &format!("{train} --out broken --minutes 0.0000001")).ok().lines()[0]["finished"] == true
    };
    assert!(!step() && (0..20).any(|_| step()));

    let (whole, broken) = (dir.join("whole"), dir.join("broken"));
    assert_eq!(best(&whole).weights, best(&broken).weights);
    assert_eq!(losses(&whole), losses(&broken));
}

#[test]
fn a_run_that_is_stopped_after_every_round_ends_as_an_unbroken_one() {
    assert_resumes_exactly(tempdir().unwrap().path(), TINY);
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("thesis.tex"), "").unwrap();
    run_in(&dir, &format!("{TINY} --out .")).fails(2, "is not a run directory");
    fs::create_dir(dir.path().join("runs")).unwrap();
    run_in(&dir, "reproduce wu --out . --tokens 1").fails(2, "is not a reproduction");
    run_in(&dir, &format!("{TINY} --out run")).ok();
    run_in(&dir, &format!("{TINY} --out run --set seed=2")).fails(2, "seed is 1 there, and 2 here");
    assert!(run_in(&dir, &format!("{TINY} --out run")).ok().stderr.contains("had already finished"));
}

#[test]
fn a_printed_preset_trains_and_a_model_can_be_trained_on() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("mine.toml"), run("presets wu-tiny").ok().stdout).unwrap();
    run_in(&dir, "train mine.toml --device cpu --out first --set pretraining.tokens=1e5").ok();
    run_in(&dir, &format!("{TINY} --out second --init first")).ok();
    let first_loss = |name| metrics(&dir.path().join(name))[0]["loss"].as_f64().unwrap();
    assert!(first_loss("second") < first_loss("first"));
    assert_eq!(best(&dir.path().join("second")).card.training.started_from.unwrap().preset, "mine.toml");
    run_in(&dir, &format!("{TINY} --out third --init wu-n3")).fails(2, "--init needs the same [model]");
}

#[test]
fn bad_settings_are_named() {
    let dir = tempdir().unwrap();
    for (setting, message) in [
        ("model.layer=2", "unknown field `layer`"),
        ("model.width=30", "model.width (30) must split"),
        ("model.method=mask", "at least 3"),
        ("batch_rows=10", "batch_rows is 10"),
        ("optimizer.rate=nan", "optimizer.rate is NaN"),
        ("seed", "write key=value"),
    ] {
        run_in(&dir, &format!("{TINY} --out run --set {setting}")).fails(2, message);
    }
    run_in(&dir, "train wu-huge --out run").fails(2, "the presets are");
    assert!(!dir.path().join("run").exists());
}

#[test]
fn a_mistyped_name_gets_a_suggestion_and_a_printed_preset_its_comments() {
    for (typed, meant) in [
        ("wu-tiny --set model.layer=2", "model.layers"),
        ("wu-tiny --set layers=2", "model.layers"),
        ("braid --set optimiser.rate=1", "optimizer"),
        ("word-tiny --set model.product.plains=2", "model.product.planes"),
        ("wu-tiyn", "wu-tiny"),
    ] {
        run(&format!("data {typed}")).fails(2, &format!("did you mean `{meant}`?"));
    }
    let printed = run("presets wu-tiny").ok().stdout;
    assert!(printed.contains("a row holds one token.\nbatch_rows = 1024\n# On CUDA"), "{printed}");
    assert!(printed.contains("# [distillation]") && printed.contains("# single = 1.0"));
}

#[test]
fn every_preset_takes_a_step() {
    let dir = tempdir().unwrap();
    for preset in run("presets --json").ok().lines() {
        let name = preset["name"].as_str().unwrap();
        let brief = match name.split('-').next().unwrap() {
            _ if name.ends_with("translator") => "--set words=1 --set batch_words=2 --set scoring.words=1",
            "wu" => {
                "--set pretraining.tokens=1 --set self_training.rounds=0 --set scoring.prefixes=1 \
                     --set scoring.samples=1 --set batch_rows=1024"
            }
            "braid" => {
                "--set imitation.rounds=1 --set imitation.words=4 --set reinforcement.iterations=1 \
                        --set scoring.words=1"
            }
            _ => &format!("--set steps=1 {BRIEF} {SMALL_GRAPH}"),
        };
        // At the paper's 50M, scoring every layer would take minutes.
        let layers = if name.starts_with("wu-paper") { " --set model.layers=1" } else { "" };
        run_in(&dir, &format!("train {name} --device cpu --out {name} {brief}{layers}")).ok();
        assert!(losses(&dir.path().join(name))[0].is_normal(), "{name}");
    }
}

#[test]
fn a_missing_device_is_an_error_and_a_present_one_agrees_with_the_cpu() {
    run("wu generate --n 3 --device cuda:99").fails(1, "trainer devices");
    for device in run("devices --check --json").ok().lines() {
        let is_gpu = device["available"] == true && device["device"] != "cpu";
        assert_eq!(is_gpu, device["errors"]["gradients"].as_f64().is_some_and(|error| error < 0.1));
        // The CI script installs Mesa's software Vulkan, so there wgpu must have been checked.
        assert!(is_gpu || device["device"] != "wgpu" || std::env::var_os("CI").is_none());
    }
}

#[test]
fn reproduce_writes_every_row_and_figure_and_resumes_after_a_move() {
    let dir = tempdir().unwrap();
    let small = "--set model.layers=1 --set model.width=24 --set batch_rows=1024";
    let reproduce = |out| {
        let command = format!("reproduce wu --out {out} --n 3 --tokens 30000 --device cpu --json {small}");
        run_in(&dir, &command).ok().lines().remove(0)
    };
    let results = reproduce("paper");
    let [rows, appendix, translator] =
        ["table_2", "appendix", "translator"].map(|key| results[key].as_array().unwrap());
    let names: Vec<_> = appendix.iter().filter(|row| row["n"] == 3).map(|row| &row["name"]).collect();
    assert_eq!(names[2..], ["lstm, τ = 2", "sanov", "orbit", "sarkar", "activation", "seqgan"]);
    assert!(appendix.iter().all(|row| row["row"]["per_sample"]["trials"].as_u64().unwrap() > 0));
    assert!(translator[0]["loss"].as_f64().unwrap() > 0.0);
    assert_eq!(rows.len(), 10);
    assert!(
        rows[3..9].iter().all(|row| row["budget"][0].as_u64().unwrap() > 10_000 && row["beam"].is_object())
    );
    let report = fs::read_to_string(dir.path().join("paper/report.md")).unwrap();
    assert!(report.contains("| greedy       | .479 "));
    for figure in
        ["1", "3-n3", "4-n3", "5-lengths", "5-letters", "6", "7"].map(|name| format!("figure-{name}.svg"))
    {
        assert!(report.contains(&figure) && dir.path().join("paper").join(figure).exists());
    }

    fs::rename(dir.path().join("paper"), dir.path().join("moved")).unwrap();
    assert_eq!(reproduce("moved"), results);
}
