//! BLEU (Papineni, Roukos, Ward and Zhu, 2002): how much of some translations their references share.

use alloc::collections::BTreeMap;

/// The longest runs of tokens that are compared.
const ORDER: usize = 4;

/// The BLEU of a corpus of (translation, reference) pairs, from 0 to 1, without smoothing.
pub fn bleu<'a, T: Ord + 'a>(pairs: impl IntoIterator<Item = (&'a [T], &'a [T])>) -> f64 {
    let (mut shared, mut written, mut wanted) = ([0; ORDER], [0; ORDER], 0);
    for (translation, reference) in pairs {
        wanted += reference.len();
        for (index, run) in (1..=ORDER).enumerate() {
            // A run of the reference can be matched only once.
            let mut unmatched = BTreeMap::new();
            reference.windows(run).for_each(|tokens| *unmatched.entry(tokens).or_insert(0) += 1);
            for tokens in translation.windows(run) {
                written[index] += 1;
                if let Some(count @ 1..) = unmatched.get_mut(tokens) {
                    *count -= 1;
                    shared[index] += 1;
                }
            }
        }
    }
    if shared.contains(&0) {
        return 0.0;
    }
    let precisions = shared.into_iter().zip(written).map(|(shared, all)| f64::from(shared) / f64::from(all));
    let brevity = (1.0 - wanted as f64 / f64::from(written[0])).min(0.0);
    libm::exp(brevity + precisions.map(libm::log).sum::<f64>() / ORDER as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are sacreBLEU 2.6.0's, with `tokenize="char"` and `smooth_method="none"`.
    #[test]
    fn it_agrees_with_sacrebleu() {
        let corpora: [(&[(&str, &str)], f64); 6] = [
            (&[("[[x,y],z]", "[[x,y],z]")], 1.0),
            (&[("[[x,y],[x,zy]]", "[[x,y],[x,yz]]")], 0.755_818_792_435_054),
            (&[("[x,yz]", "[[x,yz],p]"), ("[[x,y],z]", "[[x,y],Z]")], 0.644_890_537_016_966),
            (&[("[x,y][x,y][x,y]", "[[x,y],z]")], 0.276_687_369_128_219),
            (&[("[x,y]", "[y,x]")], 0.0),
            (&[("", "[x,y]")], 0.0),
        ];
        for (pairs, expected) in corpora {
            let found = bleu(pairs.iter().map(|(ours, theirs)| (ours.as_bytes(), theirs.as_bytes())));
            assert!((found - expected).abs() < 1e-12, "{pairs:?}: {found}");
        }
    }
}
