//! Diagrams are read back as a viewer would read them: by following the lines, and seeing which is broken.

use proptest::{prelude::*, test_runner::RngSeed};
use relator_algebra::Letter;
use relator_algebra::braid::diagram::{Film, FilmError, Frame, Piece, Point, STRAND_WIDTH, Strand};
use relator_algebra::braid::{Braid, is_trivial};
use relator_algebra::moves::{Kind, Move, available};

const STRANDS: usize = 5;

fn braid(word: &[Letter]) -> Braid {
    Braid::new(word.into(), STRANDS).unwrap()
}

fn letter() -> impl Strategy<Value = Letter> {
    prop::sample::select(vec![1, -1, 2, -2, 3, -3, 4, -4])
}

fn word() -> impl Strategy<Value = Vec<Letter>> {
    prop::collection::vec(letter(), 0..10)
}

/// Every move on `word` but the insertions, and one of those.
fn moves_on(word: &[Letter], letter: Letter) -> Vec<Move> {
    let insertion = Move { kind: Kind::Insert, at: word.len() / 2, letter };
    available(word, &braid(word).bonds()).chain([insertion]).collect()
}

fn whole(film: &mut Film, time: f64) -> Frame {
    film.frame(time, -1.0..film.longest() as f64 + 1.0)
}

fn across_piece(piece: &Piece, along: f64) -> Option<f64> {
    let mut from = piece.start;
    for segment in &piece.segments {
        let Point { along: end, across: to } = segment.end;
        if (from.along..=end).contains(&along) {
            let t = (along - from.along) / (end - from.along);
            let control = segment.control.map_or((from.across + to) / 2.0, |control| control.across);
            return Some((1.0 - t) * (1.0 - t) * from.across + 2.0 * t * (1.0 - t) * control + t * t * to);
        }
        from = segment.end;
    }
    None
}

/// Where a strand is, and whether it is drawn there. The eye bridges a gap with a straight line.
fn across(strand: &Strand, along: f64) -> (f64, bool) {
    if let Some(across) = strand.pieces.iter().find_map(|piece| across_piece(piece, along)) {
        return (across, true);
    }
    let next = strand.pieces.iter().position(|piece| piece.start.along > along).unwrap();
    let (from, to) = (strand.pieces[next - 1].segments.last().unwrap().end, strand.pieces[next].start);
    (from.across + (to.across - from.across) * (along - from.along) / (to.along - from.along), false)
}

fn places(frame: &Frame) -> impl Iterator<Item = f64> {
    (0..(frame.length * 50.0) as usize + 50).map(|sample| sample as f64 / 50.0 - 0.493)
}

/// The word that the lines spell. No two drawn lines may touch.
fn read(frame: &Frame) -> Vec<Letter> {
    let strands: Vec<&Strand> = frame.strands.iter().filter(|strand| strand.opacity == 1.0).collect();
    let (mut order, mut word): (Vec<usize>, _) = ((0..strands.len()).collect(), Vec::new());
    for along in places(frame) {
        let seen: Vec<(f64, bool)> = strands.iter().map(|strand| across(strand, along)).collect();
        for upper in 1..order.len() {
            let (rising, falling) = (seen[order[upper - 1]], seen[order[upper]]);
            assert!(
                !(rising.1 && falling.1) || falling.0 - rising.0 > STRAND_WIDTH,
                "lines touch at {along}"
            );
            if rising.0 > falling.0 {
                assert_ne!(rising.1, falling.1, "one line must be broken at {along}");
                word.push(upper as Letter * if rising.1 { 1 } else { -1 });
                order.swap(upper - 1, upper);
            }
        }
    }
    word
}

fn same_braid(one: &[Letter], other: &[Letter]) -> bool {
    is_trivial(&braid(one).over(&braid(other)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_diagram_spells_its_word(word in word()) {
        let frame = whole(&mut Film::new(&braid(&word), vec![]).unwrap(), 0.0);
        prop_assert_eq!(&read(&frame), &word);
        prop_assert_eq!(frame.labels.iter().map(|label| label.letter).collect::<Vec<_>>(), word);
    }

    #[test]
    fn every_frame_of_a_move_shows_the_same_braid(word in word(), letter in letter()) {
        for step in moves_on(&word, letter) {
            let mut film = Film::new(&braid(&word), vec![step]).unwrap();
            // Near the middle of a braid move the top strand hides the crossing of the other two.
            let hidden = |phase: f64| step.kind == Kind::Braid && (0.22..0.78).contains(&phase);
            for phase in (0..=20).map(|part| f64::from(part) / 20.0).filter(|&phase| !hidden(phase)) {
                prop_assert!(same_braid(&read(&whole(&mut film, phase)), &word), "{:?} at {}", step, phase);
            }
        }
    }

    #[test]
    fn a_move_changes_only_the_letters_in_its_region(word in word(), letter in letter()) {
        for step in moves_on(&word, letter) {
            let mut film = Film::new(&braid(&word), vec![step]).unwrap();
            let rewrite = film.rewrite(0).unwrap();
            let [start, end] = rewrite.region.along.map(|place| place as usize);
            prop_assert_eq!(&word[start..end], &rewrite.before[..]);
            prop_assert_eq!(film.word_after(1), [&word[..start], &rewrite.after, &word[end..]].concat());
            let last = whole(&mut film, 0.9999).action.unwrap();
            prop_assert_eq!(last.along[1].round() as usize, start + rewrite.after.len());
        }
    }

    #[test]
    fn a_move_starts_and_ends_without_a_jump(word in word(), letter in letter()) {
        for step in moves_on(&word, letter) {
            let mut film = Film::new(&braid(&word), vec![step]).unwrap();
            for (rest, near) in [(0.0, 0.002), (1.0, 0.998)] {
                let (rest, near) = (whole(&mut film, rest), whole(&mut film, near));
                for (one, other) in rest.strands.iter().zip(&near.strands) {
                    prop_assert_eq!(one.pieces.len(), other.pieces.len());
                    prop_assert!(places(&rest).all(|at| (across(one, at).0 - across(other, at).0).abs() < 0.01));
                }
            }
        }
    }

    #[test]
    fn the_strands_that_stay_keep_their_braid_and_their_numbers(word in word(), strand in 1..=STRANDS) {
        let mut film = Film::removing(&braid(&word), strand, vec![]).unwrap();
        prop_assert_eq!(film.word_after(0), &word[..]);
        let rest = film.word_after(1).to_vec();
        for phase in [0.31, 0.5, 0.65, 0.85, 1.0] {
            let frame = whole(&mut film, phase);
            prop_assert_eq!(&read(&frame), &rest);
            prop_assert!(frame.strands.iter().map(|strand| strand.number).eq((1..=STRANDS).filter(|&n| n != strand)));
        }
    }

    #[test]
    fn a_film_winds_both_ways_and_survives_a_link(start in word(), picks in prop::collection::vec((0..99usize, letter()), 0..20)) {
        let (mut words, mut moves) = (vec![start.clone()], Vec::new());
        for (pick, letter) in picks {
            let mut word = words.last().unwrap().clone();
            let choices = moves_on(&word, letter);
            moves.push(choices[pick % choices.len()]);
            moves.last().unwrap().make(&mut word);
            words.push(word);
        }
        let script = Film::new(&braid(&start), moves.clone()).unwrap().script();
        let mut film = Film::from_script(&braid(&start), &script).unwrap();
        prop_assert_eq!(film.moves(), &moves[..]);
        prop_assert_eq!(Some(film.longest()), words.iter().map(Vec::len).max());
        for step in (0..words.len()).map(|step| step * 7 % words.len()) {
            prop_assert_eq!(film.word_after(step), &words[step][..]);
        }
    }

    #[test]
    fn no_script_panics(word in word(), script in "[xcbi0-9.é-]{0,12}") {
        if let Ok(mut film) = Film::from_script(&braid(&word), &script) {
            prop_assert!(same_braid(film.word_after(usize::MAX), &word));
        }
    }
}

#[test]
fn a_window_holds_only_its_part_of_a_long_braid() {
    let word = [1, -2, 3, 4, -1].repeat(1000);
    let mut film = Film::new(&braid(&word), vec![]).unwrap();
    let (all, part) = (whole(&mut film, 0.0), film.frame(0.0, 3000.0..3020.0));
    assert_eq!(part.labels, all.labels[3000..3020]);
    for (seen, strand) in part.strands.iter().zip(&all.strands) {
        assert!(seen.pieces.len() <= 20);
        assert!((across(seen, 3007.1).0 - across(strand, 3007.1).0).abs() < 1e-9);
    }
}

#[test]
fn bad_moves_make_no_film() {
    let refusal = |script: &str| Film::from_script(&braid(&[1, -1, 3]), script).unwrap_err().to_string();
    assert_eq!(refusal("x0x0"), "move 2 does not fit the word at position 0");
    assert_eq!(refusal("b0"), "move 1 does not fit the word at position 0");
    assert_eq!(refusal("i9.1"), "move 1 does not fit the word at position 9");
    assert_eq!(refusal("i0.5"), "move 1 does not fit the word at position 0");
    assert_eq!(refusal("c1i0"), FilmError::Script(2).to_string());
    assert_eq!(refusal(&"c1".repeat(Film::MAX_MOVES + 1)), FilmError::Moves.to_string());
    assert_eq!(refusal(&"i0.1".repeat(Film::MAX_CROSSINGS)), FilmError::Crossings.to_string());
    assert!(matches!(Film::removing(&braid(&[]), 6, vec![]), Err(FilmError::Strand(_))));
}
