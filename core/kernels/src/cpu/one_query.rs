//! Attention for a single query, as in decoding, where a matrix product would spend its time on setting up.

use super::lanes::{add_multiples, softmax};

/// The numbers that a product of a query and a key is first summed to.
const PARTIAL_SUMS: usize = 8;

/// The work for one row. `rows` begin with a key and a value, and `output` starts as zeros.
pub struct OneQuery<'a> {
    pub query: &'a [f32],
    pub rows: &'a [f32],
    pub stride: usize,
    pub output: &'a mut [f32],
    pub log_sums: &'a mut [f32],
}

impl OneQuery<'_> {
    #[inline(always)]
    pub fn attend(self) {
        // The usual sizes become constants, which unrolls the inner loops.
        match self.query.len() / self.log_sums.len() {
            16 => self.attend_with_heads_of(16),
            32 => self.attend_with_heads_of(32),
            size => self.attend_with_heads_of(size),
        }
    }

    #[inline(always)]
    fn attend_with_heads_of(self, size: usize) {
        let OneQuery { query, rows, stride, output, log_sums } = self;
        let (width, keys, scale) = (query.len(), rows.len().div_ceil(stride), (size as f32).sqrt().recip());
        // Taking the rows in order, all heads at once, lets the processor fetch ahead, the values too.
        let mut partial = vec![[0.0; PARTIAL_SUMS]; log_sums.len() * keys]; // [heads, keys]
        for (index, row) in rows.chunks(stride).enumerate() {
            for (head, (query, key)) in query.chunks_exact(size).zip(row.chunks_exact(size)).enumerate() {
                partial[head * keys + index] = partial_products(query, key);
            }
        }
        let mut weights = vec![0.0; keys];
        for (head, (log_sum, partial)) in log_sums.iter_mut().zip(partial.chunks(keys)).enumerate() {
            // Summing across a vector is slow, but this loop is vectorised over the keys.
            for (weight, sums) in weights.iter_mut().zip(partial) {
                *weight = sums.iter().sum::<f32>() * scale;
            }
            *log_sum = softmax(&mut weights);
            let values = rows[width + head * size..].chunks(stride);
            add_multiples(&mut output[head * size..][..size], weights.iter().copied().zip(values));
        }
    }
}

#[inline(always)]
fn partial_products(a: &[f32], b: &[f32]) -> [f32; PARTIAL_SUMS] {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<PARTIAL_SUMS>(), b.as_chunks::<PARTIAL_SUMS>());
    let mut sums = [-0.0; PARTIAL_SUMS];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..PARTIAL_SUMS {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums[0] = a_rest.iter().zip(b_rest).fold(sums[0], |sum, (a, b)| sum + a * b);
    sums
}
