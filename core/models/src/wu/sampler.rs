//! Nucleus sampling of many words at once. A finished word hands its slot to the next prompt.

use relator_algebra::Word;
use relator_algebra::random::{Random, seeded};
use relator_kernels::{Kernels, for_each};

use super::choice::{nucleus, to_probabilities};
use super::{Decoding, Generator, Nucleus, Prompt, cache::Cache, encoding::Sequence};
use crate::DecodeError;

/// While the host chooses letters a GPU stands idle, so many streams are shared among threads.
const STREAMS_PER_TASK: usize = 128;

struct Stream {
    attempt: usize,
    slot: usize,
    sequence: Sequence,
    random: Random,
}

/// Writes one word per prompt, a letter of each at every [`step`](Sampler::step).
pub struct Sampler<B: Kernels> {
    generator: Generator<B>,
    cache: Cache<B>,
    nucleus: Nucleus,
    decoding: Decoding,
    waiting: std::vec::IntoIter<Prompt>,
    running: Vec<Stream>,
    free_slots: Vec<usize>,
    words: Vec<Word>,
}

impl<B: Kernels> Sampler<B> {
    /// A sampler that has not yet run. The strategy in `decoding` is not used.
    pub fn new(
        generator: &Generator<B>,
        prompts: Vec<Prompt>,
        nucleus: Nucleus,
        decoding: &Decoding,
    ) -> Self {
        let (max_length, streams) = generator.limits(decoding);
        let slots = streams.min(prompts.len());
        Sampler {
            generator: generator.clone(),
            cache: Cache::new(generator, slots, max_length),
            nucleus,
            decoding: Decoding { max_length, ..*decoding },
            waiting: prompts.into_iter(),
            running: Vec::new(),
            free_slots: (0..slots).rev().collect(),
            words: Vec::new(),
        }
    }

    /// Adds a letter to each running word, or ends it. Returns whether any work is left.
    pub async fn step(&mut self) -> Result<bool, DecodeError> {
        self.fill_slots()?;
        if self.running.is_empty() {
            return Ok(false);
        }
        let sequences = self.running.iter_mut().map(|stream| (stream.slot, &mut stream.sequence));
        let mut logits = self.cache.advance(sequences).await?;

        let (config, Nucleus { top_p, temperature }) = (&self.generator.config, self.nucleus);
        let (outputs, max_length) = (config.outputs(), self.decoding.max_length);
        let tasks =
            self.running.chunks_mut(STREAMS_PER_TASK).zip(logits.chunks_mut(STREAMS_PER_TASK * outputs));
        for_each(tasks, |_, (streams, logits)| {
            let mut scratch = Vec::new();
            for (Stream { sequence, random, .. }, row) in streams.iter_mut().zip(logits.chunks_mut(outputs)) {
                to_probabilities(row, sequence.word(), temperature);
                let letter = config.letter(nucleus(row, top_p, random, &mut scratch));
                if let Some(letter) = letter.filter(|_| sequence.word().len() < max_length) {
                    sequence.push(config, letter);
                }
            }
        });
        self.running.retain(|stream| {
            let word = &mut self.words[stream.attempt];
            let letter = stream.sequence.word().get(word.len());
            match letter {
                Some(&letter) => word.push(letter),
                None => self.free_slots.push(stream.slot),
            }
            letter.is_some()
        });
        Ok(!self.running.is_empty() || self.waiting.len() > 0)
    }

    /// The words of the prompts that have started, prefix included, as far as they are written.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// How many of the words have ended.
    pub fn finished(&self) -> usize {
        self.words.len() - self.running.len()
    }

    /// See [`Sampler::words`].
    pub fn into_words(self) -> Vec<Word> {
        self.words
    }

    fn fill_slots(&mut self) -> Result<(), DecodeError> {
        let starting = self.free_slots.len().min(self.waiting.len());
        let slots = self.free_slots.split_off(self.free_slots.len() - starting);
        for (slot, prompt) in slots.into_iter().zip(&mut self.waiting) {
            let sequence = self.generator.begin(&prompt, self.decoding.max_length)?;
            let attempt = self.words.len();
            let random = seeded(self.decoding.seed, self.decoding.first_stream + attempt as u64);
            self.words.push(sequence.word().clone());
            self.running.push(Stream { attempt, slot, sequence, random });
        }
        Ok(())
    }
}
