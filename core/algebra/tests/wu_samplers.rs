//! Training words, prefixes, constructed cycles and Dyck paths.

mod wu_support;

use std::collections::BTreeSet;

use relator_algebra::{
    Split, Word,
    random::{self, seeded},
    statistics::KolmogorovSmirnov,
    wu::*,
};
use wu_support::{rank, read};

fn outside(word: &Word, n: Rank) -> Vec<usize> {
    let label = Residuals::of(word, n).label();
    (0..label.len()).filter(|&index| !label[index]).collect()
}

#[test]
fn sampled_words_lie_where_they_should() {
    let random = &mut seeded(1, 0);
    for n in (2..=5).map(rank) {
        for (leaves, trees) in
            [(Leaves::Bracket, 1), (Leaves::Bracket, 3), (Leaves::Innermost, 1), (Leaves::Naive, 1)]
        {
            let sampler = TreeSampler { leaves, trees, match_lengths: false };
            let trees = sampler.prepare(n, n.length_cap(), 0).unwrap();
            for index in (0..=n.get()).cycle().take(60) {
                let (partial, boundary) = (trees.partial(random), trees.boundary(random));
                assert_eq!(outside(&partial, n).len(), if n.get() == 2 { 2 } else { 1 });
                assert!(is_cycle(&boundary, n) && class(&boundary, n).unwrap_or(0) == 0);
                assert!(!outside(&trees.single(random, index), n).contains(&index));
                for word in [partial, boundary] {
                    assert!((1..=n.length_cap()).contains(&word.len()) && word == word.reduced());
                }
            }
        }
    }
}

#[test]
fn training_words_have_the_lengths_of_a_second_implementation() {
    // Means of 2,000 words from a Python script that shuffles brackets and applies the cycle lemma.
    let random = &mut seeded(2, 0);
    for (n, expected) in [(rank(3), 79.3), (rank(4), 176.8)] {
        let trees = TreeSampler::default().prepare(n, n.length_cap(), 0).unwrap();
        let mean = (0..5000).map(|_| trees.partial(random).len()).sum::<usize>() as f64 / 5000.0;
        assert!((mean / expected - 1.0).abs() < 0.03, "{mean}");
    }
}

#[test]
fn matching_makes_the_partial_intersections_equally_long() {
    let n = rank(3);
    let p_value = |match_lengths| {
        let trees = TreeSampler { match_lengths, ..TreeSampler::default() }.prepare(n, 200, 0).unwrap();
        let (random, mut lengths) = (&mut seeded(3, 0), vec![Vec::new(); 4]);
        for word in (0..8000).map(|_| trees.partial(random)) {
            lengths[outside(&word, n)[0]].push(word.len());
        }
        KolmogorovSmirnov::of(&lengths[0], &lengths[1]).p_value
    };
    assert!(p_value(false) < 0.001 && p_value(true) > 0.01, "{} and {}", p_value(false), p_value(true));
}

#[test]
fn impossible_settings_are_refused() {
    let prepare =
        |trees, n, cap| TreeSampler { trees, ..TreeSampler::default() }.prepare(rank(n), cap, 0).err();
    assert_eq!(prepare(0, 3, 200), Some(SamplerError::Trees(0)));
    assert_eq!(prepare(usize::MAX, 3, 200), Some(SamplerError::Trees(usize::MAX)));
    for (n, cap) in [(3, 0), (3, 12), (11, 200)] {
        assert_eq!(prepare(1, n, cap), Some(SamplerError::Cap { n: rank(n), cap }));
    }
    assert!(serde_json::from_str::<TreeSampler>(r#"{"leafs": "naive"}"#).is_err());
    assert_eq!(serde_json::from_str::<TreeSampler>("{}").unwrap(), TreeSampler::default());
}

#[test]
fn the_splits_partition_the_prefixes_and_never_change() {
    let splits = [Split::Train, Split::Validation, Split::Test];
    let sizes = splits.map(|split| held_out_prefixes(rank(3), 5, split, usize::MAX, 0).len());
    assert_eq!(sizes.iter().sum::<usize>(), 3750);
    // Trained models rely on the hash: this pins it.
    assert_eq!(sizes[2], 358);
    assert!((330..420).contains(&sizes[1]));
    assert_eq!(split_of(&read("xyzx")), Split::Train);
    assert!(held_out_prefixes(rank(3), 4, Split::Test, 10, 0).is_empty());

    let random = &mut seeded(4, 0);
    for (n, length) in [(2, 8), (3, 5), (4, 7), (11, 100)] {
        for split in splits {
            let mut prefixes = held_out_prefixes(rank(n), length, split, 300, 1);
            assert_eq!(BTreeSet::from_iter(&prefixes).len(), 300);
            prefixes.push(random_prefix(random, rank(n), length, split));
            assert!(
                prefixes.iter().all(|prefix| prefix.reduced().len() == length && split_of(prefix) == split)
            );
        }
    }
}

#[test]
fn constructed_cycles_start_with_any_prefix_and_are_nontrivial() {
    let random = &mut seeded(5, 0);
    for n in (2..=6).map(rank) {
        let drawn = (0..12).cycle().take(120).map(|length| random::reduced_word(random, n.get(), length));
        let mut prefixes: Vec<_> = drawn.collect();
        prefixes.extend(n.letters().map(|letter| Word::from(vec![letter; 500])));
        for prefix in prefixes {
            let word = construct(random, n, &prefix);
            assert!(word.starts_with(&prefix) && prefix_survives(prefix.len(), &word));
            assert!(!word.is_empty() && word == word.reduced() && is_cycle(&word, n));
            assert_ne!(class(&word, n), Some(0));
        }
    }
}

#[test]
fn valleys_are_the_dips_that_stay_above_zero() {
    let path = |word| DyckPath::of(&read(word), rank(3), 1);
    assert_eq!(path("yzxZxzxZY").heights(), [0, 1, 2, 2, 1, 1, 2, 2, 1, 0]);
    assert_eq!(path("yzxZxzxZY").valleys(), 1);
    assert_eq!(path("yxYzxZ").valleys(), 0);
}

#[test]
fn brackets_give_more_valleys_at_the_same_lengths() {
    let [naive, bracket] = DyckCensus::of_both_samplers(2000, 0);
    assert_eq!(naive.lengths, bracket.lengths);
    assert_eq!(naive.lengths.iter().sum::<usize>(), 2000);
    assert!(naive.lengths.len() <= DyckCensus::CAP + 1);
    let valleys =
        |census: &DyckCensus| census.valleys.iter().zip(0..).map(|(words, k)| words * k).sum::<usize>();
    assert!(2 * valleys(&bracket) > 3 * valleys(&naive));
    assert_eq!((naive.typical.heights().last(), bracket.typical.heights().last()), (Some(&0), Some(&0)));
}

#[test]
fn length_matching_does_not_fail_by_chance() {
    let sampler = TreeSampler { match_lengths: true, ..TreeSampler::default() };
    for seed in 0..20 {
        assert!(sampler.prepare(rank(3), 200, seed).is_ok(), "seed {seed}");
    }
}
