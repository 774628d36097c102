//! From a row of logits to a choice of the next token.

use rand::RngExt;
use relator_algebra::{Word, random::Random};

use super::encoding::column;

/// Turns `logits` into probabilities in place. The inverse of the last letter of `word` gets none,
/// which keeps every word reduced.
pub fn to_probabilities(logits: &mut [f32], word: &Word, temperature: f32) {
    if let Some(&last) = word.last() {
        logits[column(-last)] = f32::NEG_INFINITY;
    }
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = ((*logit - top) / temperature).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= sum);
}

/// Draws a column from the fewest likeliest ones whose probabilities reach `top_p`.
/// `order` is scratch space.
pub fn nucleus(probabilities: &[f32], top_p: f32, random: &mut Random, order: &mut Vec<usize>) -> usize {
    order.clear();
    order.extend((0..probabilities.len()).filter(|&column| probabilities[column] > 0.0));
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    let mut mass = 0.0;
    let last = order.iter().position(|&column| {
        mass += probabilities[column];
        mass >= top_p
    });
    let kept = &order[..last.map_or(order.len(), |last| last + 1)];
    let mut point = random.random::<f32>() * mass;
    let drawn = kept.iter().find(|&&column| {
        point -= probabilities[column];
        point < 0.0
    });
    *drawn.unwrap_or(&kept[0])
}

#[cfg(test)]
mod tests {
    use relator_algebra::random::seeded;

    use super::*;

    #[test]
    fn the_nucleus_is_renormalised_and_the_tail_is_never_drawn() {
        let (mut random, mut counts) = (seeded(1, 0), [0.0f32; 4]);
        for _ in 0..20_000 {
            counts[nucleus(&[0.15, 0.5, 0.05, 0.3], 0.9, &mut random, &mut vec![])] += 1.0 / 20_000.0;
        }
        assert_eq!(counts[2], 0.0);
        for (count, expected) in counts.iter().zip([0.15 / 0.95, 0.5 / 0.95, 0.0, 0.3 / 0.95]) {
            assert!((count - expected).abs() < 0.01, "{counts:?}");
        }
    }

    #[test]
    fn the_inverse_of_the_last_letter_is_banned() {
        let mut logits = [0.0, 0.0, 9.0, 0.0, 0.0];
        to_probabilities(&mut logits, &vec![1, -2].into(), 1.0);
        assert_eq!(logits, [0.25, 0.25, 0.0, 0.25, 0.25]);
    }
}
