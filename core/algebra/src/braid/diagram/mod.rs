//! Braid diagrams: still, or part of the way through a move, as SVG, as TikZ, and for the page.
//!
//! A diagram has two axes. Letter k, counted from 0, lies between k and k + 1 *along* the braid, and
//! position i, counted from 1, lies at i − 1 *across* it. σ_i is drawn as Sage and braidlab draw it: with
//! the strands running upward, the left one passes over. The strand beneath is really broken, so a
//! picture needs no background.
//!
//! `scene` places the crossings, `curve` makes a smooth strand of them, and `frame` cuts the gaps.

mod curve;
mod film;
mod frame;
mod picture;
mod rewrite;
mod scene;
mod source;

pub use curve::{Piece, Point, Segment};
pub use film::{Film, FilmError};
pub use frame::{Frame, Label, STRAND_WIDTH, Strand};
pub use picture::{Orientation, Picture, Style, TooLarge, draw};
pub use rewrite::{Region, Rewrite};
pub use source::source;
