//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;

/// Reads a count from 1 to `most`.
pub fn count_up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// Reads a number of minutes.
pub fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.trim().parse::<f64>().ok().filter(|minutes| *minutes > 0.0);
    let duration = minutes.and_then(|minutes| Duration::try_from_secs_f64(minutes * 60.0).ok());
    duration.ok_or("give a positive number of minutes")
}

/// Whether any of these `flags` is not at its default.
pub fn any_is_set<Flags: clap::Args + PartialEq>(flags: &Flags) -> bool {
    let none = Flags::augment_args(clap::Command::new("defaults")).get_matches_from([""]);
    Flags::from_arg_matches(&none).is_ok_and(|defaults| defaults != *flags)
}
