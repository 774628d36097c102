//! Reading, spelling and checking words in Wu's formula.

use relator_algebra::{
    moves::cancelling,
    notation::Alphabet,
    wu::{self, Rank, Residuals, Tally},
};
use wasm_bindgen::prelude::*;

use crate::reading::Reading;
use crate::values::{JsWord, named, to_js};

/// The page draws every letter of a word, so it takes fewer than the command line does.
const MAX_LETTERS: usize = 5_000;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface WuCheck { reduced: Word; label: boolean[]; cycle: boolean; class: number | null }
export interface WuAttempt { prefix: Word; word: Word; cycle: boolean; class: number | null }
export interface WuTally {
  attempts: WuAttempt[]; cycles: { successes: number; trials: number; value: number; low: number; high: number };
  distinct: number; nontrivial: number | null;
}
";

/// The reduced word that `text` spells, or the place where it goes wrong.
#[wasm_bindgen(js_name = wuRead, unchecked_return_type = "Reading")]
pub fn read(text: &str, n: usize) -> Result<JsValue, JsError> {
    let word = Alphabet::wu(Rank::new(n)?).with_limit(MAX_LETTERS).read(text);
    to_js(&Reading::new(text, word.map(|word| word.reduced())))
}

/// A word in letters, with capitals for inverses.
#[wasm_bindgen(js_name = wuSpell)]
pub fn spell(word: JsWord, n: usize) -> Result<String, JsError> {
    let n = Rank::new(n)?;
    Ok(Alphabet::wu(n).spell(&word.over(n.get())?))
}

/// A word of the free group, for another program.
#[wasm_bindgen(js_name = wuSource)]
pub fn source(
    word: JsWord,
    n: usize,
    #[wasm_bindgen(unchecked_param_type = "Language")] language: &str,
) -> Result<String, JsError> {
    Ok(Alphabet::wu(Rank::new(n)?).source(n, &[], &[("w", &word.over(n)?)], named(language)?))
}

/// What `trainer wu check` says of a word.
#[wasm_bindgen(js_name = wuCheck, unchecked_return_type = "WuCheck")]
pub fn check(word: JsWord, n: usize) -> Result<JsValue, JsError> {
    let n = Rank::new(n)?;
    to_js(&wu::check(&word.over(n.get())?, n))
}

/// The group that the cycles present, as in `π₄(S²) = Z/2`.
#[wasm_bindgen(js_name = wuHomotopyGroup)]
pub fn homotopy_group(n: usize) -> Result<String, JsError> {
    Ok(wu::homotopy_group(Rank::new(n)?).into())
}

/// The words whose normal closures are R_0…R_n.
#[wasm_bindgen(js_name = wuRelators, unchecked_return_type = "Word[]")]
pub fn relators(n: usize) -> Result<JsValue, JsError> {
    let rank = Rank::new(n)?;
    to_js(&(0..=n).map(|index| rank.relator(index)).collect::<Vec<_>>())
}

/// The n+1 residuals of a word.
#[wasm_bindgen(js_name = wuResiduals, unchecked_return_type = "Word[]")]
pub fn residuals(word: JsWord, n: usize) -> Result<JsValue, JsError> {
    let n = Rank::new(n)?;
    to_js(&Residuals::of(&word.over(n.get())?, n).words())
}

/// For each of the n+1 residuals, its length after 0, 1, 2… letters of the word.
#[wasm_bindgen(js_name = wuResidualLengths, unchecked_return_type = "number[][]")]
pub fn residual_lengths(word: JsWord, n: usize) -> Result<JsValue, JsError> {
    let n = Rank::new(n)?;
    to_js(&wu::residual_lengths(&word.over(n.get())?, n))
}

/// A word and the lengths of its residuals, as a file.
#[wasm_bindgen(js_name = wuChart)]
pub fn chart(
    word: JsWord,
    n: usize,
    #[wasm_bindgen(unchecked_param_type = "'svg' | 'tikz'")] format: &str,
) -> Result<String, JsError> {
    Ok(wu::chart(&word.over(n)?, Rank::new(n)?, named(format)?))
}

/// The braid of `trainer wu braid`, for any word.
#[wasm_bindgen(js_name = wuBraid, unchecked_return_type = "Braid")]
pub fn braid(word: JsWord, n: usize) -> Result<JsValue, JsError> {
    to_js(&wu::winding_braid(&word.over(n)?, Rank::new(n)?))
}

/// The moves that take a word's braid, without `strand`, to the braid of that strand's residual.
#[wasm_bindgen(js_name = wuUnravel, unchecked_return_type = "Move[]")]
pub fn unravel(word: JsWord, n: usize, strand: usize) -> Result<JsValue, JsError> {
    let rest = wu::winding_braid(&word.over(n)?, Rank::new(n)?).without(&[strand])?;
    to_js(&cancelling(rest.word(), &rest.bonds()).1)
}

/// The verdict on each of `words`, and how many succeeded.
#[wasm_bindgen(js_name = wuTally, unchecked_return_type = "WuTally")]
pub fn tally(words: Vec<JsWord>, prefix: JsWord, n: usize) -> Result<JsValue, JsError> {
    let words = words.into_iter().map(|word| word.over(n)).collect::<Result<_, _>>()?;
    to_js(&Tally::of(words, &prefix.over(n)?, Rank::new(n)?))
}

/// The same for the attempts of `trainer wu generate --raw --method greedy`.
#[wasm_bindgen(js_name = wuGreedy, unchecked_return_type = "WuTally")]
pub fn greedy(prefix: JsWord, n: usize, count: usize, seed: u32) -> Result<JsValue, JsError> {
    to_js(&Tally::greedy(&prefix.over(n)?, Rank::new(n)?, count, seed.into()))
}
