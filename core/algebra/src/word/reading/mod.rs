//! Groups and equations as people write and paste them. `docs/notation.md` lists the spellings.

mod matrix;
mod presentation;
mod source;

use super::{Coxeter, Group};
use crate::notation::NotationError;
use source::Source;

const HELP: &str = "write bs12, artin101, a presentation such as `<a,b | a^2, b^3, (ab)^2>`, \
                    or a Coxeter matrix such as `[[1,3],[3,1]]`";

pub(super) fn group(text: &str) -> Result<Group, NotationError> {
    let source = Source::new(text);
    let whole = source.trimmed(source.whole());
    let is_called = |name: &str| {
        let kept = source[&whole].bytes().filter(|byte| !b" (,)\"".contains(byte));
        kept.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
    };
    if is_called("bs12") {
        Ok(Group::bs12())
    } else if is_called("artin101") {
        Ok(Group::artin101())
    } else if source[&whole].contains(['<', '|']) {
        presentation::read(&source, whole)
    } else if source[&whole].starts_with("CoxeterGroup") {
        Err(source.refuse(
            whole,
            "is not an Artin group",
            "write a presentation, with each generator's square",
        ))
    } else if matrix::is_likely(&source) {
        matrix::read(&source).map(Group::from_coxeter)
    } else if whole.is_empty() {
        Err(source.error(whole, "no group is given".into(), HELP))
    } else {
        Err(source.refuse(whole, "is not a group", HELP))
    }
}

pub(super) fn matrix(text: &str) -> Result<Coxeter, NotationError> {
    matrix::read(&Source::new(text))
}
