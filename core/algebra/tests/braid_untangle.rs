//! The moves, the lower bound, the searches that need no network, and what agents learn from.

mod braid_support;

use std::collections::HashSet;

use braid_support::{outside_answers, random_braid, read, respelled};
use relator_algebra::braid::untangle::*;
use relator_algebra::braid::{Braid, Strands, equal, is_trivial};
use relator_algebra::moves::{Kind, Move, available, replay};
use relator_algebra::random::{self, Random, seeded};
use relator_algebra::{Letter, Split};

const FILES: [&str; 3] = ["trivial_braids", "trivial_braids_hard", "needs_insertion"];
const FAMILIES: [Family; 4] = [Family::Uniform, Family::Reduced, Family::NoCancel, Family::Stuck];

fn trivial_braid(random: &mut Random, strands: usize, half: usize) -> Braid {
    let braid = random_braid(random, strands, half);
    respelled(random, &braid, 20).over(&braid)
}

fn every_move(word: &[Letter], strands: usize) -> Vec<Move> {
    let letters = (1..strands as Letter).flat_map(|generator| [generator, -generator]);
    let insertions =
        letters.flat_map(|letter| (0..=word.len()).map(move |at| Move { kind: Kind::Insert, at, letter }));
    available(word, &Strands(strands)).chain(insertions).collect()
}

#[test]
fn every_move_keeps_the_braid_and_can_be_undone() {
    let mut random = seeded(1, 0);
    for _ in 0..50 {
        let braid = random_braid(&mut random, 4, 12);
        for step in every_move(braid.word(), 4) {
            let after = replay(braid.word(), &[step], &braid.bonds()).unwrap();
            assert_eq!(&replay(&after, &[step.undone(&after)], &braid.bonds()).unwrap(), braid.word());
            assert!(equal(&braid, &Braid::new(after, 4).unwrap()).equal, "{braid:?} {step:?}");
        }
    }
}

#[test]
fn replay_refuses_a_move_that_does_not_fit() {
    let refused =
        |word: &[Letter], kind, at, letter| replay(word, &[Move { kind, at, letter }], &Strands(4)).is_err();
    assert!(refused(&[1, 1], Kind::Cancel, 0, 1));
    assert!(refused(&[1, -1], Kind::Cancel, 0, -1));
    assert!(refused(&[1, -1], Kind::Cancel, 1, -1));
    assert!(refused(&[1, 2], Kind::Commute, 0, 1));
    assert!(refused(&[1, -2, 1], Kind::Braid, 0, 1));
    assert!(refused(&[1, 3, 1], Kind::Braid, 0, 1));
    assert!(refused(&[1, 2], Kind::Braid, 0, 1));
    for (at, letter) in [(3, 1), (usize::MAX, 1), (0, 0), (0, 4), (0, Letter::MIN)] {
        assert!(refused(&[1, 2], Kind::Insert, at, letter));
    }
}

/// With a bound of 0 on the empty word, this is the proof that it is a lower bound.
#[test]
fn no_move_changes_the_bound_by_more_than_one() {
    let mut random = seeded(2, 0);
    for round in 0..60 {
        let braid = trivial_braid(&mut random, 3 + round % 5, 4 + round / 4);
        let walls = Walls::of(braid.word());
        for step in every_move(braid.word(), braid.strands()) {
            let mut after = braid.word().to_vec();
            step.make(&mut after);
            let change = lower_bound(&after) as i32 - walls.bound() as i32;
            assert!(change.abs() <= 1 && change == walls.change(step), "{braid:?} {step:?}");
        }
    }
    assert_eq!(lower_bound(&[]), 0);
}

#[test]
fn exact_and_cancel_give_the_outside_answers() {
    for (braid, answer) in FILES.into_iter().flat_map(outside_answers) {
        let cancelled = untangle(&braid, Method::Cancel, None).unwrap();
        assert_eq!(answer["baseline_residual"].as_u64().unwrap_or(16), cancelled.rest.len() as u64);
        if let Some(fewest) = answer["min_moves"].as_u64() {
            let found = untangle(&braid, Method::Exact, None).unwrap();
            assert!(found.fewest && found.moves.len() as u64 == fewest, "{braid:?}");
        }
    }
}

#[test]
fn a_search_that_runs_out_says_so_and_keeps_what_it_proved() {
    let (braid, _) = &outside_answers("needs_insertion")[0];
    let found = untangle(braid, Method::Exact, Some(5000)).unwrap();
    assert!(found.trivial && !found.solved && !found.fewest && found.moves.is_empty());
    assert!(found.at_least.unwrap() > lower_bound(braid.word()));
    let hurried = untangle(&read("abaBAB"), Method::Walls, Some(3)).unwrap();
    assert!(!hurried.solved && hurried.nodes <= 3);
}

#[test]
fn auto_untangles_every_trivial_braid_without_a_network() {
    let mut random = seeded(3, 0);
    let long =
        [(4, 250), (4, 1000), (8, 1000)].map(|(strands, half)| trivial_braid(&mut random, strands, half));
    let outside = ["needs_insertion", "braid_word_problem"].into_iter().flat_map(outside_answers);
    for braid in outside.map(|(braid, _)| braid).chain(long) {
        let found = untangle(&braid, Method::Auto, Some(500)).unwrap();
        assert_eq!((found.trivial, found.solved), (is_trivial(&braid), is_trivial(&braid)));
        assert!(found.at_least.is_none_or(|least| least <= found.moves.len()));
    }
}

#[test]
fn the_insertions_on_offer_free_a_stuck_braid() {
    for (braid, _) in outside_answers("needs_insertion") {
        let found = untangle(&braid, Method::Walls, None).unwrap();
        assert!(found.solved && found.moves.iter().any(|step| step.kind == Kind::Insert));
    }
}

#[test]
fn drawn_words_are_of_their_family_size_and_split() {
    for (family, (strands, crossings)) in
        FAMILIES.into_iter().flat_map(|family| [(3, 8), (4, 12), (7, 30)].map(|size| (family, size)))
    {
        for word in (Size { family, strands, crossings }).words(Split::Train, 4, 4) {
            let braid = Braid::new(word.clone(), strands).unwrap();
            assert!(word.len() == crossings && is_trivial(&braid) && split_of(&word) == Split::Train);
            assert!(family == Family::Uniform || word.reduced() == word);
            let nothing_cancels = untangle(&braid, Method::Cancel, None).unwrap().rest == word;
            assert!(nothing_cancels || matches!(family, Family::Uniform | Family::Reduced));
        }
    }
}

#[test]
fn cancelling_solves_the_known_share_of_uniform_words() {
    let words = Size { family: Family::Uniform, strands: 4, crossings: 10 }.words(Split::Train, 5, 3000);
    let solved = words
        .into_iter()
        .filter(|word| untangle(&Braid::new(word.clone(), 4).unwrap(), Method::Cancel, None).unwrap().solved);
    assert!((solved.count() as f64 / 3000.0 - 0.89).abs() < 0.02);
}

#[test]
fn no_reference_word_is_trained_on_in_any_guise() {
    for (braid, _) in FILES.into_iter().flat_map(outside_answers) {
        let mirrored_and_shifted: Vec<Letter> =
            braid.word().letters().map(|letter| -letter - letter.signum()).collect();
        assert_eq!([split_of(braid.word()), split_of(&mirrored_and_shifted)], [Split::Test; 2]);
    }
}

#[test]
fn a_lessons_good_moves_start_shortest_untanglings() {
    let (mut random, teacher) = (seeded(6, 0), Teacher { exact_budget: 100_000, width: 1, one_in: 1 });
    let words = Size { family: Family::Reduced, strands: 6, crossings: 14 }.words(Split::Train, 6, 30);
    let lessons: Vec<Lesson> = words.iter().flat_map(|word| teacher.lessons(&mut random, word)).collect();
    assert!(lessons.iter().filter(|lesson| lesson.good.len() > 1).count() > 50);
    for Lesson { word, good, slack } in lessons {
        assert_eq!(split_of(&word), Split::Train);
        for choice in choices(&word).into_iter().filter(|choice| good.contains(&choice.slot)) {
            let mut after = word.clone();
            choice.step.make(&mut after);
            assert_eq!(1 + fewest_moves(&after, 100_000).moves.len(), lower_bound(&word) + slack);
        }
    }
}

#[test]
fn the_graph_ignores_mirroring_and_where_the_strands_are() {
    let braid = trivial_braid(&mut seeded(7, 0), 6, 20);
    let moved: Vec<Letter> = braid.word().letters().map(|letter| -letter - 40 * letter.signum()).collect();
    let [ours, theirs] = [&braid.word()[..], &moved].map(Graph::of);
    assert_eq!((&ours.features, &ours.links), (&theirs.features, &theirs.links));
    let slots: HashSet<usize> = ours.choices.iter().map(|choice| choice.slot).collect();
    assert_eq!(slots, theirs.choices.iter().map(|choice| choice.slot).collect());
    assert_eq!(slots.len(), ours.choices.len());
}

#[test]
fn the_padded_game_makes_legal_moves_on_the_word_without_blanks() {
    let mut random = seeded(8, 0);
    for _ in 0..200 {
        let braid = trivial_braid(&mut random, 4, 5);
        let (mut game, mut moves) = (Padded::new(braid.word(), braid.word().len() + 3), Vec::new());
        for _ in 0..60 {
            let legal: Vec<usize> = game.legal().collect();
            if !legal.is_empty() {
                moves.extend(game.act(legal[random::below(&mut random, legal.len())]));
            }
        }
        assert_eq!(replay(braid.word(), &moves, &braid.bonds()).unwrap(), game.word());
    }
}
