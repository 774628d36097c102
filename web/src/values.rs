//! Values on their way between Rust and JavaScript.

use relator_algebra::Word;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type Word = readonly number[];";

#[wasm_bindgen]
extern "C" {
    /// A word as JavaScript holds it: a list of signed integers counted from 1.
    #[wasm_bindgen(typescript_type = "Word")]
    pub type JsWord;

    #[wasm_bindgen(method, js_name = slice)]
    fn letters(word: &JsWord) -> Vec<i32>;
}

impl JsWord {
    /// The word, if all its letters are among the first `generators` and their inverses.
    pub fn over(self, generators: usize) -> Result<Word, JsError> {
        let word = Word::from(self.letters());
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

/// The variant of an enum that has this `name`.
#[cfg(feature = "exact")]
pub fn named<T: DeserializeOwned>(name: &str) -> Result<T, JsError> {
    use serde::de::value::{Error, StrDeserializer};
    Ok(T::deserialize(StrDeserializer::<Error>::new(name))?)
}

/// The inverse of [`to_js`]. Its errors print floats, which the `groups` tier has no room for.
#[cfg(not(feature = "groups"))]
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}
