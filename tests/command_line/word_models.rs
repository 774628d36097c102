//! Training WPNet, and its estimates beside the proofs.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::training::{assert_resumes_exactly, best};
use crate::{run, run_in};

const TINY: &str = "train word-tiny --device cpu --json";
/// The paper's network at a size for a test.
pub const SMALL_GRAPH: &str =
    "--set model.graph.width=8 --set model.graph.layers=1 --set model.graph.outputs=8";
pub const BRIEF: &str =
    "--set batch=2 --set scoring.trials=1 --set scoring.lengths=[10] --set data.longest=24";
const S4: &str = "<a,b|a^2,b^3,(ab)^4>";

fn rows(answer: &Value) -> &Vec<Value> {
    answer["scores"]["test"]["rows"].as_array().unwrap()
}

#[test]
fn a_tiny_model_learns_the_relator_from_short_words_and_keeps_it_on_long_ones() {
    let dir = tempdir().unwrap();
    let accuracy = |name: &str, options: &str| {
        let answer = run_in(&dir, &format!("{TINY} --out {name}{options}")).ok().lines().remove(0);
        let row = rows(&answer).iter().find(|row| row["length"] == 1000).unwrap();
        row["clear"]["value"].as_f64().unwrap()
    };
    let (untrained, trained) = (accuracy("untrained", " --set steps=1"), accuracy("trained", ""));
    assert!(untrained < 0.5 && trained > 0.95, "{untrained} {trained}");
}

#[test]
fn a_pasted_presentation_gets_a_model_that_no_other_group_may_use() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("group.txt"), S4).unwrap();
    run_in(&dir, &format!("word equal a=b --group {S4} --estimate")).fails(2, "trainer train word-own");
    run_in(&dir, &format!("{TINY} --group group.txt --out s4")).ok();
    assert_eq!(best(&dir.path().join("s4")).card.group, "<a, b | a^2, b^3, a b a b a b a b>");

    let ask = |equation: &str| {
        let answer =
            run_in(&dir, &format!("word equal {equation} --group {S4} --model s4 --json")).ok().lines();
        (answer[0]["verdict"].as_str().unwrap().to_owned(), answer[0]["similarity"].as_f64().unwrap())
    };
    let (equal, different) = (ask("abab=BaBa"), ask("ab=ba"));
    assert!(equal.0 == "equal" && equal.1 > 0.99 && different.0 == "different" && different.1 < 0.7);
    let text = run_in(&dir, &format!("word equal ab=ba --group {S4} --model s4")).ok().stdout;
    assert!(text.contains("Different, proved.") && text.contains("\nEstimate, not proved:"), "{text}");

    run_in(&dir, "word equal a=b --group bs12 --model s4").fails(2, "is a model for ⟨a, b |");
    run_in(&dir, &format!("word length ab --group {S4} --model s4")).fails(2, "this needs `length`");
    run_in(&dir, "word equal a=b --group bs12 --model wu-n3").fails(2, "is a model for `wu`");
    assert!(run("word equal a=b --group bs12 --json").ok().lines()[0].get("similarity").is_none());
}

#[test]
fn a_run_says_when_its_labels_are_only_bounds() {
    for (group, bounds) in [("bs12", false), (S4, false), ("<a,b|ba^2B=a^3>", true)] {
        let (dir, train) = (tempdir().unwrap(), "train word-own-length --device cpu --out run --set steps=1");
        let ran = run_in(&dir, &format!("{train} --group {group} {BRIEF}")).ok();
        assert_eq!(ran.stderr.contains("only upper bounds"), bounds);
        let data = best(&dir.path().join("run")).card.training.data;
        assert_eq!(data.concat().contains("only upper bounds"), bounds);
    }
}

#[test]
fn a_run_that_is_stopped_after_every_round_ends_as_an_unbroken_one() {
    // The second has dropout, and a plateau that cuts its rate.
    let impatient = format!("word-paper-bs12-length {SMALL_GRAPH} --set optimizer.plateau.patience=0");
    for preset in ["word-tiny", &impatient] {
        let train =
            format!("train {preset} --device cpu --json --set steps=90 --set scoring.validations=4 {BRIEF}");
        assert_resumes_exactly(tempdir().unwrap().path(), &train);
    }
}

#[test]
fn bad_settings_are_named() {
    let dir = tempdir().unwrap();
    for (options, message) in [
        ("--set model.product.rotation_size=7", "rotation_size is 7, but must be even"),
        ("--set model.product.rotations=0", "needs rotations, planes or window_layers"),
        ("--set model.kind=length", "window_layers is 0"),
        ("--set data.shortest=500", "data.shortest is 500"),
        ("--set optimizer.plateau.factor=2 --set optimizer.plateau.patience=1", "plateau.factor is 2"),
        ("--set group=3", "group must be a string"),
        ("--group <a,b|a^2,c>", "in the group"),
        ("--group <a|a>", "no word of this group could be proved different"),
    ] {
        run_in(&dir, &format!("{TINY} --out run {options}")).fails(2, message);
    }
    assert!(!dir.path().join("run").exists());
}

#[test]
fn the_shipped_models_estimate_beside_the_proofs() {
    let ask = |command: &str| run(&format!("word {command} --estimate --json")).ok().lines().remove(0);
    for (group, equal, different) in [
        ("bs12", "(baB)^5000=a^10000", "(baB)^5000=a^10001"),
        ("artin101", "s1*s2*s1=s2*s1*s2", "s1*s2=s2*s1"),
    ] {
        let similarity =
            |equation| ask(&format!("equal {equation} --group {group} --budget 0"))["similarity"].as_f64();
        assert!(similarity(equal).unwrap() > 0.95 && similarity(different).unwrap() < 0.7, "{group}");
    }
    for (group, word) in [("bs12", "abaBAbbaBBa"), ("artin101", "s7*s30*s9*s9^-1*s30^-1*s88")] {
        let answer = ask(&format!("length {word} --group {group}"));
        assert_eq!(answer["estimate"], answer["upper"]);
    }
    run("word length a^100001 --group bs12 --estimate").fails(2, "a model reads at most 100000");
}
