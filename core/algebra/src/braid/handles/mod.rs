//! Handle reduction (Dehornoy, "A fast method for comparing braids", 1997), spelled in the four moves.
//!
//! It empties exactly the trivial braids, but spends moves on straightening letters that were going to
//! cancel anyway. So trivial stretches are emptied first, innermost first, each in the cheapest of eight
//! ways. On long scrambled words that takes about a tenth of the moves.

mod reducer;

use alloc::vec::Vec;

use hashbrown::HashMap;
use serde::Serialize;

use super::Braid;
use crate::moves::Move;
use crate::random::{EMPTY_HASH, extend_hash};
use crate::{Letter, Word};
use reducer::{Reducer, Way};

/// The default budget of [`handle_reduction`]. That many moves take 320 MB.
pub const HANDLE_MOVES: usize = 20_000_000;

/// A braid, and an equal word with no handle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HandleReduction {
    /// The word, as it was read.
    pub word: Word,
    /// The number of strands.
    pub strands: usize,
    /// Whether `reduced` is empty.
    pub trivial: bool,
    /// The word with no handle. Its least generator occurs with one sign only.
    pub reduced: Word,
    /// The moves that turn `word` into `reduced`.
    pub moves: Vec<Move>,
}

/// Reduces every handle of `braid`, or gives `None` if that takes more than `budget` moves.
pub fn handle_reduction(braid: &Braid, budget: usize) -> Option<HandleReduction> {
    let (mut reducer, mut moves) = (Reducer::new(braid.strands()), Vec::new());
    let mut prefixes = Prefixes::new(braid.strands());
    let mut letters = braid.word().letters();
    for letter in letters.by_ref() {
        let Some(start) = prefixes.push(letter) else { continue };
        let stretch = &prefixes.word[start..];
        let way = cheapest_way(&mut reducer, stretch, budget - moves.len())?;
        // Only a coincidence of fingerprints makes a stretch that is not trivial.
        let Some(way) = way else { break };
        reducer.reduce(stretch, way, usize::MAX, Some((start, &mut moves)));
        prefixes.truncate(start);
    }
    let mut rest = prefixes.word;
    rest.extend(letters);
    let (reduced, _) = reducer.reduce(&rest, Way::STANDARD, budget - moves.len(), Some((0, &mut moves)))?;
    let (word, strands) = (braid.word().clone(), braid.strands());
    Some(HandleReduction { word, strands, trivial: reduced.is_empty(), reduced, moves })
}

/// The way that empties `word` in the fewest moves: `None` if none ends within `budget`, and
/// `Some(None)` if the word is not trivial.
fn cheapest_way(reducer: &mut Reducer, word: &[Letter], mut budget: usize) -> Option<Option<Way>> {
    let mut cheapest = None;
    for way in Way::all() {
        let Some((reduced, moves)) = reducer.reduce(word, way, budget, None) else { continue };
        if !reduced.is_empty() {
            return Some(None);
        }
        cheapest = Some(way);
        if moves == word.len() / 2 {
            break;
        }
        budget = moves - 1;
    }
    cheapest.map(Some)
}

/// A word with a fingerprint of each of its prefixes. Equal braids have equal fingerprints.
struct Prefixes {
    word: Vec<Letter>,
    /// A fixed vector, moved by the word's Burau matrix at t = 3, modulo 2⁶⁴.
    vector: Vec<u64>,
    fingerprints: Vec<u64>,
    lengths: HashMap<u64, usize>,
}

impl Prefixes {
    fn new(strands: usize) -> Prefixes {
        let vector = (0..strands as Letter).map(|strand| extend_hash(EMPTY_HASH, strand)).collect();
        Prefixes { word: Vec::new(), vector, fingerprints: [0].into(), lengths: [(0, 0)].into() }
    }

    /// Appends `letter`. If a shorter prefix has the same fingerprint as the word, gives its length.
    fn push(&mut self, letter: Letter) -> Option<usize> {
        const THIRD: u64 = 0xaaaa_aaaa_aaaa_aaab;
        let mix = |t: u64, from: u64, to: u64| from.wrapping_add(t.wrapping_mul(to.wrapping_sub(from)));
        let share = |[x, y]: [u64; 2]| extend_hash(x, letter.abs() - 1) ^ extend_hash(y, letter.abs());
        let right = letter.unsigned_abs() as usize;
        let (x, y) = (self.vector[right - 1], self.vector[right]);
        let moved = if letter > 0 { [mix(3, x, y), x] } else { [y, mix(THIRD, y, x)] };
        self.vector[right - 1..=right].copy_from_slice(&moved);
        let fingerprint = self.fingerprints[self.word.len()] ^ share([x, y]) ^ share(moved);
        self.word.push(letter);
        let earlier =
            self.lengths.try_insert(fingerprint, self.word.len()).err().map(|known| *known.entry.get());
        self.fingerprints.extend(earlier.is_none().then_some(fingerprint));
        earlier
    }

    /// Goes back to the prefix of `length` letters that `push` gave.
    fn truncate(&mut self, length: usize) {
        self.word.truncate(length);
        for fingerprint in self.fingerprints.drain(length + 1..) {
            self.lengths.remove(&fingerprint);
        }
    }
}
