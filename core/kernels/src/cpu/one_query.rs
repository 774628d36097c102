//! Attention for a single query, as in decoding.
//!
//! Its time goes into reading the keys and values, so it takes them in order, all heads at once,
//! where a matrix product would stride through them head by head.

use super::lanes::{dot, softmax};

/// The work for one row. `rows` begin with a key and a value, and `output` starts as zeros.
pub struct OneQuery<'a> {
    pub query: &'a [f32],
    pub rows: &'a [f32],
    pub stride: usize,
    pub output: &'a mut [f32],
    pub log_sums: &'a mut [f32],
}

impl pulp::WithSimd for OneQuery<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        // The usual sizes become constants, which unrolls the inner loops.
        match self.query.len() / self.log_sums.len() {
            16 => self.attend(16),
            32 => self.attend(32),
            size => self.attend(size),
        }
    }
}

impl OneQuery<'_> {
    #[inline(always)]
    fn attend(self, size: usize) {
        let OneQuery { query, rows, stride, output, log_sums } = self;
        let (width, keys, scale) = (query.len(), rows.len().div_ceil(stride), (size as f32).sqrt().recip());
        let mut weights = vec![0.0; log_sums.len() * keys]; // [heads, keys]
        for (index, row) in rows.chunks(stride).enumerate() {
            for (head, (query, key)) in query.chunks_exact(size).zip(row.chunks_exact(size)).enumerate() {
                weights[head * keys + index] = dot(query, key) * scale;
            }
        }
        for (scores, log_sum) in weights.chunks_exact_mut(keys).zip(log_sums) {
            *log_sum = softmax(scores);
        }
        for (index, row) in rows.chunks(stride).enumerate() {
            for (head, (sums, value)) in
                output.chunks_exact_mut(size).zip(row[width..].chunks_exact(size)).enumerate()
            {
                let weight = weights[head * keys + index];
                for (sum, value) in sums.iter_mut().zip(value) {
                    *sum += weight * value;
                }
            }
        }
    }
}
