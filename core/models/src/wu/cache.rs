//! Running a network one step at a time over many sequences. A transformer keeps its keys and values here.

use relator_kernels::{Kernels, Rows, Spans};

use super::{Generator, encoding::Sequence};
use crate::DecodeError;
use crate::device::{empty_cache, read_finite};

/// Below this many slots, padding the rows would cost more than it saves.
const PAD_FROM: usize = 64;

/// The keys and values of every block, in slots that each hold one sequence.
pub struct Cache<B: Kernels> {
    generator: Generator<B>,
    /// One `[slots × capacity + 1, 2 × width]` per block. Padding rows write to the last row.
    blocks: Vec<Rows<B>>,
    capacity: usize,
    slots: usize,
}

impl<B: Kernels> Cache<B> {
    pub fn new(generator: &Generator<B>, slots: usize, max_length: usize) -> Cache<B> {
        let Generator { config, device, .. } = generator;
        let capacity = config.rows_for(max_length);
        let block = |_| empty_cache([slots * capacity + 1, 2 * config.width], device);
        let blocks = (0..config.transformers() * config.layers).map(block).collect();
        Cache { generator: generator.clone(), blocks, capacity, slots }
    }

    /// Gives the network the new rows of each sequence, in its slot, and returns each one's logits
    /// for the next token, end to end. A new sequence simply overwrites the slot.
    pub async fn advance<'a>(
        &mut self,
        sequences: impl Iterator<Item = (usize, &'a mut Sequence)>,
    ) -> Result<Vec<f32>, DecodeError> {
        let Generator { config, network, device } = &self.generator;
        #[cfg(feature = "appendix")]
        if config.is_recurrent() {
            return network.recurrent.advance(config, sequences.map(|(_, sequence)| sequence), device).await;
        }
        let (mut features, mut places, mut last_rows) = (Vec::new(), Vec::new(), Vec::new());
        for (slot, sequence) in sequences {
            sequence.read_into(&mut features);
            let new_rows = features.len() / config.features_per_row() - places.len();
            places.extend((sequence.rows() - new_rows..sequence.rows()).map(|position| (slot, position)));
            last_rows.push(places.len() - 1);
        }
        if self.slots >= PAD_FROM {
            places.resize(places.len().next_multiple_of(B::ROW_MULTIPLE), (self.slots, 0));
            features.resize(places.len() * config.features_per_row(), 0);
        }

        let spans = Spans::cached(&places, self.capacity, device);
        let mut blocks = std::mem::take(&mut self.blocks).into_iter();
        let logits = network.forward(&config.one_hot(&features, device), &spans, None, &mut |qkv| {
            let block = blocks.next().expect("each block has a cache");
            let (attended, block) = B::attend_cached(qkv, block, &spans, config.heads);
            self.blocks.push(block);
            attended
        });

        let (all, outputs) = (read_finite(logits).await?, config.outputs());
        Ok(last_rows.iter().flat_map(|row| &all[row * outputs..][..outputs]).copied().collect())
    }

    /// For each (from, to, rows), copies the first rows of one slot to another.
    pub fn copy_slots(&mut self, copies: &[[usize; 3]]) {
        if !copies.is_empty() {
            let runs: Vec<_> = copies
                .iter()
                .map(|&[from, to, rows]| [from * self.capacity, to * self.capacity, rows])
                .collect();
            self.blocks = self.blocks.drain(..).map(|block| B::copy_rows(block, &runs)).collect();
        }
    }
}
