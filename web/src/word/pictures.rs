//! Figures for the page, and as files.

use relator_algebra::Letter;
use relator_algebra::word::{Family, picture};
use wasm_bindgen::prelude::*;

use super::group::Ready;
use crate::values::{JsWord, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Point = [number, number];
export interface Dot { at: Point; colour: number; label: string }
export interface Figure { grid: [Point, Point][]; paths: { points: Point[]; colour: number }[]; dots: Dot[] }
export type Format = 'svg' | 'tikz';
";

/// The walks of `words`, each with a character of `labels`, if the group is BS(1,2).
#[wasm_bindgen(js_name = wordSheet, unchecked_return_type = "Figure | null")]
pub fn sheet(group: &str, labels: &str, words: Vec<JsWord>) -> Result<JsValue, JsError> {
    let ready = Ready::of(group)?;
    let Family::Bs12(roles) = ready.group.family() else { return Ok(JsValue::NULL) };
    let words = ready.words(words)?;
    let labelled: Vec<(char, &[Letter])> = labels.chars().zip(words.iter().map(|word| &word[..])).collect();
    to_js(&picture::sheet(*roles, &labelled))
}

/// A figure as a file.
#[wasm_bindgen(js_name = wordDraw)]
pub fn draw(
    #[wasm_bindgen(unchecked_param_type = "Figure")] figure: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    caption: &str,
) -> Result<String, JsError> {
    Ok(from_js::<picture::Figure>(figure)?.draw(from_js(format)?, caption))
}

/// Words one under another as a file, each after its lead.
#[wasm_bindgen(js_name = wordListing)]
pub fn listing(
    group: &str,
    leads: Vec<String>,
    words: Vec<JsWord>,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    caption: &str,
) -> Result<String, JsError> {
    let ready = Ready::of(group)?;
    let rows: Vec<_> = leads.into_iter().zip(ready.words(words)?).collect();
    Ok(picture::listing(&ready.group, &rows, from_js(format)?, caption))
}
