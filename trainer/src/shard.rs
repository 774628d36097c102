//! `--shard i/N`: one of N parts of a job, for a job array.

use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Shard {
    /// Below `parts`.
    index: usize,
    parts: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    /// Shard N is shard 0, so an array may count from 0 or from 1.
    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let numbers = numbers.filter(|&(index, parts): &(usize, usize)| 0 < parts && index <= parts);
        let shard = numbers.map(|(index, parts)| Shard { index: index % parts, parts });
        shard.ok_or("write i/N, as in 3/8, with i from 0 to N−1 or from 1 to N")
    }
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, parts: 1 };

    /// This shard's numbers below `total`.
    pub fn of(self, total: usize) -> impl ExactSizeIterator<Item = usize> {
        (self.index..total).step_by(self.parts)
    }

    /// This shard's own seed. The large odd step keeps it away from those of neighbouring seeds.
    pub fn seed(self, seed: u64) -> u64 {
        seed.wrapping_add((self.index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}
