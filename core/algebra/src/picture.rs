//! What the pictures of all three areas share.

use serde::{Deserialize, Serialize};

/// Each has a contrast of at least 3 against both white and black.
pub(crate) const COLOURS: [&str; 8] =
    ["2F74C0", "D1601F", "1E8F74", "A257BA", "A3830B", "D04A6E", "2A8FA8", "777C88"];

/// The language of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A whole SVG document.
    #[default]
    Svg,
    /// One `tikzpicture`.
    Tikz,
}
