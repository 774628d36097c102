//! Commutator expressions, their sampler, and the exact factoring.

use relator_algebra::{
    notation::Alphabet,
    random::seeded,
    wu::{Expression, ExpressionSampler, Factor, FactorMethod, Factoring, Rank},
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
    assert_eq!((answer.expression(), answer.method()), (Some("[x,y]"), Some(FactorMethod::Translator)));
}
