//! Braids as files and as text for other programs. The ignored tests need TeX, Poppler and GAP.

use std::{fs, path::Path, process::Command};

use relator_algebra::braid::Braid;
use relator_algebra::braid::diagram::{Orientation, Style, draw, source};
use relator_algebra::{Format, notation::Language};
use relator_algebra::{Letter, notation::Alphabet};

const ORIENTATIONS: [Orientation; 2] = [Orientation::Horizontal, Orientation::Vertical];

fn braid(word: &[Letter], strands: usize) -> Braid {
    Braid::new(word.into(), strands).unwrap()
}

fn picture(braid: &Braid, format: Format, orientation: Orientation) -> String {
    draw(braid, Style { format, orientation, monochrome: false }).unwrap().picture
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|next| !matches!(next, '0'..='9' | '.' | '-')).filter_map(|part| part.parse().ok()).collect()
}

/// How far right and how far up the unbroken strand of a single crossing goes.
fn upper_strand(letter: Letter, format: Format, orientation: Orientation) -> [f64; 2] {
    let picture = picture(&braid(&[letter], 2), format, orientation);
    let (mark, up) = if format == Format::Svg { (" d=\"", -1.0) } else { ("] ", 1.0) };
    let lines = picture.lines().filter_map(|line| Some(line.split_once(mark)?.1));
    let pieces = lines.flat_map(|line| line.split('M')).map(numbers).filter(|piece| !piece.is_empty());
    let runs: Vec<[f64; 2]> =
        pieces.map(|at| [at[at.len() - 2] - at[0], up * (at[at.len() - 1] - at[1])]).collect();
    assert_eq!(runs.len(), 3);
    runs.into_iter().find(|run| run[0].abs() + run[1].abs() == 3.0).unwrap()
}

#[test]
fn going_up_the_left_strand_passes_over_and_going_right_the_top_one_does() {
    for format in [Format::Svg, Format::Tikz] {
        assert_eq!(upper_strand(1, format, Orientation::Vertical), [1.0, 2.0]);
        assert_eq!(upper_strand(-1, format, Orientation::Vertical), [-1.0, 2.0]);
        assert_eq!(upper_strand(1, format, Orientation::Horizontal), [2.0, -1.0]);
        assert_eq!(upper_strand(-1, format, Orientation::Horizontal), [2.0, 1.0]);
    }
}

#[test]
fn the_empty_braid_is_straight_lines() {
    let svg = picture(&braid(&[], 1), Format::Svg, Orientation::Horizontal);
    assert!(svg.contains("viewBox=\"0 0 3 1\"") && svg.contains("d=\"M0.5 0.5L2.5 0.5\""), "{svg}");
    assert_eq!(picture(&braid(&[], 3), Format::Tikz, Orientation::Vertical).matches(" -- ").count(), 3);
}

#[test]
fn a_braid_past_the_limits_is_refused() {
    let refusal = |braid, format| draw(&braid, Style { format, ..Style::default() }).unwrap_err().to_string();
    assert!(refusal(braid(&[1; 2001], 2), Format::Tikz).ends_with("2000 crossings, and this braid has 2001"));
    assert!(refusal(braid(&[], 1001), Format::Svg).ends_with("1000 strands, and this braid has 1001"));
}

#[test]
fn latex_reads_back_and_sage_gets_a_tietze_list() {
    for word in [&[][..], &[1], &[1, 1, -12, -12, -12, 2, -2]] {
        let latex = source(&braid(word, 13), Language::Latex);
        assert_eq!(&Alphabet::braid(None, None).read(&latex).unwrap()[..], word, "{latex}");
    }
    assert_eq!(source(&braid(&[1, -2], 4), Language::Sage), "BraidGroup(4)([1, -2])");
}

/// Runs a program in `folder`, and returns what it prints.
fn run(folder: &Path, program: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(program).args(arguments).current_dir(folder).output().expect(program);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    output.stdout
}

/// Typesets each picture on a page of `name`.pdf, in the folder that is returned.
fn typeset(name: &str, pictures: &[String]) -> &'static Path {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let pages = pictures.join("\n\\newpage\n");
    let preamble = "\\documentclass{article}\\usepackage{tikz}\\pagestyle{empty}";
    fs::write(
        folder.join(format!("{name}.tex")),
        format!("{preamble}\\begin{{document}}\n{pages}\n\\end{{document}}"),
    )
    .unwrap();
    run(folder, "pdflatex", &["-interaction=nonstopmode", "-halt-on-error", name]);
    folder
}

#[test]
#[ignore = "needs pdflatex with TikZ, and pdftoppm"]
fn tikz_compiles_at_every_size() {
    let [crossings, strands] = Format::Tikz.limits();
    let longest: Vec<Letter> =
        (0..crossings as Letter).map(|at| (at % 7 + 1) * (at % 3 % 2 * 2 - 1)).collect();
    let figure = braid(&[2, 3, 3, -3, -3, 1, 3, -1, -2, -3, -2, 3], 4);
    let braids = [figure, braid(&[], 1), braid(&[1], strands), braid(&longest, 8)];
    let pictures: Vec<String> =
        braids.iter().flat_map(|braid| ORIENTATIONS.map(|way| picture(braid, Format::Tikz, way))).collect();
    let log = fs::read_to_string(typeset("sizes", &pictures).join("sizes.log")).unwrap();
    assert!(log.contains("Output written on sizes.pdf"), "{log}");
}

#[test]
#[ignore = "needs pdflatex with TikZ, and pdftoppm"]
fn on_paper_the_left_strand_passes_over() {
    let style = Style { format: Format::Tikz, orientation: Orientation::Vertical, monochrome: true };
    let folder = typeset("crossing", &[draw(&braid(&[1], 2), style).unwrap().picture]);
    let image = run(folder, "pdftoppm", &["-gray", "-r", "200", "crossing.pdf"]);
    let size = numbers(&String::from_utf8_lossy(&image[3..12]));
    let (width, height) = (size[0] as usize, size[1] as usize);
    let pixels = &image[image.len() - width * height..];
    let ink: Vec<usize> = (0..pixels.len()).filter(|&at| pixels[at] < 128).collect();
    let middle = |place: &dyn Fn(usize) -> usize| ink.iter().map(|&at| place(at)).sum::<usize>() / ink.len();
    let (x, y) = (middle(&|at| at % width), middle(&|at| at / width));
    let inked = |x: usize, y: usize| pixels[y * width + x] < 128;
    assert!(inked(x - 5, y + 5) && inked(x + 5, y - 5), "the strand from the lower left is whole");
    assert!(!inked(x + 5, y + 5) && !inked(x - 5, y - 5), "the strand from the lower right is broken");
}

#[test]
#[ignore = "needs gap"]
fn gap_reads_the_group_and_the_braid() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let ask = |word: &[Letter], strands, question: &str| {
        let definitions = source(&braid(word, strands), Language::Gap);
        fs::write(folder.join("braid.g"), format!("{definitions}\nDisplay({question}); QUIT;")).unwrap();
        let answer = run(folder, "gap", &["-q", "-A", "--quitonbreak", "braid.g"]);
        String::from_utf8_lossy(&answer).trim().to_owned()
    };
    assert_eq!(ask(&[1, -3, -3], 4, "b"), "s1*s3^-2");
    assert_eq!(ask(&[], 1, "b"), "<identity ...>");
    // With the squares of its generators, the braid group becomes the symmetric group.
    assert_eq!(ask(&[], 5, "Size(B / List(GeneratorsOfGroup(B), x -> x^2))"), "120");
}
