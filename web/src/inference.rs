//! What the networks share: the backend that this tier was built for, model files, and progress.

#[cfg(not(feature = "webgpu"))]
pub use burn::backend::Flex as Backend;
#[cfg(feature = "webgpu")]
pub use burn::backend::WebGpu as Backend;
use relator_models::{FileError, Model};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_futures::js_sys::{Function, Promise};

use crate::values::to_js;

/// Readies the backend. Call it once, before any model is loaded.
#[wasm_bindgen]
pub async fn start() {
    #[cfg(feature = "webgpu")]
    {
        use burn::backend::wgpu::{graphics, init_setup_async};
        init_setup_async::<graphics::WebGpu>(&Default::default(), Default::default()).await;
    }
}

/// What `load` makes of the model in `file`.
pub fn open<T>(file: &[u8], load: impl FnOnce(&Model) -> Result<T, FileError>) -> Result<T, JsError> {
    Model::from_bytes(file)
        .and_then(|model| load(&model))
        .map_err(|error| JsError::new(&format!("the model file {error}")))
}

/// What a model file says about itself, as JSON.
#[wasm_bindgen(js_name = modelCard)]
pub fn model_card(file: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&open(file, |model| Ok(model.card.clone()))?)?)
}

/// Passes `update` to a job's `report`, and lets the thread breathe. Fails once the job is cancelled.
pub async fn tell(report: &Function, update: &impl Serialize) -> Result<(), JsValue> {
    let answer = report.call1(&JsValue::NULL, &to_js(update)?)?;
    JsFuture::from(Promise::resolve(&answer)).await.map(drop)
}
