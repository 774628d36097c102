//! The encoder and the decoder, both made of the generator's blocks and its fused, causal attention.
//!
//! The encoder attends leftwards and rightwards, and adds the two. Its outputs are a key and a value
//! for each letter and each block of the decoder. These stand before the decoder's own, so one
//! attention covers the whole word and the tokens so far.

use burn::module::Module;
use burn::tensor::{Tensor, backend::Backend};
use relator_algebra::Word;
use relator_kernels::{Kernels, Layers, OneHot, Rows, Spans, indices};

use super::tokens::{self, MARK};
use super::{Config, Pair};
use crate::DecodeError;
use crate::device::{empty_cache, read_finite};
use crate::transformer::{Dimensions, Transformer};

/// A translator's two transformers.
#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    encoder: Transformer<B>,
    decoder: Transformer<B>,
}

/// A word has a mark on each side.
fn rows_of(word: &Word) -> usize {
    word.len() + 2
}

impl Config {
    /// The encoder's features: a token, its distance from the start, and its distance from the end.
    fn word_features(&self) -> [usize; 3] {
        [tokens::count(self.n), self.max_length + 2, self.max_length + 2]
    }

    /// The decoder's: a token and its position.
    fn expression_features(&self) -> [usize; 2] {
        [tokens::count(self.n), self.max_tokens + 1]
    }
}

/// Rows that each make one choice for every feature, among so many `choices`.
fn one_hot<B: Backend, const N: usize>(
    rows: impl Iterator<Item = [usize; N]>,
    choices: [usize; N],
    device: &B::Device,
) -> OneHot<B> {
    let offsets: [usize; N] = std::array::from_fn(|feature| choices[..feature].iter().sum());
    let ones =
        rows.flat_map(|row| row.into_iter().zip(offsets).map(|(choice, offset)| (offset + choice) as i32));
    OneHot::new(&Vec::from_iter(ones), N, choices.iter().sum(), device)
}

impl<B: Backend> Network<B> {
    /// A network whose parameters are drawn, from the backend's seed, when they are first used.
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let &Config { architecture, layers, width, heads, .. } = config;
        let transformer = |features: &[usize], outputs| {
            let features = features.iter().sum();
            Transformer::new(Dimensions { architecture, features, layers, width, heads, outputs }, device)
        };
        Network {
            encoder: transformer(&config.word_features(), layers * 2 * width),
            decoder: transformer(&config.expression_features(), tokens::count(config.n)),
        }
    }
}

impl<B: Layers> Network<B> {
    /// For each block of the decoder, a blank query, a key and a value for the rows of all `words`:
    /// `[rows, 3 × width]`.
    fn encode(&self, config: &Config, words: &[&Word], device: &B::Device) -> Vec<Rows<B>> {
        let &Config { layers, width, heads, .. } = config;
        let features = words.iter().flat_map(|word| {
            let tokens = [MARK].into_iter().chain(word.letters().map(tokens::of_letter)).chain([MARK]);
            tokens.enumerate().map(|(position, token)| [token, position, rows_of(word) - 1 - position])
        });
        let mut lengths: Vec<usize> = words.iter().map(|word| rows_of(word)).collect();
        let spans = Spans::packed(&lengths, device);
        lengths.reverse();
        let mirrored = Spans::packed(&lengths, device);
        let encoded =
            self.encoder.forward(&one_hot(features, config.word_features(), device), &spans, &mut |qkv| {
                B::attend(qkv.clone().flip([0]), &mirrored, heads).flip([0]) + B::attend(qkv, &spans, heads)
            });
        let blank = Rows::zeros([encoded.dims()[0], width], device);
        encoded.chunk(layers, 1).into_iter().map(|own| Tensor::cat(vec![blank.clone(), own], 1)).collect()
    }

    /// The mean cross-entropy of the tokens of each expression and of its end.
    pub fn loss(&self, config: &Config, pairs: &[Pair], device: &B::Device) -> Tensor<B, 1> {
        let words: Vec<&Word> = pairs.iter().map(|(_, word)| word).collect();
        let word_rows: usize = words.iter().map(|word| rows_of(word)).sum();
        // The rows of all words come before those of all expressions, and `order` interleaves them.
        let (mut order, mut own_rows, mut lengths, mut joint_lengths) = (vec![], vec![], vec![], vec![]);
        let (mut features, mut targets) = (Vec::new(), Vec::new());
        for (expression, word) in pairs {
            let tokens = [&[MARK][..], &tokens::of_expression(expression)].concat();
            order.extend((order.len() - targets.len()..).take(rows_of(word)));
            own_rows.extend((order.len()..).take(tokens.len()));
            order.extend((word_rows + targets.len()..).take(tokens.len()));
            features.extend(tokens.iter().enumerate().map(|(position, &token)| [token, position]));
            targets.extend(tokens[1..].iter().chain([&MARK]));
            lengths.push(tokens.len());
            joint_lengths.push(rows_of(word) + tokens.len());
        }
        let [order, own_rows, targets] = [order, own_rows, targets]
            .map(|all| indices::<B>(all.into_iter().map(|at| at as i32).collect(), device));
        let (spans, joint_spans) = (Spans::packed(&lengths, device), Spans::packed(&joint_lengths, device));

        let mut encoded = self.encode(config, &words, device).into_iter();
        let features = one_hot(features.into_iter(), config.expression_features(), device);
        let logits = self.decoder.forward(&features, &spans, &mut |qkv| {
            let joint =
                Tensor::cat(encoded.next().into_iter().chain([qkv]).collect(), 0).select(0, order.clone());
            B::attend(joint, &joint_spans, config.heads).select(0, own_rows.clone())
        });
        let [count] = targets.dims();
        B::cross_entropy(logits, targets) / count as f32
    }
}

impl<B: Kernels> Network<B> {
    /// The likeliest token at each step, for each of the `words`, up to the end or `max_tokens`.
    pub(super) async fn decode(
        &self,
        config: &Config,
        words: &[&Word],
        device: &B::Device,
    ) -> Result<Vec<Vec<usize>>, DecodeError> {
        // Each word has a slot of the cache, which begins with the encoder's keys and values.
        let capacity = words.iter().map(|word| rows_of(word)).max().unwrap_or(0) + config.max_tokens;
        let spans =
            |places: &mut dyn Iterator<Item = _>| Spans::cached(&Vec::from_iter(places), capacity, device);
        let of_words = spans(
            &mut (0..).zip(words).flat_map(|(slot, word)| (0..rows_of(word)).map(move |at| (slot, at))),
        );
        let empty = || empty_cache([words.len() * capacity, 2 * config.width], device);
        let fill = |encoded| B::attend_cached(encoded, empty(), &of_words, config.heads).1;
        let mut caches: Vec<Rows<B>> = self.encode(config, words, device).into_iter().map(fill).collect();

        let (mut written, mut running) = (vec![Vec::new(); words.len()], Vec::from_iter(0..words.len()));
        for position in 0..config.max_tokens {
            let features = running.iter().map(|&slot| [*written[slot].last().unwrap_or(&MARK), position]);
            let features = one_hot(features, config.expression_features(), device);
            let positions = spans(&mut running.iter().map(|&slot| (slot, position)));
            let places = spans(&mut running.iter().map(|&slot| (slot, rows_of(words[slot]) + position)));
            let logits = self.decoder.forward(&features, &positions, &mut |qkv| {
                let (attended, cache) = B::attend_cached(qkv, caches.remove(0), &places, config.heads);
                caches.push(cache);
                attended
            });
            let logits = read_finite(logits).await?;
            for (&slot, row) in running.iter().zip(logits.chunks(tokens::count(config.n))) {
                let likeliest = (0..row.len()).max_by(|&a, &b| row[a].total_cmp(&row[b]));
                written[slot].extend(likeliest.filter(|&token| token != MARK));
            }
            running.retain(|&slot| written[slot].len() > position);
            if running.is_empty() {
                break;
            }
        }
        Ok(written)
    }
}
