//! Runs that are stopped from outside, and the commands for many runs.

use std::fs;

use tempfile::tempdir;

use crate::training::{best, metrics};
use crate::{run, run_in, shell};

const RUN: &str = "train wu-tiny --device cpu --threads 1 --set self_training.rounds=20 --out";

#[test]
fn signals_a_kill_and_a_failed_write_leave_the_weights_of_an_unbroken_run() {
    let dir = tempdir().unwrap();
    let (whole, broken) = (dir.path().join("whole"), dir.path().join("broken"));
    run_in(&dir, &format!("{RUN} whole")).ok();
    let once_started = |action: &str| {
        let started = "until grep -qs 'first step' log; do kill -0 $!; sleep 0.01; done";
        shell(&dir, &format!("rm -f log; trainer {RUN} broken 2>log & {started}; {action}; wait $!"))
    };
    for (signal, status) in [("TERM", 143), ("INT", 130)] {
        assert_eq!(once_started(&format!("kill -{signal} $!")).status, status);
        let rounds = metrics(&broken).len();
        let checkpoint = fs::read(broken.join("checkpoint.safetensors")).unwrap();
        assert!(String::from_utf8_lossy(&checkpoint).contains(&format!(r#"\"rounds\":{rounds},"#)));
    }
    once_started(&format!("kill -STOP $!; trainer {RUN} broken || true; kill -KILL $!"))
        .fails(137, "another process is training");
    // A limit on the size of files fails a write half way, as a full disk does.
    shell(&dir, &format!("trap '' XFSZ; ulimit -f 100; trainer {RUN} broken")).fails(1, "cannot write");
    assert!(!broken.join("checkpoint.safetensors.partial").exists());

    run_in(&dir, &format!("{RUN} broken")).ok();
    assert_eq!(best(&whole).weights, best(&broken).weights);
    assert_eq!(metrics(&whole).len(), metrics(&broken).len());
    fs::remove_file(whole.join("checkpoint.safetensors")).unwrap();
    run_in(&dir, &format!("{RUN} whole")).fails(2, "holds the model of a finished run");
}

#[test]
fn a_run_that_diverges_keeps_its_checkpoint() {
    let dir = tempdir().unwrap();
    let decay = "--set optimizer.weight_decay=10 --set optimizer.rate=100 --set optimizer.warmup_steps=5000";
    let wild = format!("{RUN} run {decay} --set scoring.validations=7");
    run_in(&dir, &wild).fails(1, "is not finite");
    assert!(run_in(&dir, &wild).stderr.contains("resumes at step 16"));
    let kept = best(&dir.path().join("run")).weights;
    assert!(kept.values().all(|array| array.iter::<f32>().all(f32::is_finite)));
}

#[test]
fn a_job_gets_its_cores_and_is_told_of_a_gpu_that_it_cannot_use() {
    let here = std::env::temp_dir();
    let threads = |command: &str| shell(&here, &format!("unset RAYON_NUM_THREADS; {command}")).ok().stdout;
    assert!(threads("SLURM_CPUS_PER_TASK=1 trainer devices").contains("cpu     1 thread\n"));
    assert!(threads("SLURM_CPUS_PER_TASK=1 trainer devices --threads 3").contains("3 threads"));
    let hidden = "CUDA_VISIBLE_DEVICES=99 VK_ICD_FILENAMES=none VK_DRIVER_FILES=none";
    if cfg!(target_os = "linux") {
        shell(&here, &format!("{hidden} trainer eval wu-n3"))
            .fails(1, "given a GPU (CUDA_VISIBLE_DEVICES=99), but");
    }
}

#[test]
fn runs_are_compared_by_the_settings_that_differ() {
    let dir = tempdir().unwrap();
    run_in(&dir, "train wu-tiny --device cpu --out a").ok();
    run_in(&dir, "train wu-tiny --device cpu --out b --set seed=2 --minutes 1e-7").ok();
    let ran = run_in(&dir, "compare a missing b --json");
    ran.fails(2, "1 run could not be read");
    let rows = ran.lines();
    assert_eq!(rows[1]["settings"].to_string(), r#"{"seed":2}"#);
    assert!(rows[0]["finished"] == true && rows[1]["finished"] == false && rows[1]["step"] == 16);
}

#[test]
fn shards_merge_without_duplicates() {
    let dir = tempdir().unwrap();
    shell(&dir, "for i in 1 2 3; do trainer wu generate --n 3 --count 10 --shard $i/3 --json > $i; done")
        .ok();
    fs::write(dir.path().join("mine"), "[[x,y],[x,yz]]\nz [[x,yz],[x,y]] Z\nxy\n").unwrap();
    let ran = run_in(&dir, "wu merge --n 3 1 2 3 mine --json");
    ran.fails(2, "mine, line 3");
    assert!(ran.lines().len() == 11 && ran.stderr.contains("1 duplicate left out"), "{}", ran.stderr);
}

#[test]
fn a_training_set_is_written_whole_or_in_shards() {
    let sorted = |text: String| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    for (settings, field) in [
        ("wu-tiny", "label"),
        ("braid-tiny --set imitation.words=4", "good"),
        ("braid-paper --set reinforcement.iterations=5", "strands"),
        ("word-tiny --set steps=3", "anchor"),
        ("word-bs12-length --set steps=3", "exact"),
    ] {
        let data = |options: &str| run(&format!("data {settings}{options}")).ok();
        let first = data(" --count 3").lines();
        assert!(first.len() == 3 && !first[0][field].is_null(), "{settings}");
        assert_eq!(
            sorted(data("").stdout),
            sorted(data(" --shard 0/2").stdout + &data(" --shard 1/2").stdout)
        );
    }
}
