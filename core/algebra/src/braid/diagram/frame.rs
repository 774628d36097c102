//! The lines of a scene, with a gap wherever one strand passes beneath another.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use serde::{Serialize, Serializer};

use super::curve::{Curve, Piece};
use super::picture::path_data;
use super::rewrite::Region;
use super::scene::Scene;
use crate::Letter;

/// The width of a strand, whose ends are round. Neighbouring strands are 1 apart.
pub const STRAND_WIDTH: f64 = 0.13;

/// A strand is hidden within this distance of one above it.
const CLEARANCE: f64 = 0.26;

/// The ends of a gap are interpolated between samples this far apart.
const SAMPLE: f64 = 0.125;

/// What is seen of a braid at one moment, through a window along it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// The length of the whole word. The strands run straight on before it and after it.
    pub length: f64,
    /// The distance from the first position to the last.
    pub breadth: f64,
    /// The width of a strand: [`STRAND_WIDTH`].
    pub line: f64,
    /// The strands that can be seen.
    pub strands: Vec<Strand>,
    /// The letters within the window.
    pub labels: Vec<Label>,
    /// Where the move is that is under way, or is about to start.
    pub action: Option<Region>,
}

/// One strand within the window.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Strand {
    /// The position at which it starts the braid, counted from 1.
    pub number: usize,
    /// Its visible stretches, serialised as the SVG path of a horizontal diagram.
    #[serde(rename = "path", serialize_with = "as_path")]
    pub pieces: Vec<Piece>,
    /// Its position across at each end of the window.
    pub ends: [f64; 2],
    /// Less than 1 while it is being removed.
    pub opacity: f64,
}

/// A letter of the word, to be written beside its crossing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Label {
    /// The letter.
    pub letter: Letter,
    /// Where its crossing is.
    pub along: f64,
    /// Less than 1 while it comes or goes.
    pub opacity: f64,
}

impl Frame {
    pub(super) fn of(scene: &Scene, window: Range<f64>) -> Frame {
        let mut curves: Vec<Curve> = scene.starts.iter().map(|&start| Curve::straight(start)).collect();
        for crossing in &scene.crossings {
            let [rising, falling] = crossing.strands;
            curves[rising].step(crossing.centre, crossing.weight);
            curves[falling].step(crossing.centre, -crossing.weight);
        }
        let (mut gaps, mut labels) = (vec![Vec::new(); curves.len()], Vec::new());
        for crossing in &scene.crossings {
            let zone = crossing.zone.0 - crossing.zone.1..crossing.zone.0 + crossing.zone.1;
            if zone.end < window.start || zone.start > window.end {
                continue;
            }
            let [over, under] = crossing.over_and_under();
            gaps[under].extend(hidden(
                &curves[under],
                &curves[over],
                zone,
                CLEARANCE * scene.opacities[over],
            ));
            if crossing.weight > 0.5 && window.contains(&crossing.centre) {
                let opacity = 2.0 * crossing.weight - 1.0;
                labels.push(Label { letter: crossing.letter, along: crossing.centre, opacity });
            }
        }
        let strand = |(index, (curve, gaps)): (usize, (&Curve, _))| Strand {
            number: index + 1,
            pieces: between(gaps, &window).into_iter().map(|span| curve.piece(span)).collect(),
            ends: [curve.at(window.start).0, curve.at(window.end).0],
            opacity: scene.opacities[index],
        };
        let strands = curves.iter().zip(gaps).enumerate().map(strand).filter(|strand| strand.opacity > 0.0);
        Frame {
            length: scene.length,
            breadth: scene.breadth,
            line: STRAND_WIDTH,
            strands: strands.collect(),
            labels,
            action: None,
        }
    }
}

/// The stretches of `zone` in which `under` lies within `clearance` of `over`.
fn hidden(under: &Curve, over: &Curve, zone: Range<f64>, clearance: f64) -> Vec<Range<f64>> {
    let distance = |along: f64| {
        let (across, slope) = over.at(along);
        (under.at(along).0 - across) / libm::sqrt(1.0 + slope * slope)
    };
    let (mut stretches, mut before) = (Vec::new(), distance(zone.start));
    for sample in 0..libm::round((zone.end - zone.start) / SAMPLE) as usize {
        let from = zone.start + sample as f64 * SAMPLE;
        let after = distance(from + SAMPLE);
        if clearance > 0.0 && before.min(after) < clearance && before.max(after) > -clearance {
            let reach = |level: f64| from + SAMPLE * ((level - before) / (after - before)).clamp(0.0, 1.0);
            let (first, second) = (reach(-clearance), reach(clearance));
            stretches.push(first.min(second)..first.max(second));
        }
        before = after;
    }
    stretches
}

/// What `gaps` leave of `window`, without slivers.
fn between(mut gaps: Vec<Range<f64>>, window: &Range<f64>) -> Vec<Range<f64>> {
    gaps.sort_unstable_by(|one, other| one.start.total_cmp(&other.start));
    let (mut spans, mut from) = (Vec::new(), window.start);
    for gap in gaps.into_iter().chain(core::iter::once(window.end..window.end)) {
        let to = gap.start.min(window.end);
        if to - from > 0.01 {
            spans.push(from..to);
        }
        from = from.max(gap.end);
    }
    spans
}

fn as_path<S: Serializer>(pieces: &[Piece], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path_data(pieces, |point| [point.along, point.across]))
}
