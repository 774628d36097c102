//! `braid draw`.

use crate::run;

#[test]
fn a_braid_is_drawn_in_either_format_and_either_direction() {
    let svg = run("braid draw -1,2 --format svg").ok().stdout;
    assert!(
        svg.starts_with("<svg") && svg.contains("viewBox=\"0 0 4 3\"") && svg.contains("stroke=\"#"),
        "{svg}"
    );
    let svg = run("braid draw -1,2 --orientation vertical --monochrome --strands 5").ok().stdout;
    assert!(svg.contains("viewBox=\"0 0 5 4\"") && !svg.contains('#'), "{svg}");
    let answer = &run("braid draw aB --format tikz --json").ok().lines()[0];
    assert_eq!((answer["word"].to_string(), &answer["strands"]), ("[1,-2]".into(), &3.into()));
    assert!(answer["picture"].as_str().unwrap().ends_with("\\end{tikzpicture}"));
}

#[test]
fn a_picture_that_cannot_be_made_is_bad_input() {
    run("braid draw a^2001 --format tikz").fails(2, "at most 2000 crossings");
    run("braid draw a --format png").fails(2, "svg, tikz");
}
