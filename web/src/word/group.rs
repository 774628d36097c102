//! Reading groups and their words. A group is passed as its text, and the last one is kept ready.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use relator_algebra::notation::NotationError;
use relator_algebra::word::{Effort, Family, Group, Solver};
use relator_algebra::{Letter, Word};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::reading::{Mistake, Reading};
use crate::values::{JsWord, named, to_js};

/// The page draws every letter of a walk, so it takes fewer than the command line does.
const MAX_LETTERS: usize = 50_000;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface WordGroup { text: string; title: string; names: string[]; is_bs12: boolean }
export type GroupReading = { group: WordGroup; mistake?: undefined } | { group?: undefined; mistake: Mistake };
";

pub struct Ready {
    text: String,
    pub group: Group,
    solver: OnceCell<Solver>,
}

thread_local! {
    static LAST: RefCell<Option<Rc<Ready>>> = const { RefCell::new(None) };
}

impl Ready {
    pub fn of(text: &str) -> Result<Rc<Ready>, NotationError> {
        if let Some(ready) = LAST.with_borrow(|last| last.clone().filter(|last| last.text == text)) {
            return Ok(ready);
        }
        let ready = Rc::new(Ready { text: text.into(), group: Group::read(text)?, solver: OnceCell::new() });
        LAST.set(Some(ready.clone()));
        Ok(ready)
    }

    pub fn solver(&self) -> &Solver {
        self.solver.get_or_init(|| Solver::new(&self.group, Effort::default()))
    }

    pub fn word(&self, word: JsWord) -> Result<Word, JsError> {
        word.over(self.group.generators())
    }

    pub fn words(&self, words: Vec<JsWord>) -> Result<Vec<Word>, JsError> {
        words.into_iter().map(|word| self.word(word)).collect()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum GroupReading<'a> {
    Group { text: &'a str, title: String, names: Vec<String>, is_bs12: bool },
    Mistake(Mistake),
}

/// What the page needs to know of the group that `text` spells, or the place where it goes wrong.
#[wasm_bindgen(js_name = wordGroup, unchecked_return_type = "GroupReading")]
pub fn read_group(text: &str) -> Result<JsValue, JsError> {
    match Ready::of(text).as_deref() {
        Err(error) => to_js(&GroupReading::Mistake(Mistake::new(text, error.clone()))),
        Ok(Ready { group, .. }) => to_js(&GroupReading::Group {
            text: group.text(),
            title: group.title(),
            names: (1..=group.generators() as Letter).map(|generator| group.typeset(&[generator])).collect(),
            is_bs12: matches!(group.family(), Family::Bs12(_)),
        }),
    }
}

/// The word that `text` spells, or the place where it goes wrong.
#[wasm_bindgen(js_name = wordRead, unchecked_return_type = "Reading")]
pub fn read(group: &str, text: &str) -> Result<JsValue, JsError> {
    let alphabet = Ready::of(group)?.group.alphabet().clone().with_limit(MAX_LETTERS);
    to_js(&Reading::new(text, alphabet.read(text)))
}

/// A text that reads back as `word`.
#[wasm_bindgen(js_name = wordSpell)]
pub fn spell(group: &str, word: JsWord) -> Result<String, JsError> {
    let ready = Ready::of(group)?;
    Ok(ready.group.alphabet().spell(&ready.word(word)?))
}

/// The group and some named words of it, for another program.
#[wasm_bindgen(js_name = wordSource)]
pub fn source(
    group: &str,
    names: Vec<String>,
    words: Vec<JsWord>,
    #[wasm_bindgen(unchecked_param_type = "Language")] language: &str,
) -> Result<String, JsError> {
    let ready = Ready::of(group)?;
    let words = ready.words(words)?;
    let labelled: Vec<(&str, &[Letter])> =
        names.iter().zip(&words).map(|(name, word)| (&name[..], &word[..])).collect();
    let group = &ready.group;
    Ok(group.alphabet().source(group.generators(), group.relators(), &labelled, named(language)?))
}
