//! Lower bounds on length by exhaustion: breadth-first search from both ends, in an action of the group.
//!
//! A word that equals w moves a point to where w does, so it is no shorter than the shortest path there.

use alloc::{vec, vec::Vec};
use core::hash::Hash;

use hashbrown::HashMap;

use super::budget::Budget;
use crate::{Letter, Word};

/// The steps that remembering a point costs. It keeps memory near two bytes a step.
const OVERHEAD: usize = 100;

/// What is known of the shortest path between two points.
pub(super) struct Distance {
    pub at_least: usize,
    /// A path of that length, if one was found.
    pub path: Option<Word>,
}

struct Ball<P> {
    /// Each point, and the last letter on the way there; 0 at the centre.
    reached: HashMap<P, Letter>,
    rim: Vec<P>,
}

/// Searches until the distance between `ends` is known, or is known to be `enough` or more.
pub(super) fn distance<P: Clone + Eq + Hash>(
    ends: [P; 2],
    letters: &[Letter],
    enough: usize,
    budget: &mut Budget,
    step: impl Fn(&P, Letter, &mut Budget) -> Option<P>,
) -> Distance {
    if ends[0] == ends[1] {
        return Distance { at_least: 0, path: Some(Word::default()) };
    }
    let mut balls = ends.map(|end| Ball { reached: HashMap::from([(end.clone(), 0)]), rim: vec![end] });
    let mut at_least = 1;
    while at_least < enough {
        match grow(&mut balls, letters, budget, &step) {
            None => break,
            Some(None) => at_least += 1,
            Some(Some(meeting)) => {
                let [there, back] = balls.map(|ball| way_home(&ball, meeting.clone(), &step));
                let path = there.zip(back).map(|(there, back)| there.inverse().times(&back));
                return Distance { at_least, path };
            }
        }
    }
    Distance { at_least, path: None }
}

/// Widens the smaller ball by one letter, and gives a point that is now in both. `None` if the budget ends.
fn grow<P: Clone + Eq + Hash>(
    [first, second]: &mut [Ball<P>; 2],
    letters: &[Letter],
    budget: &mut Budget,
    step: &impl Fn(&P, Letter, &mut Budget) -> Option<P>,
) -> Option<Option<P>> {
    let (ball, other) = if first.rim.len() <= second.rim.len() { (first, second) } else { (second, first) };
    for point in core::mem::take(&mut ball.rim) {
        for &letter in letters {
            budget.spend(OVERHEAD)?;
            let next = step(&point, letter, budget)?;
            if !ball.reached.contains_key(&next) {
                ball.reached.insert(next.clone(), letter);
                if other.reached.contains_key(&next) {
                    return Some(Some(next));
                }
                ball.rim.push(next);
            }
        }
    }
    Some(None)
}

/// The letters from `point` to the centre of `ball`.
fn way_home<P: Eq + Hash>(
    ball: &Ball<P>,
    mut point: P,
    step: &impl Fn(&P, Letter, &mut Budget) -> Option<P>,
) -> Option<Word> {
    let (mut way, mut budget) = (Word::default(), Budget(super::Effort::BUDGET));
    while let Some(&letter) = ball.reached.get(&point).filter(|&&letter| letter != 0) {
        way.push(-letter);
        point = step(&point, -letter, &mut budget)?;
    }
    Some(way)
}
