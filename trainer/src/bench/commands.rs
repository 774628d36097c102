//! Every command, on small and large inputs, from the start of its process to its end.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::CommandFactory;

use super::report::Measurement;
use super::{Args, process};
use crate::failure::Result;

/// A case's last name and its arguments. `inputs` makes the files `*.in`, and `OUT` is a fresh path.
type Commands = &'static [(&'static str, &'static str)];

pub const COMMANDS: Commands = &[
    ("small", "wu check [[x,y],[x,yz]] --n 3"),
    ("large", "wu check --n 4 --file cycle-1000000.in"),
    ("small", "wu generate --n 4 --count 1"),
    ("large", "wu generate --n 4 --count 1000"),
    ("beam", "wu generate --n 4 --count 20 --method beam"),
    ("construct", "wu generate --n 4 --count 1000 --method construct"),
    ("small", "wu merge --n 4 cycles-10.in"),
    ("large", "wu merge --n 4 cycles-10000.in"),
    ("small", "wu predict XYxy --n 3"),
    ("large", "wu predict --n 4 --file cycles-100.in"),
    ("small", "wu shorten [[x,y],[x,yz]] --n 3"),
    ("large", "wu shorten --n 4 --file cycle-10000.in"),
    ("small", "wu factor [[x,y],[x,yz]] --n 3"),
    ("large", "wu factor --n 4 --file cycles-100.in"),
    ("small", "wu braid [[x,y],[x,yz]] --n 3"),
    ("large", "wu braid --n 4 --file cycle-100000.in"),
    ("small", "braid check (1,-2)^3"),
    ("large", "braid check --file trivial-100000.in"),
    ("random", "braid check --file braid-100000.in"),
    ("small", "braid equal aba=bab"),
    ("large", "braid equal --file braids-100000.in"),
    ("small", "braid normal-form 1,-2,1 --strands 4"),
    ("large", "braid normal-form --file braid-100000.in"),
    ("small", "braid reduce 1,2,-1,-2"),
    ("large", "braid reduce --file trivial-10000.in"),
    ("small", "braid remove-strand (1,-2)^3 --at 2"),
    ("large", "braid remove-strand --at 2 --file braid-100000.in"),
    ("small", "braid draw (1,-2)^3"),
    ("large", "braid draw --file braid-100000.in"),
    ("small", "braid predict abaBAB"),
    ("large", "braid predict --file trivial-1000.in"),
    ("small", "braid untangle abaBAB"),
    ("large", "braid untangle --file trivial-10000.in"),
    ("policy", "braid untangle --method policy --file trivial-200.in"),
    ("small", "word equal baB=a^2 --group bs12"),
    ("large", "word equal --group bs12 --file bs12_pair-1000000.in"),
    ("estimate", "word equal --group bs12 --estimate --file bs12_pair-100000.in"),
    ("artin-small", "word equal --group artin101 --file artin101_pair-20.in"),
    ("artin-large", "word equal --group artin101 --file artin101_pair-100000.in"),
    ("presented", "word equal srs=r^-1 --group <r,s|s^2,srsr>"),
    ("small", "word length a^100 --group bs12"),
    ("large", "word length --group bs12 --file bs12-1000000.in"),
    ("estimate", "word length --group bs12 --estimate --file bs12-100000.in"),
    ("artin-small", "word length --group artin101 --file artin101-20.in"),
    ("artin-large", "word length --group artin101 --file artin101-100000.in"),
    ("presented", "word length (rs)^3r^5 --group <r,s|s^2,srsr>"),
    ("small", "word attack --group bs12 --trials 10"),
    ("large", "word attack --group bs12 --noise 1000"),
    ("small", "train wu-tiny --out OUT"),
    ("small", "eval wu-n3 --prefixes 10"),
    ("braid", "eval braid --trials 5"),
    ("word", "eval word-bs12-embedding --trials 10 --longest 1000"),
    ("small", "compare runs-2.in/0 runs-2.in/1"),
    ("small", "data wu-n4 --count 10"),
    ("large", "data wu-n4 --count 20000"),
    ("small", "export wu-n4 --out OUT"),
    ("small", "presets wu-n4"),
    ("small", "devices"),
    ("small", "completions bash"),
    ("small", "bench --list"),
];

pub const LONG_COMMANDS: Commands = &[
    ("large", "eval wu-n4"),
    ("small", "reproduce wu --out OUT --n 3 --tokens 30000 --set scoring.prefixes=16"),
    ("small", "reproduce braid --out OUT --budget 0.01"),
    ("small", "reproduce word --out OUT --group bs12 --budget 0.01"),
];

/// The commands and subcommands that `line` starts with.
fn parsers(line: &str) -> Vec<&'static clap::Command> {
    static ROOT: std::sync::LazyLock<clap::Command> = std::sync::LazyLock::new(crate::Cli::command);
    let descend = |parent: &mut &'static clap::Command, name| {
        *parent = parent.find_subcommand(name)?;
        Some(*parent)
    };
    line.split(' ').scan(&*ROOT, descend).collect()
}

/// Their names.
pub fn path(line: &str) -> Vec<&'static str> {
    parsers(line).into_iter().map(clap::Command::get_name).collect()
}

/// The median of as many runs as fit in the time, with the inputs in `dir`.
pub fn time(args: &Args, line: &str, dir: &Path, out: &Path) -> Result<Measurement> {
    let mut command = args.trainer()?;
    command.current_dir(dir);
    command.args(line.split(' ').map(|argument| if argument == "OUT" { out } else { Path::new(argument) }));
    let parser = parsers(line).pop().expect("a case starts with a command");
    for (flag, value) in [("device", args.device.clone()), ("seed", args.seed.to_string())] {
        let is_taken = parser.get_arguments().any(|argument| argument.get_long() == Some(flag));
        command.args(is_taken.then(|| format!("--{flag}={value}")));
    }

    let (started, limit) = (Instant::now(), args.seconds.unwrap_or(Duration::from_millis(100)));
    let mut runs = Vec::new();
    while runs.is_empty() || started.elapsed() < limit {
        runs.push(process::silently(&mut command)?);
        // Most commands write nothing there.
        let _ = fs::remove_dir_all(out).or_else(|_| fs::remove_file(out));
    }
    let median = |of: fn(&process::Usage) -> f64| {
        let mut values: Vec<f64> = runs.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Ok(Measurement {
        command: Some(line.into()),
        count: 1,
        unit: "runs".into(),
        seconds: median(|run| run.seconds),
        cpu_seconds: median(|run| run.cpu_seconds),
        peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0),
        ..Measurement::default()
    })
}
