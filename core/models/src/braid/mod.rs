//! Agents that untangle braids.

mod config;

pub use config::Config;
