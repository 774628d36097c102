//! Relator's side of `make benchmark`. Its argument names the table.

use std::{ffi::c_long, hint::black_box};

use relator_algebra::Letter;
use relator_algebra::Split;
use relator_algebra::braid::{self, Braid};
use relator_algebra::word::tasks::Sampler;
use relator_algebra::word::{Group, bs12};

unsafe extern "C" {
    /// The process's CPU time, which POSIX counts in microseconds. Rust's own clocks give wall time.
    safe fn clock() -> c_long;
}

/// The mean CPU seconds of `compute`, repeated for a twentieth of a second, and its result.
fn timed<T>(compute: impl Fn() -> T) -> (f64, T) {
    let (start, mut runs) = (clock(), 0.0);
    loop {
        let result = black_box(compute());
        let seconds = (clock() - start) as f64 / 1e6;
        runs += 1.0;
        if seconds >= 0.05 {
            return (seconds / runs, result);
        }
    }
}

fn as_braid(question: &[Letter]) -> Braid {
    Braid::new(question[1..].into(), question[0] as usize).expect("a braid")
}

fn triviality(question: &[Letter]) -> (f64, String) {
    let braid = as_braid(question);
    let (seconds, trivial) = timed(|| braid::is_trivial(black_box(&braid)));
    (seconds, trivial.to_string())
}

fn normal_form(question: &[Letter]) -> (f64, String) {
    let braid = as_braid(question);
    let (seconds, form) = timed(|| braid::normal_form(black_box(&braid)).expect("a form within the limits"));
    let factors = form.factors.into_iter().map(|word| Braid::new(word, form.strands).expect("a braid"));
    let ends: String =
        factors.flat_map(|factor| braid::permutation(&factor)).map(|end| format!(" {end}")).collect();
    (seconds, format!("{}{ends}", form.inf))
}

fn bs12_equality(question: &[Letter]) -> (f64, String) {
    let middle = question.iter().position(|&letter| letter == 0).expect("two words with 0 between them");
    let (seconds, equal) =
        timed(|| bs12::equal(black_box(&question[..middle]), black_box(&question[middle + 1..])));
    (seconds, equal.to_string())
}

/// The paper's training triplets, from words of 20 to 100 letters, with their proofs.
fn triplets(question: &[Letter]) -> (f64, String) {
    let group = if question[0] == 0 { Group::bs12() } else { Group::artin101() };
    let sampler = Sampler::new(&group).expect("a group with different words");
    let (seconds, drawn) = timed(|| {
        let mut random = Split::Train.stream(0, 0);
        let lengths = (20..=100).cycle().take(question[1] as usize);
        Vec::from_iter(lengths.flat_map(|letters| sampler.training_triplet(&mut random, letters)))
    });
    (seconds, drawn.len().to_string())
}

fn main() {
    let answer = match std::env::args().nth(1).as_deref() {
        Some("triplets") => triplets,
        Some("triviality") => triviality,
        Some("normal-form") => normal_form,
        Some("bs12") => bs12_equality,
        table => panic!("no such table: {table:?}"),
    };
    for line in std::io::stdin().lines() {
        let line = line.expect("a line of text");
        let question: Vec<Letter> =
            line.split(' ').map(|number| number.parse().expect("an integer")).collect();
        let (seconds, answer) = answer(&question);
        println!("{seconds} {answer}");
    }
}
