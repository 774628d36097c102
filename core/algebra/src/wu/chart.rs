//! The lengths of a word's residuals, letter by letter, and their chart as SVG or TikZ.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Rank, Residuals};
use crate::Letter;
use crate::notation::Alphabet;
use crate::picture::{COLOURS, Format};

/// In pixels, or in TikZ's units of 0.18 mm: the margin for labels, the plots' width, and a lane.
const MARGIN: usize = 48;
const WIDTH: usize = 560;
const LANE: usize = 56;
const PLOT: usize = 42;
const LINE: usize = 22;

/// The word is written above its chart, in lines of this many letters, as far as they go.
const LINE_LETTERS: usize = 52;
const MAX_LINES: usize = 6;

/// The least height of a lane in letters, so that a short word does not make mountains.
const LEAST_PEAK: usize = 6;

/// For each of the n+1 residuals, its length after 0, 1, 2… letters of `word`.
pub fn residual_lengths(word: &[Letter], n: Rank) -> Vec<Vec<usize>> {
    let mut residuals = Residuals::of(&[], n);
    let mut lengths = vec![vec![0]; n.get() + 1];
    for &letter in word {
        residuals.push(letter);
        lengths.iter_mut().zip(residuals.words()).for_each(|(history, word)| history.push(word.len()));
    }
    lengths
}

/// `word` over one lane for each residual, each on its own scale and ending in its last length.
pub fn chart(word: &[Letter], n: Rank, format: Format) -> String {
    let spelled = if word.is_empty() { "1".into() } else { Alphabet::wu(n).spell(word) };
    let mut sheet = Sheet { format, body: String::new() };
    let mut y = 0;
    for start in (0..spelled.len()).step_by(LINE_LETTERS).take(MAX_LINES) {
        y += LINE;
        let end = spelled.len().min(start + LINE_LETTERS);
        let more = if y == MAX_LINES * LINE && end < spelled.len() { "..." } else { "" };
        sheet.text([MARGIN, y], &format!("{}{more}", &spelled[start..end]), None);
    }
    for (index, lengths) in residual_lengths(word, n).iter().enumerate() {
        y += LANE;
        let peak = lengths.iter().fold(LEAST_PEAK, |peak, &length| peak.max(length));
        let place = |(read, length)| [MARGIN + WIDTH * read / word.len().max(1), y - PLOT * length / peak];
        let mut points: Vec<[usize; 2]> = lengths.iter().copied().enumerate().map(place).collect();
        points.dedup();
        sheet.line(&[[MARGIN, y], [MARGIN + WIDTH, y]], "CFCBC0");
        // R_i takes the colour of strand i, and R_0 the last one, which is grey.
        sheet.line(&points, COLOURS[(index + COLOURS.len() - 1) % COLOURS.len()]);
        sheet.text([8, y], "R", Some(index));
        sheet.text([MARGIN + WIDTH + 10, y], &format!("{}", lengths[word.len()]), None);
    }
    let (title, body) =
        (format!("The residuals of a word of length {}, letter by letter", word.len()), sheet.body);
    let [width, height] = [WIDTH + 2 * MARGIN, y + 14];
    match format {
        Format::Svg => format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{title}</title>\n\
             <g font-family=\"serif\" font-size=\"17\" fill=\"currentColor\" stroke-width=\"1.6\" \
             stroke-linejoin=\"round\">\n{body}</g>\n</svg>"
        ),
        Format::Tikz => format!(
            "% {title}. It needs \\usepackage{{tikz}}.\n\
             \\begin{{tikzpicture}}[x=0.18mm, y=-0.18mm, semithick, line join=round, line cap=round]\n\
             {body}\\end{{tikzpicture}}"
        ),
    }
}

/// Paper on which y runs down.
struct Sheet {
    format: Format,
    body: String,
}

impl Sheet {
    /// Letters or digits, set as mathematics.
    fn text(&mut self, [x, y]: [usize; 2], text: &str, subscript: Option<usize>) {
        self.body += &match self.format {
            Format::Svg => {
                let style = if text.starts_with(char::is_alphabetic) { "italic" } else { "normal" };
                let lowered =
                    |index| format!("<tspan dy=\"4\" font-size=\"12\" font-style=\"normal\">{index}</tspan>");
                let subscript = subscript.map(lowered).unwrap_or_default();
                format!("<text x=\"{x}\" y=\"{y}\" font-style=\"{style}\">{text}{subscript}</text>\n")
            }
            Format::Tikz => {
                let subscript = subscript.map(|index| format!("_{{{index}}}")).unwrap_or_default();
                format!(
                    "  \\node[anchor=base west, inner sep=0, font=\\footnotesize] at ({x},{y}) {{${text}{subscript}$}};\n"
                )
            }
        };
    }

    fn line(&mut self, points: &[[usize; 2]], colour: &str) {
        let pairs: Vec<String> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
        if self.format == Format::Svg {
            self.body +=
                &format!("<polyline points=\"{}\" fill=\"none\" stroke=\"#{colour}\"/>\n", pairs.join(" "));
            return;
        }
        self.body += &format!("  \\definecolor{{lane}}{{HTML}}{{{colour}}}\n");
        // TeX takes quadratic time over one long path.
        for start in (0..pairs.len() - 1).step_by(50) {
            let piece = &pairs[start..pairs.len().min(start + 51)];
            self.body += &format!("  \\draw[lane] ({});\n", piece.join(") -- ("));
        }
    }
}
