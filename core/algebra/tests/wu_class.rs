//! Membership and the homotopy class: outside answers, laws, and the finite check behind the proof.

mod wu_support;

use relator_algebra::{
    Word,
    random::{self, seeded},
    wu::{MagnusSum, Rank, TreeSampler, check, class, construct, is_cycle, nontrivial_examples},
};
use serde_json::Value;
use wu_support::{rank, read};

/// Holds the JSON of `check` against every field of every line.
fn assert_agrees(lines: &str, count: usize) {
    assert_eq!(lines.lines().count(), count);
    for line in lines.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let word = serde_json::from_value(expected["word"].clone()).unwrap();
        let n = serde_json::from_value(expected["n"].clone()).unwrap();
        let found = serde_json::to_value(check(&word, n)).unwrap();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&found[field], value, "{field} in {line}");
        }
    }
}

#[test]
fn labels_agree_with_the_authors_package() {
    assert_agrees(include_str!("../../../tests/data/wu_membership.jsonl"), 300);
}

#[test]
fn classes_agree_with_words_of_known_class() {
    assert_agrees(include_str!("../../../tests/data/wu_class.jsonl"), 240);
}

#[test]
fn known_words_have_their_known_classes() {
    for (n, word, expected) in [
        (2, "[x,y]", Some(1)),
        (2, "[y^2,x^3]", Some(-6)),
        (3, "[[xy^-2Xz,y],[z,xy]]", Some(1)),
        (3, "[[x,z],[X,y][y,z]]", Some(0)),
        (3, "[[[z,xy],Yxyx],y]", Some(0)),
        (3, "ZYXyxzXZYxyXzx", Some(1)),
        (3, "xX", Some(0)),
        (3, "[[x,y],z]", None),
        (4, "XzxpyPZYzXZYxyzpXPxZXzpxPXZxYXyzxZyzpYXPZxzXpxPZ", Some(1)),
        (4, "pXPZxYXyzpxPZXYxyzXZxYXyzxpXPZYxyXzpxPZYXyxzXZYxyXzx", Some(1)),
        (5, "[[[x,y],[z,p]],[q,xyzpq]]", None),
    ] {
        assert_eq!(class(&read(word), rank(n)), expected, "{word}");
    }
}

#[test]
fn the_sentence_claims_no_more_than_is_known() {
    for (n, word, sentence) in [
        (3, "[[x,y],[x,yz]]", "Non-trivial: class 1 in π₄(S²) = Z/2."),
        (3, "[[x,y],[z,xyz]]", "A boundary: trivial in π₄(S²) = Z/2."),
        (3, "[x,y]", "Not a cycle, so it has no homotopy class."),
        (5, "xX", "The identity: trivial in π₆(S²) = Z/12."),
        (
            5,
            "[[[x,y],[z,p]],[q,xyzpq]]",
            "Its class in π₆(S²) = Z/12 is unknown: Relator decides it only for n ≤ 4.",
        ),
    ] {
        assert_eq!(check(&read(word), rank(n)).class_sentence(), sentence);
    }
}

#[test]
fn the_examples_are_the_rotations_of_table_1() {
    let table = ["[x,y]", "[[x,y],[x,yz]]", "[[[x,y],[x,yz]],[[x,y],[x,yzp]]]"];
    for (n, generator) in (2..).map(rank).zip(table) {
        let examples = nontrivial_examples(n);
        assert_eq!(examples[0], read(generator).reduced());
        assert!(examples.len() >= examples[0].cyclically_reduced().len());
        assert!(examples.iter().all(|example| class(example, n) == Some(1)));
    }
    assert!(nontrivial_examples(rank(5)).is_empty());
}

#[test]
fn the_class_is_a_homomorphism_that_kills_boundaries() {
    let random = &mut seeded(1, 0);
    for n in (2..=4).map(rank) {
        let trees = TreeSampler::default().prepare(n, n.length_cap(), 0).unwrap();
        let class = |word: &Word| class(word, n).unwrap();
        for _ in 0..200 {
            let (u, v) = (construct(random, n, &[]), construct(random, n, &[]));
            let sum = class(&u) + class(&v);
            assert_eq!(class(&u.times(&v)), if n.get() == 2 { sum } else { sum % 2 });
            assert_eq!(class(&u.times(&trees.boundary(random))), class(&u));
            assert_eq!(class(&u.conjugate(&random::reduced_word(random, n.get(), 9))), class(&u));
        }
    }
}

#[test]
fn a_million_letters_get_their_class() {
    let generator = &nontrivial_examples(rank(4))[0];
    assert_eq!(class(&generator.repeat(14_001), rank(4)), Some(1));
    assert_eq!(class(&read("[x^250000,y^250000]"), rank(2)), Some(62_500_000_000));
}

/// Calls `visit` on `so_far` extended to a left-normed commutator by conjugates of the `unused`
/// relators, in every order, with positive conjugators of at most `letters` letters in all.
fn commutators(
    n: Rank,
    so_far: Option<&Word>,
    unused: &[usize],
    letters: usize,
    visit: &mut dyn FnMut(&Word),
) {
    if unused.is_empty() {
        return visit(so_far.unwrap());
    }
    for &index in unused {
        let rest: Vec<_> = unused.iter().copied().filter(|&other| other != index).collect();
        let mut conjugates = vec![(n.relator(index), letters)];
        while let Some((leaf, left)) = conjugates.pop() {
            let commutator = so_far.map_or(leaf.clone(), |so_far| so_far.commutator(&leaf));
            commutators(n, Some(&commutator), &rest, left, visit);
            let positive = n.letters().filter(|&letter| letter > 0 && left > 0);
            conjugates.extend(positive.map(|letter| (leaf.conjugate(&vec![letter].into()), left - 1)));
        }
    }
}

/// Step 4 of `docs/homotopy-class.md`: how many commutators there are, and on how many the sum is odd.
fn finite_check(n: Rank, monomials: &str) -> (usize, usize) {
    let degree = monomials.split_whitespace().map(str::len).max().unwrap();
    assert!(degree < 2 * (n.get() + 1), "step 1 needs the sum to be additive");
    let sum = MagnusSum::new(monomials, n);
    let (mut count, mut odd) = (0, 0);
    commutators(n, None, &Vec::from_iter(0..=n.get()), degree - n.get() - 1, &mut |commutator| {
        count += 1;
        odd += usize::from(sum.of(commutator) % 2 != 0);
    });
    (count, odd)
}

#[test]
fn the_sum_vanishes_on_boundaries_and_not_on_the_generator() {
    for (n, count) in [(rank(3), 24), (rank(4), 300_120)] {
        let monomials = MagnusSum::monomials_of_class(n).unwrap();
        assert_eq!(finite_check(n, monomials), (count, 0));
        let generator = &nontrivial_examples(n)[0];
        assert!(is_cycle(generator, n));
        assert_ne!(MagnusSum::new(monomials, n).of(generator) % 2, 0);
    }
}

#[test]
fn the_finite_check_fails_when_a_monomial_is_left_out() {
    for n in [rank(3), rank(4)] {
        let (all_but_last, _) =
            MagnusSum::monomials_of_class(n).unwrap().trim().rsplit_once([' ', '\n']).unwrap();
        assert_ne!(finite_check(n, all_but_last).1, 0);
    }
}

#[test]
fn magnus_coefficients_are_those_of_the_power_series() {
    // (1 + X)⁻³ = 1 − 3X + 6X² − 10X³…, and a positive word counts its subsequences.
    for (monomials, word, expected) in
        [("111", "x^-3", -10), ("1 11", "x^-3", 3), ("12", "xyxy", 3), ("121", "xYx", -1)]
    {
        assert_eq!(MagnusSum::new(monomials, rank(2)).of(&read(word)), expected);
    }
}
