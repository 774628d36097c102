//! The left normal form Δ^inf·A_1…A_r (Epstein and others, "Word processing in groups", chapter 9).
//!
//! Each factor is a permutation braid other than 1 and Δ, and each pair of neighbours is left-weighted:
//! no crossing can pass from the start of one to the end of the one before. The word is multiplied in a
//! piece at a time, and crossings pass leftwards until a pair does not change. A Δ leaves by the right
//! as soon as it forms, so on most words only the last few factors are touched.

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::Braid;
use crate::notation::MAX_LETTERS;
use crate::{Letter, Word};

/// The most factors times strands that are held at once: 100 MB.
const MAX_CELLS: usize = 25_000_000;

/// The most times that a strand of a factor is visited.
const MAX_STEPS: u64 = 1_000_000_000;

/// Up to this many strands, insertion is quicker than merging.
const INSERTED: usize = 12;

/// A braid and its left normal form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NormalForm {
    /// The word, as it was read.
    pub word: Word,
    /// The number of strands.
    pub strands: usize,
    /// The power of the half twist Δ that comes first.
    pub inf: i64,
    /// The number of factors.
    pub canonical_length: usize,
    /// A positive word for each factor. Equal factors are spelled alike.
    pub factors: Vec<Word>,
}

/// A normal form that is past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NormalFormError {
    /// Written out, it is too long.
    #[error(
        "the normal form has more than {MAX_LETTERS} letters: on n strands, a factor can have n(n-1)/2 of them"
    )]
    Letters,
    /// Its permutations take too much memory.
    #[error("the normal form's factors times its strands come to more than {MAX_CELLS}")]
    Memory,
    /// It takes too long.
    #[error("the normal form takes more than {MAX_STEPS} steps")]
    Steps,
}

/// The left normal form of `braid`.
pub fn normal_form(braid: &Braid) -> Result<NormalForm, NormalFormError> {
    let strands = braid.strands();
    let mut product = Product::of(&braid.word().reduced(), strands, MAX_STEPS)?;
    let (inf, mut room) = (product.twists, MAX_LETTERS);
    let factors = product.ends.chunks_exact_mut(strands).map(|factor| {
        if inf % 2 != 0 {
            turn_over(factor);
        }
        spell(factor, &mut room)
    });
    let factors: Vec<Word> = factors.collect::<Option<_>>().ok_or(NormalFormError::Letters)?;
    Ok(NormalForm { word: braid.word().clone(), strands, inf, canonical_length: factors.len(), factors })
}

/// Whether `word` is trivial, if its normal form takes linear time, as that of most words does.
pub(super) fn is_quickly_trivial(word: &[Letter], strands: usize) -> Option<bool> {
    let product = Product::of(word, strands, 16 * word.len() as u64 * strands as u64).ok()?;
    Some(product.twists == 0 && product.ends.is_empty())
}

/// A strand where two factors meet: its start in the first, counted from the right, and its end in the
/// second. Two neighbours can cross in the first instead of the second when both numbers fall.
type Joint = [u32; 2];

/// A_1…A_r·Δ^twists.
struct Product {
    strands: usize,
    /// For each factor in turn, the position at which each strand ends, counted from 0.
    ends: Vec<u32>,
    twists: i64,
    steps: u64,
    joints: Vec<Joint>,
    spare: Vec<[Joint; 2]>,
}

impl Product {
    fn of(mut word: &[Letter], strands: usize, most_steps: u64) -> Result<Product, NormalFormError> {
        let joints = vec![[0; 2]; strands];
        let mut product =
            Product { strands, ends: Vec::new(), twists: 0, steps: 0, joints, spare: Vec::new() };
        while !word.is_empty() {
            word = &word[product.append_piece(word)..];
            product.restore_weights();
            if product.ends.len() > MAX_CELLS {
                return Err(NormalFormError::Memory);
            }
            if product.steps > most_steps {
                return Err(NormalFormError::Steps);
            }
        }
        Ok(product)
    }

    /// Appends the first letters of `word`, as many as have one sign and cross no two strands twice,
    /// and gives their number. Negative ones make the factor P⁻¹Δ, and leave a Δ⁻¹.
    fn append_piece(&mut self, word: &[Letter]) -> usize {
        let (strands, positive) = (self.strands, word[0] > 0);
        for (position, joint) in (0..).zip(&mut self.joints) {
            joint[0] = position;
        }
        let mut taken = 0;
        for letter in word.iter().take_while(|letter| (**letter > 0) == positive) {
            let index = letter.unsigned_abs() as usize;
            let right = if self.twists % 2 == 0 { index } else { strands - index };
            if self.joints[right - 1][0] > self.joints[right][0] {
                break;
            }
            self.joints.swap(right - 1, right);
            taken += 1;
        }
        let start = self.ends.len();
        self.ends.resize(start + strands, 0);
        for (end, &[strand, _]) in self.joints.iter().enumerate() {
            self.ends[start + strand as usize] = (if positive { end } else { strands - 1 - end }) as u32;
        }
        self.twists -= i64::from(!positive);
        self.steps += strands as u64;
        taken
    }

    /// Makes the factors a normal form again, after one was appended.
    fn restore_weights(&mut self) {
        let strands = self.strands;
        let mut start = self.ends.len() - strands;
        loop {
            if self.ends[start..start + strands].is_sorted_by(|left, right| left > right) {
                self.ends.drain(start..start + strands);
                self.ends[start..].chunks_exact_mut(strands).for_each(turn_over);
                self.twists += 1;
                break;
            }
            if start == 0 || !self.weigh_left(start - strands) {
                break;
            }
            start -= strands;
        }
        if self.ends.rchunks_exact(strands).next().is_some_and(<[u32]>::is_sorted) {
            self.ends.truncate(self.ends.len() - strands);
        }
    }

    /// Passes every crossing that it can to the factor at `start` from the next. Says whether any passed.
    fn weigh_left(&mut self, start: usize) -> bool {
        let (first, second) = self.ends[start..start + 2 * self.strands].split_at_mut(self.strands);
        for (from_right, &middle) in (0..).zip(first.iter().rev()) {
            self.joints[middle as usize] = [from_right, second[middle as usize]];
        }
        self.steps += self.strands as u64;
        if !self.joints.windows(2).any(|pair| passes(pair[1], pair[0])) {
            return false;
        }
        settle(&mut self.joints, &mut self.spare);
        for (middle, &[from_right, end]) in self.joints.iter().enumerate() {
            first[self.strands - 1 - from_right as usize] = middle as u32;
            second[middle] = end;
        }
        true
    }
}

fn passes(right: Joint, left: Joint) -> bool {
    right[0] < left[0] && right[1] < left[1]
}

/// Swaps neighbours until none [`passes`] another. The order of the swaps does not matter, so this is
/// Thurston's merge sort, which takes n·log(n) steps however many swaps there are.
fn settle(joints: &mut [Joint], spare: &mut Vec<[Joint; 2]>) {
    if joints.len() <= INSERTED {
        for mut place in 1..joints.len() {
            while place > 0 && passes(joints[place], joints[place - 1]) {
                joints.swap(place - 1, place);
                place -= 1;
            }
        }
        return;
    }
    let middle = joints.len() / 2;
    settle(&mut joints[..middle], spare);
    settle(&mut joints[middle..], spare);
    if !passes(joints[middle], joints[middle - 1]) {
        return;
    }
    // The left half as a stack, each joint with the least numbers from there to the middle.
    let mut least = [u32::MAX; 2];
    spare.extend(joints[..middle].iter().rev().map(|&joint| {
        least = [least[0].min(joint[0]), least[1].min(joint[1])];
        [joint, least]
    }));
    let (mut place, mut right) = (0, middle);
    while let Some([left, least]) = spare.pop() {
        while right < joints.len() && passes(joints[right], least) {
            joints[place] = joints[right];
            (place, right) = (place + 1, right + 1);
        }
        joints[place] = left;
        place += 1;
    }
}

/// Conjugates a factor by Δ, which exchanges σ_i and σ_{n−i}.
fn turn_over(factor: &mut [u32]) {
    let last = factor.len() as u32 - 1;
    factor.reverse();
    factor.iter_mut().for_each(|end| *end = last - *end);
}

/// A positive word for `factor`, found by sorting it, if there is `room` for the letters.
fn spell(factor: &mut [u32], room: &mut usize) -> Option<Word> {
    let mut word = Word::default();
    for mut place in 1..factor.len() {
        while place > 0 && factor[place] < factor[place - 1] {
            *room = room.checked_sub(1)?;
            word.push(place as Letter);
            factor.swap(place - 1, place);
            place -= 1;
        }
    }
    Some(word)
}
