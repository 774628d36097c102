//! Files that a release wrote must open whole in every later one.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::tempdir;

use crate::{run_in, training::losses};

fn format_1() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../tests/data/format-1")
}

#[test]
fn a_model_of_format_1_predicts_what_it_did() {
    let logits = |answer: &Value| -> Vec<f64> {
        answer["next"].as_array().unwrap().iter().map(|next| next["logit"].as_f64().unwrap()).collect()
    };
    let then =
        logits(&serde_json::from_slice(&fs::read(format_1().join("prediction.json")).unwrap()).unwrap());
    let now =
        logits(&run_in(format_1(), "wu predict xyX --n 2 --model model.safetensors --json").ok().lines()[0]);
    assert!(now.len() == then.len() && now.iter().zip(then).all(|(now, then)| (now - then).abs() < 1e-4));
}

/// Resumes a copy of the run in this folder of `format-1`, and gives the loss of each round.
fn resumed(folder: &str) -> Vec<f64> {
    let dir = tempdir().unwrap();
    for file in fs::read_dir(format_1().join(folder)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
    }
    let ran = run_in(&dir, "train config.toml --out . --device cpu --json").ok();
    assert!(ran.stderr.contains("resumes at step"), "{}", ran.stderr);
    assert_eq!(ran.lines()[0]["finished"], true);
    losses(dir.path())
}

#[test]
fn a_run_of_format_1_resumes_to_its_end() {
    assert!(resumed("run").len() > 1);
}

/// The loss of the next round shows that the optimiser's state was read in the right order too.
#[test]
fn runs_of_each_design_go_on_as_they_did_in_their_release() {
    for (design, then) in [("gpt2", 1.44020), ("braid", 1.96100), ("product", 0.50739), ("graph", 3.24323)] {
        let now = resumed(&format!("run-{design}"))[1];
        assert!((now - then).abs() < 1e-3, "{design}: {now}");
    }
}
