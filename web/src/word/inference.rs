//! The networks that estimate equality and length.

use relator_algebra::word::tasks::Labels;
use relator_models::word::{Estimator, Kind};
use wasm_bindgen::prelude::*;

use crate::inference::{Backend, open};
use crate::values::{JsWord, to_js};

/// An embedding, attack or length model.
#[wasm_bindgen]
pub struct WordEstimator(Estimator<Backend>);

#[wasm_bindgen]
impl WordEstimator {
    /// Reads a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<WordEstimator, JsError> {
        open(file, |model| Estimator::load(model, &Default::default())).map(WordEstimator)
    }

    /// A unit vector for each word.
    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub async fn embed(&self, words: Vec<JsWord>) -> Result<JsValue, JsError> {
        let words = words.into_iter().map(|word| word.over(self.0.config.generators));
        to_js(&self.0.embed(&words.collect::<Result<Vec<_>, _>>()?).await?)
    }

    /// Whatever this kind of model says of `word`, as numbers.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub async fn probe(&self, word: JsWord) -> Result<JsValue, JsError> {
        let words = [word.over(self.0.config.generators)?];
        match self.0.config.kind {
            Kind::Length => to_js(&self.0.lengths(&words, Labels::True).await?),
            _ => to_js(&self.0.embed(&words).await?[0]),
        }
    }

    /// The `similarity` of `trainer word equal --estimate`.
    pub async fn similarity(&self, left: JsWord, right: JsWord) -> Result<f32, JsError> {
        let generators = self.0.config.generators;
        Ok(self.0.similarity(&left.over(generators)?, &right.over(generators)?).await?)
    }

    /// The `estimate` of `trainer word length --estimate`.
    pub async fn length(&self, word: JsWord) -> Result<usize, JsError> {
        Ok(self.0.lengths(&[word.over(self.0.config.generators)?], Labels::True).await?[0])
    }
}
