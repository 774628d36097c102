//! The commands that use no network, and how their answers read.

use relator_algebra::braid::{self, Check, Equality, HandleReduction, NormalForm, Removal};
use relator_algebra::moves::replay;

use super::input::{BraidArgs, braid_line, in_sigmas};
use crate::failure::{Failure, Result};
use crate::output::{Output, counted};

pub fn check(braids: &BraidArgs, output: &mut Output) -> Result<()> {
    let describe = |check: &Check| {
        let mut lines = vec![braid_line("read as", &check.word, check.strands)];
        let moved = (1..).zip(&check.permutation).filter(|(strand, end)| strand != *end);
        lines.extend(list_line("strands", moved.map(|(strand, end)| format!("{strand}→{end}"))));
        let linked = check.linking_numbers.iter();
        let linked =
            linked.map(|link| format!("lk({},{}) = {}", link.strands[0], link.strands[1], link.number));
        lines.extend(list_line("closure", linked));
        lines.push(check.sentence());
        lines.join("\n")
    };
    braids.answer_each(output, |braid| Ok(braid::check(&braid)), describe)
}

/// A labelled line of `items`, if there are any.
fn list_line(label: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{label:9}{}", items.join(", ")))
}

pub fn equal(braids: &BraidArgs, output: &mut Output) -> Result<()> {
    let describe = |equality: &Equality| {
        let Equality { left, right, strands, .. } = equality;
        [braid_line("left", left, *strands), braid_line("right", right, *strands), equality.sentence()]
            .join("\n")
    };
    braids.answer_each_pair(output, |[left, right]| braid::equal(&left, &right), describe)
}

pub fn normal_form(braids: &BraidArgs, output: &mut Output) -> Result<()> {
    let describe = |NormalForm { word, strands, inf, canonical_length, factors }: &NormalForm| {
        let factors: String = factors.iter().map(|factor| format!(" ({})", in_sigmas(factor))).collect();
        let given = braid_line("read as", word, *strands);
        format!("{given}\nform     Δ^{inf}{factors}\ninf {inf}, canonical length {canonical_length}")
    };
    braids.answer_each(output, |braid| braid::normal_form(&braid).map_err(Failure::input), describe)
}

pub fn reduce(braids: &BraidArgs, budget: usize, output: &mut Output) -> Result<()> {
    let describe = |HandleReduction { word, strands, reduced, moves, .. }: &HandleReduction| {
        let verdict = match reduced.letters().min_by_key(|letter| letter.abs()) {
            None => "Trivial.".into(),
            Some(least) => format!(
                "Not trivial: its least generator, σ{}, occurs with one sign only, so it is {} than 1 in \
                 Dehornoy's order.",
                least.abs(),
                if least > 0 { "greater" } else { "less" }
            ),
        };
        let (given, reduced) =
            (braid_line("read as", word, *strands), braid_line("reduced", reduced, *strands));
        format!("{given}\n{reduced}\nmoves    {}\n{verdict}", moves.len())
    };
    let answer = |braid| {
        let refusal = format!("handle reduction takes more than {}: raise --budget", counted(budget, "move"));
        let reduction = braid::handle_reduction(&braid, budget).ok_or(Failure::Other(refusal))?;
        match replay(braid.word(), &reduction.moves, &braid.bonds()).map_err(Failure::other)? {
            end if end == reduction.reduced => Ok(reduction),
            _ => Err(Failure::other("the moves do not lead to the reduced word, which is a bug in Relator")),
        }
    };
    braids.answer_each(output, answer, describe)
}

pub fn remove_strands(braids: &BraidArgs, at: &[usize], output: &mut Output) -> Result<()> {
    let describe = |Removal { word, removed, braid, strands, trivial }: &Removal| {
        let mut lines = vec![braid_line("read as", word, strands + removed.len())];
        lines.extend(list_line("without", removed.iter().map(|strand| format!("strand {strand}"))));
        lines.push(braid_line("leaves", braid, *strands));
        lines.push(format!("What is left is {}trivial.", if *trivial { "" } else { "not " }));
        lines.join("\n")
    };
    braids.answer_each(output, |braid| braid::remove_strands(&braid, at).map_err(Failure::input), describe)
}
