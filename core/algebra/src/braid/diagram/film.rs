//! A braid and a checked list of moves, as a film that can be stopped at any moment.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::frame::Frame;
use super::rewrite::Rewrite;
use super::scene::Scene;
use crate::Letter;
use crate::braid::{Braid, RemovalError};
use crate::moves::{IllegalMove, Kind, Move, replay};

/// The sign of each kind of move in a script.
const SIGNS: [(char, Kind); 4] =
    [('x', Kind::Cancel), ('c', Kind::Commute), ('b', Kind::Braid), ('i', Kind::Insert)];

/// Moves that make no film.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FilmError {
    /// A move does not fit.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// This move of a script, counted from 1, is misspelled.
    #[error("move {0} is not written like `x0`, `c2`, `b1` or `i3.-2`")]
    Script(usize),
    /// There are too many to show.
    #[error("at most {} moves can be shown", Film::MAX_MOVES)]
    Moves,
    /// The word is too long, or becomes so.
    #[error("at most {} crossings can be shown at once", Film::MAX_CROSSINGS)]
    Crossings,
    /// The strand to remove is not there, or is the only one.
    #[error(transparent)]
    Strand(#[from] RemovalError),
}

/// Step k takes the time from k to k + 1. Each step is a move, except that the first may remove a strand.
#[derive(Clone, Debug)]
pub struct Film {
    /// The braid before it lost a strand, and that strand, counted from 0.
    removal: Option<(Braid, usize)>,
    strands: usize,
    moves: Vec<Move>,
    longest: usize,
    /// The word after the first `made` moves.
    word: Vec<Letter>,
    made: usize,
}

impl Film {
    /// The most moves in a film.
    pub const MAX_MOVES: usize = 100_000;

    /// The most crossings at any moment of a film.
    pub const MAX_CROSSINGS: usize = 10_000;

    /// `moves` made on `braid`, once they are checked.
    pub fn new(braid: &Braid, moves: Vec<Move>) -> Result<Film, FilmError> {
        let (word, strands) = (braid.word().to_vec(), braid.strands());
        let (mut length, mut longest) = (word.len(), word.len());
        for step in &moves {
            match step.kind {
                Kind::Insert => length += 2,
                Kind::Cancel => length = length.saturating_sub(2),
                Kind::Commute | Kind::Braid => {}
            }
            longest = longest.max(length);
        }
        within_limits(moves.len(), longest)?;
        replay(&word, &moves, &braid.bonds())?;
        Ok(Film { removal: None, strands, moves, longest, word, made: 0 })
    }

    /// `braid` losing the strand that starts at position `strand`, and then `moves` made on the rest.
    pub fn removing(braid: &Braid, strand: usize, moves: Vec<Move>) -> Result<Film, FilmError> {
        let film = Film::new(&braid.without(&[strand])?, moves)?;
        let longest = film.longest.max(braid.word().len());
        Ok(Film { removal: Some((braid.clone(), strand - 1)), longest, ..film })
    }

    /// The film whose [`script`](Film::script) this is.
    pub fn from_script(braid: &Braid, script: &str) -> Result<Film, FilmError> {
        let (mut word, mut moves, mut rest) = (braid.word().to_vec(), Vec::new(), script);
        while !rest.is_empty() {
            let index = moves.len();
            let attempt = read_move(&mut rest, &word).ok_or(FilmError::Script(index + 1))?;
            let nearby = word.get(attempt.at..).map(|letters| &letters[..letters.len().min(3)]);
            if nearby
                .is_none_or(|letters| replay(letters, &[Move { at: 0, ..attempt }], &braid.bonds()).is_err())
            {
                return Err(IllegalMove { index, attempt }.into());
            }
            attempt.make(&mut word);
            moves.push(attempt);
            within_limits(moves.len(), word.len())?;
        }
        Film::new(braid, moves)
    }

    /// The moves as text for a link: `x0c2b1i3.-2` cancels at 0, commutes at 2, braids at 1, and inserts
    /// σ_2⁻¹σ_2 at 3.
    pub fn script(&self) -> String {
        let write = |&Move { kind, at, letter }: &Move| {
            let sign: String = SIGNS.iter().filter(|sign| sign.1 == kind).map(|sign| sign.0).collect();
            if kind == Kind::Insert { format!("{sign}{at}.{letter}") } else { format!("{sign}{at}") }
        };
        self.moves.iter().map(write).collect()
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The time at which the film ends.
    pub fn steps(&self) -> usize {
        self.moves.len() + usize::from(self.removal.is_some())
    }

    /// The most crossings at any moment.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// The word after `steps` steps. It costs the moves between there and the last moment asked for.
    pub fn word_after(&mut self, steps: usize) -> &[Letter] {
        if steps > 0 || self.removal.is_none() {
            self.wind(steps - usize::from(self.removal.is_some()));
            return &self.word;
        }
        self.removal.as_ref().map_or(&[], |(braid, _)| braid.word())
    }

    /// The move that step `step` makes, if it makes one.
    pub fn rewrite(&mut self, step: usize) -> Option<Rewrite> {
        self.wind(step.checked_sub(usize::from(self.removal.is_some()))?);
        Some(Rewrite::of(&self.word, *self.moves.get(self.made)?))
    }

    /// What is seen at `time` within `window`, which is measured along the braid.
    pub fn frame(&mut self, time: f64, window: Range<f64>) -> Frame {
        let time = time.max(0.0).min(self.steps() as f64);
        let (step, phase) = (time as usize, time - libm::floor(time));
        if let (0, Some((braid, strand))) = (step, &self.removal) {
            return Frame::of(&Scene::still(braid.word(), braid.strands()).removing(*strand, phase), window);
        }
        let next = self.rewrite(step);
        let scene = match &next {
            Some(next) if phase > 0.0 => Scene::moving(&self.word, self.strands, next.r#move, phase),
            _ => Scene::still(&self.word, self.strands),
        };
        let mut frame = Frame::of(&scene, window);
        frame.action = next.map(|Rewrite { mut region, .. }| {
            region.along[1] += scene.length - self.word.len() as f64;
            region
        });
        if let Some((_, removed)) = self.removal {
            frame.strands[removed..].iter_mut().for_each(|strand| strand.number += 1);
        }
        frame
    }

    fn wind(&mut self, made: usize) {
        let made = made.min(self.moves.len());
        for step in self.moves.iter().take(made).skip(self.made) {
            step.make(&mut self.word);
        }
        for step in self.moves[..self.made].iter().skip(made).rev() {
            step.undone(&self.word).make(&mut self.word);
        }
        self.made = made;
    }
}

fn within_limits(moves: usize, crossings: usize) -> Result<(), FilmError> {
    match (moves > Film::MAX_MOVES, crossings > Film::MAX_CROSSINGS) {
        (true, _) => Err(FilmError::Moves),
        (_, true) => Err(FilmError::Crossings),
        _ => Ok(()),
    }
}

/// Takes one move from the front of a script. Only an insertion names its letter; the rest find it in `word`.
fn read_move(script: &mut &str, word: &[Letter]) -> Option<Move> {
    let (kind, rest) = SIGNS.iter().find_map(|&(sign, kind)| Some((kind, script.strip_prefix(sign)?)))?;
    let (numbers, rest) =
        rest.split_at(rest.find(|next: char| next.is_ascii_alphabetic()).unwrap_or(rest.len()));
    *script = rest;
    let (at, letter) = if kind == Kind::Insert { numbers.split_once('.')? } else { (numbers, "") };
    let at = at.parse::<u32>().ok()? as usize;
    let letter = if kind == Kind::Insert { letter.parse().ok()? } else { word.get(at).copied().unwrap_or(0) };
    Some(Move { kind, at, letter })
}
