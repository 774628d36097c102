//! Files that version 0.1.0 wrote must open whole in every later one.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::tempdir;

use crate::run_in;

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

#[test]
fn a_run_of_format_1_resumes_to_its_end() {
    let dir = tempdir().unwrap();
    for file in fs::read_dir(format_1().join("run")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
    }
    let ran = run_in(&dir, "train config.toml --out . --device cpu --json").ok();
    assert!(ran.stderr.contains("resumes at step 16"), "{}", ran.stderr);
    assert_eq!(ran.lines()[0]["finished"], true);
}
