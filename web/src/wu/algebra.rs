//! Reading, spelling and checking words in Wu's formula.

use relator_algebra::{
    notation::Alphabet,
    wu::{self, Rank, Residuals},
};
use wasm_bindgen::prelude::*;

use crate::reading::Reading;
use crate::values::{JsWord, from_js, to_js};

/// The page draws every letter of a word, so it takes fewer than the command line does.
const MOST_LETTERS: usize = 5_000;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface WuCheck { reduced: Word; label: boolean[]; cycle: boolean; class: number | null }
";

/// The reduced word that `text` spells, or the place where it goes wrong.
#[wasm_bindgen(js_name = wuRead, unchecked_return_type = "Reading")]
pub fn read(text: &str, n: usize) -> Result<JsValue, JsError> {
    let word = Alphabet::wu(Rank::new(n)?).with_limit(MOST_LETTERS).read(text);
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
    #[wasm_bindgen(unchecked_param_type = "Language")] language: JsValue,
) -> Result<String, JsError> {
    Ok(Alphabet::wu(Rank::new(n)?).source(n, &[], &[("w", &word.over(n)?)], from_js(language)?))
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
    let mut residuals = Residuals::of(&[], n);
    let mut lengths = vec![vec![0]; n.get() + 1];
    for letter in word.over(n.get())?.letters() {
        residuals.push(letter);
        lengths.iter_mut().zip(residuals.words()).for_each(|(history, word)| history.push(word.len()));
    }
    to_js(&lengths)
}
