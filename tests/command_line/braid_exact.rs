//! The exact `braid` commands, and every notation for a braid.

use serde_json::{Value, json};

use crate::{piped, run};

const OUTSIDE_ANSWERS: &str = include_str!("../data/braid_word_problem.jsonl");

fn answer(arguments: &str) -> Value {
    run(&format!("braid {arguments} --json")).ok().lines().remove(0)
}

#[test]
fn the_outside_answers_pipe_in_and_are_matched() {
    let rows: Vec<Value> = OUTSIDE_ANSWERS.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let commands: [(&str, &[&str]); 3] =
        [("check", &["trivial"]), ("reduce", &["trivial"]), ("normal-form", &["inf", "canonical_length"])];
    for (command, fields) in commands {
        let answers = piped(&format!("braid {command} --file - --json"), OUTSIDE_ANSWERS).ok().lines();
        assert_eq!(answers.len(), rows.len());
        for (answer, row) in answers.iter().zip(&rows) {
            for field in fields.iter().chain(&["word", "strands"]) {
                assert_eq!(answer[field], row[field], "{command} on line {}", answer["line"]);
            }
        }
    }
}

#[test]
fn every_notation_is_read_and_echoed() {
    for (text, echo, strands) in [
        ("2,3,-3,0", "σ2 σ3 σ3^-1", 4),
        ("-1 2", "σ1^-1 σ2", 3),
        ("(1,-2)", "σ1 σ2^-1", 3),
        ("[1,2]", "σ1 σ2", 3),
        ("{1,1,1}", "σ1^3", 2),
        ("{1;1;1}", "σ1^3", 2),
        ("{4, {-2, 1}}", "σ2^-1 σ1", 4),
        ("BR[3,{1,-2}]", "σ1 σ2^-1", 3),
        ("< 1 -2 >", "σ1 σ2^-1", 3),
        ("(s0^-1*s1)^2*s0/s1", "σ1^-1 σ2 σ1^-1 σ2 σ1 σ2^-1", 3),
        (r"$\sigma_1^{-1}\cdot\sigma_{12}^3$", "σ1^-1 σ12^3", 13),
        ("σ₁σ₂⁻¹", "σ1 σ2^-1", 3),
        ("−1, −2", "σ1^-1 σ2^-1", 3),
        ("aBc", "σ1 σ2^-1 σ3", 4),
        ("s_1 s_2^{-1}", "σ1 σ2^-1", 3),
        ("< e >", "[]", 1),
        ("0,0", "[]", 1),
    ] {
        let printed = run(&format!("braid check {text}")).ok().stdout;
        assert!(printed.starts_with(&format!("read as  {echo}  (")), "{text}: {printed}");
        let (given, echoed) = (answer(&format!("check {text}")), answer(&format!("check {echo}")));
        assert_eq!((&given["word"], &given["strands"]), (&echoed["word"], &json!(strands)), "{text}");
    }
    assert_eq!(answer("check s1*s2 --base 0")["word"], json!([2, 3]));
    assert_eq!(answer("check s1*s2 --base 1")["word"], json!([1, 2]));
}

#[test]
fn bad_braids_get_their_cause() {
    for (arguments, cause) in [
        ("check 1,4 --strands 4", "`4` is σ_4, but the number of strands is 4"),
        ("check s1*s2", "--base 0 or --base 1"),
        ("check e", "the identity, or σ_5"),
        ("check [[1,2],[1,3]]", "two readings"),
        ("check BR[3,{1}] --strands 4", "has 3 strands, but --strands is 4"),
        ("check a --strands 0", "--strands"),
        ("check a^1000001", "limit of 1000000 letters"),
        ("normal-form -1 --strands 100000", "more than 10000000 letters"),
        ("remove-strand aB --at 4", "no strand 4"),
        ("equal aba", "expected `=`"),
        ("equal a = b = c", "third word"),
        ("equal a =", "a word on each side"),
        ("equal aA = 1", "the identity, or σ_1"),
        ("equal BR[3,{1}] BR[4,{1}]", "has 4 strands, but the other side has 3"),
        ("equal ab = a?", "column 7"),
    ] {
        run(&format!("braid {arguments}")).fails(2, cause);
    }
    run("braid reduce 1,2,1,-2,-1,-2 --budget 1").fails(1, "raise --budget");
    let lines = "{\"word\":[3],\"strands\":3}\n{\"word\":[1],\"strands\":-1}\naA\n";
    let answers = piped("braid check --file - --json", lines).lines();
    assert!(answers[0]["error"].is_string() && answers[1]["error"].is_string());
    assert_eq!((&answers[2]["line"], &answers[2]["trivial"]), (&json!(3), &json!(true)));
}

#[test]
fn the_empty_braid_and_one_strand_just_work() {
    for word in ["[]", "[] --strands 1", "0 --strands 5", "e --strands 3"] {
        assert_eq!(answer(&format!("check {word}"))["trivial"], true);
        assert_eq!(answer(&format!("reduce {word}"))["trivial"], true);
        assert_eq!(answer(&format!("normal-form {word}"))["factors"], json!([]));
        assert_eq!(answer(&format!("equal [] {word}"))["equal"], true);
    }
}

#[test]
fn an_equation_is_one_argument_or_two() {
    for (equation, equal) in [
        ("aba=bab", true),
        ("aba bab", true),
        ("-1,-2,-1 -2,-1,-2", true),
        ("1 2 1 == 2 1 2", true),
        (r"$\sigma_1\sigma_3 = \sigma_3\sigma_1$.", true),
        ("$ac$ = $ca$", true),
        ("s0*s1/s1*s2/s0 = s2", true),
        ("(1,-2)^50 (1,-2)^50", true),
        ("ab ba", false),
    ] {
        let printed = answer(&format!("equal {equation}"));
        assert_eq!(printed["equal"], equal, "{equation}");
        assert_eq!(
            piped("braid equal --file - --json", &printed.to_string()).ok().lines()[0]["equal"],
            equal
        );
    }
}

#[test]
fn a_cycle_pipes_in_as_a_brunnian_braid_and_falls_apart() {
    let braid = run("wu braid [[x,y],[x,yz]] --n 3 --json").ok().stdout;
    assert!(piped("braid check --file -", &braid).ok().stdout.contains("Not trivial, and Brunnian"));
    let rest = piped("braid remove-strand --at 2 --file - --json", &braid).ok().stdout;
    let check = piped("braid check --file - --json", &rest).ok().lines().remove(0);
    assert_eq!((&check["strands"], &check["trivial"]), (&json!(3), &json!(true)));
}
