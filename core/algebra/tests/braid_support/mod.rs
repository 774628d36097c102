//! Braids for the tests: the outside answers, and seeded random ones.

use relator_algebra::braid::Braid;
use relator_algebra::random::{self, Random};
use relator_algebra::{Word, notation::Alphabet};
use serde_json::Value;

pub fn read(text: &str) -> Braid {
    Alphabet::braid(None, None).read_braid(text).unwrap()
}

/// Each line of a file in `tests/data`, with its braid.
pub fn outside_answers(name: &str) -> Vec<(Braid, Value)> {
    let path = format!("{}/../../tests/data/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let answer = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        let word = serde_json::from_value(answer["word"].clone()).unwrap();
        (Braid::new(word, answer["strands"].as_u64().unwrap() as usize).unwrap(), answer)
    };
    std::fs::read_to_string(path).unwrap().lines().map(answer).collect()
}

pub fn random_braid(random: &mut Random, strands: usize, crossings: usize) -> Braid {
    Braid::new((0..crossings).map(|_| random::letter(random, strands - 1)).collect(), strands).unwrap()
}

/// The same braid in other letters: `rounds` random moves for each crossing, a few of them insertions.
pub fn respelled(random: &mut Random, braid: &Braid, rounds: usize) -> Braid {
    use relator_algebra::moves::{Kind, Move, kind_at};
    let mut word = braid.word().to_vec();
    for _ in 0..rounds * word.len() {
        let at = random::below(random, word.len() + 1);
        match kind_at(&word[at..], &braid.bonds()) {
            Some(kind) => Move { kind, at, letter: word[at] }.make(&mut word),
            None if random::below(random, 8) == 0 => {
                let letter = random::letter(random, braid.strands() - 1);
                Move { kind: Kind::Insert, at, letter }.make(&mut word);
            }
            None => {}
        }
    }
    Braid::new(Word::from(word), braid.strands()).unwrap()
}
