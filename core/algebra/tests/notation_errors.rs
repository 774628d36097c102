//! Text that is not a word: the place, the cause and the fix. And text past the limits.

use std::time::{Duration, Instant};

use relator_algebra::{
    notation::{Alphabet, Base, MAX_DEPTH, MAX_LETTERS},
    wu::Rank,
};

fn wu3() -> Alphabet {
    Alphabet::wu(Rank::new(3).unwrap())
}

/// Each row is a text with the offending part between `«` and `»`, then part of the cause and of the help.
#[track_caller]
fn assert_refuses(alphabet: &Alphabet, rows: &[[&str; 3]]) {
    for [marked, cause, help] in rows {
        let (before, rest) = marked.split_once('«').unwrap();
        let (offending, after) = rest.split_once('»').unwrap();
        let error = alphabet.read(&[before, offending, after].concat()).expect_err(marked);
        assert_eq!(error.span, before.len()..before.len() + offending.len(), "{marked}: {error:?}");
        assert_eq!(error.column(), before.chars().count() + 1, "{marked}");
        assert!(error.to_string().contains(cause), "{marked}: {error:?}");
        assert!(error.help.as_ref().unwrap().contains(help), "{marked}: {error:?}");
    }
}

#[test]
fn malformed_words() {
    assert_refuses(
        &wu3(),
        &[
            ["x«[»y,z", "`[` is never closed", "add `]`"],
            ["x^«{»-1", "never closed", "add `}`"],
            ["[x,y«)»", "`)` cannot close `[`", "`]`"],
            ["[x,y]«]»", "closes no bracket", "remove"],
            ["[x,«]»", "expected a generator", "missing"],
            ["1,«,»2", "expected a generator", "missing"],
            ["xy^«»", "expected an exponent, but the word ends", "finish"],
            ["x*«»", "the word ends", "finish"],
            ["x«⁻»", "expected an exponent", "missing"],
            ["x^{2«y»}", "expected the exponent to end", "x y z"],
            ["x₁ · «?»", "found `?`", "x y z"],
            ["x«у»", "U+0443", "x y z"],
            ["x«\u{1b}»", "found U+001B", "x y z"],
            [r"x_1«\cdots» x_3", r"`\cdots`", "every letter"],
            ["xy«.»..", "`.`", "every letter"],
            ["«$»xy", "`$`", "pair"],
            ["x «=» y", "`=`", "one word"],
            ["1«.»5", "`.`", "whole numbers"],
            ["1«/»2", "does not divide", "-2"],
            ["(1,2)^«[3]»", "not an exponent", "letters"],
        ],
    );
}

#[test]
fn letters_that_wu_lacks() {
    assert_refuses(
        &wu3(),
        &[
            ["xy«p»z", "`p` is generator 4, but n is 3", "n = 4"],
            ["𝑥𝑦«𝑊»", "`𝑊` is generator 11", "n = 11"],
            ["x₁«x₅»⁻¹", "generator 5", "n = 5"],
            [r"$x\,«x_{4}»$", "generator 4", "n = 4"],
            ["[1,«-4»]", "generator 4", "n = 4"],
            ["«123»", "beyond n = 3", "spaces"],
            ["«-99999999999999999999999»", "beyond n = 3", "at most 11"],
            ["x«a»", "`a` is not a generator", "x y z"],
            ["x«e»", "not a generator", "x y z"],
            ["1 «0»", "not a generator", "from 1"],
            ["«y2»", "not a generator", "`y^2`"],
        ],
    );
}

#[test]
fn both_readings_are_named() {
    assert_refuses(
        &wu3(),
        &[
            ["«[[1,2],[1,3]]»", "lists of letters, or a commutator", "`[x,y]`"],
            ["«((1,2),(1,3))»", "lists of letters, or a commutator", "flat"],
            ["[1,«y»]", "list of numbers, or part of a commutator", "all in letters"],
            ["[x,«1»]", "the first generator, or the identity", "`()`"],
            ["y«−1»", "by its number, or an exponent", "`^`"],
            ["«x2»y", "`x_2`, or the power `x^2`", "`_` or `^`"],
            ["«x0»*x1", "product x_1…x_n, or Sage's first", "`x_0`"],
            ["«x^yz»", "`(x^y)z`, or `x^(yz)`", "brackets"],
            ["z «x^y^-1»", "`(x^y)^-1`, or `x^(y^-1)`", "brackets"],
            ["«x^2^3»", "`(x^2)^3`, or `x^(2^3)`", "brackets"],
            ["«x/yz»", "`(x/y)z`, or `x/(yz)`", "brackets"],
            ["(x«,»y)", "a product of the words beside it, or their commutator", "`[u,v]`"],
            ["«[xy]»^2", "the word inside, or a commutator", "round"],
            ["«⟨x⟩»", "the word inside, or a subgroup", "round"],
        ],
    );
}

#[test]
fn braids() {
    assert_refuses(
        &Alphabet::braid(None, None),
        &[
            ["«s1»*s2", "σ_2 counting from 0 as Sage does, or σ_1 counting from 1", "--base 0 or --base 1"],
            ["«s0» s_1", "two readings", "--base"],
            ["«e»", "the identity, or σ_5", "`[5]`"],
            ["«σ₀»", "counting from 1", "σ_1"],
            ["BR[3,{1,«3»}]", "σ_3", "4 strands"],
            ["{«0»,{}}", "not a number of strands", "from 1"],
            ["BR[3,{1}«»", "closing bracket", "finish"],
            ["«4000000000»", "limit of 100000 strands", "spaces"],
        ],
    );
    assert_refuses(
        &Alphabet::braid(Some(3), None),
        &[
            ["ab«C»", "σ_3", "4 strands"],
            ["s0*«s2»", "σ_3", "4 strands"],
            ["«s1»*s2", "two readings", "--base"],
            ["{«4», {1}}", "4 strands, but --strands is 3", "leave out"],
        ],
    );
    assert_refuses(&Alphabet::braid(None, Some(Base::One)), &[["«s0»", "counting from 1", "--base 1"]]);
}

#[test]
fn groups() {
    assert_refuses(
        &Alphabet::group(&["a", "b"]).unwrap(),
        &[
            ["ab«c»a", "not a generator", "a b"],
            ["[1,«3»]", "beyond", "a b"],
            ["«(1)^2»", "identity, or 1 as", "`[1]`"],
        ],
    );
    let overlapping = Alphabet::group(&["a", "b", "ab"]).unwrap();
    assert_refuses(&overlapping, &[["b«ab»", "generator ab, or begin with the generator a", "spaces"]]);
    for names in [["a", "a"], ["x1", "x_1"], ["a", ""], ["a", "2b"], ["a", "b^2"], ["a", &"b".repeat(33)]] {
        assert!(Alphabet::group(&names).is_err(), "{names:?}");
    }
}

#[test]
fn an_error_is_json() {
    let error = serde_json::to_value(wu3().read("x₁p").unwrap_err()).unwrap();
    assert_eq!(error["message"], "`p` is generator 4, but n is 3");
    assert_eq!((&error["span"], &error["column"]), (&serde_json::json!({"start": 4, "end": 5}), &3.into()));
}

#[test]
fn the_limits_are_exact() {
    assert_eq!(wu3().read(&format!("x^{MAX_LETTERS}")).unwrap().len(), MAX_LETTERS);
    assert!(wu3().with_limit(usize::MAX).read(&format!("x^{MAX_LETTERS}y")).is_err());
    let short = wu3().with_limit(4);
    assert_eq!(short.read("[x,y]").unwrap().len(), 4);
    let rows = ["xyxy«z»", "1 2 1 2 «3»", "y«x^5»", "«[x,yz]»", "«x^{yz}»", "x_0«x_0»"];
    assert_refuses(&short, &rows.map(|text| [text, "limit of 4 letters", "cancel"]));

    let nested = |depth| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(*wu3().read(&nested(MAX_DEPTH)).unwrap(), [1]);
    assert_eq!(wu3().read(&nested(MAX_DEPTH + 1)).unwrap_err().span, MAX_DEPTH..MAX_DEPTH + 1);
}

/// Quadratic work on any of these would take minutes. The stack is a quarter of the 1 MB that wasm has.
#[test]
fn huge_inputs_are_settled_quickly_on_a_small_stack() {
    let rows = [
        ("x^999999999999".into(), None),
        ("(x^9999999)^99999999999999999999999".into(), None),
        (format!("{}x{}", "[".repeat(40), ",y]".repeat(40)), None),
        (format!("[x{}]", ",y".repeat(100_000)), None),
        ("[".repeat(100_000), None),
        ("x^{".repeat(100_000), None),
        ("x/y(".repeat(100_000), None),
        ("()^999999999999 (x^0)^-99999999999999999999999".into(), Some(0)),
        (format!("[(){}]", ",()".repeat(100_000)), Some(0)),
        ("(x^9999999)^0".repeat(100_000), Some(0)),
        (format!("(xy)^500000{}", " ".repeat(1_000_000)), Some(1_000_000)),
        (format!("((xy)^500000){}", "'".repeat(1_000_000)), Some(1_000_000)),
        (format!("{}(xy)^4000000{}", "(z".repeat(190), ")^-1".repeat(190)), Some(8_000_190)),
        (format!("{0}x{0}", "$".repeat(500_000)), Some(1)),
        ("xY".repeat(500_000), Some(1_000_000)),
        ("1, -2, ".repeat(500_000), Some(1_000_000)),
        ("x₁x₂⁻¹".repeat(500_000) + "?", None),
    ];
    let check = move || {
        for (text, length) in rows {
            let (start, opening) = (Instant::now(), text.chars().take(30).collect::<String>());
            assert_eq!(wu3().read(&text).ok().map(|word| word.len()), length, "{opening}");
            assert!(start.elapsed() < Duration::from_secs(10), "{opening}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}
