//! Attention for a single query, as in decoding.
//!
//! Its time goes into reading the keys and values, so it takes them in order, all heads at once,
//! where a matrix product would stride through them head by head.

use pulp::Simd;

use super::lanes::softmax;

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
    fn with_simd<S: Simd>(self, simd: S) {
        // The usual sizes become constants, which unrolls the inner loops.
        match self.query.len() / self.log_sums.len() {
            16 => self.attend(simd, 16),
            32 => self.attend(simd, 32),
            size => self.attend(simd, size),
        }
    }
}

impl OneQuery<'_> {
    #[inline(always)]
    fn attend(self, simd: impl Simd, size: usize) {
        let OneQuery { query, rows, stride, output, log_sums } = self;
        let (width, keys, scale) = (query.len(), rows.len().div_ceil(stride), (size as f32).sqrt().recip());
        let mut weights = vec![0.0; log_sums.len() * keys]; // [heads, keys]
        for (index, row) in rows.chunks(stride).enumerate() {
            for (head, (query, key)) in query.chunks_exact(size).zip(row.chunks_exact(size)).enumerate() {
                weights[head * keys + index] = dot(simd, query, key) * scale;
            }
        }
        for (scores, log_sum) in weights.chunks_exact_mut(keys).zip(log_sums) {
            *log_sum = softmax(scores);
        }
        for (index, row) in rows.chunks(stride).enumerate() {
            for (head, (sums, value)) in
                output.chunks_exact_mut(size).zip(row[width..].chunks_exact(size)).enumerate()
            {
                add_scaled(simd, sums, weights[head * keys + index], value);
            }
        }
    }
}

// Left to itself, the compiler does not vectorise loops as short as these two.

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (S::as_simd_f32s(a), S::as_simd_f32s(b));
    let mut sums = simd.splat_f32s(0.0);
    for (&a, &b) in a.iter().zip(b) {
        sums = simd.mul_add_e_f32s(a, b, sums);
    }
    simd.reduce_sum_f32s(sums) + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sums: &mut [f32], factor: f32, terms: &[f32]) {
    let ((sums, sums_rest), (terms, terms_rest)) = (S::as_mut_simd_f32s(sums), S::as_simd_f32s(terms));
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = simd.mul_add_e_f32s(simd.splat_f32s(factor), term, *sum);
    }
    sums_rest.iter_mut().zip(terms_rest).for_each(|(sum, term)| *sum += factor * term);
}
