//! Figures for the page, and as files.

use relator_algebra::Letter;
use relator_algebra::word::Family;
use relator_algebra::word::picture::{self, Dot, Figure, Path};
use wasm_bindgen::prelude::*;

use super::group::Ready;
use crate::values::{JsWord, named, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Point = [number, number];
export interface Dot { at: Point; colour: number; label: string }
export interface Figure { grid: [Point, Point][]; paths: { points: Point[]; colour: number }[]; dots: Dot[] }
export type Format = 'svg' | 'tikz';
";

#[wasm_bindgen]
extern "C" {
    /// A figure as JavaScript holds it.
    #[wasm_bindgen(typescript_type = "Figure")]
    pub type JsFigure;
    #[wasm_bindgen(method, getter)]
    fn grid(figure: &JsFigure) -> JsPoints;
    #[wasm_bindgen(method, getter)]
    fn paths(figure: &JsFigure) -> Vec<JsShape>;
    #[wasm_bindgen(method, getter)]
    fn dots(figure: &JsFigure) -> Vec<JsShape>;

    /// A path or a dot.
    type JsShape;
    #[wasm_bindgen(method, getter)]
    fn colour(shape: &JsShape) -> usize;
    #[wasm_bindgen(method, getter)]
    fn points(path: &JsShape) -> JsPoints;
    #[wasm_bindgen(method, getter)]
    fn at(dot: &JsShape) -> JsPoints;
    #[wasm_bindgen(method, getter)]
    fn label(dot: &JsShape) -> char;

    /// A point, a list of points, or a list of segments.
    type JsPoints;
    #[wasm_bindgen(method)]
    fn flat(points: &JsPoints, depth: u32) -> Vec<i32>;
}

impl JsPoints {
    fn read(&self) -> Vec<[i32; 2]> {
        self.flat(2).as_chunks().0.to_vec()
    }
}

impl JsFigure {
    fn read(&self) -> Figure {
        let path = |path: &JsShape| Path { points: path.points().read(), colour: path.colour() };
        let dot = |dot: &JsShape| Dot { at: dot.at().read()[0], colour: dot.colour(), label: dot.label() };
        Figure {
            grid: self.grid().read().as_chunks().0.to_vec(),
            paths: self.paths().iter().map(path).collect(),
            dots: self.dots().iter().map(dot).collect(),
        }
    }
}

/// The walks of `words`, each with a character of `labels`, if the group is BS(1,2).
#[wasm_bindgen(js_name = wordSheet, unchecked_return_type = "Figure | null")]
pub fn sheet(group: &str, labels: &str, words: Vec<JsWord>) -> Result<JsValue, JsError> {
    let ready = Ready::of(group)?;
    let Family::Bs12(roles) = ready.group.family() else { return Ok(JsValue::NULL) };
    let words = ready.words(words)?;
    let labelled: Vec<(char, &[Letter])> = labels.chars().zip(words.iter().map(|word| &word[..])).collect();
    to_js(&picture::sheet(*roles, &labelled))
}

/// A figure as a file.
#[wasm_bindgen(js_name = wordDraw)]
pub fn draw(
    figure: JsFigure,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
    caption: &str,
) -> Result<String, JsError> {
    Ok(figure.read().draw(named(format)?, caption))
}

/// Words one under another as a file, each after its lead.
#[wasm_bindgen(js_name = wordListing)]
pub fn listing(
    group: &str,
    leads: Vec<String>,
    words: Vec<JsWord>,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: &str,
    caption: &str,
) -> Result<String, JsError> {
    let ready = Ready::of(group)?;
    let rows: Vec<_> = leads.into_iter().zip(ready.words(words)?).collect();
    Ok(picture::listing(&ready.group, &rows, named(format)?, caption))
}
