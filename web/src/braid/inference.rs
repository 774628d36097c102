//! The network that untangles braids.

use relator_models::braid::Agent;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Function;

use super::JsBraid;
use crate::inference::{Backend, open, tell};
use crate::values::to_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Preferences extends Braid {
  preferences: { move: Move; probability: number }[]; estimate: number; at_least: number;
}
";

/// A network that chooses moves.
#[wasm_bindgen]
pub struct BraidAgent(Agent<Backend>);

#[wasm_bindgen]
impl BraidAgent {
    /// Reads a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<BraidAgent, JsError> {
        open(file, |model| Agent::load(model, &Default::default())).map(BraidAgent)
    }

    /// What `trainer braid predict` says of `braid`.
    #[wasm_bindgen(unchecked_return_type = "Preferences")]
    pub async fn predict(&self, braid: JsBraid) -> Result<JsValue, JsError> {
        to_js(&self.0.preferences(&braid.read()?).await?)
    }

    /// What `trainer braid untangle` says of `braid`, by `policy` or `beam`. `report` hears the share of
    /// the budget that is spent.
    #[wasm_bindgen(unchecked_return_type = "Untangling")]
    pub async fn untangle(
        &self,
        braid: JsBraid,
        method: String,
        #[wasm_bindgen(unchecked_param_type = "(spent: number) => Promise<void>")] report: Function,
    ) -> Result<JsValue, JsError> {
        let go_on = async |spent| tell(&report, &spent).await.is_ok();
        to_js(&self.0.search(&braid.read()?, method.parse()?, None, go_on).await?)
    }
}
