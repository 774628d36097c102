//! The words of the attack and of the map, and what is made of a network's vectors for them.

use relator_algebra::Split;
use relator_algebra::Word;
use relator_algebra::word::tasks::{self, Sampler, Trial};
use relator_algebra::word::{Verdict, picture};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::group::Ready;
use crate::values::{JsWord, named, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Variant = 'paper' | 'hard';
export type Vector = readonly number[];
export interface Message { keys: [Word, Word]; ciphertext: Word }
export interface WordAttack { bit: number | null; shortcuts: { name: string; bit: number | null }[]; words: Word[] }
export interface Clusters { elements: Word[]; spellings: number; words: Word[] }
export interface WordMap { figure: Figure; beside_equal: number }
";

#[wasm_bindgen]
extern "C" {
    /// A network's vector for one word.
    #[wasm_bindgen(typescript_type = "Vector")]
    pub type JsVector;

    #[wasm_bindgen(method, js_name = slice)]
    fn numbers(vector: &JsVector) -> Vec<f32>;
}

fn read(vectors: &[JsVector]) -> Vec<Vec<f32>> {
    vectors.iter().map(JsVector::numbers).collect()
}

/// Two fresh keys, and `bit` hidden in `noise` more letters.
#[wasm_bindgen(js_name = wordEncrypt, unchecked_return_type = "Message")]
pub fn encrypt(
    group: &str,
    #[wasm_bindgen(unchecked_param_type = "Variant")] variant: &str,
    noise: usize,
    seed: u32,
    bit: bool,
) -> Result<JsValue, JsError> {
    let (sampler, random) =
        (Sampler::new(&Ready::of(group)?.group)?, &mut Split::Test.stream(seed.into(), 0));
    to_js(&sampler.encrypt(random, named(variant)?, bit.into(), noise)?)
}

/// The bit, if it can be proved; each shortcut's guess; and the words that a network is to embed: the two
/// hypotheses, and then spellings of the identity.
#[wasm_bindgen(js_name = wordAttack, unchecked_return_type = "WordAttack")]
pub fn attack(
    group: &str,
    #[wasm_bindgen(unchecked_param_type = "Variant")] variant: &str,
    noise: usize,
    first: JsWord,
    second: JsWord,
    ciphertext: JsWord,
) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Guess {
        name: &'static str,
        bit: Option<usize>,
    }
    #[derive(Serialize)]
    struct Attack {
        bit: Option<usize>,
        shortcuts: Vec<Guess>,
        words: Vec<Word>,
    }
    let ready = Ready::of(group)?;
    let (keys, ciphertext) = ([ready.word(first)?, ready.word(second)?], ready.word(ciphertext)?);
    let bit = match keys.each_ref().map(|key| ready.solver().equal(&ciphertext, key).verdict) {
        [Verdict::Equal, Verdict::Different] => Some(0),
        [Verdict::Different, Verdict::Equal] => Some(1),
        _ => None,
    };
    let sampler = Sampler::new(&ready.group)?;
    let guess = |shortcut: tasks::Shortcut| Guess {
        name: shortcut.name(),
        bit: sampler.choice(shortcut, &ciphertext, keys.each_ref()),
    };
    let shortcuts = sampler.shortcuts().into_iter().map(guess).collect();
    let identities = sampler.reference_words(&mut Split::Test.stream(0, 1), named(variant)?, noise)?;
    let words = Trial { keys, bit: 0, ciphertext }.hypotheses().into_iter().chain(identities).collect();
    to_js(&Attack { bit, shortcuts, words })
}

/// How like the identity each hypothesis looks, from the vectors of an attack's words.
#[wasm_bindgen(js_name = wordAttackScores)]
pub fn attack_scores(vectors: Vec<JsVector>) -> Vec<f64> {
    let vectors = read(&vectors);
    let (hypotheses, identities) = vectors.split_at(vectors.len().min(2));
    hypotheses.iter().map(|vector| tasks::similarity(vector, &tasks::centroid(identities))).collect()
}

/// The words of a map.
#[wasm_bindgen(js_name = wordClusters, unchecked_return_type = "Clusters")]
pub fn clusters(group: &str, seed: u32, few: bool) -> Result<JsValue, JsError> {
    to_js(&Sampler::new(&Ready::of(group)?.group)?.clusters(&mut Split::Test.stream(seed.into(), 2), few))
}

/// The map of `vectors`, in which each run of `spellings` is one element.
#[wasm_bindgen(js_name = wordMap, unchecked_return_type = "WordMap")]
pub fn map(vectors: Vec<JsVector>, spellings: usize) -> Result<JsValue, JsError> {
    to_js(&picture::map(&read(&vectors), spellings))
}

/// The same map from the letters alone.
#[wasm_bindgen(js_name = wordSpellingMap, unchecked_return_type = "WordMap")]
pub fn spelling_map(group: &str, words: Vec<JsWord>, spellings: usize) -> Result<JsValue, JsError> {
    let ready = Ready::of(group)?;
    let words = ready.words(words)?;
    to_js(&picture::map(&picture::spelling_vectors(&words), spellings))
}
