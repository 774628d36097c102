//! Slice arithmetic in forms that the compiler vectorises, and the split of work among threads.

/// Runs `work` on each numbered task, in parallel where there are threads and more than one task.
pub fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(usize, T) + Sync) {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        let tasks: Vec<T> = tasks.collect();
        tasks.into_par_iter().enumerate().for_each(|(number, task)| work(number, task));
    }
    #[cfg(not(feature = "threads"))]
    tasks.enumerate().for_each(|(number, task)| work(number, task));
}

/// Eight running sums, because the compiler may not reorder a single one.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let halves: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
    let sum = (halves[0] + halves[2]) + (halves[1] + halves[3]);
    a_rest.iter().zip(b_rest).fold(sum, |sum, (a, b)| sum + a * b)
}

/// Folds `values` in eight lanes at once, and then across the lanes.
#[inline(always)]
fn fold(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let mut lanes = [start; 8];
    for chunk in chunks {
        for lane in 0..8 {
            lanes[lane] = combine(lanes[lane], chunk[lane]);
        }
    }
    lanes.iter().chain(rest).fold(start, |folded, &value| combine(folded, value))
}

/// Turns scores into weights in place, and returns the logarithm of the denominator.
pub fn softmax(scores: &mut [f32]) -> f32 {
    struct Softmax<'a>(&'a mut [f32]);

    impl pulp::WithSimd for Softmax<'_> {
        type Output = f32;

        // Inlined, this is compiled once for each width of vector that the processor may have.
        #[inline(always)]
        fn with_simd<S: pulp::Simd>(self, _: S) -> f32 {
            let top = fold(self.0, f32::MIN, |a, b| if a > b { a } else { b });
            for score in &mut *self.0 {
                *score = exp(*score - top);
            }
            let sum = fold(self.0, 0.0, |a, b| a + b);
            for weight in self.0 {
                *weight *= sum.recip();
            }
            top + sum.ln()
        }
    }

    pulp::Arch::new().dispatch(Softmax(scores))
}

/// eˣ for x up to about 0, within 4 parts in a million, without the call that stops vectorisation.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding 1.5 · 2²³ rounds to an integer and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The floor keeps later products clear of subnormal numbers, which are slow.
    let x = if x < -40.0 { -40.0 } else { x };
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series =
        1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits((shifted.to_bits() << 23).wrapping_add(1.0f32.to_bits()))
}
