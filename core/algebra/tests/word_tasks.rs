//! The tasks' words are what they claim to be, in any group.

use relator_algebra::Split;
use relator_algebra::random::Random;
use relator_algebra::word::bs12::{self, Element};
use relator_algebra::word::tasks::{BUCKETS, Labels, Sampler, TaskError, Triplet, Variant};
use relator_algebra::word::{Group, Separator};
use relator_algebra::{Letter, Word};

const VARIANTS: [Variant; 2] = [Variant::Paper, Variant::Hard];
const GROUPS: [&str; 8] = [
    "bs12",
    "artin101",
    "<t, x | t^-1 x t = x^2>",
    "[[1,3,2],[3,1,3],[2,3,1]]",
    "[[1,4],[4,1]]",
    "<a, b | >",
    "<r, s | s^2, srsr>",
    "<a, b | a^2, b^3, (ab)^5>",
];

fn sampler(text: &str) -> Sampler {
    Sampler::new(&Group::read(text).unwrap()).unwrap()
}

fn stream() -> Random {
    Split::Train.stream(7, 0)
}

/// Triplets of every kind, each with whether it is made for training.
fn triplets(sampler: &Sampler, random: &mut Random, length: usize) -> Vec<(Triplet, bool)> {
    let mut all = vec![(sampler.training_triplet(random, length).unwrap(), true)];
    for variant in VARIANTS {
        all.push((sampler.test_triplet(random, variant, length).unwrap(), false));
        all.push((sampler.attack_triplet(random, variant, length).unwrap(), true));
    }
    all
}

#[test]
fn positives_are_never_told_apart_and_negatives_always() {
    for text in GROUPS {
        let (separator, sampler) = (Separator::new(&Group::read(text).unwrap()), sampler(text));
        let mut random = stream();
        for length in (10..60).chain([700]) {
            for (Triplet { anchor, positive, negative, trivial }, training) in
                triplets(&sampler, &mut random, length)
            {
                assert!(!separator.different(&anchor, &positive), "{text}: {anchor:?} {positive:?}");
                assert!(separator.different(&anchor, &negative), "{text}: {anchor:?} {negative:?}");
                if training {
                    assert_eq!(separator.different(&anchor, &[]), !trivial, "{text}");
                    assert!(separator.different(&negative, &[]), "{text}");
                }
            }
        }
    }
}

#[test]
fn only_the_true_hypothesis_is_the_identity() {
    let (sampler, mut random) = (sampler("bs12"), stream());
    for (variant, noise) in
        VARIANTS.into_iter().flat_map(|variant| [0, 10, 1000].map(|noise| (variant, noise)))
    {
        for _ in 0..100 {
            let trial = sampler.trial(&mut random, variant, noise).unwrap();
            let identities = trial.hypotheses().map(|word| bs12::equal(&word, &[]));
            assert_eq!(identities, [trial.bit == 0, trial.bit == 1]);
            assert!(trial.ciphertext.len() + 1 >= trial.keys[0].len() + noise);
        }
        let references = sampler.reference_words(&mut random, variant, noise).unwrap();
        assert!(references.len() == 64 && references.iter().all(|word| bs12::equal(word, &[])));
    }
}

#[test]
fn test_words_have_the_length_asked_for() {
    for text in ["bs12", "artin101"] {
        let (sampler, mut random) = (sampler(text), stream());
        for length in [50, 1000, 20_000] {
            assert_eq!(
                sampler.test_triplet(&mut random, Variant::Paper, length).unwrap().anchor.len(),
                length
            );
            let hard = sampler.test_triplet(&mut random, Variant::Hard, length).unwrap();
            let lengths = [&hard.anchor, &hard.positive, &hard.negative].map(|word| word.len());
            let (least, most) = (lengths.iter().min().unwrap(), lengths.iter().max().unwrap());
            assert!(most - least <= 1 && most.abs_diff(length) <= 20, "{text}: {lengths:?}");
            assert!(hard.negative.rank() <= 5);
        }
    }
}

#[test]
fn true_labels_are_geodesic_lengths_and_the_papers_are_not() {
    let (sampler, mut random) = (sampler("bs12"), stream());
    for bucket in BUCKETS {
        for _ in 0..50 {
            let example = sampler.length_example(&mut random, Labels::True, bucket.clone()).unwrap();
            assert!(example.exact && bucket.contains(&example.label));
            assert_eq!(Element::of(&example.word).length(), example.label);

            let example = sampler.length_example(&mut random, Labels::Paper, bucket.clone()).unwrap();
            let length = Element::of(&example.word).length();
            assert!(!example.exact && bucket.contains(&example.label));
            assert!(length <= example.label && (example.label < 80 || length < example.label));
        }
    }
}

#[test]
fn a_label_is_called_exact_only_where_it_is_proved() {
    let labelled = |group, letters: &[Letter]| {
        let example = sampler(group).labelled(Word::from(letters));
        (example.label, example.exact)
    };
    // No wall is crossed on balance, so the lower bound is 0.
    assert_eq!(labelled("[[1,3],[3,1]]", &[1, 1, 2, 2, -1, -1, -2, -2]), (8, false));
    assert_eq!(labelled("[[1,3],[3,1]]", &[1, 2, -2, 2]), (2, true));

    // The alternating group on 5 points has no long elements.
    let finite = sampler(GROUPS[7]).length_example(&mut stream(), Labels::True, 30..=39).unwrap();
    assert!(finite.exact && finite.label <= 10);
}

#[test]
fn a_group_without_such_words_gives_an_error() {
    let trivial = Group::read("<a, b | a b a^-1 = b^2, b a b^-1 = a^2>").unwrap();
    assert_eq!(Sampler::new(&trivial).unwrap_err(), TaskError::NothingDiffers);
    let (order_two, mut random) = (sampler("<x | x^2>"), stream());
    let error = order_two.test_triplet(&mut random, Variant::Hard, 50).unwrap_err();
    assert!(error.to_string().contains("commutator"), "{error}");
    assert!(order_two.length_example(&mut random, Labels::Paper, 20..=39).is_err());
    assert!(order_two.trial(&mut random, Variant::Paper, 10).is_err());
}

#[test]
fn the_splits_draw_different_words_and_repeat_their_own() {
    let sampler = sampler("bs12");
    let draw =
        |split: Split, index| sampler.test_triplet(&mut split.stream(0, index), Variant::Paper, 50).unwrap();
    assert_eq!(draw(Split::Test, 3), draw(Split::Test, 3));
    for index in [0, 1 << 62, 2 << 62, 3 << 62] {
        assert_ne!(draw(Split::Train, index), draw(Split::Test, 0));
        assert_ne!(draw(Split::Train, index), draw(Split::Validation, 0));
    }
}
