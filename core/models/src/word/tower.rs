//! Residual convolutions along packed sequences, at distances 1, 2, 4, 1, 2, 4…

use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::{Tensor, backend::Backend};
use relator_kernels::{Layers, Packing, Rows};

use crate::layers::{project, unbiased};

const DISTANCES: [usize; 3] = [1, 2, 4];
/// The blank rows that keep one sequence from seeing another.
pub const GAP: usize = DISTANCES[2];

#[derive(Module, Debug)]
struct Block<B: Backend> {
    up: Linear<B>,
    down: Linear<B>,
}

#[derive(Module, Debug)]
pub struct Tower<B: Backend> {
    blocks: Vec<Block<B>>,
}

impl<B: Backend> Tower<B> {
    pub fn new(layers: usize, width: usize, device: &B::Device) -> Self {
        let linear = |inputs, outputs| unbiased(inputs, outputs, device);
        let block = |_| Block { up: linear(3 * width, 2 * width), down: linear(2 * width, width) };
        Tower { blocks: (0..layers).map(block).collect() }
    }
}

impl<B: Layers> Tower<B> {
    /// `[rows, width]` to normalised `[rows, width]`.
    pub fn forward(&self, mut x: Rows<B>, packing: &Packing) -> Rows<B> {
        for (block, &distance) in self.blocks.iter().zip(DISTANCES.iter().cycle()) {
            let own = B::normalize(x.clone());
            let [before, after] = packing.neighbours(own.clone(), distance);
            let hidden = project(&block.up, Tensor::cat(vec![before, own, after], 1)); // [rows, 2 × width]
            x = x + project(&block.down, B::square_relu(hidden));
        }
        B::normalize(x)
    }
}
