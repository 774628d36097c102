//! `braid untangle`, its agents, and their training.

use std::fs;

use relator_algebra::braid::Strands;
use relator_algebra::moves::{Move, replay};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::training::{assert_resumes_exactly, losses};
use crate::{piped, run, run_in};

const FIGURE_1: &str = "2,3,3,-3,-3,1,3,-1,-2,-3,-2,3";

/// Every `nth` line of a file in `tests/data` that is `wanted`, with the answer of `method`.
fn answers(name: &str, method: &str, nth: usize, wanted: fn(&Value) -> bool) -> Vec<(Value, Value)> {
    let text =
        fs::read_to_string(format!("{}/../tests/data/{name}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    let lines: Vec<Value> = lines.filter(wanted).step_by(nth).collect();
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let answers = piped(&format!("braid untangle --json --file - --method {method}"), &input).ok().lines();
    assert!(!lines.is_empty() && lines.len() == answers.len());
    lines.into_iter().zip(answers).collect()
}

/// The number of moves, if they really empty the word.
fn solved_in(answer: &Value) -> Option<u64> {
    let word: Vec<i32> = serde_json::from_value(answer["word"].clone()).unwrap();
    let moves: Vec<Move> = serde_json::from_value(answer["moves"].clone()).unwrap();
    let rest = replay(&word, &moves, &Strands(answer["strands"].as_u64().unwrap() as usize)).unwrap();
    assert_eq!(answer["solved"], rest.is_empty());
    rest.is_empty().then_some(moves.len() as u64)
}

fn share(answers: &[(Value, Value)], holds: impl Fn(&Value, u64) -> bool) -> f64 {
    let good =
        answers.iter().filter(|(line, answer)| solved_in(answer).is_some_and(|moves| holds(line, moves)));
    good.count() as f64 / answers.len() as f64
}

#[test]
fn the_shipped_agent_keeps_its_scores() {
    let alone = answers("trivial_braids", "policy", 1, |line| line["family"] == "uniform");
    assert!(share(&alone, |_, moves| moves <= 50) >= 0.995);
    let short = answers("trivial_braids", "beam", 4, |line| line["min_moves"].is_u64());
    assert!(share(&short, |line, moves| moves <= line["min_moves"].as_u64().unwrap()) >= 0.98);

    let moves = |method| {
        let hardest = answers("trivial_braids_hard", method, 4, |line| line["strands"] == 8);
        hardest.iter().map(|(_, answer)| solved_in(answer)).collect::<Vec<_>>()
    };
    let (ours, by_length) = (moves("beam --budget 1500"), moves("length --budget 1500"));
    assert!(ours.iter().all(Option::is_some) && by_length.contains(&None));
    assert!(ours.iter().zip(by_length).all(|(ours, theirs)| theirs.is_none() || *ours < theirs));
}

#[test]
fn auto_always_untangles_and_names_the_method() {
    assert_eq!(share(&answers("needs_insertion", "auto", 2, |_| true), |_, _| true), 1.0);
    let answer = |arguments: &str| run(&format!("braid untangle --json {arguments}")).ok().lines().remove(0);
    assert_eq!(answer(FIGURE_1)["method"], "beam");
    for arguments in [&format!("{FIGURE_1} --budget 2"), "[(aba)^2,(aB)^500]"] {
        let answer = answer(arguments);
        assert!(answer["method"] == "handle" && solved_in(&answer).is_some());
    }
}

#[test]
fn every_method_takes_the_empty_braid_and_none_searches_a_knotted_one() {
    for method in ["auto", "policy", "beam", "paper", "exact", "cancel", "walls", "length", "handle"] {
        let input = "{\"strands\": 1, \"word\": []}\n1,2,-1,-2\n1,3,-1,-3\n";
        let answers = piped(&format!("braid untangle --json --file - --method {method}"), input).ok().lines();
        assert_eq!(solved_in(&answers[0]), Some(0));
        assert_eq!(
            [&answers[1]["trivial"], &answers[1]["method"], &answers[1]["moves"]],
            [&json!(false), &Value::Null, &json!([])]
        );
        assert!(solved_in(&answers[2]) == Some(3) || method == "paper");
    }
}

#[test]
fn a_networks_failure_is_reported_and_not_repaired() {
    let ran = run(&format!("braid untangle {FIGURE_1} --method policy --budget 6")).ok();
    assert!(ran.stdout.contains("trivial, but the network alone did not untangle it"), "{}", ran.stdout);
}

#[test]
fn the_papers_agent_does_about_as_well_as_reported() {
    let answers = answers("trivial_braids", "paper", 1, |line| line["word"].as_array().unwrap().len() == 10);
    assert!(share(&answers, |_, _| true) > 0.87);
}

#[test]
fn preferences_are_probabilities_of_legal_moves() {
    let answer = run(&format!("braid predict {FIGURE_1} --json")).ok().lines().remove(0);
    let word: Vec<i32> = serde_json::from_value(answer["word"].clone()).unwrap();
    let mut total = 0.0;
    for preference in answer["preferences"].as_array().unwrap() {
        replay(&word, &[serde_json::from_value(preference["move"].clone()).unwrap()], &Strands(4)).unwrap();
        total += preference["probability"].as_f64().unwrap();
    }
    assert!((total - 1.0).abs() < 1e-4);
}

#[test]
fn what_an_agent_cannot_take_is_refused_with_the_cause() {
    run("braid untangle 4,-4 --method paper").fails(2, "at most 4 strands and 20 crossings");
    run("braid untangle (aA)^60 --method exact").fails(2, "120 crossings, and `exact` takes at most 100");
    run("braid untangle aA --model wu-n3").fails(2, "is a model for `wu`, not for `braid`");
    run("braid untangle aA --model braid-paper").fails(2, "for `--method paper`");
    run("braid untangle aA --method exact --model braid").fails(2, "uses no network");
    run("braid untangle 0,1,2 --base 0").fails(2, "two readings");
    run("braid predict a").fails(2, "not trivial");
    run("wu predict x --n 3 --model braid").fails(2, "is a model for `braid`, not for `wu`");
    run("train braid --out unused --set model.width=6").fails(2, "model.width is 6");
}

#[test]
fn a_tiny_agent_learns_and_a_resumed_run_ends_as_an_unbroken_one() {
    let dir = tempdir().unwrap();
    let train = "train braid-tiny --device cpu --json --set imitation.rounds=3 --set scoring.words=4";
    assert_resumes_exactly(dir.path(), train);
    let losses = losses(&dir.path().join("whole"));
    assert!(losses[2] < losses[0] / 2.0, "{losses:?}");
    let rows = run_in(&dir, "eval whole --trials 1 --json").ok().lines().remove(0);
    assert_eq!(rows["rows"].as_array().unwrap().len(), 12 * 7);
}

#[test]
fn reproduce_writes_both_plots_and_the_timing() {
    let dir = tempdir().unwrap();
    let results = run_in(&dir, "reproduce braid --out paper --budget 0.005 --json").ok().lines().remove(0);
    assert_eq!(
        [&results["by_crossings"], &results["by_steps"]].map(|rows| rows.as_array().unwrap().len()),
        [6, 5]
    );
    let read = |name: &str| fs::read_to_string(dir.path().join("paper").join(name)).unwrap();
    assert!(
        read("report.md").contains("Artin's action") && read("figure-4.svg").contains("cancel and commute")
    );
}
