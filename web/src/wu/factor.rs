//! A word as a product of commutators.

use relator_algebra::wu::{self, Expression, Rank};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{JsWord, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type WuExpression = (
  { letter: number } | { commutator: [WuExpression, WuExpression] } |
  { power: [WuExpression, number] } | { conjugate: [WuExpression, WuExpression] }
)[];
export interface WuFactoring { expression: string | null; tree: WuExpression | null; sentence: string }
";

#[derive(Serialize)]
struct Shown<'a> {
    expression: Option<&'a str>,
    tree: Option<&'a Expression>,
    sentence: String,
}

/// What `trainer wu factor` says of a word.
#[wasm_bindgen(js_name = wuFactor, unchecked_return_type = "WuFactoring")]
pub fn factor(word: JsWord, n: usize) -> Result<JsValue, JsError> {
    let answer = wu::factor(&word.over(Rank::new(n)?.get())?, None)?;
    to_js(&Shown { expression: answer.expression(), tree: answer.tree(), sentence: answer.sentence() })
}
