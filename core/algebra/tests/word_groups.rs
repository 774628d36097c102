//! Reading groups, recognising them, and the quick invariants.

use relator_algebra::word::{Family, Group, Separator, artin};
use relator_algebra::{Word, random};

fn group(text: &str) -> Group {
    Group::read(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn bs12_is_recognised_in_every_spelling() {
    for text in [
        "bs12",
        " BS(1,2)\n",
        "<a,b | b a b^-1 = a^2>",
        "⟨a, b ∣ bab⁻¹ = a²⟩",
        "G = <a,b : b*a*b^-1*a^-2>.",
        "Group<a,b | baBAA>;",
        "a b | bab' = aa",
        r"$\left\langle a, b \;\middle|\; b a b^{-1} = a^{2} \right\rangle$",
        "\u{feff}# a comment\r\n< a, b |\r\n  a^(b^-1) =\r\n a^2,\r\n>\r\n",
    ] {
        assert_eq!(group(text), Group::bs12(), "{text}");
    }
    for text in ["<t,x | x^t = x^2>", "<a,b | a^b = a^2>", "<x1,s_0 | x1 s_0^-1 x1^-1 = s_0^-2>"] {
        let group = group(text);
        let Family::Bs12(roles) = group.family() else { panic!("{text}") };
        assert!(!Separator::new(&group).different(&group.relators()[0], &[]), "{text}");
        assert_eq!(roles.own(&roles.standard(&[1, -2, 2, -1])), Word::from(vec![1, -2, 2, -1]));
    }
}

#[test]
fn a_name_with_a_blank_reads_back() {
    assert_eq!(group(group("<x _2, | x_2^2>").text()).generators(), 1);
}

#[test]
fn relations_become_relators() {
    for (text, canonical) in [
        ("<a,b | (ab)^2=1, ba=b>", "<a, b | a b a b, a>"),
        ("<a,x | a^2 = x^2 = a*x*(x*a)^-1 = 1>", "<a, x | a^2, x^2, a x a^-1 x^-1>"),
        ("<a,b,c | a^2 = b^3 = c^5; [a,b] = e>", "<a, b, c | a^2 b^-3, b^3 c^-5, a^-1 b^-1 a b>"),
        ("<e, E | e E^-1 e>", "<e, E | e E^-1 e>"),
        ("<x1, s_0>", "<x1, s_0 | >"),
        ("<σ₁, σ₂ | σ₁σ₂σ₁ = σ₂σ₁σ₂, 1>", "<σ_{1}, σ_{2} | σ_{1} σ_{2} σ_{1} σ_{2}^-1 σ_{1}^-1 σ_{2}^-1>"),
    ] {
        assert_eq!(group(text).text(), canonical);
        assert_eq!(group(canonical).relators(), group(text).relators());
    }
}

#[test]
fn matrices_are_read_as_they_are_saved() {
    for text in [
        "130\n312\n021\n",
        "13∞ 312 ∞21",
        "1 3 inf\r\n3 1 2\r\nInf 2 1\r\n\r\n",
        "1;3;oo\n3;1;2\noo;2;1",
        "```csv\nsep=;\n1;3;0 // s1\n3;1;2\n0;2;1\n```",
        "[1 3 0; 3 1 2; 0 2 1]",
        "1,3,-1,3,1,2,-1,2,1",
        "np.array([[1,3,0],[3,1,2],[0,2,1]])",
        "CoxeterMatrix([[1, 3, -1],\n [3, 1,\n 2], [+Infinity, 2, 1]])",
        "{{1,3,Infinity},{3,1,2},{Infinity,2,1}}",
        "# saved\n1.0e+00 3.0e+00 inf\n3. 1. 2.\n\"0\"\t\"2\"\t\"1\"",
        r"\begin{pmatrix} 1 & 3 & \infty \\ 3 & 1 & 2 \\ \infty & 2 & 1 \end{pmatrix}",
    ] {
        assert_eq!(group(text).text(), "[[1,3,0],[3,1,2],[0,2,1]]", "{text}");
    }
    assert_eq!(group("1 1.2e+01\n12 1"), group("[[1,12],[12,1]]"));
    assert_eq!(group("1").text(), "[[1]]");
    assert_eq!(group("[[1,12],[12,1]]").relators()[0].len(), 24);
}

#[test]
fn artin_groups_are_recognised() {
    let Family::Artin(matrix) = Group::artin101().family().clone() else { panic!() };
    assert_eq!(group(&matrix.to_string()).text(), "artin101");
    assert_eq!(*group("<a,b,c | bab = aba, [c,b]>").family(), *group("130 312 021").family());
    for text in
        ["[[1,4],[4,1]]", "<a,b | abab = baba>", "<a,b | ab = ba, aba = bab>", "<a,b | abAb>", "<a | a>"]
    {
        assert_eq!(*group(text).family(), Family::Presented, "{text}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, place, cause) in [
        ("", "", "no group"),
        ("bs13", "bs13", "not a group"),
        ("BS(2,3)", "BS(2,3)", "not a group"),
        ("Z(1)", "Z(1)", "not a group"),
        ("CoxeterGroup([[1,3],[3,1]])", "CoxeterGroup([[1,3],[3,1]])", "not an Artin group"),
        ("WeylGroup([[1,3],[3,1]])", "WeylGroup", "not an entry"),
        ("⟨a,b | abc⟩", "c", "not a generator"),
        ("⟨a,b | ab", "⟨", "never closed"),
        ("<a,b,a | ab>", "a", "names two generators"),
        ("<a,b | ab = >", "", "missing"),
        ("<a,b | a^2\n b^3>", "b^3", "two readings"),
        ("<a,b> / <<a>>", "b> / <<a>", "cannot name"),
        ("Z * <a | a^2>", "Z *", "comes before"),
        ("< | >", " ", "no generators"),
        ("<a | a^600000, a^600001>", "a^600001", "limit"),
        ("1 3\n2 1", "2", "mirror"),
        ("2 -1\n-1 2", "2", "on the diagonal"),
        ("1 3 2\n3 1\n2 3 1", "3 1", "row 2"),
        ("1 2.5\n2.5 1", "2.5", "not an entry"),
        ("1 99999999999\n99999999999 1", "99999999999", "limit"),
    ] {
        let error = Group::read(text).unwrap_err();
        assert_eq!(&text[error.span.clone()], place, "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn invariants_respect_the_relators_and_separate_words() {
    let mut random = random::seeded(2, 0);
    for text in [
        "bs12",
        "artin101",
        "130 312 021",
        "[[1,5],[5,1]]",
        "148543 412373 821030 530160 473614 330041",
        "<a,b,c,d | [a,b][c,d]>",
        "<a,b | a^2, b^3, (ab)^5>",
    ] {
        let group = group(text);
        let separator = Separator::new(&group);
        let mut separated = 0;
        for relator in group.relators().iter().cycle().step_by(13).take(200) {
            let [word, other] =
                [12, 12].map(|length| random::reduced_word(&mut random, group.generators(), length));
            let tangled = [&word[..5], relator, &word[5..]].concat();
            assert!(!separator.different(&word, &tangled), "{text}");
            separated += usize::from(separator.different(&word, &other));
            if let Family::Artin(matrix) = group.family() {
                let (bound, cancelled) =
                    (artin::wall_bound(&word, matrix), artin::cancelled(&tangled, matrix));
                assert_eq!(artin::wall_bound(&tangled, matrix), bound);
                assert!(bound <= cancelled.len() && !separator.different(&cancelled, &word));
            }
        }
        assert!(separated >= 190, "{text}: {separated}");
    }
}
