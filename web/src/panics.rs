//! Tells the page of a panic, so that it can start this module afresh.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Event;

    #[wasm_bindgen(constructor)]
    fn new(name: &str) -> Event;

    #[wasm_bindgen(js_name = dispatchEvent)]
    fn dispatch(event: &Event);
}

const EVENT: &str = if cfg!(feature = "exact") { "relator-algebra-panic" } else { "relator-network-panic" };

/// A panic throws its message, in place of a bare trap. In asynchronous code that reaches no caller, hence
/// the event.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        dispatch(&Event::new(EVENT));
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}
