//! One strand, as a sum of smooth steps across the braid.
//!
//! Each step is a ramp one letter long, with its two corners rounded by parabolas. So strands cross at
//! right angles in the middle of a letter, and where one step follows another in the same direction,
//! the roundings cancel and the strand runs straight.

use alloc::vec::Vec;
use core::ops::Range;

/// How far the rounding of a corner reaches each way. More would flatten a twist.
const ROUNDING: f64 = 0.38;

/// From the centre of a step to the end of its straight part, and to its very end.
const STRAIGHT: f64 = 0.5 - ROUNDING;
const REACH: f64 = 0.5 + ROUNDING;

/// Lengths below this are rounding errors.
const NEGLIGIBLE: f64 = 1e-6;

/// A place in a diagram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// In letters, from the start of the word.
    pub along: f64,
    /// In strands, from the first position.
    pub across: f64,
}

/// A straight line, or a quadratic Bézier curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The control point, unless it is straight.
    pub control: Option<Point>,
    /// Where it ends.
    pub end: Point,
}

/// An unbroken stretch of a strand.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Where it starts.
    pub start: Point,
    /// How it goes on.
    pub segments: Vec<Segment>,
}

struct Step {
    centre: f64,
    rise: f64,
    /// The position across once the earlier steps are complete.
    from: f64,
}

pub(super) struct Curve {
    steps: Vec<Step>,
    end: f64,
}

impl Curve {
    pub fn straight(across: f64) -> Curve {
        Curve { steps: Vec::new(), end: across }
    }

    /// Adds a step, which must not lie before the last.
    pub fn step(&mut self, centre: f64, rise: f64) {
        self.steps.push(Step { centre, rise, from: self.end });
        self.end += rise;
    }

    /// The position across, and the slope.
    pub fn at(&self, along: f64) -> (f64, f64) {
        let unfinished = self.unfinished(along);
        let (mut across, mut slope) = (unfinished.first().map_or(self.end, |step| step.from), 0.0);
        for step in unfinished.iter().take_while(|step| step.centre < along + REACH) {
            let distance = (along - step.centre).abs();
            let steepness = ((REACH - distance) / (2.0 * ROUNDING)).min(1.0);
            let tail = ROUNDING * steepness * steepness + (STRAIGHT - distance).max(0.0);
            across += step.rise * if along < step.centre { tail } else { 1.0 - tail };
            slope += step.rise * steepness;
        }
        (across, slope)
    }

    /// Exactly the part of the curve within `span`.
    pub fn piece(&self, span: Range<f64>) -> Piece {
        let near = self.unfinished(span.start).iter().take_while(|step| step.centre < span.end + REACH);
        let mut knots: Vec<f64> = near
            .flat_map(|step| [-REACH, -STRAIGHT, STRAIGHT, REACH].map(|offset| step.centre + offset))
            .filter(|knot| (span.start + NEGLIGIBLE..span.end - NEGLIGIBLE).contains(knot))
            .chain([span.start, span.end])
            .collect();
        knots.sort_unstable_by(f64::total_cmp);
        knots.dedup_by(|next, last| *next - *last < NEGLIGIBLE);
        let segment = |ends: &[f64]| {
            let ((from, slope), (to, last_slope)) = (self.at(ends[0]), self.at(ends[1]));
            let half = (ends[1] - ends[0]) / 2.0;
            let control = Point { along: ends[0] + half, across: from + slope * half };
            let bends = (last_slope - slope).abs() > NEGLIGIBLE;
            Segment { control: bends.then_some(control), end: Point { along: ends[1], across: to } }
        };
        let start = Point { along: span.start, across: self.at(span.start).0 };
        let mut segments: Vec<Segment> = knots.windows(2).map(segment).collect();
        segments.dedup_by(|next, last| {
            let in_line = next.control.is_none() && last.control.is_none();
            if in_line {
                last.end = next.end;
            }
            in_line
        });
        Piece { start, segments }
    }

    fn unfinished(&self, along: f64) -> &[Step] {
        &self.steps[self.steps.partition_point(|step| step.centre + REACH <= along)..]
    }
}
