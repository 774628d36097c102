//! A picture made of lines and labelled dots, and a list of words, as SVG or TikZ.

use alloc::{format, string::String, vec::Vec};

use serde::Serialize;

use crate::Word;
use crate::picture::{COLOURS, Format};
use crate::word::Group;

/// A figure's coordinates run from 0 to this, to the right and downwards.
pub(super) const SIZE: i32 = 10_000;

/// The size of an exported figure, in pixels.
const PAPER: [i32; 2] = [640, 360];

/// The most points of a path that TeX is asked to draw.
const TIKZ_POINTS: usize = 4_000;

/// Lines and dots in a square, which is stretched to fit the space that there is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Figure {
    /// Faint segments behind all else.
    pub grid: Vec<[[i32; 2]; 2]>,
    /// Drawn in order, each thinner than the one before.
    pub paths: Vec<Path>,
    /// Drawn last.
    pub dots: Vec<Dot>,
}

/// A line through some points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Path {
    /// In order.
    pub points: Vec<[i32; 2]>,
    /// An index into the palette.
    pub colour: usize,
}

/// A disc with a letter in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dot {
    /// Its centre.
    pub at: [i32; 2],
    /// An index into the palette.
    pub colour: usize,
    /// A letter or a digit.
    pub label: char,
}

fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn svg(size: [i32; 2], title: &str, body: &str) -> String {
    let ([width, height], title) = (size, escaped(title));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"serif\" font-size=\"16\" fill=\"currentColor\">\n\
         <title>{title}</title>\n{body}<text x=\"8\" y=\"{}\">{title}</text>\n</svg>\n",
        height - 10
    )
}

/// `caption` stands in a comment, where TeX reads nothing.
fn tikz(caption: &str, body: &str) -> String {
    let caption = caption.replace(char::is_control, " ");
    format!(
        "% {caption}\n\\begin{{tikzpicture}}[x=0.018cm, y=-0.018cm, line join=round]\n{body}\\end{{tikzpicture}}\n"
    )
}

impl Figure {
    /// A whole SVG document or one `tikzpicture`.
    pub fn draw(&self, format: Format, caption: &str) -> String {
        let place = |point: &[i32; 2]| [0, 1].map(|axis| point[axis].clamp(0, SIZE) * PAPER[axis] / SIZE);
        let line = |points: &[[i32; 2]], colour: &str, width: usize| {
            let mut places: Vec<[i32; 2]> = points.iter().map(place).collect();
            places.dedup();
            match format {
                Format::Svg => {
                    let places: Vec<String> = places.iter().map(|[x, y]| format!("{x},{y}")).collect();
                    format!(
                        "<polyline points=\"{}\" fill=\"none\" stroke=\"#{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"/>\n",
                        places.join(" ")
                    )
                }
                Format::Tikz => {
                    let kept = places.iter().rev().step_by(places.len().div_ceil(TIKZ_POINTS).max(1)).rev();
                    let places: Vec<String> = kept.map(|[x, y]| format!("({x},{y})")).collect();
                    let lines: Vec<String> = places.chunks(8).map(|places| places.join(" -- ")).collect();
                    format!(
                        "\\draw[color={}, line width=0.5pt*{width}] {};\n",
                        mixed(colour),
                        lines.join(" --\n  ")
                    )
                }
            }
        };
        // The ends of walks can meet, so there the labels stand beside the dots, each on a side of its own.
        let dot = |(index, Dot { at, colour: tint, label }): (usize, &Dot)| {
            let ([x, y], colour) = (place(at), colour(*tint));
            let label = if label.is_ascii_alphanumeric() { *label } else { '?' };
            let (radius, [right, down], ink) = match self.paths.is_empty() {
                true => (10, [0, 0], "FFFFFF"),
                false => ([4, 8, 4][index % 3], [[-11, 12], [-15, -13], [13, -13]][index % 3], colour),
            };
            let (across, down) = (x + right, y + down);
            match format {
                Format::Svg => format!(
                    "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"#{colour}\"/>\
                     <text x=\"{across}\" y=\"{down}\" dy=\"5\" text-anchor=\"middle\" fill=\"#{ink}\">{label}</text>\n"
                ),
                Format::Tikz => format!(
                    "\\fill[fill={}] ({x},{y}) circle ({radius});\n\
                     \\node[text={}, font=\\scriptsize] at ({across},{down}) {{{label}}};\n",
                    mixed(colour),
                    mixed(ink)
                ),
            }
        };
        let grid = self.grid.iter().map(|segment| line(segment, "CFCBC0", 1));
        let paths = self
            .paths
            .iter()
            .zip([5, 2, 1])
            .map(|(path, width)| line(&path.points, colour(path.colour), width));
        let body: String = grid.chain(paths).chain(self.dots.iter().enumerate().map(dot)).collect();
        match format {
            Format::Svg => svg([PAPER[0].max(width_of(caption)), PAPER[1] + 36], caption, &body),
            Format::Tikz => tikz(caption, &body),
        }
    }
}

/// A hexadecimal colour as xcolor mixes it.
fn mixed(colour: &str) -> String {
    let [_, red, green, blue] = u32::from_str_radix(colour, 16).unwrap_or(0).to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// Enough pixels for a line of text.
fn width_of(text: &str) -> i32 {
    16 + 8 * text.chars().count() as i32
}

/// Words one under another, each after a few plain characters, such as `=` or `key 0:`.
pub fn listing(group: &Group, rows: &[(String, Word)], format: Format, caption: &str) -> String {
    let heights = (24..).step_by(26);
    match format {
        Format::Svg => {
            let texts: Vec<String> =
                rows.iter().map(|(lead, word)| format!("{lead} {}", group.typeset(word))).collect();
            let width = texts.iter().map(|text| width_of(text)).fold(width_of(caption), i32::max);
            let row =
                |(y, text): (i32, &String)| format!("<text x=\"8\" y=\"{y}\">{}</text>\n", escaped(text));
            svg(
                [width, 44 + 26 * rows.len() as i32],
                caption,
                &heights.zip(&texts).map(row).collect::<String>(),
            )
        }
        Format::Tikz => {
            let row = |(y, (lead, word)): (i32, &(String, Word))| {
                let lead = lead.replace(
                    |character: char| !character.is_ascii_alphanumeric() && !"=:".contains(character),
                    " ",
                );
                let shown = &word[..word.len().min(48)];
                let more = if shown.len() < word.len() { "\\cdots" } else { "" };
                format!(
                    "\\node[anchor=west] at (0,{y}) {{{lead} ${}{more}$}};\n",
                    group.alphabet().latex(shown)
                )
            };
            tikz(caption, &heights.zip(rows).map(row).collect::<String>())
        }
    }
}
