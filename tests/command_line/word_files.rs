//! Words as people bring them, and input that is past the limits.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{piped, run_in, shell};

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "id,knot\n1,\"1,-2\"\n2,aa\n",
        "\u{feff}id;Knot\r\n1;1,-2\r\n;\r\n\r\n# a \"remark\r\n2;aa",
        "Knots, March\t\nknot\tid\n1,-2\t1\naa\t2\n",
        "Knot,\n#,knot\n1,\"1,-2\"\n2,aa\n",
        "sep=|\nknot|note\n1,-2|\"two\nlines\"\naa|\n",
        "knot\n1,-2\n\"aa\"\n",
        "{\"knot\":[1,-2],\"word\":[3]}\n{\"knot\":\"aa\"}\n",
    ] {
        let answers = piped("braid check --file - --column knot --json", text).ok().lines();
        let words: Value = answers.iter().map(|answer| answer["word"].clone()).collect();
        assert_eq!(words, json!([[1, -2], [1, 1]]), "{text}");
    }
}

#[test]
fn threads_change_neither_the_answers_to_a_file_nor_their_order() {
    let lines = (1..400).map(|at| if at % 50 == 0 { "?\n".into() } else { format!("[a^{},b]\n", at % 7) });
    let file: String = lines.collect();
    for command in
        ["braid untangle", "word length --group <a,b|a^5,b^2,(ab)^2>", "word length --group bs12 --estimate"]
    {
        let [one, many] =
            [1, 5].map(|threads| piped(&format!("{command} --file - --threads {threads}"), &file));
        many.fails(2, "7 bad lines");
        assert_eq!(one.stdout, many.stdout);
    }
}

#[test]
fn a_row_is_never_read_in_part() {
    let ran = piped("braid check --file - --column w --json", "w,id\n1,-2,7\n,8\naa,9\n\"a,10\nb,11\n");
    ran.fails(2, "3 bad lines");
    let lines = ran.lines();
    for (at, cause) in [(0, "has 3 cells"), (1, "an empty one"), (3, "never closed")] {
        assert!(lines[at]["line"] == at + 2 && lines[at]["error"].as_str().unwrap().contains(cause));
    }
    piped("braid check --file - --column v", "w,id\naa,1\n").fails(2, "no column `v`, only `w`, `id`");
}

#[test]
fn columns_give_strands_sides_and_prefixes() {
    let dir = tempdir().unwrap();
    let utf16 = "\u{feff}strands,braid\n5,aa\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(dir.path().join("b.csv"), utf16.collect::<Vec<u8>>()).unwrap();
    assert_eq!(run_in(&dir, "braid check --file b.csv --json").ok().lines()[0]["strands"], 5);
    let equal = piped("word equal --group bs12 --file - --column u --column v --json", "u,v\nbaB,aa\n");
    assert_eq!(equal.ok().lines()[0]["verdict"], "equal");
    let raw = piped("wu generate --n 3 --raw --file - --column p --json", "id,p\n1,xy\n");
    assert_eq!(raw.ok().lines()[0]["prefix"], json!([1, 2]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let ran = shell(
        std::env::temp_dir(),
        "trainer data word-tiny | head -1; trainer wu generate --n 3 2>&1 | true",
    );
    assert_eq!(ran.ok().stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn huge_input_is_refused_at_once_in_little_memory() {
    let dir = tempdir().unwrap();
    let header = br#"{"w":{"dtype":"F32","shape":[1000000000000],"data_offsets":[0,4000000000000]}}"#;
    fs::write(dir.path().join("huge"), [&(header.len() as u64).to_le_bytes()[..], header].concat()).unwrap();
    let nested = format!("{}a{}", "[".repeat(40), ",b]".repeat(40));
    let mut cases = vec![("eval huge".to_owned(), "cut off")];
    for (word, cause) in [("a^999999999999", "letters"), (&nested, "letters"), (&"[".repeat(100_000), "200")]
    {
        cases.push((format!("wu check --n 3 '{}'", word.replace('a', "x").replace('b', "y")), cause));
        cases.push((format!("word length --group bs12 '{word}'"), cause));
        cases.push((format!("braid check '{word}'"), "column"));
    }
    for (command, cause) in cases {
        shell(&dir, &format!("ulimit -v 1000000 -t 1; trainer {command}")).fails(2, cause);
    }
}
