//! A shortest word for an element, in linear time. Compare Elder, "A linear-time algorithm to compute
//! geodesics in solvable Baumslag–Solitar groups" (2010).
//!
//! A word walks up and down the levels with b, and writes a digit of x at each with a. A shortest one
//! goes no lower than it must, and uses the digits 0 and ±1 everywhere but at the top. What is left to
//! choose is the top level and the carries, and one pass over the bits of x chooses them.

use alloc::{vec, vec::Vec};
use core::iter::repeat_n;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{A, B, Element};
use crate::{Letter, Word};

/// The cost of a carry that cannot happen.
const NEVER: usize = usize::MAX / 4;

/// The cheapest way to write an element. Places count up from the `lowest` level.
struct Plan {
    length: usize,
    lowest: i64,
    /// |x|, in units of the lowest level.
    size: UBig,
    top: usize,
    /// For each place up to the top, the fewest letters a below it that leave a carry of 0, and of 1.
    costs: Vec<[usize; 2]>,
}

impl Element {
    /// The length of a shortest word for the element.
    pub fn length(&self) -> usize {
        self.plan().length
    }

    /// A shortest word for the element.
    pub fn geodesic(&self) -> Word {
        let plan = self.plan();
        let mut digits = plan.digits();
        let (bottom, top) = (plan.lowest, plan.lowest + plan.top as i64);
        let a = if self.numerator < IBig::ZERO { -A } else { A };
        let (mut word, mut level) = (Vec::with_capacity(plan.length), 0);
        for stop in if self.level >= 0 { [bottom, top, self.level] } else { [top, bottom, self.level] } {
            loop {
                let digit = core::mem::take(&mut digits[(level - bottom) as usize]);
                word.extend(repeat_n(a * digit.signum(), digit.unsigned_abs() as usize));
                if level == stop {
                    break;
                }
                word.push(if stop > level { B } else { -B });
                level += (stop - level).signum();
            }
        }
        word.into()
    }

    fn plan(&self) -> Plan {
        let lowest = self.level.min(self.exponent).min(0);
        let size = (&self.numerator).unsigned_abs() << (self.exponent - lowest) as usize;
        let (bits, must_reach) = (size.bit_len(), (self.level.max(0) - lowest) as usize);
        let mut costs = Vec::with_capacity(bits.max(must_reach) + 1);
        let ([mut plain, mut carrying], mut best) = ([0, NEVER], (NEVER, 0));
        for place in 0..=bits.max(must_reach) {
            costs.push([plain, carrying]);
            // A top digit of 8 or more is dearer than one more level.
            if place >= must_reach && place + 3 >= bits {
                let walk = 2 * place - self.level.unsigned_abs() as usize;
                best = best.min((plain.min(carrying + 1) + top_digit(&size, place) + walk, place));
            }
            [plain, carrying] = match size.bit(place) {
                false => [plain.min(carrying + 1), carrying + 1],
                true => [plain + 1, (plain + 1).min(carrying)],
            };
        }
        Plan { length: best.0, lowest, size, top: best.1, costs }
    }
}

/// `size` ≫ `place`, where that is below 8.
fn top_digit(size: &UBig, place: usize) -> usize {
    (0..3).map(|above| usize::from(size.bit(place + above)) << above).sum()
}

impl Plan {
    /// The digit at each place, traced back from the top.
    fn digits(&self) -> Vec<Letter> {
        let mut digits = vec![0; self.top + 1];
        let mut carry = Letter::from(self.costs[self.top][1] + 1 < self.costs[self.top][0]);
        digits[self.top] = top_digit(&self.size, self.top) as Letter + carry;
        for place in (0..self.top).rev() {
            let digit = |carry_in: Letter| Letter::from(self.size.bit(place)) + carry_in - 2 * carry;
            let cost = |carry_in: Letter| {
                self.costs[place][carry_in as usize] + digit(carry_in).unsigned_abs() as usize
            };
            let carry_in = Letter::from(cost(1) < cost(0));
            (digits[place], carry) = (digit(carry_in), carry_in);
        }
        digits
    }
}
