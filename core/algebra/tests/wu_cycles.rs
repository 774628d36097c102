//! What can be made of a cycle: a Brunnian braid, and a shorter cycle.

mod wu_support;

use relator_algebra::braid::{self, Braid};
use relator_algebra::random::{reduced_word, seeded};
use relator_algebra::{Letter, Word, moves::cancelling, wu::*};
use wu_support::{rank, read};

#[test]
fn the_braid_of_a_cycle_is_brunnian() {
    let random = &mut seeded(1, 0);
    let mut cycles = vec![(rank(3), read("[[x,y],[z,xyz]]")), (rank(4), read("[[x,y],[[z,p],xyzp]]"))];
    cycles.extend((2..=4).map(rank).map(|n| (n, nontrivial_examples(n).remove(0))));
    cycles.extend((2..=3).map(rank).cycle().take(20).map(|n| (n, construct(random, n, &[1]))));
    for (n, cycle) in cycles {
        let BrunnianBraid { braid, strands, .. } = brunnian_braid(&cycle, n).unwrap();
        assert_eq!(strands, n.get() + 1);
        assert_eq!(braid::check(&Braid::new(braid, strands).unwrap()).brunnian, Some(true));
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
    let hurried = shorten(&nontrivial_examples(rank(3))[0], rank(3), SHORTEN_STEPS, 0).unwrap();
    assert!(hurried.steps < SHORTEN_STEPS / 10, "nothing is shorter than 14 letters, so the search stops");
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

#[test]
fn a_strand_stands_for_each_subgroup_but_the_first() {
    let n = rank(3);
    let mut random = seeded(0, 0);
    let drawn = (0..200).map(|length| reduced_word(&mut random, 3, length % 9));
    for word in drawn.chain([read("[[x,y],z]"), read("[[x,y],[x,yz]]")]) {
        let (braid, label) = (winding_braid(&word, n), check(&word, n).label);
        for (strand, &is_inside) in (1..).zip(label[1..].iter().chain([&true])) {
            let rest = braid.without(&[strand]).unwrap();
            assert_eq!(braid::is_trivial(&rest), is_inside, "{word:?}");
            assert_eq!(cancelling(rest.word(), &rest.bonds()).0.is_empty(), is_inside);
        }
    }
}

#[test]
fn a_tally_counts_cycles_and_their_kinds() {
    let words = ["[[x,y],[x,yz]]", "[[x,y],[x,yz]]^z", "[x,y,z,xyz]", "[[x,y],z]", "[]"]
        .map(|text| read(text).reduced());
    let tally = Tally::of(words.into(), &read("[]"), rank(3));
    assert_eq!(
        (tally.cycles.successes, tally.cycles.trials, tally.distinct, tally.nontrivial),
        (3, 5, 2, Some(2))
    );
}
