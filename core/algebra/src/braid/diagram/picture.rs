//! A still diagram as a file: SVG, or TikZ that needs no library.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::curve::{Piece, Point};
use super::frame::{Frame, STRAND_WIDTH};
use super::scene::Scene;
use crate::braid::Braid;
use crate::picture::{COLOURS, Format};
use crate::{counted, notation::Alphabet};

/// The space around the strands.
const MARGIN: f64 = 0.5;

/// The distance between strands in an SVG.
const PIXELS: f64 = 32.0;

/// A TikZ picture shrinks to fit a page of this size, with its strands this far apart at the most and least.
const PAGE_CM: f64 = 12.0;
const WIDEST_CM: f64 = 0.6;
const NARROWEST_CM: f64 = 0.2;

impl Format {
    /// The most crossings and the most strands in a picture of a braid. TeX cannot measure more than 5.75 metres.
    pub fn limits(self) -> [usize; 2] {
        match self {
            Format::Svg => [100_000, 1_000],
            Format::Tikz => [2_000, 1_000],
        }
    }
}

/// The way that the word runs. The one picture is the other, turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// From left to right, with the first strand at the top.
    #[default]
    Horizontal,
    /// Upward, with the first strand at the left.
    Vertical,
}

/// How to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Style {
    /// The language of the picture.
    pub format: Format,
    /// The way that the word runs.
    pub orientation: Orientation,
    /// Whether every strand takes the colour of the surrounding text.
    pub monochrome: bool,
}

/// A braid and its picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Picture {
    /// The braid, as it was read.
    #[serde(flatten)]
    pub braid: Braid,
    /// The language of the picture.
    pub format: Format,
    /// Its text.
    pub picture: String,
}

/// A braid beyond [`Format::limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture in this format has at most {most} {what}, and this braid has {found}")]
pub struct TooLarge {
    what: &'static str,
    most: usize,
    found: usize,
}

/// The diagram of `braid`.
pub fn draw(braid: &Braid, style: Style) -> Result<Picture, TooLarge> {
    let sizes = [("crossings", braid.word().len()), ("strands", braid.strands())];
    for ((what, found), most) in sizes.into_iter().zip(style.format.limits()) {
        if found > most {
            return Err(TooLarge { what, most, found });
        }
    }
    let sheet = Sheet::new(braid, style);
    let picture = match style.format {
        Format::Svg => sheet.svg(),
        Format::Tikz => sheet.tikz(),
    };
    Ok(Picture { braid: braid.clone(), format: style.format, picture })
}

/// A frame on paper, where x runs to the right and y runs down.
struct Sheet {
    frame: Frame,
    style: Style,
    title: String,
    /// Along and across, with the margins.
    extent: [f64; 2],
}

impl Sheet {
    fn new(braid: &Braid, style: Style) -> Sheet {
        // A strand takes half a letter to straighten, and the empty braid needs some length too.
        let end = braid.word().len().max(1) as f64 + 0.5;
        let frame = Frame::of(&Scene::still(braid.word(), braid.strands()), -0.5..end);
        let (word, strands) = (Alphabet::braid(None, None).spell(braid.word()), braid.strands());
        let name = if word.len() <= 200 { word } else { format!("of {} crossings", braid.word().len()) };
        let title = format!("The braid {name} on {}", counted(strands, "strand"));
        Sheet { extent: [end + 0.5 + 2.0 * MARGIN, frame.breadth + 2.0 * MARGIN], frame, style, title }
    }

    fn place(&self, point: Point) -> [f64; 2] {
        let (along, across) = (point.along + 0.5 + MARGIN, point.across + MARGIN);
        match self.style.orientation {
            Orientation::Horizontal => [along, across],
            Orientation::Vertical => [across, self.extent[0] - along],
        }
    }

    fn svg(&self) -> String {
        let [length, breadth] = self.extent;
        let horizontal = self.style.orientation == Orientation::Horizontal;
        let size = if horizontal { [length, breadth] } else { [breadth, length] };
        let ([across, down], [width, height]) = (size.map(Decimal), size.map(|side| Decimal(side * PIXELS)));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {across} {down}\" role=\"img\">\n<title>{}</title>\n\
             <g fill=\"none\" stroke=\"currentColor\" stroke-width=\"{}\" stroke-linecap=\"round\">\n",
            self.title,
            Decimal(STRAND_WIDTH)
        );
        for (strand, colour) in self.frame.strands.iter().zip(COLOURS.iter().cycle()) {
            let stroke = if self.style.monochrome { String::new() } else { format!(" stroke=\"#{colour}\"") };
            svg +=
                &format!("<path{stroke} d=\"{}\"/>\n", path_data(&strand.pieces, |point| self.place(point)));
        }
        svg + "</g>\n</svg>"
    }

    fn tikz(&self) -> String {
        let unit = (PAGE_CM / self.extent[0].max(self.extent[1])).clamp(NARROWEST_CM, WIDEST_CM);
        let (unit, width) = (Decimal(unit), Decimal(unit * STRAND_WIDTH));
        let mut tikz = format!(
            "% {}. It needs \\usepackage{{tikz}}.\n\
             \\begin{{tikzpicture}}[x={unit}cm, y={unit}cm, line width={width}cm, line cap=round]\n",
            self.title
        );
        let colours = if self.style.monochrome { 0 } else { self.frame.strands.len().min(COLOURS.len()) };
        for (index, colour) in COLOURS[..colours].iter().enumerate() {
            tikz += &format!("  \\definecolor{{strand{}}}{{HTML}}{{{colour}}}\n", index + 1);
        }
        for (index, strand) in self.frame.strands.iter().enumerate() {
            let colour =
                if colours == 0 { String::new() } else { format!("[strand{}]", index % colours + 1) };
            for piece in &strand.pieces {
                // TeX takes quadratic time over one long path.
                let mut from = piece.start;
                for segments in piece.segments.chunks(50) {
                    tikz += &format!("  \\draw{colour} {}", self.coordinate(from));
                    for segment in segments {
                        let end = self.coordinate(segment.end);
                        tikz += &match segment.control {
                            None => format!(" -- {end}"),
                            Some(control) => {
                                let [first, second] = [from, segment.end]
                                    .map(|end| self.coordinate(cubic_control(end, control)));
                                format!(" .. controls {first} and {second} .. {end}")
                            }
                        };
                        from = segment.end;
                    }
                    tikz += ";\n";
                }
            }
        }
        tikz + "\\end{tikzpicture}"
    }

    /// TikZ's y runs up.
    fn coordinate(&self, point: Point) -> String {
        let [x, y] = self.place(point);
        format!("({},{})", Decimal(x), Decimal(-y))
    }
}

/// The control point beside `end` of the cubic curve that equals a quadratic one.
fn cubic_control(end: Point, control: Point) -> Point {
    Point {
        along: (end.along + 2.0 * control.along) / 3.0,
        across: (end.across + 2.0 * control.across) / 3.0,
    }
}

/// The `d` of an SVG path.
pub(super) fn path_data(pieces: &[Piece], place: impl Fn(Point) -> [f64; 2]) -> String {
    let mut commands: Vec<(char, Point)> = Vec::new();
    for piece in pieces {
        commands.push(('M', piece.start));
        for segment in &piece.segments {
            match segment.control {
                Some(control) => commands.extend([('Q', control), (' ', segment.end)]),
                None => commands.push(('L', segment.end)),
            }
        }
    }
    let write = |(command, point)| {
        let [x, y] = place(point).map(Decimal);
        format!("{command}{x} {y}")
    };
    commands.into_iter().map(write).collect()
}

/// A number to three places, without trailing zeros. Integers keep float printing out of the page's download.
struct Decimal(f64);

impl Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let thousandths = libm::round(self.0 * 1000.0) as i64;
        let sign = if thousandths < 0 { "-" } else { "" };
        match (thousandths.unsigned_abs() / 1000, thousandths.unsigned_abs() % 1000) {
            (whole, 0) => write!(formatter, "{sign}{whole}"),
            (whole, part) if part % 100 == 0 => write!(formatter, "{sign}{whole}.{}", part / 100),
            (whole, part) if part % 10 == 0 => write!(formatter, "{sign}{whole}.{:02}", part / 10),
            (whole, part) => write!(formatter, "{sign}{whole}.{part:03}"),
        }
    }
}
