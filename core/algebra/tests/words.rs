//! Laws of the free group, of seeded randomness, and of the statistics.

use proptest::{prelude::*, test_runner::RngSeed};
use relator_algebra::{
    Word,
    random::{self, seeded},
    statistics::{KolmogorovSmirnov, Share},
};

fn word() -> impl Strategy<Value = Word> {
    prop::collection::vec(prop::sample::select(vec![1, -1, 2, -2, 3, -3]), 0..30).prop_map(Word::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn words_form_a_group(u in word(), v in word(), w in word()) {
        prop_assert_eq!(u.times(&v).times(&w), u.times(&v.times(&w)));
        prop_assert!(u.times(&u.inverse()).is_empty());
        prop_assert!(u.reduced().windows(2).all(|pair| pair[0] != -pair[1]));
        prop_assert_eq!(u.commutator(&v), u.inverse().times(&u.conjugate(&v)));
    }

    #[test]
    fn substitution_is_a_homomorphism(u in word(), v in word(), images in [word(), word(), word()]) {
        let image = |word: &Word| word.substituted(&images);
        prop_assert_eq!(image(&u.times(&v)), image(&u).times(&image(&v)));
        prop_assert_eq!(image(&vec![-2].into()), images[1].inverse().reduced());
    }

    #[test]
    fn conjugates_reduce_cyclically_to_rotations_of_each_other(u in word(), by in word()) {
        let (plain, conjugate) = (u.cyclically_reduced(), u.conjugate(&by).cyclically_reduced());
        prop_assert_eq!(plain.times(&plain).len(), 2 * plain.len());
        prop_assert!((0..=plain.len()).any(|start| plain.rotated(start) == conjugate));
    }
}

#[test]
fn shuffles_and_reduced_words_are_uniform() {
    fn assert_uniform<T: Ord>(outcomes: usize, mut draw: impl FnMut() -> T) {
        let mut counts = std::collections::BTreeMap::new();
        (0..1000 * outcomes).for_each(|_| *counts.entry(draw()).or_insert(0) += 1);
        assert_eq!(counts.len(), outcomes);
        assert!(counts.values().all(|count| (870..1130).contains(count)));
    }
    let random = &mut seeded(1, 0);
    assert_uniform(4 * 3 * 3, || random::reduced_word(random, 2, 3));
    assert_uniform(24, || {
        let mut items = [1, 2, 3, 4];
        random::shuffle(random, &mut items);
        items
    });
}

#[test]
fn wilson_intervals_match_published_values() {
    // Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    for (successes, trials, low, high) in
        [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
    {
        let share = Share::new(successes, trials);
        assert!((share.low - low).abs() < 1e-4 && (share.high - high).abs() < 1e-4, "{share}");
    }
    assert_eq!(Share::new(81, 263).to_string(), "0.308 [0.255, 0.366]");
}

#[test]
fn a_share_of_nothing_survives_json() {
    for share in [Share::new(0, 0), Share::of_groups([]), Share::of_groups([(1, 2), (1, 2)])] {
        assert_eq!(serde_json::from_str::<Share>(&serde_json::to_string(&share).unwrap()).unwrap(), share);
    }
}

#[test]
fn intervals_of_grouped_trials_cover_the_truth() {
    // Half of the groups always succeed and the rest seldom do, so the truth is 0.6.
    let random = &mut seeded(2, 0);
    let covers = |share: Share| usize::from((share.low..=share.high).contains(&0.6));
    let (mut grouped, mut independent) = (0, 0);
    for _ in 0..1000 {
        let share = Share::of_groups((0..100).map(|_| {
            let easy = random::coin(random);
            ((0..10).filter(|_| easy || random::below(random, 5) == 0).count(), 10)
        }));
        grouped += covers(share);
        independent += covers(Share::new(share.successes, share.trials));
    }
    assert!((930..=975).contains(&grouped) && independent < 700, "{grouped} and {independent} of 1000");
}

#[test]
fn the_kolmogorov_smirnov_test_matches_its_critical_values() {
    // For two samples of 200, the distances 0.135 and 0.165 are 1.35 and 1.65 on Kolmogorov's scale.
    let from = |start: usize| (start..start + 200).collect::<Vec<_>>();
    for (shift, distance, p_value) in
        [(0, 0.0, 1.0), (27, 0.135, 0.0522), (33, 0.165, 0.0086), (200, 1.0, 0.0)]
    {
        let test = KolmogorovSmirnov::of(&from(0), &from(shift));
        assert!((test.distance - distance).abs() < 1e-9 && (test.p_value - p_value).abs() < 1e-4, "{test:?}");
    }
    assert_eq!(KolmogorovSmirnov::of(&[1, 1, 2, 2], &[2, 1]).distance, 0.0);
}
