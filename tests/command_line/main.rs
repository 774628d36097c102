//! Tests of the built `trainer`, as a user runs it.

mod bench;
mod braid_drawing;
mod braid_exact;
mod braid_untangling;
mod cluster;
mod examples;
mod model_files;
mod stored_data;
mod training;
mod word_exact;
mod word_files;
mod word_models;
mod word_scores;
mod wu_appendix;
mod wu_exact;
mod wu_factoring;
mod wu_generating;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn ok(self) -> Ran {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{}: {}", self.status, self.stderr);
    }
}

/// Runs `trainer` in `dir` with the space-separated `arguments`, and `input` on standard input.
fn run_with(dir: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
    command.current_dir(dir).args(arguments.split(' '));
    finish(command, input)
}

/// Runs a bash `script` in `dir`. Its `trainer` is the one in `TRAINER_FOLDER`, or else the one just built.
fn shell(dir: impl AsRef<Path>, script: &str) -> Ran {
    let built = Path::new(env!("CARGO_BIN_EXE_trainer")).parent().unwrap();
    let script = format!("PATH=${{TRAINER_FOLDER:-$1}}:$PATH\n{script}");
    let mut command = Command::new("bash");
    command.current_dir(dir).args(["-eo", "pipefail", "-c", &script, "bash"]).arg(built);
    finish(command, "")
}

fn finish(mut command: Command, input: &str) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().expect("no signal"), stdout, stderr }
}

fn run_in(dir: impl AsRef<Path>, arguments: &str) -> Ran {
    run_with(dir.as_ref(), arguments, "")
}

fn piped(arguments: &str, input: &str) -> Ran {
    run_with(&std::env::temp_dir(), arguments, input)
}

fn run(arguments: &str) -> Ran {
    piped(arguments, "")
}

/// Every command and group of commands, as typed, with its `--help`.
fn commands() -> Vec<(String, String)> {
    let (mut waiting, mut found) = (vec!["trainer".to_owned()], Vec::new());
    while let Some(command) = waiting.pop() {
        let help = shell(std::env::temp_dir(), &format!("COLUMNS=500 {command} --help")).ok().stdout;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        waiting.extend(names.map(|name| format!("{command} {name}")));
        found.push((command, help));
    }
    found
}
