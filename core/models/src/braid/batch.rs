//! The graphs of several braids, with one row per crossing.

use burn::tensor::{Int, Tensor, backend::Backend};
use relator_algebra::braid::untangle::{FEATURES, Graph, LINKS, Lesson, SLOTS};
use relator_kernels::{indices, matrix};

/// Graphs end to end, and then blank rows that are linked to nothing.
pub struct Packed {
    features: Vec<f32>,
    links: Vec<i32>,
}

impl Packed {
    pub fn new(graphs: &[Graph], rows: usize) -> Packed {
        let (mut features, mut links) =
            (Vec::with_capacity(rows * FEATURES), Vec::with_capacity(rows * LINKS));
        for graph in graphs {
            let first = links.len() / LINKS;
            features.extend_from_slice(&graph.features);
            links.extend(graph.links.as_flattened().iter().map(|row| (first + row) as i32));
        }
        features.resize(rows * FEATURES, 0.0);
        links.extend((links.len()..rows * LINKS).map(|link| (link / LINKS) as i32));
        Packed { features, links }
    }

    /// `[rows, FEATURES]` and `[rows × LINKS]`.
    pub fn tensors<B: Backend>(&self, device: &B::Device) -> (Tensor<B, 2>, Tensor<B, 1, Int>) {
        (matrix(self.features.clone(), FEATURES, device), indices(self.links.clone(), device))
    }
}

/// The lessons of one training step.
pub struct Batch {
    pub(super) packed: Packed,
    /// `[rows, SLOTS]`: 1 for each move on offer.
    pub(super) offered: Vec<f32>,
    /// `[rows, SLOTS]`: 1 for each move that the teacher could make now.
    pub(super) good: Vec<f32>,
    /// The lesson of each row. Blank rows belong to one past the last.
    pub(super) owners: Vec<i32>,
    /// The slack of each lesson.
    pub(super) slacks: Vec<f32>,
    /// The rows that are not blank.
    pub crossings: usize,
}

impl Batch {
    /// As many of the last `lessons` as fit in `rows` rows, which are taken from the list.
    pub fn take(lessons: &mut Vec<Lesson>, rows: usize) -> Batch {
        let (mut offered, mut good) = (vec![0.0; rows * SLOTS], vec![0.0; rows * SLOTS]);
        let (mut graphs, mut owners, mut slacks) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(lesson) = lessons.pop_if(|lesson| owners.len() + lesson.word.len() <= rows) {
            let (graph, first) = (Graph::of(&lesson.word), owners.len() * SLOTS);
            graph.choices.iter().for_each(|choice| offered[first + choice.slot] = 1.0);
            lesson.good.iter().for_each(|slot| good[first + slot] = 1.0);
            owners.resize(owners.len() + lesson.word.len(), graphs.len() as i32);
            slacks.push(lesson.slack as f32);
            graphs.push(graph);
        }
        let crossings = owners.len();
        owners.resize(rows, graphs.len() as i32);
        Batch { packed: Packed::new(&graphs, rows), offered, good, owners, slacks, crossings }
    }
}
