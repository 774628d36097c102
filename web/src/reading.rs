//! Mistakes in notation, as the word field shows them.

use relator_algebra::{Word, notation::NotationError};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Mistake { message: string; help: string | null; start: number; end: number }
export type Reading = { word: Word; mistake?: undefined } | { word?: undefined; mistake: Mistake };
export type Language = 'gap' | 'sage' | 'latex';
";

/// `start` and `end` count UTF-16 units, as JavaScript's strings do.
#[derive(Serialize)]
pub struct Mistake {
    message: String,
    help: Option<String>,
    start: usize,
    end: usize,
}

impl Mistake {
    /// `error`, placed in the `text` that was read.
    pub fn new(text: &str, error: NotationError) -> Mistake {
        let units = |bytes: usize| text[..bytes].encode_utf16().count();
        Mistake {
            message: error.to_string(),
            start: units(error.span.start),
            end: units(error.span.end),
            help: error.help,
        }
    }
}

/// A word, or the place where its text goes wrong.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Word(Word),
    Mistake(Mistake),
}

impl Reading {
    /// What came of reading `text`.
    pub fn new(text: &str, result: Result<Word, NotationError>) -> Reading {
        result.map_or_else(|error| Reading::Mistake(Mistake::new(text, error)), Reading::Word)
    }
}
