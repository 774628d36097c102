//! `wu generate` and `eval`, with the shipped models and the baselines.

use std::collections::BTreeSet;

use relator_algebra::Word;
use relator_algebra::wu::{self, Core, Rank};
use serde_json::{Value, json};

use crate::{piped, run, run_in};

fn word(value: &Value) -> Word {
    serde_json::from_value(value.clone()).unwrap()
}

/// Runs `wu generate`, checks that it gave `count` distinct cycles, and returns their classes.
fn classes(n: usize, count: usize, options: &str) -> Vec<Option<i64>> {
    let answers = run(&format!("wu generate --n {n} --count {count} {options}")).ok().lines();
    let cores: BTreeSet<Core> = answers.iter().map(|answer| Core::of(&word(&answer["word"]))).collect();
    assert!(answers.len() == count && cores.len() == count);
    let class = |answer: &Value| {
        let check = wu::check(&word(&answer["word"]), Rank::new(n).unwrap());
        assert!(check.cycle && !check.reduced.is_empty() && json!(check.class) == answer["class"]);
        check.class
    };
    answers.iter().map(class).collect()
}

#[test]
fn the_shipped_models_write_distinct_verified_cycles() {
    assert!(classes(3, 20, "--json").iter().all(Option::is_some));
    assert!(classes(4, 20, "--json").iter().all(Option::is_some));
    assert!(classes(5, 5, "--json").iter().all(Option::is_none));
    classes(4, 5, "--json --method beam");
}

#[test]
fn a_folder_with_a_shipped_models_name_does_not_replace_it() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("wu-n3")).unwrap();
    run_in(&dir, "wu generate --n 3 --count 1").ok();
}

#[test]
fn nontrivial_prints_class_one_alone() {
    for (n, method) in [(3, "network"), (4, "network"), (4, "construct"), (3, "greedy")] {
        assert_eq!(classes(n, 5, &format!("--json --nontrivial --method {method}")), [Some(1); 5]);
    }
    run("wu generate --n 5 --nontrivial").fails(2, "the class is unknown");
    run("wu generate --n 3 --nontrivial --method boundary --budget 50").fails(1, "only 0 distinct");
}

#[test]
fn the_papers_baselines_find_cycles() {
    for method in ["random", "evolutionary", "greedy"] {
        classes(3, 3, &format!("--json --method {method}"));
    }
}

#[test]
fn a_prefix_is_kept_and_a_seed_repeats() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| run(&format!("wu generate --n 3 --prefix -1,2,2 --seed {seed} --json")).ok());
    assert!(first.stdout == again.stdout && first.stdout != other.stdout);
    assert!(first.lines().iter().all(|answer| word(&answer["word"]).starts_with(&[-1, 2, 2])));
    run("wu generate --n 3 --prefix x^201").fails(2, "the prefix has 201 letters");
    run("wu generate --n 3 --prefix x^201 --method greedy").fails(2, "the limit for n = 3 is 200");
    run("wu generate --n 6").fails(2, "no model is shipped for n = 6");
    run("wu generate --n 3 --model wu-n4").fails(2, "is a model for n = 4, not 3");
}

#[test]
fn raw_prints_every_attempt_in_order() {
    let ran = piped("wu generate --n 3 --raw --file - --samples 2 --json", "xyz\nxq\nx^200\n");
    assert_eq!(ran.status, 2);
    let answers = ran.lines();
    assert_eq!(answers.iter().map(|answer| &answer["line"]).collect::<Vec<_>>(), [1, 1, 2, 3, 3]);
    assert!(answers[0]["prefix"] == json!([1, 2, 3]) && answers[2]["error"].is_string());
    assert_eq!((&answers[4]["cycle"], &answers[4]["class"]), (&json!(false), &Value::Null));
}

fn eval(model: &str) -> Vec<Value> {
    let answer =
        run(&format!("eval {model} --prefixes 40 --prefix-length 5 --device cpu --json")).ok().lines();
    answer[0]["rows"].as_array().unwrap().clone()
}

fn share(row: &Value, name: &str) -> f64 {
    row[name]["value"].as_f64().unwrap()
}

#[test]
fn the_shipped_models_keep_their_scores() {
    for model in ["wu-n3", "wu-n4", "wu-n5"] {
        let network = &eval(model)[0];
        for name in ["per_sample", "any_of", "distinct_cores", "surviving_prefixes", "indecomposable_cores"] {
            assert!(share(network, name) >= 0.9, "{model}: {name} {}", network[name]);
        }
    }
    for model in ["wu-n3-nontrivial", "wu-n4-nontrivial"] {
        assert!(share(&eval(model)[0], "nontrivial_per_sample") >= 0.9, "{model}");
    }
}

#[test]
fn eval_exposes_each_trick() {
    let rows = eval("wu-n3");
    let row = |method: &str| rows.iter().find(|row| row["method"] == method).unwrap();
    for (method, giveaway) in [
        ("conjugation-trick", "distinct_cores"),
        ("product-trick", "indecomposable_cores"),
        ("boundary", "nontrivial"),
    ] {
        assert!(share(row(method), "any_of") == 1.0 && share(row(method), giveaway) < 0.1, "{}", row(method));
    }
}
