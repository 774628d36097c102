//! Laws of the notation, on generated words, expressions and noise.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use relator_algebra::{
    Letter, Word,
    notation::{Alphabet, Base},
    wu::Rank,
};

/// An alphabet, and how many generators it has.
fn alphabets() -> impl Strategy<Value = (Alphabet, Letter)> {
    let group = |names: &[&str]| (Alphabet::group(names).unwrap(), names.len() as Letter);
    select(vec![
        (Alphabet::wu(Rank::new(3).unwrap()), 3),
        (Alphabet::wu(Rank::new(11).unwrap()), 11),
        (Alphabet::braid(None, None), 6),
        (Alphabet::braid(None, None), 99_999),
        (Alphabet::braid(Some(28), Some(Base::Zero)), 27),
        group(&["x", "X", "e", "σ"]),
        group(&["x", "y", "xy", "Xy", "x1", "s_0", "E"]),
    ])
}

fn words() -> impl Strategy<Value = (Alphabet, Vec<Letter>)> {
    alphabets()
        .prop_flat_map(|(alphabet, count)| (Just(alphabet), vec(prop_oneof![1..=count, -count..0], 0..6)))
}

/// A text, and its letters as the definitions give them.
fn expressions() -> impl Strategy<Value = (String, Word)> {
    let join = |parts: &[&Word]| -> Word { parts.iter().flat_map(|part| part.letters()).collect() };
    let leaves =
        vec![("x", vec![1]), ("Y", vec![-2]), ("x₃", vec![3]), ("x_0", vec![1, 2, 3]), ("()", vec![])];
    select(leaves).prop_map(|(text, word)| (text.to_string(), Word::from(word))).prop_recursive(
        5,
        24,
        2,
        move |part| {
            (part.clone(), part, 0..5, -12..12_i32).prop_map(move |((s, u), (t, v), operation, exponent)| {
                let signed = if exponent < 0 { u.inverse() } else { u.clone() };
                match operation {
                    0 => (format!("{s} {t}"), join(&[&u, &v])),
                    1 => (format!("({s}/({t}))"), join(&[&u, &v.inverse()])),
                    2 => (format!("({s})^{{{t}}}"), join(&[&v.inverse(), &u, &v])),
                    3 => (format!("[{s},{t}]"), join(&[&u.inverse(), &v.inverse(), &u, &v])),
                    _ => {
                        (format!("({s})^{exponent}"), signed.repeat(exponent.unsigned_abs() as usize).into())
                    }
                }
            })
        },
    )
}

/// Text made of the grammar's own pieces, which gets further into it than random characters do.
fn noise() -> impl Strategy<Value = String> {
    let pieces = "x y X e s σ sigma BR 0 1 2 99999999999999999999 ( ) [ ] { } < > , ; ^ ** * / - + _ ' . $ \\ \\( \\) \
                  \\left \\cdot ₁ ² ⁻ − 𝑥 \u{200b} é";
    let piece = select(pieces.split(' ').chain([" "]).collect::<Vec<_>>());
    prop_oneof![
        9 => vec(piece, 0..10).prop_map(|pieces| pieces.concat()),
        1 => vec(any::<char>(), 0..10).prop_map(String::from_iter),
    ]
}

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn a_spelled_word_reads_back((alphabet, word) in words()) {
        prop_assert_eq!(alphabet.read(&alphabet.spell(&word)), Ok(word.clone().into()));
        prop_assert_eq!(alphabet.read(&format!("{word:?}")), Ok(word.into()));
    }

    #[test]
    fn an_expression_expands_by_the_definitions((text, word) in expressions()) {
        prop_assert_eq!(Alphabet::wu(Rank::new(3).unwrap()).read(&text), Ok(word));
    }
}

proptest! {
    #![proptest_config(cases(100_000))]

    #[test]
    fn any_text_is_a_word_or_an_error_with_a_place((alphabet, _) in alphabets(), text in noise()) {
        match alphabet.read(&text) {
            Ok(word) => prop_assert_eq!(alphabet.read(&alphabet.spell(&word)), Ok(word)),
            Err(error) => prop_assert!(text.get(error.span.clone()).is_some(), "{error:?}"),
        }
    }
}
