//! Values and failures on their way between Rust and JavaScript.

use relator_algebra::{Word, wu::Rank};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type Word = readonly number[];";

#[wasm_bindgen]
extern "C" {
    /// A word as JavaScript holds it: a list of signed integers counted from 1.
    #[wasm_bindgen(typescript_type = "Word")]
    pub type JsWord;
}

impl JsWord {
    /// The word, if all its letters are among the first `n` generators and their inverses.
    pub fn over(self, n: Rank) -> Result<Word, JsError> {
        let word: Word = serde_wasm_bindgen::from_value(self.into())?;
        match word.iter().find(|&&letter| n.letters().all(|known| known != letter)) {
            Some(letter) => Err(JsError::new(&format!("{letter} is not a letter for n = {n}"))),
            None => Ok(word),
        }
    }
}

/// `value` in the shape that the command line's JSON gives it.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

/// Turns a panic into an exception that carries its message, in place of a bare trap.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
