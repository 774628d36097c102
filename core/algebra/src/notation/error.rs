//! Why a text is not a word, and where.

use alloc::{boxed::Box, string::String};
use core::ops::Range;

use serde::Serialize;

/// Text that could not be read. It displays as its cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    message: String,
    /// The bytes of the offending text. Empty where something is missing at the end.
    pub span: Range<usize>,
    column: usize,
    /// The likely fix.
    pub help: Option<String>,
}

/// The error is boxed to keep the parser's stack frames small.
pub(super) type Parsed<T> = Result<T, Box<NotationError>>;

impl NotationError {
    pub(crate) fn new(source: &str, span: Range<usize>, message: String, help: &str) -> NotationError {
        let column = source[..span.start].chars().count() + 1;
        NotationError { message, span, column, help: Some(help.into()) }
    }

    /// Where the offending text starts, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}
