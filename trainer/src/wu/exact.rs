//! The commands that use no network, and how their answers read.

use relator_algebra::wu::{self, BrunnianBraid, Check, Shortened};
use relator_algebra::{Word, notation::Alphabet};

use super::WordArgs;
use crate::failure::{Failure, Result};
use crate::output::{Output, counted};

/// A labelled line that spells out `word`.
pub fn word_line(label: &str, word: &Word, alphabet: &Alphabet) -> String {
    format!("{label:9}{}  ({})", alphabet.spell(word), counted(word.len(), "letter"))
}

/// How a word was read, and its reduced form if that differs.
pub fn reading_lines(word: &Word, reduced: &Word, alphabet: &Alphabet) -> Vec<String> {
    let mut lines = vec![word_line("read as", word, alphabet)];
    lines.extend((reduced != word).then(|| word_line("reduced", reduced, alphabet)));
    lines
}

pub fn check(args: &WordArgs, output: &mut Output) -> Result<()> {
    let alphabet = args.alphabet();
    let describe = |check: &Check| {
        let mut lines = reading_lines(&check.word, &check.reduced, &alphabet);
        for (label, wanted) in [("lies in", true), ("not in", false)] {
            let indices = (0..).zip(&check.label).filter(|(_, holds)| **holds == wanted);
            let names: Vec<String> = indices.map(|(index, _)| format!("R_{index}")).collect();
            lines.extend((!names.is_empty()).then(|| format!("{label:9}{}", names.join(" "))));
        }
        lines.push(format!("{}{}", if check.cycle { "A cycle. " } else { "" }, check.class_sentence()));
        lines.join("\n")
    };
    args.words.answer_each(&alphabet, output, |word| Ok(wu::check(&word, args.n)), describe)
}

pub fn shorten(args: &WordArgs, budget: usize, seed: u64, output: &mut Output) -> Result<()> {
    let alphabet = args.alphabet();
    let describe = |found: &Shortened| {
        let (given, shorter) = (word_line("read as", &found.word, &alphabet), &found.shortest);
        let (shorter, class) =
            (word_line("found", shorter, &alphabet), wu::class_sentence(found.class, args.n));
        format!("{given}\n{shorter}\nThe two have the same class; a shorter word may exist. {class}")
    };
    let answer = |word: Word| wu::shorten(&word, args.n, budget, seed).map_err(Failure::input);
    args.words.answer_each(&alphabet, output, answer, describe)
}

pub fn braid(args: &WordArgs, output: &mut Output) -> Result<()> {
    let alphabet = args.alphabet();
    let describe = |BrunnianBraid { word, braid, strands }: &BrunnianBraid| {
        let crossings: Vec<String> = braid.letters().map(|letter| letter.to_string()).collect();
        format!(
            "{}\nbraid    {}  ({} crossings, {strands} strands)\n\
             Brunnian: it is non-trivial, and removing any one strand makes it trivial.",
            word_line("read as", word, &alphabet),
            crossings.join(" "),
            braid.len()
        )
    };
    let answer = |word: Word| wu::brunnian_braid(&word, args.n).map_err(Failure::input);
    args.words.answer_each(&alphabet, output, answer, describe)
}
