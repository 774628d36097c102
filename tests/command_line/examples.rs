//! The examples in the manual and in each `--help`.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::{commands, shell};

/// Cuts training and scoring short, and leaves out what other tests run at a smaller size.
const ABRIDGED: &str = r#"
make() { :; }; cargo() { :; }; sbatch() { :; }; tensorboard() { :; }
trainer() {
    case "$1 ${2-}" in
    *-tiny) command trainer "$@" ;;
    "train wu-translator") command trainer "$@" --set words=32 --set scoring.words=4 ;;
    "train wu-lstm") command trainer "$@" --set pretraining.tokens=1 --set scoring.prefixes=4 ;;
    "train wu-"*) command trainer "$@" --minutes 1e-7 --set batch_rows=1024 ;;
    "train word-"*) command trainer "$@" --set steps=25 --set scoring.trials=10 ;;
    "eval "*|"reproduce "*|"devices --check") command trainer "$@" --help >/dev/null ;;
    *) command trainer "$@" ;;
    esac
}
"#;

fn passes(dir: &Path, script: &str) -> String {
    let ran = shell(dir, &format!("{ABRIDGED}{script}"));
    assert_eq!(ran.status, 0, "{script}\n{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

#[test]
fn the_manuals_examples_run_and_print_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let mut blocks = 0;
    for page in pages.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref())) {
        let (text, dir) = (fs::read_to_string(&page).unwrap(), tempdir().unwrap());
        // A page is one session, so a block may use the files and variables of those above it.
        let (mut script, mut shown) = (vec!["exec 2>&1"], Vec::new());
        for block in text.split("```").skip(1).step_by(2).filter(|block| block.contains("trainer ")) {
            match block.split_once('\n').unwrap() {
                ("sh", commands) => script.push(commands),
                ("console", session) => {
                    script.extend(session.lines().filter_map(|line| line.strip_prefix("$ ")));
                    shown.extend(session.lines().filter(|line| !line.starts_with("$ ")));
                }
                _ => continue,
            }
            blocks += 1;
        }
        let printed = passes(dir.path(), &script.join("\n"));
        // An estimate depends on training, which is cut short here.
        for piece in
            shown.iter().filter(|line| !line.starts_with("Estimate")).flat_map(|line| line.split('…'))
        {
            assert!(printed.contains(piece.trim()), "{page:?} shows\n{piece}\nfor\n{printed}");
        }
    }
    assert!(blocks > 10);
}

#[test]
fn every_command_has_an_example_that_runs() {
    let dir = tempdir().unwrap();
    let mut examples = Vec::new();
    for (command, help) in commands() {
        let example = help.lines().find_map(|line| line.strip_prefix("Example: ")).expect(&command);
        assert!(example.contains(&command), "{example}");
        examples.push(example.to_owned());
    }
    let inputs = "trainer train wu-tiny --out runs/first; mkdir shards
        trainer wu generate --n 4 --count 2 --json > shards/0.jsonl";
    passes(dir.path(), inputs);
    for example in examples {
        let empty = tempdir().unwrap();
        passes(if example.starts_with("trainer train") { &empty } else { &dir }.path(), &example);
    }
}
