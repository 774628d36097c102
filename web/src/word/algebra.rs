//! `word equal` and `word length`, with each certificate told line by line in its place.

use relator_algebra::word::{Certificate, Group, Line, Verdict, Walk};
use relator_algebra::{Letter, Word};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::group::Ready;
use crate::values::{JsWord, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Span { start: number; end: number }
export interface ProofLine {
  part: string; step: number; rewrites: boolean; word: Word; hidden: [number, number]; made: Span; next: Span; note: string;
}
export interface Proof { explanation: string; lines: ProofLine[]; count: number }
export interface WordEquality { verdict: 'equal' | 'different' | 'unknown'; proof: Proof }
export interface WordLength { lower: number; upper: number; witness: Word; proof: Proof }
";

/// `lines` are all `count` lines of the proof, or a digest of them.
#[derive(Serialize)]
struct Proof {
    explanation: String,
    lines: Vec<Line>,
    count: usize,
}

impl Proof {
    fn new(
        group: &Group,
        words: [&[Letter]; 2],
        names: [&str; 2],
        certificate: Option<Certificate>,
        explanation: String,
    ) -> Proof {
        let walk = certificate.and_then(|certificate| Walk::new(group, words, names, certificate));
        let (count, lines) = walk.map(|mut walk| (walk.count(), walk.digest())).unwrap_or_default();
        Proof { explanation, lines, count }
    }
}

/// What `trainer word equal` says of two words.
#[wasm_bindgen(js_name = wordEqual, unchecked_return_type = "WordEquality")]
pub fn equal(group: &str, left: JsWord, right: JsWord) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Answer {
        verdict: Verdict,
        proof: Proof,
    }
    let ready = Ready::of(group)?;
    let found = ready.solver().equal(&ready.word(left)?, &ready.word(right)?);
    let proof = Proof::new(
        &ready.group,
        [&found.left, &found.right],
        ["U", "V"],
        found.certificate,
        found.explanation,
    );
    to_js(&Answer { verdict: found.verdict, proof })
}

/// What `trainer word length` says of a word.
#[wasm_bindgen(js_name = wordLength, unchecked_return_type = "WordLength")]
pub fn length(group: &str, word: JsWord) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Answer {
        lower: usize,
        upper: usize,
        witness: Word,
        proof: Proof,
    }
    let ready = Ready::of(group)?;
    let found = ready.solver().length(&ready.word(word)?);
    let names = ["the word", "the witness"];
    let proof = Proof::new(
        &ready.group,
        [&found.word, &found.witness],
        names,
        Some(found.certificate),
        found.explanation,
    );
    to_js(&Answer { lower: found.lower, upper: found.upper, witness: found.witness, proof })
}
