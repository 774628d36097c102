//! The figures in Tables 2, 3 and 4 of the paper on WPNet.

use relator_algebra::word::Group;
use relator_algebra::word::tasks::{BUCKETS, ChoiceRow, Labels, LengthRow, NOISES, TRIPLET_LENGTHS, Variant};
use relator_models::word::Kind;

/// An accuracy, with its mean margin or its mean error.
pub type Figure = (f64, f64);

/// For BS(1,2) and for the Artin group, row by row.
type Table = [&'static [Figure]; 2];

#[rustfmt::skip]
const TABLE_2: Table = [
    &[(0.97, 0.565), (0.976, 0.599), (1.0, 0.537), (1.0, 0.428), (1.0, 0.347),
      (0.975, 0.328), (0.945, 0.298), (0.861, 0.224), (0.799, 0.191), (0.749, 0.179)],
    &[(1.0, 0.744), (1.0, 0.585), (1.0, 0.471), (0.98, 0.356), (0.96, 0.310)],
];

#[rustfmt::skip]
const TABLE_3: Table = [
    &[(0.95, 0.14), (0.98, 0.05), (0.91, 0.17), (0.93, 0.16), (0.86, 0.18),
      (0.76, 0.27), (0.67, 0.39), (0.76, 0.25), (0.64, 0.46), (0.57, 0.57)],
    &[(0.73, 3.18), (0.90, 0.20), (0.96, 0.08), (1.0, 0.0), (0.97, 0.06),
      (0.95, 0.10), (0.94, 0.12), (0.90, 0.20), (0.96, 0.08), (0.76, 0.52)],
];

const TABLE_4: Table = [
    &[(0.992, 1.706), (0.984, 1.320), (0.976, 0.709), (0.974, 0.162), (0.978, 0.085)],
    &[(0.99, 1.112), (0.98, 1.050), (0.98, 0.985), (0.98, 1.053), (0.97, 1.035)],
];

fn column(table: Table, group: &Group) -> Option<&'static [Figure]> {
    ["bs12", "artin101"].iter().position(|name| *name == group.text()).map(|at| table[at])
}

/// The paper's figure for this row of Table 2 or 4, if it has one.
pub fn choice(group: &Group, kind: Kind, row: &ChoiceRow) -> Option<Figure> {
    let (table, lengths): (_, &[usize]) =
        if kind == Kind::Attack { (TABLE_4, &NOISES) } else { (TABLE_2, &TRIPLET_LENGTHS) };
    let at = lengths.iter().position(|&length| length == row.length && row.variant == Variant::Paper)?;
    column(table, group)?.get(at).copied()
}

/// The mean of the paper's figures for the buckets in this row of Table 3.
pub fn length(group: &Group, row: &LengthRow) -> Option<Figure> {
    let [least, most] = row.bucket;
    let figures = BUCKETS.iter().zip(column(TABLE_3, group).filter(|_| row.labels == Labels::Paper)?);
    let within: Vec<&Figure> = figures
        .filter(|(bucket, _)| (least..=most).contains(bucket.end()))
        .map(|(_, figure)| figure)
        .collect();
    let mean = |part: fn(&&Figure) -> f64| within.iter().map(part).sum::<f64>() / within.len() as f64;
    Some((mean(|figure| figure.0), mean(|figure| figure.1)))
}
