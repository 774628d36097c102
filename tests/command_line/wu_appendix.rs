//! The networks of the Wu paper's Appendix D: the LSTM ensemble and the translator.

use tempfile::tempdir;

use super::{run, run_in};

const LSTM: &str = "train wu-tiny --device cpu --out run --set model.architecture=lstm --set model.method=ensemble \
                    --set pretraining.single=1 --set self_training.rounds=0";
/// Commutators of two words of up to three letters.
const TRANSLATOR: &str = "train wu-translator --device cpu --set model.n=2 --set model.width=32 --set sampler.leaves=2 \
                          --set words=8000 --set optimizer.rate=1e-2 --set scoring.words=40 --set scoring.validations=2";

#[test]
fn an_lstm_ensemble_trains_and_serves_every_command() {
    let dir = tempdir().unwrap();
    run_in(&dir, LSTM).ok();
    run_in(&dir, "export run --out lstm.safetensors").ok();
    for flags in ["--top-p 1 --temperature 0.7", "--method beam"] {
        let command = format!("wu generate --n 2 --model lstm.safetensors --count 3 --json {flags}");
        assert_eq!(run_in(&dir, &command).ok().lines().len(), 3);
    }
    let next = run_in(&dir, "wu predict xyX --n 2 --model run --json").ok().lines().remove(0);
    assert!(
        (next["next"]
            .as_array()
            .unwrap()
            .iter()
            .map(|next| next["probability"].as_f64().unwrap())
            .sum::<f64>()
            - 1.0)
            .abs()
            < 1e-5
    );
    let success = |temperature: f64| {
        let command =
            format!("eval run --prefixes 20 --prefix-length 5 --top-p 1 --temperature {temperature} --json");
        run_in(&dir, &command).ok().lines()[0]["rows"][0]["per_sample"]["value"].as_f64().unwrap()
    };
    assert!(success(0.5) > success(20.0) + 0.1);
    run_in(&dir, &format!("{LSTM} --set model.method=mask")).fails(2, "an LSTM has none");
}

#[test]
fn a_translator_learns_and_only_its_verified_outputs_count() {
    let dir = tempdir().unwrap();
    run_in(&dir, &format!("{TRANSLATOR} --out run")).ok();
    let answer = run_in(&dir, "eval run --trials 100 --json").ok().lines().remove(0);
    let [network, exact, chance] = [0, 1, 2].map(|row| &answer["rows"][row]);
    let figure = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!(figure(&network["expands"]["value"]) > figure(&chance["expands"]["value"]) + 0.2, "{answer}");
    assert!(figure(&network["bleu"]) > figure(&chance["bleu"]) + 0.2, "{answer}");
    assert_eq!(exact["expands"]["value"], 1.0);

    // A word that is too long, or has a letter too many, is left to the exact method.
    for word in ["[xy,yx]", "[x,z]", "[x^200,y]", "[]"] {
        let command = format!("wu factor {word} --n 3 --json");
        assert_eq!(run_in(&dir, &format!("{command} --model run")).ok().stdout, run(&command).ok().stdout);
    }
    run("wu factor [x,y] --n 3 --model wu-translator").fails(2, "run `trainer train wu-translator");
    assert!(run_in(&dir, "eval run --trials 2 --beam").ok().stderr.contains("ignores the flags"));
    run_in(&dir, "wu factor run/config.toml --n 3").fails(2, "use --file");
    run_in(&dir, "wu factor [x,y] --n 3 --model wu-n3")
        .fails(2, "is a model for `wu`, not for `wu-translator`");
    run_in(&dir, "wu generate --n 2 --model run").fails(2, "is a model for `wu-translator`, not for `wu`");
}

#[test]
fn a_translators_data_expands_and_its_bad_settings_are_named() {
    for pair in run("data wu-paper-translator --count 3").ok().lines() {
        let expanded = run(&format!("wu check {} --n 4 --json", pair["expression"].as_str().unwrap()));
        assert_eq!(expanded.ok().lines()[0]["reduced"], pair["word"]);
    }
    for (settings, message) in [
        ("sampler.trees=2", "model.max_tokens of at least 138"),
        ("sampler.cap=4", "the sampler gives too few words"),
        ("model.architecture=lstm", "must be rotary or gpt2"),
    ] {
        run(&format!("data wu-translator --set {settings}")).fails(2, message);
    }
}
