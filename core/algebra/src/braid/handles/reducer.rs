//! Dehornoy's algorithm: reduce the handle that closes first, until there is none.
//!
//! A handle is σ_i^e·v·σ_i^−e, where v holds neither σ_i nor σ_{i−1}. Reducing it drops the two ends, and
//! turns each σ_{i+1}^d in v into σ_{i+1}^−e·σ_i^d·σ_{i+1}^e. In moves, the first end slides along v.

use alloc::{vec, vec::Vec};

use crate::moves::{Kind, Move};
use crate::{Letter, Word};

/// One of the ways to run the algorithm. Each empties the trivial braids, at its own cost.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// Work from the end of the word.
    backwards: bool,
    /// Exchange the parts of σ_{i−1} and σ_{i+1}.
    turned: bool,
    /// Begin with the handles that only need to commute and cancel.
    cancel_first: bool,
}

impl Way {
    pub const STANDARD: Way = Way { backwards: false, turned: false, cancel_first: true };

    pub fn all() -> impl Iterator<Item = Way> {
        (0..8).map(|bits| Way { backwards: bits & 1 != 0, turned: bits & 2 != 0, cancel_first: bits < 4 })
    }
}

/// Working space, kept between words so that a short word on many strands is cheap.
pub(super) struct Reducer {
    /// The prefix that has no handle. Each letter comes with the entry of `ends` that it replaced.
    head: Vec<(Letter, usize)>,
    /// For each generator, the length of `head` up to its last occurrence.
    ends: Vec<usize>,
    /// The rest of the word, last letter first.
    tail: Vec<Letter>,
    inside: Vec<Letter>,
    passed: Vec<Letter>,
}

impl Reducer {
    pub fn new(strands: usize) -> Reducer {
        let ends = vec![0; strands + 1];
        Reducer { head: Vec::new(), ends, tail: Vec::new(), inside: Vec::new(), passed: Vec::new() }
    }

    /// The word without handles and the number of moves to it, unless they exceed `budget`. `record` is
    /// where `word` starts in a longer one, and the list to append the moves to.
    pub fn reduce(
        &mut self,
        word: &[Letter],
        way: Way,
        budget: usize,
        record: Option<(usize, &mut Vec<Move>)>,
    ) -> Option<(Word, usize)> {
        let mut log = Log { backwards: way.backwards, length: word.len(), count: 0, record };
        self.tail.clear();
        self.tail.extend(word);
        if !way.backwards {
            self.tail.reverse();
        }
        for only_cancel in [true, false].into_iter().skip(usize::from(!way.cancel_first)) {
            while log.count <= budget
                && let Some(letter) = self.tail.pop()
            {
                self.take(letter, way, only_cancel, &mut log);
            }
            while let Some(letter) = self.pop() {
                self.tail.push(letter);
            }
        }
        if !way.backwards {
            self.tail.reverse();
        }
        (log.count <= budget).then(|| (self.tail[..].into(), log.count))
    }

    /// Appends `letter` to the head, or reduces the handle that it closes.
    fn take(&mut self, letter: Letter, way: Way, only_cancel: bool, log: &mut Log) {
        let index = letter.unsigned_abs() as usize;
        let (barred, crossed) = if way.turned { (index + 1, index - 1) } else { (index - 1, index + 1) };
        let end = self.ends[index];
        let is_handle = end > self.ends[barred] && self.head[end - 1].0 == -letter;
        if is_handle && !(only_cancel && self.ends[crossed] > end) {
            self.reduce_handle(end - 1, crossed, log);
        } else {
            self.head.push((letter, end));
            self.ends[index] = self.head.len();
        }
    }

    fn pop(&mut self) -> Option<Letter> {
        let (letter, end) = self.head.pop()?;
        self.ends[letter.unsigned_abs() as usize] = end;
        Some(letter)
    }

    /// Reduces the handle that opens at `start` and closes just after the head, and leaves the result
    /// in the tail. Of the letters inside, only those of the generator `crossed` do not commute with its ends.
    fn reduce_handle(&mut self, start: usize, crossed: usize, log: &mut Log) {
        let opener = self.head[start].0;
        let meeting = self.ends[crossed].max(start + 1);
        while self.head.len() > start
            && let Some(letter) = self.pop()
        {
            if self.head.len() >= meeting {
                log.note(Kind::Commute, self.head.len(), [letter, -opener]);
                self.tail.push(letter);
            } else if self.head.len() > start {
                self.inside.push(letter);
            }
        }
        // The word is now head, passed, opener, inside (last letter first), closer, tail.
        let escort = crossed as Letter * opener.signum();
        let mut closed = false;
        while let Some(letter) = self.inside.pop() {
            let at = self.head.len() + self.passed.len();
            let image = opener.abs() * letter.signum();
            if letter.abs() != escort.abs() {
                log.note(Kind::Commute, at, [opener, letter]);
                self.passed.push(letter);
            } else if self.passed.last().or(self.head.last().map(|(last, _)| last)) == Some(&escort) {
                log.note(Kind::Braid, at - 1, [escort, letter]);
                self.passed.pop().or_else(|| self.pop());
                self.passed.extend([image, escort]);
            } else {
                closed = self.inside.is_empty();
                if closed {
                    log.note(Kind::Braid, at, [opener, -opener]);
                } else {
                    log.note(Kind::Insert, at, [-escort, escort]);
                    log.note(Kind::Braid, at + 1, [escort, letter]);
                }
                self.passed.extend([-escort, image, escort]);
            }
        }
        if !closed {
            log.note(Kind::Cancel, self.head.len() + self.passed.len(), [opener, -opener]);
        }
        self.tail.extend(self.passed.drain(..).rev());
    }
}

/// Counts moves, and perhaps records them as moves of the word that was given.
struct Log<'a> {
    backwards: bool,
    length: usize,
    count: usize,
    record: Option<(usize, &'a mut Vec<Move>)>,
}

impl Log<'_> {
    /// Notes a move at `at`, whose letters run from `first` to `last`.
    #[inline]
    fn note(&mut self, kind: Kind, at: usize, [first, last]: [Letter; 2]) {
        self.count += 1;
        let Some((offset, moves)) = &mut self.record else { return };
        let (read, written) = match kind {
            Kind::Cancel => (2, 0),
            Kind::Commute => (2, 2),
            Kind::Braid => (3, 3),
            Kind::Insert => (0, 2),
        };
        let (at, letter) = if self.backwards { (self.length - at - read, last) } else { (at, first) };
        moves.push(Move { kind, at: *offset + at, letter });
        self.length = self.length + written - read;
    }
}
