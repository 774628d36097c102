//! The check of the sizes in a `[model]` table.

/// A key, its value, the least and the most that it may be, and the number that must divide it.
pub type Size = (&'static str, usize, usize, usize, usize);

/// Names the first of `sizes` that cannot work.
pub fn check(sizes: impl IntoIterator<Item = Size>) -> Result<(), String> {
    for (key, value, least, most, unit) in sizes {
        if !(least..=most).contains(&value) || !value.is_multiple_of(unit) {
            let divisible = match unit {
                1 => String::new(),
                2 => "even, and ".into(),
                _ => format!("a multiple of {unit}, and "),
            };
            return Err(format!("model.{key} is {value}, but must be {divisible}from {least} to {most}"));
        }
    }
    Ok(())
}
