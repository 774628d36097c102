//! `wu factor`.

use serde_json::{Value, json};

use crate::{piped, run};

#[test]
fn the_expression_reads_back_as_the_word() {
    let word = "ZYXyxzXZYxyXzx";
    let answer = run(&format!("wu factor {word} --n 3 --json")).ok().lines().remove(0);
    assert_eq!((&answer["method"], &answer["length"]), (&json!("wicks"), &json!(8)));
    let expression = answer["expression"].as_str().unwrap();
    assert_eq!(
        run(&format!("wu check {expression} --n 3 --json")).ok().lines()[0]["reduced"],
        answer["word"]
    );
    assert!(
        run(&format!("wu factor {word} --n 3")).ok().stdout.contains(&format!("equals   {expression}\n"))
    );
}

#[test]
fn each_line_of_a_file_gets_an_answer_or_its_own_error() {
    let answers = piped("wu factor --n 2 --file - --json", "XYxy\nxxy\nxX\nxz\n[x,y]^2501\n").lines();
    let expressions: Vec<_> = answers[..3].iter().map(|answer| &answer["expression"]).collect();
    assert_eq!(expressions, [&json!("[x,y]"), &Value::Null, &json!("[]")]);
    assert_eq!(answers[1]["in_commutator_subgroup"], false);
    assert!(answers[3]["error"].is_string());
    assert!(answers[4]["error"].as_str().unwrap().contains("10004 letters"));
}
