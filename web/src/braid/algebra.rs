//! Reading, deciding, untangling and exporting braids, with no network.

use relator_algebra::braid::untangle::{self, Method};
use relator_algebra::braid::{self, Braid, Check, Reason, diagram};
use relator_algebra::notation::{Alphabet, Base};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::JsBraid;
use crate::reading::Mistake;
use crate::values::{from_js, named, to_js};

/// The page draws a braid afresh for every frame, so it takes fewer crossings than the command line does.
const MAX_CROSSINGS: usize = 5_000;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type BraidReading =
  | { braid: Braid; mistake?: undefined; needs_base?: undefined }
  | { braid?: undefined; mistake: Mistake; needs_base: boolean };
export interface BraidCheck { trivial: boolean; brunnian: boolean | null; why: string | null }
export type Orientation = 'horizontal' | 'vertical';
export interface BraidStyle { format: 'svg' | 'tikz'; orientation?: Orientation; monochrome?: boolean }
";

#[derive(Serialize)]
#[serde(untagged)]
enum Reading {
    Braid { braid: Braid },
    Mistake { mistake: Mistake, needs_base: bool },
}

/// The braid that `text` spells, or the place where it goes wrong. `base` is `0` or `1`.
#[wasm_bindgen(js_name = braidRead, unchecked_return_type = "BraidReading")]
pub fn read(text: &str, strands: Option<usize>, base: Option<String>) -> Result<JsValue, JsError> {
    let base = base.map(|base| base.parse()).transpose().map_err(JsError::new)?;
    let read = |base| Alphabet::braid(strands, base).with_limit(MAX_CROSSINGS).read_braid(text);
    to_js(&match read(base) {
        Ok(braid) => Reading::Braid { braid },
        Err(error) => {
            let needs_base = base.is_none() && read(Some(Base::One)).is_ok();
            Reading::Mistake { mistake: Mistake::new(text, error), needs_base }
        }
    })
}

/// The verdict of `trainer braid check`, with its reason as a clause.
#[wasm_bindgen(js_name = braidCheck, unchecked_return_type = "BraidCheck")]
pub fn check(braid: JsBraid) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Verdict {
        trivial: bool,
        brunnian: Option<bool>,
        why: Option<String>,
    }
    let Check { trivial, brunnian, reason, .. } = braid::check(&braid.read()?);
    to_js(&Verdict { trivial, brunnian, why: reason.as_ref().map(Reason::clause) })
}

/// What `trainer braid untangle` says, by a method that needs no network. `auto` does without one.
#[wasm_bindgen(js_name = braidUntangle, unchecked_return_type = "Untangling")]
pub fn untangle(braid: JsBraid, method: &str) -> Result<JsValue, JsError> {
    let found = untangle::untangle(&braid.read()?, method.parse()?, None)?;
    if let Err(limit) = diagram::Film::new(&found.braid, found.moves.clone()) {
        let (by, moves) = (found.method.map_or("", Method::description), found.moves.len());
        return Err(JsError::new(&format!("the untangling by {by} has {moves} moves, and {limit}")));
    }
    to_js(&found)
}

/// The search with the network that `method` starts with on `braid`, if any.
#[wasm_bindgen(js_name = braidWithNetwork)]
pub fn with_network(braid: JsBraid, method: &str) -> Result<Option<String>, JsError> {
    Ok(method.parse::<Method>()?.with_network(&braid.read()?).map(|ours| ours.name().into()))
}

/// What the method of this name is, to follow "by".
#[wasm_bindgen(js_name = braidMethod)]
pub fn describe(method: &str) -> Option<String> {
    method.parse().ok().map(|method: Method| method.description().into())
}

/// No untangling of a trivial braid has fewer moves.
#[wasm_bindgen(js_name = braidLowerBound)]
pub fn lower_bound(braid: JsBraid) -> Result<usize, JsError> {
    Ok(untangle::lower_bound(braid.read()?.word()))
}

/// What `trainer braid draw` prints.
#[wasm_bindgen(js_name = braidDraw)]
pub fn draw(
    braid: JsBraid,
    #[wasm_bindgen(unchecked_param_type = "BraidStyle")] style: JsValue,
) -> Result<String, JsError> {
    Ok(diagram::draw(&braid.read()?, from_js(style)?)?.picture)
}

/// A braid, for another program.
#[wasm_bindgen(js_name = braidSource)]
pub fn source(
    braid: JsBraid,
    #[wasm_bindgen(unchecked_param_type = "Language")] language: &str,
) -> Result<String, JsError> {
    Ok(diagram::source(&braid.read()?, named(language)?))
}
