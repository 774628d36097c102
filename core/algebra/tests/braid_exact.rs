//! The exact algorithms for braids, against outside answers and against each other.

mod braid_support;

use braid_support::{outside_answers, random_braid, read, respelled};
use dashu_int::IBig;
use relator_algebra::braid::{self, Braid, Linking, NormalForm, NormalFormError, Reason, RemovalError};
use relator_algebra::{Letter, Word, moves::replay, random};

/// Seeded braids on 2 to `strands` strands with up to `crossings` crossings, each with a generator.
fn samples(count: u64, strands: usize, crossings: usize) -> impl Iterator<Item = (Braid, random::Random)> {
    (0..count).map(move |seed| {
        let mut random = random::seeded(seed, 0);
        let strands = 2 + random::below(&mut random, strands - 1);
        let crossings = random::below(&mut random, crossings + 1);
        (random_braid(&mut random, strands, crossings), random)
    })
}

fn written_out(form: &NormalForm) -> Braid {
    let twist: Word = (1..form.strands as Letter).flat_map(|last| (1..=last).rev()).collect();
    let twist = if form.inf < 0 { twist.inverse() } else { twist };
    let word = [
        twist.repeat(form.inf.unsigned_abs() as usize),
        form.factors.iter().flat_map(Word::letters).collect(),
    ];
    Braid::new(word.concat().into(), form.strands).unwrap()
}

#[test]
fn every_outside_answer_is_matched() {
    let answers = outside_answers("braid_word_problem");
    assert_eq!(answers.len(), 251);
    for (braid, answer) in answers {
        let (check, form) = (braid::check(&braid), braid::normal_form(&braid).unwrap());
        assert_eq!(answer["trivial"], braid::is_trivial(&braid), "{answer}");
        assert_eq!(answer["trivial"], check.trivial, "{answer}");
        assert_eq!(answer["inf"], form.inf, "{answer}");
        assert_eq!(answer["canonical_length"], form.canonical_length, "{answer}");
        assert!(braid::equal(&braid, &written_out(&form)).equal, "{answer}");
        if answer["kind"] == "brunnian" {
            assert_eq!(check.brunnian, Some(true), "{answer}");
        }
    }
}

#[test]
fn the_burau_kernel_is_not_trivial() {
    assert!(!braid::is_trivial(&read(include_str!("../../../tests/data/burau_kernel_b5.json"))));
}

#[test]
fn four_algorithms_agree_on_short_words() {
    let mut trivial = 0;
    for (braid, _) in samples(20_000, 4, 10) {
        let identity = Braid::new(Word::default(), braid.strands()).unwrap();
        let form = braid::normal_form(&braid).unwrap();
        let verdicts = [
            braid::dynnikov_coordinates(&braid) == braid::dynnikov_coordinates(&identity),
            form.inf == 0 && form.factors.is_empty(),
            braid::artin_action(&braid, 100_000).unwrap() == braid::artin_action(&identity, 0).unwrap(),
            braid::check(&braid).trivial,
        ];
        assert_eq!(verdicts, [braid::is_trivial(&braid); 4], "{braid:?}");
        trivial += usize::from(verdicts[0] && !braid.word().reduced().is_empty());
    }
    assert!(trivial > 10, "{trivial}");
}

#[test]
fn moves_change_no_invariant() {
    for (braid, mut random) in samples(150, 40, 150) {
        let other = respelled(&mut random, &braid, 20);
        let [form, other_form] = [&braid, &other].map(|braid| braid::normal_form(braid).unwrap());
        assert_eq!((form.inf, &form.factors), (other_form.inf, &other_form.factors), "{braid:?}");
        assert_eq!(braid::dynnikov_coordinates(&braid), braid::dynnikov_coordinates(&written_out(&form)));
        assert_eq!(braid::permutation(&braid), braid::permutation(&other));
        assert_eq!(braid::linking_numbers(&braid), braid::linking_numbers(&other));
        assert!(braid::equal(&braid, &other).equal);
        let strand = [1 + random::below(&mut random, braid.strands())];
        assert!(braid::equal(&braid.without(&strand).unwrap(), &other.without(&strand).unwrap()).equal);
    }
}

#[test]
fn coordinates_follow_the_formula_past_machine_integers_and_back() {
    let (plus, minus) = (|x: &IBig| x.clone().max(IBig::ZERO), |x: &IBig| x.clone().min(IBig::ZERO));
    let mut longest = 0;
    for (braid, mut random) in samples(20, 5, 1500) {
        let there_and_back = braid.over(&respelled(&mut random, &braid, 3));
        for braid in [there_and_back.over(&braid), braid] {
            let mut pairs = vec![[IBig::ZERO, IBig::ONE]; braid.strands()];
            for letter in braid.word().letters() {
                let i = letter.unsigned_abs() as usize;
                let ([a, b], [c, d]) = (pairs[i - 1].clone(), pairs[i].clone());
                (pairs[i - 1], pairs[i]) = if letter > 0 {
                    let z = &a - minus(&b) - &c + plus(&d);
                    let first = [a + plus(&b) + plus(&(plus(&d) - &z)), &d - plus(&z)];
                    (first, [c + minus(&d) + minus(&(minus(&b) + &z)), b + plus(&z)])
                } else {
                    let z = &a + minus(&b) - &c - plus(&d);
                    let first = [a - plus(&b) - plus(&(plus(&d) + &z)), &d + minus(&z)];
                    (first, [c - minus(&d) - minus(&(minus(&b) - &z)), b - minus(&z)])
                };
            }
            assert_eq!(braid::dynnikov_coordinates(&braid), pairs);
            longest = pairs.iter().map(|[a, _]| a.to_string().len()).fold(longest, usize::max);
        }
    }
    assert!(longest > 60, "{longest} digits");
}

#[test]
fn powers_that_overflow_64_bits_are_decided() {
    let power = read("(1,-2)^50");
    assert!(braid::equal(&power, &power).equal);
    assert!(braid::equal(&read("(aB)^3000"), &read("aba (bA)^3000 ABA")).equal);
    assert!(!braid::equal(&read("(aB)^3000"), &read("aba (bA)^3003 ABA")).equal);
}

#[test]
fn the_simplest_reason_is_given() {
    let reason = |text| braid::check(&read(text)).reason.unwrap();
    assert_eq!(reason("1 1 -2"), Reason::ExponentSum { sum: 1 });
    assert_eq!(reason("1 -2"), Reason::Permutation { strand: 1, end: 3 });
    assert_eq!(reason("2 1 1 -2 -2 -2"), Reason::Linking(Linking { strands: [1, 3], number: 1 }));
    let borromean = read("(1,-2)^3");
    let among_others = Reason::SubBraid { strands: vec![2, 3, 5], word: borromean.word().clone() };
    assert_eq!(reason("{6, {4, (2,-3)^3, -4}}"), among_others);
    let check = braid::check(&borromean);
    let Some(Reason::Coordinates { pairs: Some(pairs) }) = &check.reason else { panic!("{check:?}") };
    let pairs: Vec<_> = pairs.iter().map(|pair| pair.map(IBig::from)).collect();
    assert_eq!(pairs, braid::dynnikov_coordinates(&borromean));
    assert!(check.sentence().contains("Brunnian"));
    assert_eq!(reason("(1,-2)^300"), Reason::Coordinates { pairs: None });
}

#[test]
fn brunnian_means_trivial_without_any_one_strand() {
    for (braid, answer) in outside_answers("braid_word_problem") {
        let check = braid::check(&braid);
        let falls_apart = |strand| braid::remove_strands(&braid, &[strand]).unwrap().trivial;
        assert_eq!(
            check.brunnian,
            Some(!check.trivial && (1..=braid.strands()).all(falls_apart)),
            "{answer}"
        );
        if let Some(Reason::SubBraid { strands, word }) = check.reason {
            let others: Vec<usize> =
                (1..=braid.strands()).filter(|strand| !strands.contains(strand)).collect();
            let rest = braid.without(&others).unwrap();
            assert_eq!((rest.word().reduced(), braid::check(&rest).brunnian), (word, Some(true)), "{answer}");
        }
    }
}

#[test]
fn linking_numbers_are_those_of_the_closure() {
    // The Hopf link, the torus link T(2,4) with a crossing to spare, and the trefoil.
    let link = |strands, number| vec![Linking { strands, number }];
    assert_eq!(braid::linking_numbers(&read("-1 -1")), link([1, 2], -1));
    assert_eq!(braid::linking_numbers(&read("1 2 2 2 2")), link([1, 3], 2));
    assert_eq!(braid::linking_numbers(&read("1 1 1")), []);
}

#[test]
fn a_strand_is_followed_as_it_is_removed() {
    let braid = read("1 2 -3 -1 2");
    assert_eq!(braid.without(&[1]).unwrap(), read("-1 2"));
    assert_eq!(braid.without(&[4, 4]).unwrap(), read("1 2 -1"));
    assert_eq!(braid.without(&[0]), Err(RemovalError::NoSuchStrand { strand: 0, strands: 4 }));
    assert_eq!(braid.without(&[1, 2, 3, 4]), Err(RemovalError::NothingLeft));
}

#[test]
fn budgets_and_limits_hold() {
    assert_eq!(braid::artin_action(&read("(1,-2)^50"), 1_000_000), None);
    assert_eq!(braid::normal_form(&read("{100000, {-1}}")), Err(NormalFormError::Letters));
    assert_eq!(braid::normal_form(&read("{100000, {1^300}}")), Err(NormalFormError::Memory));
    assert_eq!(braid::normal_form(&read("{100000, {1, 99999}}")).unwrap().factors, [vec![1, 99_999].into()]);
}

/// The number of moves, after checking that they lead to a word with no handle of its least generator.
#[track_caller]
fn reduce_handles(braid: &Braid) -> usize {
    let reduction = braid::handle_reduction(braid, braid::HANDLE_MOVES).unwrap();
    assert_eq!(replay(braid.word(), &reduction.moves, &braid.bonds()).as_ref(), Ok(&reduction.reduced));
    assert_eq!(reduction.trivial, braid::is_trivial(braid), "{braid:?}");
    let least = reduction.reduced.letters().min_by_key(|letter| letter.abs());
    assert!(least.is_none_or(|least| !reduction.reduced.contains(&-least)), "{braid:?}");
    reduction.moves.len()
}

#[test]
fn handle_reduction_decides_every_outside_braid() {
    for name in ["braid_word_problem", "trivial_braids", "trivial_braids_hard", "needs_insertion"] {
        for (braid, _) in outside_answers(name) {
            reduce_handles(&braid);
        }
    }
    for (braid, _) in samples(3000, 7, 40) {
        reduce_handles(&braid);
    }
}

#[test]
fn handle_reduction_empties_long_scrambled_words_in_few_moves() {
    let mut random = random::seeded(0, 0);
    for strands in [3, 4, 8] {
        let half = random_braid(&mut random, strands, 1000);
        let braid = half.over(&respelled(&mut random, &half, 10));
        let moves = reduce_handles(&braid);
        assert!(moves < 2 * braid.word().len(), "{moves} moves on {strands} strands");
        assert!(braid::handle_reduction(&braid, moves).is_some());
        assert_eq!(braid::handle_reduction(&braid, moves - 1), None);
    }
}

#[test]
fn a_long_braid_whose_coordinates_explode_is_decided() {
    // Δ turns this word into its own inverse.
    let tangle = [1, -2].repeat(10_000);
    for (middle, trivial) in [(&[1, 2, 1][..], true), (&[1, 1, 2], false)] {
        let word = [&tangle[..], middle, &tangle, &[-1, -2, -1]].concat();
        assert_eq!(braid::is_trivial(&Braid::new(word.into(), 3).unwrap()), trivial);
    }
}
