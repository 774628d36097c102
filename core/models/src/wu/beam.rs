//! Beam search with a repetition penalty, scored as in the Hugging Face library that the paper used.
//!
//! A finished word's score is its mean log-probability per generated token. A search stops when it
//! has its words, and its best open beam, if it ended now, would not beat the worst of them.

use relator_algebra::Word;
use relator_kernels::Kernels;

use super::choice::to_probabilities;
use super::{Config, Decoding, Generator, Prompt, cache::Cache, encoding::Sequence};
use crate::DecodeError;

struct Beam {
    slot: usize,
    sequence: Sequence,
    log_probability: f32,
}

/// The search for one prompt. It owns `width` slots of the cache, from `first_slot` on.
struct Search {
    first_slot: usize,
    width: usize,
    steps: usize,
    open: Vec<Beam>,
    /// The best first.
    finished: Vec<(f32, Word)>,
}

/// The `width` best words for each prompt, in order.
pub async fn search<B: Kernels>(
    generator: &Generator<B>,
    prompts: &[Prompt],
    width: usize,
    penalty: f32,
    decoding: &Decoding,
) -> Result<Vec<Word>, DecodeError> {
    let config = &generator.config;
    let (max_length, streams) = generator.limits(decoding);
    let together = (streams / width).min(prompts.len()).max(1);
    let mut cache = Cache::new(generator, together * width, max_length);
    let mut words = Vec::new();
    for prompts in prompts.chunks(together) {
        let mut searches = Vec::new();
        for (first_slot, prompt) in (0..).step_by(width).zip(prompts) {
            let root = Beam {
                slot: first_slot,
                sequence: generator.begin(prompt, max_length)?,
                log_probability: 0.0,
            };
            searches.push(Search { first_slot, width, steps: 0, open: vec![root], finished: Vec::new() });
        }
        while searches.iter().any(|search| !search.open.is_empty()) {
            let beams = searches.iter_mut().flat_map(|search| &mut search.open);
            let mut logits = cache.advance(beams.map(|beam| (beam.slot, &mut beam.sequence))).await?;
            let (mut rows, mut copies) = (logits.chunks_exact_mut(config.outputs()), Vec::new());
            for search in searches.iter_mut().filter(|search| !search.open.is_empty()) {
                let candidates = search.candidates(config, &mut rows, penalty, max_length);
                search.advance(config, &candidates, &mut copies);
            }
            cache.copy_slots(&copies);
        }
        // A prefix at the length limit has one completion, which then stands for all.
        words.extend(
            searches
                .iter()
                .flat_map(|search| search.finished.iter().cycle().take(width))
                .map(|(_, word)| word.clone()),
        );
    }
    Ok(words)
}

impl Search {
    /// Each way to go on, as (log-probability, beam, column), the best first.
    fn candidates<'a>(
        &self,
        config: &Config,
        rows: &mut impl Iterator<Item = &'a mut [f32]>,
        penalty: f32,
        max_length: usize,
    ) -> Vec<(f32, usize, usize)> {
        let mut candidates = Vec::new();
        for ((index, beam), row) in self.open.iter().enumerate().zip(rows) {
            let word = beam.sequence.word();
            if word.len() == max_length {
                candidates.push((beam.log_probability, index, config.end_column()));
                continue;
            }
            to_probabilities(row, word, 1.0);
            for (column, probability) in row.iter().enumerate().filter(|(_, probability)| **probability > 0.0)
            {
                let repeated = config.letter(column).is_some_and(|letter| word.contains(&letter));
                let cost = probability.ln() * if repeated { penalty } else { 1.0 };
                candidates.push((beam.log_probability + cost, index, column));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates
    }

    /// Keeps the best candidates. A beam's first child inherits its slot, and the others get a copy.
    fn advance(&mut self, config: &Config, candidates: &[(f32, usize, usize)], copies: &mut Vec<[usize; 3]>) {
        self.steps += 1;
        let mut children: Vec<Beam> = Vec::new();
        for (rank, &(log_probability, parent, column)) in candidates.iter().enumerate() {
            let parent = &self.open[parent];
            match config.letter(column) {
                Some(letter) if children.len() < self.width => {
                    let mut sequence = parent.sequence.clone();
                    sequence.push(config, letter);
                    children.push(Beam { slot: parent.slot, sequence, log_probability });
                }
                None if rank < self.width => {
                    self.finished.push((log_probability / self.steps as f32, parent.sequence.word().clone()));
                }
                _ => {}
            }
        }
        self.finished.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.finished.truncate(self.width);
        let worst = self.finished.get(self.width - 1).map_or(f32::NEG_INFINITY, |(score, _)| *score);
        if children.first().is_some_and(|best| best.log_probability / self.steps as f32 <= worst) {
            children.clear();
        }

        let inherited: Vec<usize> = children.iter().map(|child| child.slot).collect();
        let mut spare =
            (self.first_slot..self.first_slot + self.width).filter(|slot| !inherited.contains(slot));
        for (index, child) in children.iter_mut().enumerate() {
            if inherited[..index].contains(&child.slot) {
                let slot = spare.next().expect("there is a slot for each beam");
                copies.push([child.slot, slot, child.sequence.rows() - 1]);
                child.slot = slot;
            }
        }
        self.open = children;
    }
}
