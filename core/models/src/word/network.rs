//! Either architecture behind one interface.

use std::borrow::Cow;

use burn::module::Module;
use burn::tensor::backend::{Backend, ExecutionError};
use relator_algebra::{Word, word::tasks::Labels};
use relator_kernels::{Layers, Rows};

use super::graph::Graph;
use super::product::{Product, read_out};
use super::representation::unit;
use super::{Architecture, Config};

/// A network for the word problem: one of its two fields is there.
#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    pub(super) product: Option<Product<B>>,
    graph: Option<Graph<B>>,
}

/// What a network says about the lengths of some words.
pub(super) enum Lengths<B: Backend> {
    /// `[words, 1]`.
    Numbers(Rows<B>),
    /// `[words, max_length + 1]`.
    Logits(Rows<B>),
}

fn as_read<'a>(config: &Config, words: &[&'a Word]) -> Vec<Cow<'a, Word>> {
    let read = |word: &&'a Word| {
        if config.freely_reduced { Cow::Owned(word.reduced()) } else { Cow::Borrowed(*word) }
    };
    words.iter().map(read).collect()
}

impl<B: Backend> Network<B> {
    /// A network whose parameters are drawn, from the backend's seed, when they are first used.
    pub fn new(config: &Config, device: &B::Device) -> Self {
        let ours = config.architecture == Architecture::Product;
        Network {
            product: ours.then(|| Product::new(config, device)),
            graph: (!ours).then(|| Graph::new(config, device)),
        }
    }

    fn graph(&self) -> &Graph<B> {
        self.graph.as_ref().expect("a network has an architecture")
    }
}

impl<B: Layers> Network<B> {
    /// A unit vector for each of one or more words, `[words, outputs]`.
    pub(super) async fn embed(&self, config: &Config, words: &[&Word]) -> Result<Rows<B>, ExecutionError> {
        let words = as_read(config, words);
        let words: Vec<&Word> = words.iter().map(Cow::as_ref).collect();
        Ok(unit(match &self.product {
            Some(product) => product.embed(config, &words).await?,
            None => self.graph().forward(config, &words),
        }))
    }

    /// The lengths of one or more words, as these `labels` count them.
    pub(super) async fn measure(
        &self,
        config: &Config,
        words: &[&Word],
        labels: Labels,
    ) -> Result<Lengths<B>, ExecutionError> {
        let words = as_read(config, words);
        let (words, classes): (Vec<&Word>, _) =
            (words.iter().map(Cow::as_ref).collect(), config.graph.max_length + 1);
        Ok(match &self.product {
            Some(product) => Lengths::Numbers(product.measure(config, &words, labels).await?),
            None => Lengths::Logits(self.graph().forward(config, &words).narrow(
                1,
                read_out(labels) * classes,
                classes,
            )),
        })
    }
}
