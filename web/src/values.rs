//! Values on their way between Rust and JavaScript.

use relator_algebra::Word;
use serde::{Serialize, de::DeserializeOwned};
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
    /// The word, if all its letters are among the first `generators` and their inverses.
    pub fn over(self, generators: usize) -> Result<Word, JsError> {
        let word: Word = from_js(self.into())?;
        match word.iter().find(|letter| !(1..=generators).contains(&(letter.unsigned_abs() as usize))) {
            Some(letter) => Err(JsError::new(&format!("{letter} is not among {generators} generators"))),
            None => Ok(word),
        }
    }
}

/// `value` in the shape that the command line's JSON gives it.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

/// The inverse of [`to_js`].
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}
