//! Pieces of the sentences that answers are told in.

use alloc::{format, string::String};

/// `1 letter`, `2 letters`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
