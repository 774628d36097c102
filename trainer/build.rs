//! Records the source commit, which goes on the card of every model that this binary trains.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    let commit = git(&["describe", "--always", "--dirty"]);
    let version = format!("version {}", env!("CARGO_PKG_VERSION"));
    println!("cargo::rustc-env=RELATOR_COMMIT={}", commit.unwrap_or(version));
    for source in git(&["rev-parse", "--git-path", "logs/HEAD"]).iter().map(String::as_str).chain(["src"]) {
        println!("cargo::rerun-if-changed={source}");
    }
}
