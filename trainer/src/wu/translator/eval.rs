//! A translator's scores on held-out words, beside those of the exact method and of chance.

use std::path::Path;

use rayon::prelude::*;
use relator_algebra::wu::{self, FactorMethod, Factoring};
use relator_algebra::{Split, Word, statistics::Share, statistics::bleu};
use relator_kernels::Kernels;
use relator_models::wu::translator::{Config, Pair, Translation, Translator, predictions};
use relator_models::{FileError, Model};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Settings;
use crate::areas::Settings as _;
use crate::device::Job;
use crate::failure::Result;
use crate::output::{Output, figure, interval, table};
use crate::{eval, files};

pub const LEGEND: &str = "\
Brackets hold 95% intervals. BLEU compares characters with the tree that the word came from. `expands` is the share
of outputs that expand exactly to their word, `no longer` the share that are also no longer than that tree, and
`beats exact` the share that are also shorter than whatever the exact method finds. `chance` answers with another
word's tree.";

/// The scores of one method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub method: String,
    /// Cross-entropy per token.
    pub loss: Option<f64>,
    pub bleu: f64,
    pub expands: Share,
    pub no_longer: Share,
    pub beats_exact: Option<Share>,
}

/// A method's text for one word, and the algebra's verdict on it.
type Answer = (String, Factoring);

fn judge(word: &Word, Translation { text, expression }: Translation) -> Answer {
    let mut factoring = Factoring::new(word);
    if let Some(expression) = expression {
        factoring.offer(&expression, FactorMethod::Translator);
    }
    (text, factoring)
}

/// What a network wrote for some words.
pub struct Trial<'a> {
    pairs: &'a [Pair],
    answers: Vec<Answer>,
    loss: Option<f64>,
}

impl<'a> Trial<'a> {
    pub fn of<B: Kernels>(translator: &Translator<B>, pairs: &'a [Pair]) -> Result<Trial<'a>> {
        let Translator { config, network, device } = translator;
        let losses = pairs.chunks(32).map(|batch| (network.loss(config, batch, device), predictions(batch)));
        let loss = eval::mean_loss(losses)?;
        let words: Vec<&Word> = pairs.iter().map(|(_, word)| word).collect();
        let translations = pollster::block_on(translator.translate(&words))?;
        let answers = words.into_iter().zip(translations).map(|(word, written)| judge(word, written));
        Ok(Trial { pairs, answers: answers.collect(), loss })
    }

    /// The share of `answers` that are verified and shorter than their word's `bound`.
    fn shorter(&self, answers: &[Answer], bound: impl Fn(usize) -> usize) -> Share {
        let lengths = answers.iter().map(|(_, factoring)| factoring.length()).enumerate();
        let shorter = lengths.filter(|&(index, length)| length.is_some_and(|length| length < bound(index)));
        Share::new(shorter.count(), self.pairs.len())
    }

    fn score(&self, method: &str, answers: &[Answer]) -> Row {
        let trees: Vec<String> = self.pairs.iter().map(|(tree, _)| tree.to_string()).collect();
        Row {
            method: method.into(),
            loss: None,
            bleu: bleu(
                answers.iter().zip(&trees).map(|((text, _), tree)| (text.as_bytes(), tree.as_bytes())),
            ),
            expands: self.shorter(answers, |_| usize::MAX),
            no_longer: self.shorter(answers, |index| self.pairs[index].0.length() + 1),
            beats_exact: None,
        }
    }

    /// The network alone.
    pub fn row(&self) -> Row {
        Row { loss: self.loss, ..self.score("network", &self.answers) }
    }

    /// The rows of the network, the exact method and chance.
    pub fn beside_baselines(&self) -> Vec<Row> {
        let exactly = |(_, word): &Pair| {
            let factoring = wu::factor(word, None).unwrap_or_else(|_| Factoring::new(word));
            (factoring.expression().unwrap_or_default().to_owned(), factoring)
        };
        let exact: Vec<Answer> = self.pairs.par_iter().map(exactly).collect();
        let guess = |((_, word), (tree, _)): (&Pair, &Pair)| {
            judge(word, Translation { text: tree.to_string(), expression: Some(tree.clone()) })
        };
        let chance: Vec<Answer> =
            self.pairs.iter().zip(self.pairs.iter().cycle().skip(1)).map(guess).collect();
        let beats_exact = self.shorter(&self.answers, |index| exact[index].1.length().unwrap_or(usize::MAX));
        let network = Row { beats_exact: Some(beats_exact), ..self.row() };
        // A single word has no other word's tree to be given.
        let chance = (self.pairs.len() > 1).then(|| self.score("chance", &chance));
        [network, self.score("exact", &exact)].into_iter().chain(chance).collect()
    }
}

struct Test<'a>(&'a Model, &'a Path, &'a [Pair]);

impl Job for Test<'_> {
    type Output = Result<Vec<Row>>;

    fn run<B: Kernels>(self, device: B::Device) -> Result<Vec<Row>> {
        let Test(model, path, pairs) = self;
        let translator =
            Translator::<B>::load(model, &device).map_err(|error| files::unusable(path, error))?;
        Ok(Trial::of(&translator, pairs)?.beside_baselines())
    }
}

/// `trainer eval`, on words from the sampler that the model was trained with.
pub fn run(args: &eval::Args, model: &Model, config: &Config, output: &mut Output) -> Result<()> {
    let damaged =
        |error| files::unusable(&args.model, FileError::Damaged(format!("in its settings, {error}")));
    let mut settings: Settings =
        serde_json::from_value(model.card.training.settings.clone()).map_err(damaged)?;
    settings.model = config.clone();
    settings.validate()?;
    let pairs = settings.held_out(Split::Test, args.trials, args.seed)?;
    let device = args.device.open_for(args.trials)?;
    let rows = device.run(Test(model, &args.model, &pairs))?;
    let answer = json!({ "card": model.card, "device": device.to_string(), "rows": rows });
    output.answer(&answer, || format!("{}\n\n{}\n\n{LEGEND}", eval::describe(&model.card), rows_table(&rows)))
}

pub fn rows_table(rows: &[Row]) -> String {
    let cells = |Row { method, loss, bleu, expands, no_longer, beats_exact }: &Row| {
        let figures = [method.clone(), expands.trials.to_string(), figure(*loss, 3), format!("{bleu:.3}")];
        figures.into_iter().chain([Some(*expands), Some(*no_longer), *beats_exact].map(interval)).collect()
    };
    table(["method", "words", "loss", "BLEU", "expands", "no longer", "beats exact"], rows.iter().map(cells))
}
