//! `wu check`, `wu shorten` and `wu braid`, and how words get in.

use serde_json::{Value, json};

use crate::{piped, run};

/// Checks every line of a data file, and compares the `fields` that it gives.
fn assert_agrees(data: &str, fields: &[&str]) {
    let rows: Vec<Value> = data.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for rows in rows.chunk_by(|a, b| a["n"] == b["n"]) {
        let input: String = rows.iter().map(|row| format!("{}\n", row["word"])).collect();
        let answers = piped(&format!("wu check --n {} --file - --json", rows[0]["n"]), &input).ok().lines();
        assert_eq!(answers.len(), rows.len());
        for (answer, row) in answers.iter().zip(rows) {
            fields.iter().for_each(|field| assert_eq!(answer[field], row[field], "{row}"));
        }
    }
}

#[test]
fn check_agrees_with_the_outside_answers() {
    assert_agrees(include_str!("../data/wu_membership.jsonl"), &["word", "reduced", "label"]);
    assert_agrees(include_str!("../data/wu_class.jsonl"), &["class"]);
}

#[test]
fn check_says_what_is_proved_and_what_is_unknown() {
    assert!(run("wu check [[x,y],[x,yz]] --n 3").ok().stdout.contains("Non-trivial: class 1 in π₄(S²)"));
    assert!(run("wu check [[x,y],z] --n 3").ok().stdout.contains("not in   R_0\nNot a cycle"));
    let five = run("wu check [x,y,z,p,q,xyzpq] --n 5 --json").ok().lines();
    assert_eq!((&five[0]["cycle"], &five[0]["class"]), (&json!(true), &Value::Null));
}

#[test]
fn a_word_may_start_with_a_minus_sign() {
    for word in ["-1,2", "-1 2", "[-1,2]", "Xy"] {
        assert_eq!(run(&format!("wu check {word} --n 2 --json")).ok().lines()[0]["word"], json!([-1, 2]));
    }
}

#[test]
fn bad_words_get_the_place_and_the_cause() {
    run("wu check xy^2p --n 3").fails(2, "column 5: `p` is generator 4, but n is 3\n  xy^2p\n      ^");
    run("wu check [x,y --n 3").fails(2, "column 1");
    run("wu check x^999999999999 --n 3").fails(2, "letters");
    run("wu check x --n 1").fails(2, "n must be a whole number from 2 to 11");
    run("wu check --file missing.txt --n 3").fails(2, "cannot read missing.txt");
}

#[test]
fn a_file_as_people_save_it_gives_each_line_its_answer() {
    let input = "\u{feff}XYxy\r\n\r\n# a comment\nxq\r {\"word\": [1, 2]}\r\n{1,-2} # a list";
    let ran = piped("wu check --n 2 --file - --json", input);
    ran.fails(2, "- has 1 bad line");
    let answers = ran.lines();
    assert_eq!(answers.iter().map(|answer| &answer["line"]).collect::<Vec<_>>(), [1, 4, 5, 6]);
    assert_eq!(answers[0]["class"], 1);
    assert!(answers[1]["error"].as_str().unwrap().starts_with("column 2"));
    assert_eq!([&answers[2]["word"], &answers[3]["word"]], [&json!([1, 2]), &json!([1, -2])]);
}

#[test]
fn shorten_keeps_the_class() {
    let found = &run("wu shorten [[[x,y],[x,yz]],[[x,y],[x,yzp]]] --n 4 --json").ok().lines()[0]["shortest"];
    assert!(found.as_array().unwrap().len() <= 48);
    assert_eq!(run(&format!("wu check {found} --n 4 --json")).ok().lines()[0]["class"], 1);
    run("wu shorten xy --n 4").fails(2, "not a cycle");
}

#[test]
fn braid_takes_cycles_only() {
    let answer = &run("wu braid [x,y] --n 2 --json").ok().lines()[0];
    assert_eq!((&answer["strands"], &answer["braid"]), (&json!(3), &json!([2, -1, -1, -2, -2, 1, 1, 2])));
    run("wu braid [[x,y],z] --n 3").fails(2, "does not lie in R_0");
}
