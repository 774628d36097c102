//! Words as papers and programs print them, against the letters that they stand for.

use relator_algebra::{
    Letter,
    notation::{Alphabet, Base},
    wu::{Rank, is_cycle},
};

fn wu(n: usize) -> Alphabet {
    Alphabet::wu(Rank::new(n).unwrap())
}

/// Each row is a word, and the texts that spell it.
#[track_caller]
fn assert_reads(alphabet: &Alphabet, rows: &[(&[Letter], &[&str])]) {
    for (word, texts) in rows {
        for text in *texts {
            assert_eq!(alphabet.read(text).as_deref(), Ok(*word), "{text}");
        }
    }
}

#[test]
fn letters_indices_and_lists() {
    let letters =
        ["xYz", " x Y\tz\r\n", "x*y^-1*z", "x/y*z", "xy'z", "xy′z", "x*y**-1*z", "x y^(-1) z", "xYz."];
    let indices =
        ["x1 X2 x3", "x1x2^-1x3", "x_1x_2^{-1}x_3", "x_{1} x^{-1}_{2} z", "x₁x₂⁻¹x₃", "f1*f2^-1*f3;"];
    let latex =
        [r"$x\,y^{-1}\cdot z$", r"\(x \left( y \right)^{-1} z\)", r"$$x _{1}\{y\}^{-1}z,$$", r"\[xYz\]"];
    let pdf =
        ["𝑥𝑦^−1𝑧", "x·y^–1·z", "\u{feff}x\u{a0}y\u{200b}⁻¹\u{2009}z", "𝐱𝐘𝐳", "ｘＹｚ", "𝑥\u{2062}𝑌\u{2062}𝑧"];
    let lists =
        ["1 -2 3", "1,-2,3", "[1, -2, 3]", "{1;-2;3}", "(1,-2,3,)", "< 1 -2 3 >", "+1 − 2 3", "[ 1 -2  3]"];
    let word: &[Letter] = &[1, -2, 3];
    assert_reads(&wu(3), &[(word, &letters), (word, &indices), (word, &latex), (word, &pdf), (word, &lists)]);
    assert_reads(&wu(11), &[(&[4, 5, 6, 7, 8, 9, 10, -11], &["pqrstuvW", "x4x5x6x7x8x9x10X11"])]);
}

#[test]
fn powers_conjugates_and_commutators() {
    assert_reads(
        &wu(3),
        &[
            (
                &[-1, -1],
                &["x^-2", "x^{-2}", "x^(-2)", "x^{(-2)}", "x⁻²", "x**-2", "x'^2", "x^2'", "X ^ +2", "1^-2"],
            ),
            (&[1; 12], &["x^12", "x¹²", "(x^3)^4", "{x^{-6}}^{-2}"]),
            (&[-2, -1, -2, -1], &["(xy)^-2", "{xy}^{-2}", "(1,2)^-2", "[1,2]^-2", "((1 2)^2)^-1"]),
            (&[-2, 1, 2], &["x^y", "x^{y}", "x**y", "x1^x2", "(x^-y)'"]),
            (&[-3, -2, -1, 2, 3], &["x^{-yz}", "x^-(yz)", "X^{yz}", "(X^y)^z"]),
            (&[-2, 1, 2, 3], &["x^y z", "x^y*z", "x^{y}z"]),
            (&[-1, -2, 1, 2], &["[x,y]", "[y, x]^-1", r"\left[ x_1, x_2 \right]", "[x1,x2]"]),
            (&[-2, -1, 2, 1, -3, -1, -2, 1, 2, 3], &["[x,y,z]", "[[x,y],z]"]),
            (&[1, -1], &["xX", "x/x", "[X,()]"]),
        ],
    );
}

#[test]
fn wu_zero_one_and_identity() {
    let empty = ["", " ", "[]", "{}", "()", "e", "ε", "x^0", "<identity ...>", "<identity> of ...", "$ $"];
    assert_reads(
        &wu(3),
        &[
            (&[], &empty),
            (&[1], &["1"]),
            (&[1, 2, 3], &["x_0", "x₀"]),
            (&[-3, -2, -1], &["X_0", "x_{0}^{-1}"]),
        ],
    );
}

/// Table 1 and Appendix D.4 of the paper.
#[test]
fn the_words_in_the_paper_are_cycles() {
    for (n, text) in [
        (2, "$[x_{1},x_{2}]$"),
        (3, "$[[x_{1},x_{2}],[x_{1},x_{2}x_{3}]]$"),
        (4, "$[[[x_{1},x_{2}],[x_{1},x_{2}x_{3}]],[[x_{1},x_{2}],[x_{1},x_{2}x_{3}x_{4}]]]$"),
        (3, "$$[[y^{2},[y^{-1}x^{-1}z^{-1},[z^{2},x]]],x]$$"),
        (3, "[[xy^{-2}x^{-1}z,y],[z,xy]]"),
        (3, "[[[z,xy],y^{-1}xyx],y]"),
        (3, "$$[[x,z],[x^{-1},y][y,z]]$$"),
        (4, "[[(xyzp)^{3},[[p^{-1},z^{2}],y]],x]"),
        (4, "[[[y,p^{-1}zp],xzp^{2}z^{-1}x^{-1}p],[x^{3},zyzpxpxyx^{-1}]]"),
        (4, "[[z^{3},[(xyzp)^{2},[y^{2},x]]],p^{3}]"),
        (4, "$$[[p^{2}x^{-1}pxpx^{-1}px,[pzp^{-1}yzy^{-1},[y,x]]],xyzp]$$"),
        (4, "[[x^{3},[[x^{-1},p^{-1}z^{-1}y^{-1}],[p,y]]],z^{2}]"),
        (4, "[[[zpx,y],x^{-1}zx^{2}zx^{-1}z^{-1}],[[x^{3}yx,y^{-1}],p^{3}]]"),
    ] {
        let word = wu(n).read(text).unwrap().reduced();
        assert!(!word.is_empty() && is_cycle(&word, Rank::new(n).unwrap()), "{text}");
    }
}

#[test]
fn braids() {
    let lists = ["1,-2,0,0", "(1,-2)", "< 1 -2 >", "BR[3,{1,-2}]", "BR(3, {1,-2})", "{3, {1, -2}}"];
    let names = [
        "aB",
        "s0*s1^-1",
        "s0/s1",
        "s_1 s_2^{-1}",
        r"\sigma_1\sigma^{-1}_2",
        "σ₁σ₂⁻¹",
        "𝜎1𝜎2^-1",
        "sigma_1 S_2",
    ];
    assert_reads(
        &Alphabet::braid(None, None),
        &[
            (&[1, -2], &lists),
            (&[1, -2], &names),
            (&[-1, 2, -1, 2, 1, -2], &["(s0^-1*s1)^2*s0/s1"]),
            (&[-1, 12, 12, 12], &[r"$\sigma_1^{-1}\cdot\sigma_{12}^3$"]),
            (&[2, 18, 1, 9, 4], &["braid"]),
            (&[], &["< e >", "0", "{}", "BR[1,{}]"]),
        ],
    );
    assert_reads(&Alphabet::braid(None, Some(Base::Zero)), &[(&[2, 3], &["s1*s2", "s_2 s_3"])]);
    assert_reads(&Alphabet::braid(None, Some(Base::One)), &[(&[1, 2], &["s1*s2"])]);
    assert_reads(&Alphabet::braid(Some(5), None), &[(&[], &["e"])]);
    assert_reads(&Alphabet::braid(Some(6), None), &[(&[5], &["e"]), (&[], &["<e>"])]);
}

#[test]
fn strands_are_stated_or_the_fewest() {
    for (given, text, strands) in
        [(None, "{7,{1}}", 7), (Some(7), "BR[7,{1}]", 7), (Some(4), "a", 4), (None, "C", 4), (None, "", 1)]
    {
        assert_eq!(Alphabet::braid(given, None).read_braid(text).unwrap().strands(), strands, "{text}");
    }
}

#[test]
fn groups() {
    let group = |names: &[&str]| Alphabet::group(names).unwrap();
    assert_reads(
        &group(&["a", "b"]),
        &[
            (&[1, -2], &["a*b^-1", "aB", "ab'", "1 -2"]),
            (&[], &["1", "$1$", "e"]),
            (&[1], &["[1]", "(1,)", "{1}"]),
        ],
    );
    assert_reads(&group(&["d", "e"]), &[(&[2], &["e"])]);
    assert_reads(
        &group(&["s_0", "x1", "x", "tau"]),
        &[(&[1, -2, 3, -4], &["s_0 X1 x Tau", "s0x_1^-1xtau'", "s₀x⁻¹₁x/tau"])],
    );
    assert_reads(&group(&["a", "b", "ab"]), &[(&[3, 1, 2], &["ab a b", "ab*a*b"])]);
    assert_reads(&group(&["a", "A"]), &[(&[1, 2, -2], &["aAA^-1"])]);
    let artin: Vec<String> = (1..=101).map(|number| format!("s{number}")).collect();
    assert_reads(
        &Alphabet::group(&artin).unwrap(),
        &[(&[1, 10, -101], &["s1s10S101", "s_1 s_{10} s_{101}^{-1}"])],
    );
}

#[test]
fn spelling() {
    let braid = Alphabet::braid(None, None);
    assert_eq!([wu(3).spell(&[1, -2, 3]), wu(3).spell(&[]), wu(4).spell_letter(-4)], ["xYz", "[]", "P"]);
    assert_eq!([braid.spell(&[1, -2]), braid.spell(&[27, -1]), braid.spell(&[5])], ["aB", "[27,-1]", "[5]"]);
    assert_eq!(Alphabet::group(&["s1", "s2"]).unwrap().spell(&[1, -2]), "s1 S2");
    assert_eq!(Alphabet::group(&["a", "A"]).unwrap().spell(&[-1, 2]), "a^-1A");
}
