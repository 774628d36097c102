//! BS(1,2) against breadth-first search, ours and another program's.

use std::collections::HashSet;

use relator_algebra::word::bs12::{self, Element};
use relator_algebra::word::{Certificate, Effort, Group, Solver};
use relator_algebra::{Word, random};
use serde::Deserialize;

#[test]
fn lengths_match_the_outside_answers_and_have_witnesses() {
    #[derive(Deserialize)]
    struct Row {
        word: Word,
        length: usize,
    }
    for line in include_str!("../../../tests/data/bs12_geodesic.jsonl").lines() {
        let Row { word, length } = serde_json::from_str(line).unwrap();
        let element = Element::of(&word);
        assert_eq!((element.length(), element.geodesic().len()), (length, length), "{line}");
        assert!(bs12::equal(&element.geodesic(), &word), "{line}");
    }
}

#[test]
fn spheres_have_the_known_sizes_and_each_element_its_radius() {
    let sizes: Vec<usize> =
        serde_json::from_str(include_str!("../../../tests/data/bs12_spheres.json")).unwrap();
    let (mut seen, mut sphere) = (HashSet::from([Element::default()]), vec![Element::default()]);
    for (radius, &size) in sizes.iter().enumerate().take(if cfg!(debug_assertions) { 12 } else { 21 }) {
        assert_eq!(sphere.len(), size, "radius {radius}");
        let mut next = Vec::new();
        for element in &sphere {
            let geodesic = element.geodesic();
            assert_eq!((element.length(), geodesic.len()), (radius, radius), "{element:?}");
            assert_eq!(Element::of(&geodesic), *element);
            if radius + 1 < sizes.len() {
                let neighbours =
                    [1, -1, 2, -2].map(|letter| Element::of(&[&geodesic[..], &[letter]].concat()));
                next.extend(neighbours.into_iter().filter(|neighbour| seen.insert(neighbour.clone())));
            }
        }
        sphere = next;
    }
}

#[test]
fn long_words_equal_their_geodesics() {
    let mut random = random::seeded(1, 0);
    let tower = [vec![2; 300_000], vec![1], vec![-2; 600_000], vec![-1]].concat();
    for word in [random::reduced_word(&mut random, 2, 1_000_000), tower.into()] {
        let geodesic = Element::of(&word).geodesic();
        assert!(geodesic.len() <= word.len() && bs12::equal(&word, &geodesic));
        assert!(!bs12::equal(&word, &geodesic[1..]));
    }
}

#[test]
fn certificates_spell_their_numbers() {
    let solver = Solver::new(&Group::bs12(), Effort::default());
    let numerator = |text: &str| {
        let word = solver.group().alphabet().read(text).unwrap();
        let Some(Certificate::Affine { left, .. }) = solver.equal(&word, &[]).certificate else {
            panic!("{text}")
        };
        left.numerator
    };
    assert_eq!(numerator("b"), "0");
    assert_eq!(numerator("a b^100 A"), (1 - (1_i128 << 100)).to_string());
    assert_eq!(numerator("(ab)^20000"), format!("0x{}", "f".repeat(5_000)));
}
