//! Beam search, steered from outside, so that a network and a rule of thumb drive the same search.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashSet;

use super::{Found, Method, Walls, choices, lower_bound, trail::Trail};
use crate::Letter;
use crate::moves::Move;
use crate::random::{extend_hash, hash};

/// Past this, a wider beam only repeats the same moves in other orders.
const WIDEST: usize = 128;

/// A move, and how bad the word that it gives is thought to be. Costs are compared across a level.
pub type Offer = (Move, f32);

/// A search that makes one move a level, keeps the cheapest words, and never returns to a word.
/// With a width of 1 it follows its guide alone.
pub struct Beam {
    words: Vec<Vec<Letter>>,
    /// The place of each word on the trail.
    places: Vec<usize>,
    trail: Trail,
    seen: HashSet<u64>,
    width: usize,
    budget: usize,
    nodes: usize,
    end: Option<usize>,
}

impl Beam {
    /// A search from the trivial `word` that looks at no more than `budget` words, `width` at a time.
    pub fn new(word: &[Letter], width: usize, budget: usize) -> Beam {
        let (trail, seen) = (Trail::default(), HashSet::from([hash(word)]));
        let mut beam = Beam {
            words: vec![word.into()],
            places: vec![Trail::START],
            trail,
            seen,
            width,
            budget,
            nodes: 0,
            end: None,
        };
        beam.settle();
        beam
    }

    /// The search of `method`. Its width lets the budget last for three times the moves that are needed.
    pub fn of_method(word: &[Letter], method: Method, budget: Option<usize>) -> Beam {
        let needed = lower_bound(word).max(1);
        let budget = budget.unwrap_or((4 * needed).clamp(2_000, 50_000));
        let width = if method == Method::Policy { 1 } else { (budget / (3 * needed)).clamp(1, WIDEST) };
        // Each move takes at least one word, so a smaller budget is not worth spending.
        Beam::new(word, width, if budget < needed { 0 } else { budget })
    }

    /// The words that await offers. There are none once the search is over.
    pub fn level(&self) -> &[Vec<Letter>] {
        &self.words
    }

    /// Moves on by the cheapest of `offers`, which holds a list for each word of the level.
    pub fn advance(&mut self, offers: &[Vec<Offer>]) {
        self.nodes += self.words.len();
        let room = self.width.min(self.budget.saturating_sub(self.nodes).max(1));
        let (mut words, mut places, mut queue) = (Vec::new(), Vec::new(), BinaryHeap::new());
        // The first word follows the guide alone, so that a wide beam does not crowd out the guide's own path.
        for (parents, wanted) in [(0..1, 1), (1..self.words.len(), room)] {
            let mut ranked = queue.into_vec();
            for parent in parents {
                let (word, seed) = (&self.words[parent], hash(&self.words[parent]));
                // Ties go to the shorter word, and then by lot: a fixed order would favour one end.
                ranked.extend(offers[parent].iter().enumerate().map(|(offer, &(step, cost))| {
                    let length = word.len().saturating_add_signed(step.kind.growth());
                    let lot = extend_hash(seed ^ step.at as u64, step.letter);
                    Reverse((
                        (u64::from(ordered(cost)) << 32) | length as u64,
                        lot,
                        parent as u32,
                        offer as u32,
                    ))
                }));
            }
            queue = BinaryHeap::from(ranked);
            while words.len() < wanted
                && let Some(Reverse((.., parent, offer))) = queue.pop()
            {
                let (step, _) = offers[parent as usize][offer as usize];
                let mut word = self.words[parent as usize].clone();
                step.make(&mut word);
                if self.seen.insert(hash(&word)) {
                    words.push(word);
                    places.push(self.trail.extend(self.places[parent as usize], step));
                }
            }
        }
        (self.words, self.places) = (words, places);
        self.settle();
    }

    fn settle(&mut self) {
        self.end = self.words.iter().position(Vec::is_empty).map(|index| self.places[index]);
        if self.end.is_some() || self.nodes >= self.budget {
            self.words.clear();
        }
    }

    /// The share of the budget that is gone.
    pub fn spent(&self) -> f32 {
        self.nodes as f32 / self.budget as f32
    }

    /// The moves, if they reached the empty word.
    pub fn finish(self) -> Found {
        Found {
            moves: self.end.map(|end| self.trail.to(end)).unwrap_or_default(),
            nodes: self.nodes,
            at_least: 0,
        }
    }

    /// Runs to the end on the offers of a `guide` that needs no network.
    pub fn follow(mut self, guide: fn(&[Letter]) -> Vec<Offer>) -> Found {
        while !self.words.is_empty() {
            self.advance(&self.words.iter().map(|word| guide(word)).collect::<Vec<_>>());
        }
        self.finish()
    }
}

/// An integer that is larger for a larger `cost`.
fn ordered(cost: f32) -> u32 {
    if cost.is_sign_negative() { !cost.to_bits() } else { cost.to_bits() | 1 << 31 }
}

/// Prefers shorter words, and knows nothing else.
pub fn by_length(word: &[Letter]) -> Vec<Offer> {
    choices(word).into_iter().map(|choice| (choice.step, 0.0)).collect()
}

/// Prefers words whose lower bound is small.
pub fn by_walls(word: &[Letter]) -> Vec<Offer> {
    let walls = Walls::of(word);
    let bound = walls.bound() as f32;
    choices(word).into_iter().map(|choice| (choice.step, bound + walls.change(choice.step) as f32)).collect()
}
