//! Scoring models of the word problem: `eval`, `word attack` and `reproduce word`.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::{run, run_in};

const TINY: &str = "train word-tiny --device cpu --set scoring.trials=1";

fn accuracy(scored: &Value) -> f64 {
    scored["accuracy"]["value"].as_f64().unwrap()
}

fn shortcut(row: &Value, name: &str) -> f64 {
    accuracy(row["shortcuts"].as_array().unwrap().iter().find(|each| each["shortcut"] == name).unwrap())
}

#[test]
fn eval_sets_a_model_beside_the_paper_and_the_shortcuts() {
    let dir = tempdir().unwrap();
    run_in(&dir, &format!("{TINY} --out run --set steps=1")).ok();
    let eval = "eval run --device cpu --trials 50 --longest 100";
    let answer = run_in(&dir, &format!("{eval} --json")).ok().lines().remove(0);
    let rows = answer["scores"]["choices"].as_array().unwrap();
    let names: Vec<String> = rows.iter().map(|row| format!("{} {}", row["variant"], row["length"])).collect();
    assert_eq!(names, [r#""paper" 50"#, r#""paper" 100"#, r#""hard" 50"#, r#""hard" 100"#]);
    // An untrained network gets no help from the algebra that the shortcuts use.
    assert!(accuracy(&rows[3]) < 0.8 && shortcut(&rows[1], "greedy-reduction") == 1.0);

    let text = run_in(&dir, eval).ok().stdout;
    assert!(text.contains("| .976, 0.60 ") && text.contains("affine mod 3"), "{text}");
    run_in(&dir, "eval run --device cpu --longest 5").fails(2, "is for 50 letters");
}

#[test]
fn rows_for_which_a_group_has_no_words_are_left_out() {
    let dir = tempdir().unwrap();
    run_in(&dir, &format!("{TINY} --out run --set steps=1 --group <a,b|[a,b]>")).ok();
    let text = run_in(&dir, "eval run --device cpu --trials 5 --longest 100").ok().stdout;
    assert!(text.contains("Some rows are left out") && text.contains("commutator"), "{text}");
    run_in(&dir, "word attack --group <a,b|[a,b]> --model run --device cpu --hard").fails(2, "commutator");
}

#[test]
fn the_last_letters_break_only_the_papers_cipher() {
    let dir = tempdir().unwrap();
    run_in(&dir, &format!("{TINY} --out run --set steps=1")).ok();
    let attack = |options: &str| {
        let command =
            format!("word attack --group bs12 --noise 100 --model run --device cpu --json {options}");
        run_in(&dir, &command).ok().lines().remove(0)
    };
    let (plain, hard) = (attack("--trials 200"), attack("--trials 200 --hard"));
    assert!(shortcut(&plain, "last-letters") == 1.0 && shortcut(&hard, "last-letters") < 0.6);
    assert_eq!(plain, attack("--trials 200 --seed 0"));
    assert_ne!(plain, attack("--trials 200 --seed 1"));
}

#[test]
fn the_shipped_models_break_the_hard_cipher() {
    for group in ["bs12", "artin101"] {
        let command =
            format!("word attack --group {group} --noise 500 --hard --trials 100 --device cpu --json");
        assert!(accuracy(&run(&command).ok().lines()[0]) > 0.95);
    }
}

#[test]
fn an_attack_that_cannot_run_says_why() {
    run("word attack --group <x|x>").fails(2, "the group is trivial");
    run("word attack --group <x|x^5> --device cpu").fails(2, "no model is shipped");
    run("word attack --group bs12 --noise 50001").fails(2, "--noise");
    run("word attack --group bs12 --trials 0").fails(2, "--trials");
}

#[test]
fn reproduce_writes_every_table_and_figure_and_resumes() {
    let dir = tempdir().unwrap();
    let small = "--set model.graph.width=8 --set model.graph.layers=1 --set batch=2 --set scoring.trials=1";
    let command =
        format!("reproduce word --out paper --group bs12 --budget 0.001 --device cpu --json {small}");
    let results = run_in(&dir, &command).ok().lines().remove(0);
    let networks = results["networks"].as_array().unwrap();
    assert_eq!(networks.len(), 11);
    for network in networks {
        let has_exact_inputs = network["exact_inputs"] != serde_json::json!([]);
        assert_eq!(has_exact_inputs, network["network"] == "exact-inputs", "{network}");
    }

    let report = fs::read_to_string(dir.path().join("paper/report.md")).unwrap();
    for text in ["## Table 2", "## Table 3", "## Table 4", "| .803, 0.26 ", "| exact-inputs | hard "] {
        assert!(report.contains(text), "{text} is not in {report}");
    }
    let figures: Vec<&str> = report.split(['(', ')']).filter(|part| part.ends_with(".svg")).collect();
    assert!(figures.len() == 7 && figures.iter().all(|name| dir.path().join("paper").join(name).exists()));
    assert_eq!(run_in(&dir, &command).ok().lines()[0], results);
}
