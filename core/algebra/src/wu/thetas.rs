//! A search for short non-trivial cycles among commutators.
//!
//! A commutator is conjugate to a·b⁻¹·c·a⁻¹·b·c⁻¹ (Wicks), the way round a thickened θ whose three paths
//! spell a, b and c. It lies in R_i if two of the paths agree modulo R_i. So one path may take any detour
//! that keeps it the same modulo those R_i for which the other two differ.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{
    Rank, Residuals, class,
    construct::{halves, short_cycle},
    detours::detours,
};
use crate::braid::artin::{braid_move, generators};
use crate::{
    Letter, Word,
    random::{self, Random},
};

/// The search starts afresh after following this many θs.
const FOLLOWED: usize = 12;
/// A detour may be this much longer than the path that it replaces.
const SLACK: usize = 2;
/// The letters tried on the detours of one path.
const TRIES: usize = 30_000;
/// Trying this many letters counts as a step, like looking at one θ.
const TRIES_PER_STEP: usize = 100;
/// For n = 3 no cycle is shorter, by the exhaustive search in the tests.
const SHORTEST_FOR_3: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Theta([Word; 3]);

impl Theta {
    /// Slides the two ends along any letter that two paths share, which shortens the whole.
    fn new(mut paths: [Word; 3]) -> Theta {
        for _ in 0..2 {
            while let Some(&shared) = (0..3)
                .find_map(|at| paths[at].first().filter(|&first| paths[(at + 1) % 3].first() == Some(first)))
            {
                paths = paths.map(|path| Word::product([-shared].into_iter().chain(path.letters())));
            }
            paths = paths.map(|path| path.inverse());
        }
        paths.sort();
        Theta(paths)
    }

    fn cycle(&self) -> Word {
        let [a, b, c] = &self.0;
        a.times(&c.inverse()).commutator(&b.times(&c.inverse())).cyclically_reduced()
    }

    fn substituted(&self, images: &[Word]) -> Theta {
        Theta::new(self.0.each_ref().map(|path| path.substituted(images)))
    }

    fn with_detours(&self, n: Rank, tries: &mut usize) -> Vec<Theta> {
        let mut thetas = Vec::new();
        for at in 0..3 {
            let [path, second, third] = [0, 1, 2].map(|offset| &self.0[(at + offset) % 3]);
            let agree = Residuals::of(&second.times(&third.inverse()), n).label();
            let indices: Vec<_> = (0..=n.get()).filter(|&index| !agree[index]).collect();
            let mut left = TRIES;
            let found = detours(path, n, &indices, path.len() + SLACK, &mut left);
            *tries += TRIES - left;
            thetas
                .extend(found.into_iter().map(|detour| Theta::new([detour, second.clone(), third.clone()])));
        }
        thetas
    }
}

/// Automorphisms that permute R_0…R_n: Artin's moves, and the exchanges of one x_i with the inverse of
/// a rotation of x_1…x_n.
fn symmetries(n: Rank) -> Vec<Vec<Word>> {
    let crossings = (1..n.get() as Letter).flat_map(|crossing| [crossing, -crossing]);
    let exchanges = (0..n.get()).flat_map(|at| [(at, at), (at, at + 1)]).map(|(at, start)| {
        let mut images = generators(n.get());
        images[at] = n.relator(0).rotated(start).inverse();
        images
    });
    crossings.map(|crossing| braid_move(n.get(), crossing)).chain(exchanges).collect()
}

/// The shortest cycle of class 1 among `best` and those that turn up in `budget` steps, for n = 3 or 4;
/// and the steps that were used.
pub(super) fn search(random: &mut Random, n: Rank, mut best: Word, budget: usize) -> (Word, usize) {
    let symmetries = symmetries(n);
    let mut steps = 0;
    let mut followed = BTreeSet::new();
    while steps < budget && (n.get(), best.len()) != (3, SHORTEST_FOR_3) {
        let [u, v] = halves(&short_cycle(random, n.get() - 1), n.get());
        let mut start = Theta::new([u, v, Word::default()]);
        for _ in 0..random::below(random, 3) {
            start = start.substituted(&symmetries[random::below(random, symmetries.len())]);
        }
        steps += 1;
        let mut frontier = BTreeSet::from([(start.cycle().len(), start)]);
        let mut turns = 0;
        while let Some((length, theta)) = frontier.pop_first().filter(|_| turns < FOLLOWED && steps < budget)
        {
            if !followed.insert(random::hash(&theta.0.each_ref().map(|path| &path[..]).join(&0))) {
                continue;
            }
            if length < best.len() && class(&theta.cycle(), n) == Some(1) {
                best = theta.cycle();
            }
            let mut tries = 0;
            let mut next = theta.with_detours(n, &mut tries);
            next.extend(symmetries.iter().map(|images| theta.substituted(images)));
            (turns, steps) = (turns + 1, steps + next.len() + tries / TRIES_PER_STEP);
            frontier.extend(next.into_iter().map(|theta| (theta.cycle().len(), theta)));
        }
    }
    (best, steps.min(budget))
}
