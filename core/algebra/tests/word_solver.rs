//! Verdicts and lengths: against brute force, on what students type, and on tangled words.

use std::collections::HashMap;

use relator_algebra::moves::{Kind, Move, kind_at};
use relator_algebra::random::{self, Random};
use relator_algebra::word::{Certificate, Effort, Family, Group, Solver, Verdict, Walk};
use relator_algebra::{Letter, Word};

use Verdict::{Different, Equal, Unknown};

fn solver(text: &str) -> Solver {
    Solver::new(&Group::read(text).unwrap(), Effort::default())
}

/// `word` with `count` relators and cancelling pairs inserted at random places.
fn tangled(word: &[Letter], count: usize, group: &Group, random: &mut Random) -> Vec<Letter> {
    let mut word = word.to_vec();
    for _ in 0..count {
        let letter = random::letter(random, group.generators());
        let mut insertion = Word::from(vec![letter, -letter]);
        if !group.relators().is_empty() && random::below(random, 4) > 0 {
            let relator = &group.relators()[random::below(random, group.relators().len())];
            insertion = relator.rotated(random::below(random, relator.len()));
        }
        let at = random::below(random, word.len() + 1);
        word.splice(at..at, if random::coin(random) { insertion.inverse() } else { insertion }.letters());
    }
    word
}

/// `word` after `rounds` sweeps of commutations and braid moves.
fn mixed(mut word: Vec<Letter>, rounds: usize, group: &Group, random: &mut Random) -> Vec<Letter> {
    let Family::Artin(matrix) = group.family() else { return word };
    for _ in 0..rounds * word.len() {
        let at = random::below(random, word.len());
        if let Some(kind @ (Kind::Commute | Kind::Braid)) = kind_at(&word[at..], matrix) {
            Move { kind, at, letter: word[at] }.make(&mut word);
        }
    }
    word
}

const QUESTIONS: &[(&str, &str, Verdict, &str)] = &[
    ("bs12", "b a B = a^2", Equal, "affine"),
    ("bs12", "a = 1", Different, "affine"),
    ("<t,x | x^t = x^2>", "x^(t^10) = x^1024", Equal, "affine"),
    ("<x | x^4>", "x^4 = 1", Equal, "relators"),
    ("<x | x^4>", "x^2 = 1", Different, "abelian"),
    ("<x | x^100000>", "x^250000 = x^-50000", Equal, "relators"),
    ("<x | x^35, x^22>", "x = 1", Equal, "relators"),
    ("<r,s | s^2, srsr>", "s r^9 s = r^-9", Equal, "relators"),
    ("<r,s | s^2, srsr>", "r^720720 = 1", Different, "rewriting"),
    ("<r,s | s^2, srsr>", "rs = sr", Different, "permutation"),
    ("<a,b | a^2, b^3, (ab)^5>", "[a,b]^5 = 1", Equal, "relators"),
    ("<a,b | a^2, b^3, (ab)^5>", "a = 1", Different, "permutation"),
    ("<i,j | i^2 = j^2 = (ij)^2>", "i^4 = 1", Equal, "relators"),
    ("<i,j | i^2 = j^2 = (ij)^2>", "i^2 = 1", Different, "permutation"),
    ("<a,b | a^b = a^2, b^a = b^2>", "a = 1", Equal, "relators"),
    ("<a,b,c | a^b = a^2, b^c = b^2, c^a = c^2>", "a = 1", Equal, "relators"),
    ("<a,b,c,d,e | ab=c, bc=d, cd=e, de=a, ea=b>", "a^11 = 1", Equal, "relators"),
    ("<a,b | [a,b]>", "a^30 b^40 = b^40 a^30", Equal, "moves"),
    ("<a,b | [a,b]>", "a^3000 b^4000 = b^4000 a^3000", Equal, "parabolic"),
    ("<a,b | abAb>", "a^2 b^7 = b^7 a^2", Equal, "relators"),
    ("<a,b | abAb>", "ab = ba", Different, "abelian|permutation"),
    ("<a,b | b a^2 B = a^3>", "b^3 a^8 b^-3 = a^27", Equal, "relators"),
    ("<a,b | b a^2 B = a^3>", "[b a B, a] = 1", Different, "rewriting"),
    ("<x,y,z | [x,y] = z, [x,z], [y,z]>", "[x^6, y^7] = z^42", Equal, "relators"),
    ("<a,b,c,d | [a,b][c,d]>", "[a,b]^3 = [d,c]^3", Equal, "relators"),
    ("<a,b,c,d | [a,b][c,d]>", "[a,b] = 1", Different, "permutation"),
    ("<a,b>", "[[a,b],[a,B]] = 1", Different, "burau"),
    ("<x,y | x^2 = y^3>", "[x^2, y x Y] = 1", Equal, "relators"),
    ("[[1,4],[4,1]]", "(s1 s2)^2 s1^5 S2^3 = s1^5 S2^3 (s2 s1)^2", Equal, "relators"),
    ("[[1,5],[5,1]]", "[(s1 s2)^5, s1^3 S2 s1] = 1", Equal, "relators"),
    ("[[1,5],[5,1]]", "[s1^2, s2^2] = 1", Different, "permutation"),
    ("145543 412353 521030 530130 453314 330041", "[s1^2, s2^2] = [s5^2, s2^2]", Different, "burau"),
    ("<a,b | aba = bab>", "a b^9 A = B a^9 b", Equal, "moves"),
    ("<a,b | aba = bab>", "ab = ba", Different, "burau"),
    ("133 313 331", "s1 s2 s3 s2 = s1 s3 s2 s3", Equal, "moves"),
    ("artin101", "s1 s2 = s1 s2 s3", Different, "abelian"),
];

#[test]
fn students_questions_are_settled_and_their_proofs_can_be_walked() {
    for &(group, question, verdict, kinds) in QUESTIONS {
        let solver = solver(group);
        let [left, right] = solver.group().alphabet().read_equation(question).unwrap();
        let answer = solver.equal(&left, &right);
        assert_eq!(answer.verdict, verdict, "{question} in {group}");
        let json = serde_json::to_value(&answer.certificate).unwrap();
        assert!(kinds.contains(json["kind"].as_str().unwrap()), "{question} in {group}: {}", json["kind"]);

        let certificate: Certificate = serde_json::from_value(json).unwrap();
        let longer = [&left[..], &[1]].concat();
        assert_ne!(certificate.check(solver.group(), &longer, &right), Equal, "{question} in {group}");
        assert_ne!(certificate.check(solver.group(), &left, &left), Different, "{question} in {group}");
        let mut walk = Walk::new(solver.group(), [&left, &right], ["U", "V"], certificate).unwrap();
        let last = walk.line(walk.count() - 1).unwrap();
        assert!(walk.line(0).is_some() && walk.line(walk.count()).is_none());
        if kinds != "parabolic" && kinds != "rewriting" {
            assert_eq!(
                last.word[..],
                right[last.hidden[0]..right.len() - last.hidden[1]],
                "{question} in {group}"
            );
        }
    }
}

#[test]
fn finite_groups_agree_with_their_multiplication_tables() {
    let groups: [(&str, usize, &[&[usize]]); 6] = [
        ("<a,b | a^2, b^3, (ab)^2>", 6, &[&[1, 0, 2], &[1, 2, 0]]),
        ("<a,b | a^2, b^3, (ab)^5>", 60, &[&[1, 0, 3, 2, 4], &[2, 1, 4, 3, 0]]),
        ("<i,j | i^2 = j^2 = (ij)^2>", 8, &[&[1, 2, 3, 0, 5, 6, 7, 4], &[4, 7, 6, 5, 2, 1, 0, 3]]),
        ("<a,b | a^7, b^3, a^b = a^2>", 21, &[&[1, 2, 3, 4, 5, 6, 0], &[0, 2, 4, 6, 1, 3, 5]]),
        ("<a,b | a^2, b^3, (ab)^7, [a,b]^4>", 168, &[&[7, 6, 3, 2, 5, 4, 1, 0], &[7, 0, 4, 3, 6, 5, 2, 1]]),
        (
            "<a,b,c | a^2, b^2, c^2, (ab)^3, (bc)^3, (ac)^2>",
            24,
            &[&[1, 0, 2, 3], &[0, 2, 1, 3], &[0, 1, 3, 2]],
        ),
    ];
    let mut random = random::seeded(3, 0);
    for (text, order, generators) in groups {
        let moved = |points: Vec<usize>, &letter: &Letter| -> Vec<usize> {
            let row = generators[letter.unsigned_abs() as usize - 1];
            let back = |point| row.iter().position(|&image| image == point).unwrap();
            points.into_iter().map(|point| if letter > 0 { row[point] } else { back(point) }).collect()
        };
        let element = |word: &[Letter]| word.iter().fold((0..generators[0].len()).collect(), moved);
        let (mut lengths, mut reached, mut next) =
            (HashMap::from([(element(&[]), 0)]), vec![element(&[])], 0);
        while let Some(points) = reached.get(next).cloned() {
            for letter in (1..=generators.len() as Letter).flat_map(|letter| [letter, -letter]) {
                let (neighbour, length) = (moved(points.clone(), &letter), lengths[&points] + 1);
                lengths.entry(neighbour.clone()).or_insert_with(|| (reached.push(neighbour), length).1);
            }
            next += 1;
        }
        assert_eq!(lengths.len(), order, "{text}");

        // The smaller budget leaves completion unfinished, so that the other methods are tried too.
        for budget in [Effort::BUDGET, 30_000] {
            let solver = Solver::new(&Group::read(text).unwrap(), Effort { budget, seed: 1 });
            for trial in 0..150 {
                let [left, right] =
                    [0, 1].map(|_| random::reduced_word(&mut random, generators.len(), trial % 25));
                let truth = if element(&left) == element(&right) { Equal } else { Different };
                let (verdict, length, shortest) =
                    (solver.equal(&left, &right).verdict, solver.length(&left), lengths[&element(&left)]);
                assert!(
                    verdict == truth || verdict == Unknown && budget < Effort::BUDGET,
                    "{text}: {left:?} {right:?}"
                );
                assert_eq!(element(&length.witness), element(&left));
                for (lower, upper) in [(length.lower, length.upper), solver.bounds(&left)] {
                    assert!(
                        (lower..=upper).contains(&shortest) && (lower == upper || budget < Effort::BUDGET),
                        "{text}: {left:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn tangled_words_are_proved_equal() {
    let mut random = random::seeded(4, 0);
    for text in [
        "artin101",
        "13333 31323 33132 32312 33221",
        "1322 3132 2313 2231",
        "130 312 021",
        "[[1,4],[4,1]]",
        "[[1,5,2],[5,1,3],[2,3,1]]",
        "<a,b | b a^2 B = a^3>",
        "<a,b,c,d | [a,b][c,d]>",
        "<a,b | a^2, b^3, (ab)^7>",
    ] {
        let solver = solver(text);
        for (letters, relators) in [(0, 100), (30, 10), (100, 100)] {
            let base = random::reduced_word(&mut random, solver.group().generators(), letters);
            let [left, right] = [0, 1].map(|_| {
                mixed(tangled(&base, relators, solver.group(), &mut random), 2, solver.group(), &mut random)
            });
            assert_eq!(
                solver.equal(&left, &right).verdict,
                Equal,
                "{text}: {letters} letters, {relators} relators"
            );
        }
    }
}

#[test]
fn the_burau_kernel_is_never_called_trivial() {
    let kernel: Word =
        serde_json::from_str(include_str!("../../../tests/data/burau_kernel_b5.json")).unwrap();
    let solver = Solver::new(&Group::artin101(), Effort { budget: 3_000_000, seed: 0 });
    let kernel = kernel.substituted(&[6, 7, 3, 1].map(|generator| vec![generator].into()));
    let mut random = random::seeded(5, 0);
    let around = random::reduced_word(&mut random, 101, 40);
    let inside = [&around[..20], &kernel, &around[20..]].concat();
    assert_eq!(solver.equal(&kernel, &[]).verdict, Different);
    assert_eq!(solver.equal(&tangled(&inside, 20, solver.group(), &mut random), &around).verdict, Different);
    assert_ne!(solver.equal(&kernel.commutator(&vec![50].into()), &[]).verdict, Equal);
    assert!(solver.length(&kernel).lower > 0);
}

#[test]
fn braid_words_get_the_outside_verdicts() {
    for line in include_str!("../../../tests/data/braid_word_problem.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let word: Word = serde_json::from_value(row["word"].clone()).unwrap();
        let rank = word.rank().max(1);
        let entry = |place: usize| ["1 ", "3 ", "2 "][(place / rank).abs_diff(place % rank).min(2)];
        let group = Group::read(&(0..rank * rank).map(entry).collect::<String>()).unwrap();
        let verdict = Solver::new(&group, Effort { budget: 300_000, seed: 0 }).equal(&word, &[]).verdict;
        assert_eq!(verdict, if row["trivial"] == true { Equal } else { Different }, "{line}");
    }
}

#[test]
fn short_words_get_exact_lengths() {
    for (group, word, length) in [
        ("bs12", "a^1024", 20),
        ("<a,b>", "a^2 b^2 A^2 B^2", 8),
        ("<a,b | aba = bab>", "a b^5 A B a^-5 b a", 1),
        ("<a,b | aba = bab>", "[a^2, b^2]", 6),
        ("<x | x^1000>", "x^700", 300),
        ("<a,b | b a^2 B = a^3>", "a^18", 12),
        ("<a,b,c,d | [a,b][c,d]>", "[a,b] C a a", 5),
        ("<x,y,z | [x,y] = z, [x,z], [y,z]>", "z^25", 20),
    ] {
        let solver = solver(group);
        let found = solver.length(&solver.group().alphabet().read(word).unwrap());
        assert_eq!((found.lower, found.upper), (length, length), "{word} in {group}");
    }
}

#[test]
fn work_stops_at_the_budget() {
    let higman = Group::read("<a,b,c,d | a^b = a^2, b^c = b^2, c^d = c^2, d^a = d^2>").unwrap();
    let solver = Solver::new(&higman, Effort { budget: 1_000_000, seed: 0 });
    let (answer, length) = (solver.equal(&[1], &[]), solver.length(&[1]));
    assert_eq!((answer.verdict, answer.certificate, length.lower, length.upper), (Unknown, None, 0, 1));
}

#[test]
fn forged_certificates_prove_nothing() {
    let step = |by: &str| format!(r#"[{{"at":0,"from":[1,2],"to":[2,1],"by":{by}}}]"#);
    let free = "[[1,-1],[]],[[-1,1],[]],[[2,-2],[]],[[-2,2],[]]";
    let rewriting = |rules: &str| {
        format!(
            r#""rewriting","order":{{"wreath":false,"ranks":[0,1]}},"rules":[{rules}],"left":[1,2],"right":[2,1]"#
        )
    };
    let parabolic = |subgroup: &str| {
        format!(r#""parabolic","moves":[],"subgroup":"{subgroup}","generators":[1,2],"trivial":false"#)
    };
    let (abelian, braid) = ("<a,b | [a,b]>", "<a,b | aba = bab>");
    for (group, forgery) in [
        (braid, r#""moves","moves":[{"kind":"commute","at":0,"letter":1}]"#.into()),
        (braid, r#""moves","moves":[]"#.into()),
        (braid, format!(r#""relators","lemmas":[],"steps":{}"#, step(r#""free""#))),
        (braid, format!(r#""relators","lemmas":[],"steps":{}"#, step(r#"{"relator":0}"#))),
        (braid, format!(r#""relators","lemmas":[{{"left":[1,2],"right":[2,1],"steps":{0}}}],"steps":{0}"#, step(r#"{"lemma":0}"#))),
        (braid, parabolic("right_angled")),
        (abelian, parabolic("braid")),
        (abelian, parabolic("right_angled")),
        (abelian, r#""permutation","images":[[2,1,3],[1,3,2]],"point":1,"left":3,"right":2"#.into()),
        (abelian, r#""abelian","weights":[1,0],"modulus":0,"left":1,"right":0"#.into()),
        (abelian, rewriting(free)),
        (abelian, rewriting(&format!("{free},[[-1,-2,1,2],[]]"))),
        (abelian, rewriting(&format!("{free},[[1],[1,1]]"))),
        (abelian, r#""burau","generators":[1,2],"modulus":"7","q":"0","start":["1","1"],"left":["0","1"],"right":["1","0"]"#.into()),
    ] {
        let certificate: Certificate = serde_json::from_str(&format!(r#"{{"kind":{forgery}}}"#)).unwrap();
        assert_eq!(certificate.check(&Group::read(group).unwrap(), &[1, 2], &[2, 1]), Unknown, "{forgery}");
    }
    let long = solver("145543 412353 521030 530130 453314 330041");
    let mut proof = long.equal(&[1, 2], &[2, 1]).certificate.unwrap();
    assert_eq!(proof.check(long.group(), &[1, 2], &[2, 1]), Different);
    let Certificate::Burau { cosines, .. } = &mut proof else { panic!("{proof:?}") };
    cosines[1].1 += 1;
    assert_eq!(
        proof.check(long.group(), &[1, 2], &[2, 1]),
        Unknown,
        "the weight for m = 5 is not used, but is wrong"
    );
    let not_invariant = Certificate::Abelian { weights: vec![1, 0], modulus: 0, left: 1, right: 0 };
    assert_eq!(not_invariant.check(&Group::read(braid).unwrap(), &[1], &[2]), Unknown);
}

#[test]
fn the_variable_of_an_affine_map_is_not_a_generator() {
    for (text, map) in [("<t,x | x^t = x^2>", "x: z ↦ z + 1"), ("<z,x | x^z = x^2>", "x: w ↦ w + 1")] {
        let answer = Solver::new(&Group::read(text).unwrap(), Effort::default()).equal(&[2], &[1]);
        assert!(
            answer.explanation.contains(map) && !answer.explanation.contains("x ↦"),
            "{}",
            answer.explanation
        );
    }
}
