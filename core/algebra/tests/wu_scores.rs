//! Cores, scores, and the baselines that they must tell apart.

mod wu_support;

use std::collections::{BTreeMap, BTreeSet};

use relator_algebra::{
    Word,
    random::{self, seeded},
    wu::*,
};
use wu_support::{rank, read};

const SHORTEST: &str = "ZYXyxzXZYxyXzx";
const BOUNDARY: &str = "[[x,y],[z,xyz]]";

fn rotations(word: &Word) -> impl Iterator<Item = Word> {
    (0..word.len()).map(|start| word.rotated(start))
}

#[test]
fn a_core_is_the_least_rotation_in_either_direction() {
    let random = &mut seeded(1, 0);
    for length in (0..12).cycle().take(3000) {
        let word = Word::from(random::reduced_word(random, 2, length).repeat(1 + random::below(random, 3)));
        let (reduced, inverse) = (word.cyclically_reduced(), word.inverse().cyclically_reduced());
        let core = Core::of(&word.conjugate(&random::reduced_word(random, 2, 4)));
        assert_eq!(core.word(), &rotations(&reduced).chain(rotations(&inverse)).min().unwrap_or_default());
    }
    assert_eq!(Core::of(&read("x^500000 y x^500000 Y")).word().len(), 1_000_002);
}

#[test]
fn indecomposability_agrees_with_its_definition() {
    let random = &mut seeded(2, 0);
    let mut verdicts = [0, 0];
    for n in (2..=4).map(rank).cycle().take(150) {
        let mut word = construct(random, n, &[]);
        if random::coin(random) {
            word = word.rotated(random::below(random, word.len())).times(&construct(random, n, &[]));
        }
        let core = Core::of(&word);
        let decomposes = rotations(core.word()).any(|rotation| {
            let mut residuals = Residuals::of(&[], n);
            rotation[..rotation.len() - 1].iter().any(|&letter| {
                residuals.push(letter);
                residuals.all_empty()
            })
        });
        assert_eq!(core.is_indecomposable(n), !decomposes && !core.word().is_empty());
        verdicts[usize::from(decomposes)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
    assert!(!Core::of(&read("xyz")).is_indecomposable(rank(3)));
    assert!(!Core::of(&read(SHORTEST).repeat(70_000)).is_indecomposable(rank(3)));
}

#[test]
fn the_short_cycles_for_n_3_are_the_known_ones() {
    // Two halves with the same residuals close up to a cycle. Its length is even: each exponent sum is 0.
    let (n, mut halves) = (rank(3), vec![Word::default()]);
    let mut census = BTreeMap::new();
    for length in 1..=8 {
        let longer =
            halves.iter().flat_map(|half| n.letters().map(|letter| half.times(&vec![letter].into())));
        halves = longer.filter(|half| half.len() == length).collect();
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for half in &halves {
            alike.entry(Residuals::of(half, n).words().to_vec()).or_default().push(half);
        }
        let pairs =
            alike.values().flat_map(|halves| halves.iter().flat_map(|u| halves.iter().map(move |v| (u, v))));
        let cores: BTreeSet<_> = pairs.map(|(u, v)| Core::of(&u.times(&v.inverse()))).collect();
        for core in cores.iter().filter(|core| core.word().len() == 2 * length) {
            *census.entry((2 * length, class(core.word(), n).unwrap())).or_insert(0) += 1;
        }
    }
    assert_eq!(Vec::from_iter(census), [((14, 1), 3), ((16, 0), 6), ((16, 1), 3)]);
}

#[test]
fn a_prefix_survives_if_a_letter_of_it_is_left() {
    for (length, word, survives) in [
        (2, "xyzYX", false),
        (2, "xyzX", true),
        (3, "xyzYX", true),
        (2, "xyYXz", false),
        (2, "xyYz", true),
        (2, "xyYX", false),
        (0, "xzX", true),
    ] {
        assert_eq!(prefix_survives(length, &read(word)), survives, "{length} letters of {word}");
    }
}

fn attempt(prefix: &str, word: &str) -> Attempt {
    Attempt::judge(read(prefix), read(word), rank(3))
}

#[test]
fn scores_of_a_small_batch_are_as_counted() {
    let attempts = [
        attempt("Z", SHORTEST),
        attempt("Z", "Zz"),
        attempt("y", &format!("y{SHORTEST}Y")),
        attempt("y", &format!("y({SHORTEST})^2Y")),
        attempt("x", "x"),
        attempt("x", "xy"),
    ];
    let known = Core::of(&read(SHORTEST)).fingerprint();
    let scores = Scores::of(&attempts, 2, rank(3), Some(&|fingerprint| fingerprint == known));
    let shares = [
        scores.per_sample,
        scores.any_of,
        scores.distinct_cores,
        scores.surviving_prefixes,
        scores.indecomposable_cores,
        scores.unseen_cores.unwrap(),
        scores.nontrivial.unwrap(),
        scores.nontrivial_per_sample.unwrap(),
    ];
    let counts = [(3, 6), (2, 3), (2, 3), (1, 3), (2, 3), (1, 3), (2, 3), (2, 6)];
    assert_eq!(shares.map(|share| (share.successes, share.trials)), counts);
    assert!((scores.reduction_ratio - (3.0 + 0.25 + 0.25) / 6.0).abs() < 1e-12);
    assert_eq!(scores.core_lengths, Some(Lengths { min: 14, median: 14.0, mean: 56.0 / 3.0, max: 28 }));

    for scores in [scores, Scores::of(&[], 0, rank(5), None)] {
        assert_eq!(serde_json::from_str::<Scores>(&serde_json::to_string(&scores).unwrap()).unwrap(), scores);
    }
}

#[test]
fn the_harvest_takes_each_true_cycle_once() {
    let again = format!("y({SHORTEST})^-1Y");
    let words = ["xy", "xX", SHORTEST, &again, BOUNDARY].map(read);
    for (nontrivial_only, classes) in [(false, vec![1, 0]), (true, vec![1])] {
        let mut harvest = Harvest::new(nontrivial_only);
        let cycles = words.iter().filter_map(|word| harvest.admit(Verified::of(word, rank(3))?));
        assert_eq!(cycles.map(|cycle| cycle.class.unwrap()).collect::<Vec<_>>(), classes);
    }
}

/// Five attempts at each of 1,000 prefixes of five letters.
fn scores(baseline: Baseline, n: usize) -> Scores {
    let (n, random) = (rank(n), &mut seeded(3, 0));
    let sampler = TreeSampler { leaves: Leaves::Innermost, ..TreeSampler::default() };
    let proposer = baseline.prepare(n, n.length_cap(), &sampler, 0).unwrap();
    let mut attempts = Vec::new();
    for _ in 0..1000 {
        let prefix = random::reduced_word(random, n.get(), if baseline.uses_prefix() { 5 } else { 0 });
        for _ in 0..5 {
            let word = proposer.propose(&prefix, random);
            assert!(word.starts_with(&prefix) && word == word.reduced());
            attempts.push(Attempt::judge(prefix.clone(), word, n));
        }
    }
    Scores::of(&attempts, 5, n, None)
}

#[test]
fn the_papers_baselines_come_near_table_2() {
    for (share, paper, tolerance) in [
        (scores(Baseline::Random, 3).per_sample, 0.058, 0.015),
        (scores(Baseline::Random, 4).per_sample, 0.032, 0.02),
        (scores(Baseline::Evolutionary, 3).any_of, 0.035, 0.02),
        (scores(Baseline::Greedy, 3).any_of, 0.479, 0.1),
    ] {
        assert!((share.value - paper).abs() < tolerance, "{share} against {paper}");
    }
}

#[test]
fn every_control_completes_all_prefixes_and_only_construct_passes_the_rest() {
    for n in [3, 4] {
        for (baseline, expected) in [
            (Baseline::Construct, [true, true, true, true]),
            (Baseline::ConjugationTrick, [false, false, true, true]),
            (Baseline::ProductTrick, [true, true, false, true]),
            (Baseline::Boundary, [true, true, true, false]),
        ] {
            let scores = scores(baseline, n);
            assert_eq!(scores.per_sample.value, 1.0);
            let Scores { distinct_cores, surviving_prefixes, indecomposable_cores, nontrivial, .. } = scores;
            let shares = [distinct_cores, surviving_prefixes, indecomposable_cores, nontrivial.unwrap()];
            for (share, passes) in shares.into_iter().zip(expected) {
                assert!(
                    if passes { share.value > 0.9 } else { share.value < 0.01 },
                    "{baseline}: {shares:?}"
                );
            }
        }
    }
}

#[test]
fn baselines_take_an_empty_prefix_and_go_by_one_name() {
    for baseline in Baseline::ALL {
        assert_eq!(baseline.to_string().parse(), Ok(baseline));
        assert_eq!(serde_json::to_value(baseline).unwrap(), baseline.name());
        for n in (2..=5).map(rank) {
            let proposer = baseline.prepare(n, n.length_cap(), &TreeSampler::default(), 0).unwrap();
            assert!(!proposer.propose(&[], &mut seeded(4, 0)).is_empty());
        }
    }
    assert!("gready".parse::<Baseline>().unwrap_err().to_string().contains("greedy"));
}
