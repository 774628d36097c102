//! Help with settings: the key that was meant, and the comments that explain each one.

use std::collections::HashMap;

/// The candidate whose name is nearest to `typed`, if it is near enough to be a slip.
pub fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |key: &str| {
        let name = key.rsplit('.').next().unwrap_or(key);
        let (slips, allowed) = (strsim::osa_distance(&typed, name), typed.len().div_ceil(3));
        let is_part = typed.len().min(name.len()) >= 4 && (name.contains(&typed) || typed.contains(name));
        if slips <= allowed { Some(slips) } else { is_part.then_some(allowed + 1) }
    };
    candidates
        .filter_map(|key| Some((distance(key)?, key)))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, key)| key)
}

/// The dotted key that was meant, if `error` is serde's "unknown field `typed`, expected … in `table`".
/// The right name in the wrong table is found among all `keys`.
pub fn meant_key(error: &str, keys: Vec<String>) -> Option<String> {
    let (typed, rest) = error.strip_prefix("unknown field `")?.split_once('`')?;
    let (expected, table) = rest.rsplit_once(" in `").unwrap_or((rest, ""));
    let siblings =
        expected.split('`').skip(1).step_by(2).map(|name| joined(table.trim_end_matches('`'), name));
    let siblings: Vec<String> = siblings.collect();
    let misplaced = keys.iter().find(|key| key.rsplit('.').next() == Some(typed)).map(String::as_str);
    let among = |keys| nearest(typed, <[String]>::iter(keys).map(String::as_str));
    misplaced.or_else(|| among(&siblings)).or_else(|| among(&keys)).map(String::from)
}

pub fn joined(table: &str, key: &str) -> String {
    if table.is_empty() { key.into() } else { format!("{table}.{key}") }
}

/// Each line of `toml`, with the dotted key or table that it begins.
fn keyed_lines(toml: &str) -> impl Iterator<Item = (&str, Option<String>)> {
    let mut table = "";
    toml.lines().map(move |line| {
        if line.starts_with('[') {
            table = line.trim_matches(['[', ']']);
            return (line, Some(table.to_owned()));
        }
        (line, line.split_once(" = ").filter(|_| !line.starts_with('#')).map(|(key, _)| joined(table, key)))
    })
}

/// `toml`, with the comments that stand above the same keys in `defaults`. A comment that stands above no key
/// shows an optional one, and stays below the key before it.
pub fn commented(toml: &str, defaults: &str) -> String {
    let (mut above, mut below) = (HashMap::new(), HashMap::<String, String>::new());
    let (mut pending, mut last) = (String::new(), None);
    for (line, key) in keyed_lines(defaults) {
        match key {
            Some(key) => drop(above.insert(last.insert(key).clone(), std::mem::take(&mut pending))),
            None if line.starts_with('#') => pending += &format!("{line}\n"),
            None => {
                let comment = std::mem::take(&mut pending);
                if let Some(key) = last.clone().filter(|_| !comment.is_empty()) {
                    *below.entry(key).or_default() += &format!("\n{}", comment.trim_end());
                }
            }
        }
    }
    let lines = keyed_lines(toml).map(|(line, key)| {
        let [above, below] = [&mut above, &mut below].map(|all| all.remove(key.as_ref()?));
        above.unwrap_or_default() + line + &below.unwrap_or_default()
    });
    lines.collect::<Vec<_>>().join("\n")
}
