//! The bindings for braids.

#[cfg(feature = "algebra")]
mod algebra;
#[cfg(feature = "algebra")]
mod film;
#[cfg(feature = "inference")]
mod inference;

use relator_algebra::Word;
use relator_algebra::braid::Braid;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::values::from_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Braid { word: Word; strands: number }
export interface Move { kind: 'cancel' | 'commute' | 'braid' | 'insert'; at: number; letter: number }
export interface Untangling extends Braid {
  trivial: boolean; solved: boolean; method: string | null; moves: Move[]; at_least: number | null; fewest: boolean;
}
";

#[wasm_bindgen]
extern "C" {
    /// A braid as JavaScript holds it.
    #[wasm_bindgen(typescript_type = "Braid")]
    pub type JsBraid;
}

impl JsBraid {
    /// The braid, if its letters fit its strands.
    pub fn read(self) -> Result<Braid, JsError> {
        #[derive(Deserialize)]
        struct Unchecked {
            word: Word,
            strands: usize,
        }
        let Unchecked { word, strands } = from_js(self.into())?;
        Ok(Braid::new(word, strands)?)
    }
}
