//! What can be made of a cycle: a Brunnian braid, and a shorter cycle.

mod wu_support;

use relator_algebra::{Letter, Word, random::seeded, wu::*};
use wu_support::{rank, read};

/// Dynnikov's action on the coordinates of curves, which only the trivial braid leaves as they were.
fn is_trivial(braid: &[Letter], strands: usize) -> bool {
    let start = vec![(0_i128, 1_i128); strands];
    let mut pairs = start.clone();
    for &crossing in braid {
        let (at, sign) = (crossing.unsigned_abs() as usize - 1, i128::from(crossing.signum()));
        let [(a, b), (c, d)] = [pairs[at], pairs[at + 1]];
        assert!([a, b, c, d].iter().all(|x| x.abs() < 1 << 120), "the braid is too long for this check");
        let (a, c) = (sign * a, sign * c);
        let z = a - b.min(0) - c + d.max(0);
        pairs[at] = (sign * (a + b.max(0) + (d.max(0) - z).max(0)), d - z.max(0));
        pairs[at + 1] = (sign * (c + d.min(0) + (b.min(0) + z).min(0)), b + z.max(0));
    }
    pairs == start
}

/// The braid without the strand that starts at `position`, counted from 1.
fn without_strand(braid: &[Letter], mut position: Letter) -> Vec<Letter> {
    let mut rest = Vec::new();
    for &crossing in braid {
        match crossing.abs() - position {
            0 => position += 1,
            -1 => position -= 1,
            ..0 => rest.push(crossing),
            _ => rest.push(crossing - crossing.signum()),
        }
    }
    rest
}

#[test]
fn the_check_on_braids_knows_the_braid_relations() {
    assert!(is_trivial(&[1, 2, 1, -2, -1, -2], 3) && is_trivial(&[1, 3, -1, -3], 4));
    assert!(!is_trivial(&[1, 2, -1, -2], 3) && !is_trivial(&[1, 2, 1, 1, 2, 1], 3));
    assert_eq!(without_strand(&[1, 2, 2, -1, 2, 2], 1), [1, 1]);
}

#[test]
fn the_braid_of_a_cycle_is_brunnian() {
    let random = &mut seeded(1, 0);
    let mut cycles = vec![(rank(3), read("[[x,y],[z,xyz]]")), (rank(4), read("[[x,y],[[z,p],xyzp]]"))];
    cycles.extend((2..=4).map(rank).map(|n| (n, nontrivial_examples(n).remove(0))));
    cycles.extend((2..=3).map(rank).cycle().take(20).map(|n| (n, construct(random, n, &[1]))));
    for (n, cycle) in cycles {
        let BrunnianBraid { braid, strands, .. } = brunnian_braid(&cycle, n).unwrap();
        assert_eq!(strands, n.get() + 1);
        assert!(!is_trivial(&braid, strands));
        for strand in 1..=strands as Letter {
            assert!(is_trivial(&without_strand(&braid, strand), strands - 1));
        }
    }
}

#[test]
fn other_words_are_refused() {
    let message = "the word is not a cycle for n = 3: it does not lie in R_0";
    assert_eq!(brunnian_braid(&read("[[x,y],z]"), rank(3)).unwrap_err().to_string(), message);
    assert_eq!(shorten(&read("[[x,y],z]"), rank(3), 10, 0).unwrap_err().to_string(), message);
    assert_eq!(brunnian_braid(&read("xX"), rank(3)), Err(BrunnianError::Identity));
}

fn shortest(word: &[Letter], n: usize, budget: usize) -> Word {
    let Shortened { shortest, class: claimed, steps, .. } = shorten(word, rank(n), budget, 0).unwrap();
    assert!(is_cycle(&shortest, rank(n)) && steps <= budget);
    assert_eq!([class(word, rank(n)), class(&shortest, rank(n))], [claimed; 2]);
    shortest
}

#[test]
fn the_generators_of_table_1_get_shorter() {
    assert_eq!(shortest(&nontrivial_examples(rank(3))[0], 3, 1000).len(), 14);
    let generator = &nontrivial_examples(rank(4))[0];
    assert_eq!(generator.len(), 72);
    // The word on record in `docs/homotopy-class.md`, of 48 letters.
    assert_eq!(
        shortest(generator, 4, SHORTEN_STEPS),
        read("XzxpyPZYzXZYxyzpXPxZXzpxPXZxYXyzxZyzpYXPZxzXpxPZ")
    );
    assert!(shortest(&generator.repeat(14_001), 4, 1000).len() < 72);
    assert_eq!(shortest(generator, 4, 0), generator.cyclically_reduced());
}

#[test]
fn for_n_2_the_result_has_the_least_perimeter_for_its_area() {
    for area in (-30..=30_i32).filter(|&area| area != 0) {
        let perimeter = 2 * (2.0 * f64::from(area.abs()).sqrt()).ceil() as usize;
        assert_eq!(shortest(&read(&format!("[x,y]^{area}")), 2, 0).len(), perimeter);
    }
}

#[test]
fn a_boundary_shortens_to_nothing_and_an_unknown_class_is_only_conjugated() {
    assert!(shortest(&read("[[x,y],[z,xyz]]"), 3, 1000).is_empty());
    let cycle = construct(&mut seeded(2, 0), rank(5), &[1]).cyclically_reduced();
    let found = shortest(&cycle.conjugate(&read("qqxp")), 5, 1000);
    assert_eq!((found.len(), Core::of(&found)), (cycle.len(), Core::of(&cycle)));
}
