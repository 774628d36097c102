//! Words written for GAP, Sage and LaTeX.

use relator_algebra::notation::{Alphabet, Language};
use relator_algebra::{Word, wu::Rank};

#[test]
fn a_presentation_and_its_words_are_written_for_each_program() {
    let alphabet = Alphabet::group(&["a", "s_2"]).unwrap();
    let relators = [Word::from(vec![2, 1, -2, -1, -1])];
    let source = |language| alphabet.source(2, &relators, &[("u", &[1, 1, -2]), ("v", &[])], language);
    assert_eq!(
        source(Language::Gap),
        "F := FreeGroup([\"a\", \"s2\"]);;\nG := F / [F.2*F.1*F.2^-1*F.1^-2];;\nu := G.1^2*G.2^-1;\nv := One(G);"
    );
    assert_eq!(
        source(Language::Sage),
        "F = FreeGroup([\"a\", \"s2\"])\nG = F / [F([2, 1, -2, -1, -1])]\nu = G([1, 1, -2])\nv = G([])"
    );
    assert_eq!(source(Language::Latex), "a^{2}s_{2}^{-1}\n\\varepsilon");
}

#[test]
fn latex_reads_back_as_the_word() {
    let word = [1, 1, -2, -2, -2, 3, -1, 1];
    let groups = Alphabet::group(&["a", "x1", "s_10"]).unwrap();
    for alphabet in [Alphabet::wu(Rank::new(3).unwrap()), Alphabet::braid(None, None), groups] {
        assert_eq!(*alphabet.read(&alphabet.latex(&word)).unwrap(), word);
    }
}
