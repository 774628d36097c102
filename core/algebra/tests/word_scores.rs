//! The scores tell a perfect network from a blind one, and the shortcuts win only the paper's tasks.

use relator_algebra::Split;
use relator_algebra::Word;
use relator_algebra::word::Group;
use relator_algebra::word::bs12::Element;
use relator_algebra::word::tasks::{
    BUCKETS, ChoiceRow, Exam, Labels, LengthRow, Sampler, Shortcut, TaskError, Variant,
};

type Embeddings = Result<Vec<Vec<f32>>, TaskError>;

fn exam(sampler: &Sampler, trials: usize) -> Exam<'_> {
    Exam { sampler, split: Split::Validation, seed: 0, trials }
}

fn blind(words: &[Word]) -> Embeddings {
    Ok(vec![vec![1.0, 0.0]; words.len()])
}

/// Nearly orthogonal vectors for the elements of BS(1,2).
fn perfect(words: &[Word]) -> Embeddings {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let vector = |word: &Word| {
        let bits = BuildHasherDefault::<DefaultHasher>::default().hash_one(Element::of(word));
        (0..64).map(|bit| if (bits >> bit) & 1 == 1 { 1.0 } else { -1.0 }).collect()
    };
    Ok(words.iter().map(vector).collect())
}

fn accuracy(row: &ChoiceRow, shortcut: Shortcut) -> f64 {
    row.shortcuts.iter().find(|score| score.shortcut == shortcut).unwrap().accuracy.value
}

#[test]
fn a_perfect_network_always_wins_and_a_blind_one_never() {
    let sampler = Sampler::new(&Group::bs12()).unwrap();
    // Enough letters for several batches.
    let exam = exam(&sampler, 300);
    for variant in [Variant::Paper, Variant::Hard] {
        for row in [exam.triplets(variant, 1000, perfect), exam.attack(variant, 1000, perfect)] {
            let row = row.unwrap();
            assert!(row.clear.successes == 300 && (row.margin - 1.0).abs() < 0.05, "{row:?}");
        }
        assert_eq!(exam.triplets(variant, 50, blind).unwrap().accuracy.successes, 0);
        assert_eq!(exam.attack(variant, 50, blind).unwrap().accuracy.successes, 0);
    }
}

#[test]
fn shortcuts_win_the_papers_tasks() {
    let [bs12, artin] = [Group::bs12(), Group::artin101()].map(|group| Sampler::new(&group).unwrap());
    let attack = exam(&bs12, 1000).attack(Variant::Paper, 100, blind).unwrap();
    assert_eq!(accuracy(&attack, Shortcut::LastLetters), 1.0);
    assert!((0.96..0.995).contains(&accuracy(&attack, Shortcut::AffineMod3)));
    assert!(
        accuracy(&exam(&artin, 500).triplets(Variant::Paper, 100, blind).unwrap(), Shortcut::Bigrams) > 0.99
    );

    let row =
        exam(&artin, 500).lengths(Labels::Paper, 40..=59, |words| Ok::<_, TaskError>(vec![0; words.len()]));
    let free = row.unwrap().shortcuts.into_iter().find(|each| each.shortcut == Shortcut::FreeReduction);
    assert!(free.unwrap().score.exact.value > 0.94);
}

#[test]
fn shortcuts_only_guess_on_the_hard_variants() {
    for group in [Group::bs12(), Group::artin101()] {
        let sampler = Sampler::new(&group).unwrap();
        let exam = exam(&sampler, 2000);
        for row in [exam.triplets(Variant::Hard, 100, blind), exam.attack(Variant::Hard, 100, blind)] {
            for score in row.unwrap().shortcuts {
                assert!(
                    score.accuracy.low < 0.55 && score.accuracy.high > 0.47,
                    "{}: {score:?}",
                    group.text()
                );
            }
        }
    }
}

#[test]
fn lengths_are_scored_against_their_own_labels() {
    let sampler = Sampler::new(&Group::bs12()).unwrap();
    let off_by = |error: usize| {
        move |words: &[Word]| {
            Ok::<_, TaskError>(words.iter().map(|word| Element::of(word).length() + error).collect())
        }
    };
    let exam = exam(&sampler, 100);
    let rows = [0, 3].map(|error| exam.lengths(Labels::True, BUCKETS[error].clone(), off_by(error)).unwrap());
    let pooled = LengthRow::pooled(&rows).unwrap();
    assert_eq!((pooled.score.exact.value, pooled.score.mean_error, pooled.bucket), (0.5, 1.5, [2, 79]));
    assert_eq!(exam.uniform_lengths(200, off_by(0)).unwrap().score.exact.value, 1.0);

    let papers = exam.lengths(Labels::Paper, 180..=200, off_by(0)).unwrap();
    assert!(papers.proved.successes == 0 && papers.score.mean_error > 100.0);
}
