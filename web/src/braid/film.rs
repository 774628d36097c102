//! A braid and its moves, frame by frame.

use relator_algebra::braid::diagram::{Film, Rewrite};
use relator_algebra::moves::{Move, available};
use wasm_bindgen::prelude::*;

use super::JsBraid;
use crate::values::{from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Region { along: [number, number]; across: [number, number] }
export interface Rewrite { move: Move; before: Word; after: Word; region: Region }
export interface Strand { number: number; path: string; ends: [number, number]; opacity: number }
export interface Frame {
  length: number; breadth: number; line: number; strands: Strand[];
  labels: { letter: number; along: number; opacity: number }[]; action: Region | null;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "readonly Move[]")]
    pub type JsMoves;
}

impl JsMoves {
    fn read(self) -> Result<Vec<Move>, JsError> {
        from_js(self.into())
    }
}

/// A braid and moves that have been replayed on it. Step k takes the time from k to k + 1.
#[wasm_bindgen]
pub struct BraidFilm(Film);

#[wasm_bindgen]
impl BraidFilm {
    /// Throws if a move does not fit.
    #[wasm_bindgen(constructor)]
    pub fn new(braid: JsBraid, moves: JsMoves) -> Result<BraidFilm, JsError> {
        Ok(BraidFilm(Film::new(&braid.read()?, moves.read()?)?))
    }

    /// The first step removes `strand`, counted from 1, and `moves` are made on the rest.
    pub fn removing(braid: JsBraid, strand: usize, moves: JsMoves) -> Result<BraidFilm, JsError> {
        Ok(BraidFilm(Film::removing(&braid.read()?, strand, moves.read()?)?))
    }

    /// The film whose `script` this is.
    #[wasm_bindgen(js_name = fromScript)]
    pub fn from_script(braid: JsBraid, script: &str) -> Result<BraidFilm, JsError> {
        Ok(BraidFilm(Film::from_script(&braid.read()?, script)?))
    }

    /// The moves as text for a link.
    pub fn script(&self) -> String {
        self.0.script()
    }

    /// The moves.
    #[wasm_bindgen(unchecked_return_type = "Move[]")]
    pub fn moves(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.moves())
    }

    /// The time at which it ends.
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> usize {
        self.0.steps()
    }

    /// The most crossings at any moment.
    #[wasm_bindgen(getter)]
    pub fn longest(&self) -> usize {
        self.0.longest()
    }

    /// The word after `steps` steps.
    #[wasm_bindgen(js_name = wordAfter, unchecked_return_type = "Word")]
    pub fn word_after(&mut self, steps: usize) -> Result<JsValue, JsError> {
        to_js(&self.0.word_after(steps))
    }

    /// The move of step `step`, counted from 0.
    #[wasm_bindgen(unchecked_return_type = "Rewrite | null")]
    pub fn rewrite(&mut self, step: usize) -> Result<JsValue, JsError> {
        to_js(&self.0.rewrite(step))
    }

    /// What is seen at `time`, between two places along the braid.
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(&mut self, time: f64, from: f64, to: f64) -> Result<JsValue, JsError> {
        to_js(&self.0.frame(time, from..to))
    }
}

/// Every move that fits `braid`, other than the insertions.
#[wasm_bindgen(js_name = braidMoves, unchecked_return_type = "Rewrite[]")]
pub fn moves(braid: JsBraid) -> Result<JsValue, JsError> {
    let braid = braid.read()?;
    let (word, bonds) = (braid.word(), braid.bonds());
    to_js(&available(word, &bonds).map(|step| Rewrite::of(word, step)).collect::<Vec<_>>())
}
