//! Commutator expressions, their sampler, and the exact factoring.

use std::time::Instant;

use relator_algebra::{
    Word,
    notation::Alphabet,
    random::{self, below, seeded},
    wu::{Expression, ExpressionSampler, Factor, FactorMethod, Factoring, Rank, factor},
};

fn rank(n: usize) -> Rank {
    Rank::new(n).unwrap()
}

#[test]
fn an_expression_reads_back_as_the_word_that_it_expands_to() {
    let sampler = ExpressionSampler { trees: 3, ..ExpressionSampler::default() };
    let random = &mut seeded(1, 0);
    for _ in 0..200 {
        let [(u, word), (v, _)] = [(); 2].map(|()| sampler.sample(random, rank(4)).unwrap());
        assert!(u.expand() == word && (1..=250).contains(&word.len()));
        let power = Expression::from(Factor::Power(u.clone(), 12));
        let conjugate = Expression::from(Factor::Conjugate(power.clone(), v));
        for expression in [u, power, conjugate.times(Expression::word(&[1, -2]))] {
            let text = expression.to_string();
            assert_eq!(Alphabet::wu(rank(4)).read(&text).unwrap().reduced(), expression.expand(), "{text}");
            assert_eq!(expression.inverse().expand(), expression.expand().inverse());
            assert_eq!(expression.length(), text.replace(['[', ']'], "").len());
        }
    }
}

#[test]
fn an_answer_keeps_the_shortest_expression_that_is_right() {
    let commutator = |u: &[i32], v: &[i32]| Expression::word(u).commutator(Expression::word(v));
    let mut answer = Factoring::new(&[-1, -2, 1, 2]);
    assert!(!answer.offer(&commutator(&[2], &[1]), FactorMethod::Translator));
    assert!(!answer.offer(&Expression::word(&[-1, -2, 1, 2]), FactorMethod::Translator));
    assert_eq!(answer.expression(), None);
    assert!(answer.offer(&commutator(&[2, 1], &[2]), FactorMethod::Wicks));
    assert!(answer.offer(&commutator(&[1], &[2]), FactorMethod::Translator));
    assert!(answer.offer(&commutator(&[1], &[2]), FactorMethod::Wicks));
    assert_eq!(answer.expression(), Some("[x,y]"));
    assert!(answer.sentence().starts_with("Found by the translator"));
}

fn read(text: &str) -> Word {
    Alphabet::wu(rank(Rank::MAX)).read(text).unwrap().reduced()
}

/// The expression for `word`, read back here rather than trusted.
fn factored(word: &Word, budget: Option<usize>) -> String {
    let text = factor(word, budget).unwrap().expression().unwrap_or_else(|| panic!("{word:?}")).to_owned();
    assert_eq!(read(&text), *word, "{text}");
    text
}

/// The length, the letters and the characters.
fn sizes(text: &str) -> [usize; 3] {
    [text.replace(['[', ']'], "").len(), text.matches(char::is_alphabetic).count(), text.len()]
}

#[test]
fn products_of_powers_come_back_no_longer() {
    let random = &mut seeded(5, 0);
    let sampler = ExpressionSampler { leaves: 3, ..ExpressionSampler::default() };
    let mut power = || format!("{}^{}", sampler.sample(random, rank(4)).unwrap().0, 2 + below(random, 20));
    let drawn: Vec<String> = (0..40).map(|index| (0..2 + index % 2).map(|_| power()).collect()).collect();
    let is_no_longer = |text: &str| sizes(&factored(&read(text), None))[0] <= sizes(text)[0];
    for text in ["[x,y]^8[y,z]^8", "[x,y]^300[y,z]^300", "Z[x,y]^7z[[x,y],z]^5"] {
        assert!(is_no_longer(text), "{text}: {}", factored(&read(text), None));
    }
    // Neighbours that cancel into each other can cost a conjugator of a letter.
    for text in drawn {
        let found = factored(&read(&text), None);
        assert!(sizes(&found)[0] <= sizes(&text)[0] + 2, "{text}: {found}");
    }
}

#[test]
fn the_words_of_table_1_come_back_as_they_are_printed() {
    for text in ["[x,y]", "[[x,y],[x,yz]]", "[[[x,y],[x,yz]],[[x,y],[x,yzp]]]"] {
        assert_eq!(factored(&read(text), None), text);
    }
}

#[test]
fn known_expressions_come_back_no_longer() {
    let appendix_d4 = [
        "[[y^2,[YXZ,[z^2,x]]],x]",
        "[[xY^2Xz,y],[z,xy]]",
        "[[[z,xy],Yxyx],y]",
        "[[x,z],[X,y][y,z]]",
        "[[(xyzp)^3,[[P,z^2],y]],x]",
        "[[[y,Pzp],xzp^2ZXp],[x^3,zyzpxpxyX]]",
        "[[z^3,[(xyzp)^2,[y^2,x]]],p^3]",
        "[[p^2XpxpXpx,[pzPyzY,[y,x]]],xyzp]",
        "[[x^3,[[X,PZY],[p,y]]],z^2]",
        "[[[zpx,y],Xzx^2zXZ],[[x^3yx,Y],p^3]]",
    ];
    let other_shapes = [
        "[x^100,y^50]",
        "[Y,[p,Xy]]",
        "[x,y]^3",
        "([x,y][z,p])^5",
        "[x,y]^20[x,z]^20",
        "[y[xz,p]x,q]",
        "[[x,y]^(zpzxpyz),p]^(qxqyqz)",
        "[[[xP,z],XX][z,P],xPz]",
        "[YYz,p][[PP,Yp],[Zyx,[Xp,pz]]]",
        "[[[[[[[[[x,y],z],p],x],y],z],p],x],y]",
    ];
    for text in appendix_d4.into_iter().chain(other_shapes) {
        let found = factored(&read(text), None);
        assert!(sizes(&found)[0] <= sizes(text)[0], "{text} became {found}");
    }
}

#[test]
fn short_nontrivial_cycles_take_the_shape_of_table_1() {
    assert_eq!(sizes(&factored(&read("ZYXyxzXZYxyXzx"), None))[0], 8);
    assert_eq!(sizes(&factored(&read("pXPZxYXyzpxPZXYxyzXZxYXyzxpXPZYxyXzpxPZYXyxzXZYxyXzx"), None))[0], 18);
}

#[test]
fn every_word_of_the_commutator_subgroup_is_factored_on_any_budget() {
    let random = &mut seeded(2, 0);
    for trial in 0..120 {
        let (n, half) = (2 + trial % 4, 2 + below(random, 40));
        let half = random::reduced_word(random, n, half);
        let mut letters: Vec<_> = half.letters().chain(half.inverse_letters()).collect();
        random::shuffle(random, &mut letters);
        factored(&Word::product(letters), Some([0, 20_000, 200_000][trial % 3]));
    }
    factored(&read("(xy)^300X^300Y^300"), Some(0));
}

#[test]
fn the_sentence_claims_no_more_than_is_known() {
    let sentence = |text| factor(&read(text), None).unwrap().sentence();
    assert!(sentence("xyyX").contains("the exponents of y add up to 2"));
    assert!(sentence("xX").starts_with("The identity"));
    assert!(sentence("XYxy").ends_with("word. A shorter expression may exist."));
    assert!(sentence("ZxxyzzyXzyXYYZYZ").contains("longer than the word"));
    assert!(factor(&read("[x,y]^2501"), None).is_err());
}

/// Factors `count` samples of each kind, and prints how many come back no longer than they were drawn.
fn measure(count: usize, seed: u64) {
    let paper = ExpressionSampler::default;
    let kinds = [
        ("Single trees, as in the paper", 4, paper(), 0, 0.99),
        ("n = 2", 2, paper(), 0, 0.99),
        ("n = 8", 8, paper(), 0, 0.99),
        ("Leaves of up to 6 letters", 4, ExpressionSampler { leaf_letters: 6, ..paper() }, 0, 0.99),
        (
            "Up to 20 leaves and 5,000 letters",
            4,
            ExpressionSampler { leaves: 20, cap: 5000, ..paper() },
            0,
            0.95,
        ),
        ("Conjugated by 8 letters", 4, paper(), 8, 0.9),
        ("Products of up to 4 trees", 4, ExpressionSampler { trees: 4, ..paper() }, 0, 0.9),
    ];
    for (name, n, sampler, conjugator, least) in kinds {
        let (random, mut no_longer, mut times) = (&mut seeded(seed, 0), [0; 3], Vec::new());
        for _ in 0..count {
            let (mut source, _) = sampler.sample(random, rank(n)).unwrap();
            if conjugator > 0 {
                source =
                    Factor::Conjugate(source, Expression::word(&random::reduced_word(random, n, conjugator)))
                        .into();
            }
            let started = Instant::now();
            let found = sizes(&factored(&source.expand(), None));
            times.push(started.elapsed());
            let given = sizes(&source.to_string());
            (0..3).for_each(|size| no_longer[size] += usize::from(found[size] <= given[size]));
        }
        times.sort();
        let shares = no_longer.map(|successes| successes as f64 / count as f64);
        println!("{name}: length, letters, characters {shares:.4?}; median {:.1?}", times[count / 2]);
        assert!(shares[0] >= least && shares[1] >= least, "{name}");
    }
}

#[test]
fn sampled_expressions_come_back_no_longer() {
    measure(30, 3);
}

#[test]
#[ignore = "takes a minute, and prints the table of docs/factoring.md"]
fn the_documented_shares() {
    measure(1000, 20_240);
}
