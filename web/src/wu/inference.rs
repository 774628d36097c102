//! The network that writes cycles.

use relator_kernels::Kernels;
use relator_models::wu::{Decoding, Generator, Nucleus, Prompt, Sampler};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Function;

use crate::inference::{Backend, open, tell};
use crate::values::{JsWord, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface NextLetter { letter: number | null; logit: number; probability: number }
export interface Prediction { word: Word; next: NextLetter[] }
";

/// A network that continues words towards cycles in Wu's formula.
#[wasm_bindgen]
pub struct WuGenerator(Generator<Backend>);

#[wasm_bindgen]
impl WuGenerator {
    /// Reads a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<WuGenerator, JsError> {
        open(file, |model| Generator::load(model, &Default::default())).map(WuGenerator)
    }

    /// What `trainer wu predict` says of `prefix`.
    #[wasm_bindgen(unchecked_return_type = "Prediction")]
    pub async fn predict(&self, prefix: JsWord, nontrivial: bool) -> Result<JsValue, JsError> {
        to_js(&self.0.predict(&self.prompt(prefix, nontrivial)?).await?)
    }

    /// The first attempt that `trainer wu generate --raw` makes from `seed`. After each step, `report` is
    /// called with the word so far.
    pub async fn generate(
        &self,
        prefix: JsWord,
        nontrivial: bool,
        seed: u32,
        #[wasm_bindgen(unchecked_param_type = "(word: Word) => Promise<void>")] report: Function,
    ) -> Result<(), JsValue> {
        let mut sampler = self.sampler(self.prompt(prefix, nontrivial)?, 1, seed);
        while sampler.step().await.map_err(JsError::from)? {
            tell(&report, &sampler.words()[0]).await?;
        }
        Ok(())
    }

    /// The first `count` such attempts. After each step, `report` is called with the number that have ended.
    #[wasm_bindgen(unchecked_return_type = "Word[]")]
    pub async fn batch(
        &self,
        prefix: JsWord,
        nontrivial: bool,
        seed: u32,
        count: usize,
        #[wasm_bindgen(unchecked_param_type = "(ended: number) => Promise<void>")] report: Function,
    ) -> Result<JsValue, JsValue> {
        let mut sampler = self.sampler(self.prompt(prefix, nontrivial)?, count, seed);
        while sampler.step().await.map_err(JsError::from)? {
            tell(&report, &sampler.finished()).await?;
        }
        Ok(to_js(&sampler.words())?)
    }

    fn sampler(&self, prompt: Prompt, count: usize, seed: u32) -> Sampler<Backend> {
        // More words side by side would cost a CPU memory, and gain it nothing.
        let streams = if <Backend>::ON_HOST { 24 } else { count };
        let decoding = Decoding { seed: seed.into(), streams, ..Decoding::default() };
        Sampler::new(&self.0, vec![prompt; count], Nucleus::PAPER, &decoding)
    }

    fn prompt(&self, prefix: JsWord, nontrivial: bool) -> Result<Prompt, JsError> {
        Ok(Prompt { prefix: prefix.over(self.0.config.n.get())?, nontrivial })
    }
}
