//! `word equal` and `word length`, and how groups get in.

use std::fs;

use serde_json::{Value, json};

use crate::{piped, run, run_in};

#[test]
fn lengths_in_bs12_agree_with_the_outside_answers() {
    let data = include_str!("../data/bs12_geodesic.jsonl");
    let answers = piped("word length --group bs12 --file - --json", data).ok().lines();
    assert_eq!(answers.len(), data.lines().count());
    for (answer, line) in answers.iter().zip(data.lines()) {
        let length = &serde_json::from_str::<Value>(line).unwrap()["length"];
        let witness = json!(answer["witness"].as_array().unwrap().len());
        assert_eq!([&answer["lower"], &answer["upper"], &witness], [length; 3], "{line}");
    }
}

#[test]
fn a_bad_line_gets_its_error_and_the_rest_their_verdicts() {
    let ran = piped("word equal --group bs12 --file - --json", "baB = a^2\n\na = 1\na = c\n[1] = a\n");
    let answers = ran.lines();
    let verdicts: Vec<Value> =
        answers.iter().map(|answer| json!([answer["line"], answer["verdict"]])).collect();
    assert_eq!(json!(verdicts), json!([[1, "equal"], [3, "different"], [4, null], [5, "equal"]]));
    assert!(answers[2]["error"].as_str().unwrap().starts_with("column 5"));
    ran.fails(2, "1 bad line");
}

#[test]
fn proofs_are_told_in_steps() {
    let told = run("word equal s1s2s1=s2s1s2 --group [[1,3],[3,1]]").ok().stdout;
    assert!(
        told.contains("Equal, proved.") && told.contains("= s2 s1 s2   s₁ s₂ s₁ = s₂ s₁ s₂, by the braid"),
        "{told}"
    );
    let told = run("word equal ab ba --group bs12 --proof").ok().stdout;
    assert!(told.contains("Different, proved.") && told.contains("ba   x ↦ 2x + 2"), "{told}");
}

#[test]
fn an_unknown_is_an_answer() {
    let question = "word equal a=1 --group <a,b|a^b=a^2,b^a=b^2> --json";
    assert_eq!(run(question).ok().lines()[0]["verdict"], "equal");
    let answer = &run(&format!("{question} --budget 10")).ok().lines()[0];
    assert_eq!((&answer["verdict"], &answer["certificate"]), (&json!("unknown"), &Value::Null));
}

#[test]
fn a_group_may_be_in_a_file() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("d5.txt"), "\u{feff}# A pentagon\r\n<r, s |\r\n  r^5, s^2,\r\n  (rs)^2>\r\n")
        .unwrap();
    fs::write(dir.path().join("bad.csv"), "1,3,2\n3,1,3\n2,4,1\n").unwrap();
    assert_eq!(
        run_in(&dir, "word length sr^6s --group d5.txt --json").ok().lines()[0]["witness"],
        json!([-1])
    );
    run_in(&dir, "word length s1 --group bad.csv")
        .fails(2, "bad.csv, line 3, column 3: `4` in row 3, column 2");
    run_in(&dir, "word length s1 --group missing.txt").fails(2, "cannot read missing.txt");
    run_in(&dir, "word length a --group <a,b|ac>").fails(2, "in the group, column 7: `c` is not a generator");
}
