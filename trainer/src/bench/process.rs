//! What a process costs, as the operating system counts it.

use std::io::{self, Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use crate::failure::{Failure, Result};

pub struct Usage {
    pub seconds: f64,
    /// Of all its threads.
    pub cpu_seconds: f64,
    /// The most resident memory, on the host.
    pub peak_bytes: u64,
}

fn no_usage() -> libc::rusage {
    // SAFETY: it holds only integers.
    unsafe { std::mem::zeroed() }
}

fn cpu_seconds_in(usage: &libc::rusage) -> f64 {
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}

/// The processor time of this process so far.
pub fn own_cpu_seconds() -> f64 {
    let mut usage = no_usage();
    // SAFETY: `usage` outlives the call.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    cpu_seconds_in(&usage)
}

/// The standard library cannot say what a child has used.
fn wait_for(command: &mut Command) -> io::Result<(ExitStatus, Usage)> {
    let (mut status, mut usage, started) = (0, no_usage(), Instant::now());
    let child = command.spawn()?.id() as libc::pid_t;
    // SAFETY: `status` and `usage` outlive the call.
    if unsafe { libc::wait4(child, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let peak_bytes = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (seconds, cpu_seconds) = (started.elapsed().as_secs_f64(), cpu_seconds_in(&usage));
    Ok((ExitStatus::from_raw(status), Usage { seconds, cpu_seconds, peak_bytes }))
}

/// Runs a `trainer`, and fails as it does.
fn run(command: &mut Command, keep_output: bool) -> Result<(String, Usage)> {
    let mut attempt = || {
        let files = [tempfile::tempfile()?, tempfile::tempfile()?];
        let stdout = if keep_output { files[0].try_clone()?.into() } else { Stdio::null() };
        let (status, usage) =
            wait_for(command.stdin(Stdio::null()).stdout(stdout).stderr(files[1].try_clone()?))?;
        let mut texts = [String::new(), String::new()];
        for (mut file, text) in files.into_iter().zip(&mut texts) {
            file.rewind()?;
            file.read_to_string(text)?;
        }
        io::Result::Ok((status, usage, texts))
    };
    let (status, usage, [output, messages]) =
        attempt().map_err(|error| Failure::Other(format!("cannot run a case: {error}")))?;
    let cause = messages.split_once("error: ").map(|(_, cause)| cause.to_owned());
    match (status.code(), cause) {
        (Some(0), _) => Ok((output, usage)),
        (Some(2), Some(cause)) => Err(Failure::Input(cause)),
        (_, cause) => Err(Failure::Other(cause.unwrap_or_else(|| format!("{status} {messages}")))),
    }
}

/// What a `trainer` prints, and what it used.
pub fn answer(command: &mut Command) -> Result<(String, Usage)> {
    run(command, true)
}

/// What a `trainer` used, whose output goes nowhere.
pub fn silently(command: &mut Command) -> Result<Usage> {
    Ok(run(command, false)?.1)
}
