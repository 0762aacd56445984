//! Comparing names as people type them.

use alloc::string::String;
use alloc::vec::Vec;

/// The characters of a name that matter: no case, spaces, underscores or inner hyphens.
pub(crate) fn significant(name: &str) -> impl Iterator<Item = char> {
    let name = name.trim();
    // A hyphen at the end is the key itself, as in `-` and `Numpad -`.
    let is_key = move |at: usize| at + 1 == name.len();
    name.char_indices()
        .filter(move |&(at, c)| !(c.is_whitespace() || c == '_' || (c == '-' && !is_key(at))))
        .flat_map(|(_, c)| c.to_lowercase())
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    significant(a).eq(significant(b))
}

/// The most characters of a player's text that a message repeats or a search compares.
const EXCERPT_CHARS: usize = 60;

/// `text`, shortened and without control characters, for a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut chars = text.trim().chars().map(printable);
    let mut short: String = chars.by_ref().take(EXCERPT_CHARS).collect();
    if chars.next().is_some() {
        short.push_str("...");
    }
    short
}

/// The first candidate with the least edit distance from `word`, and that distance.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, usize)> {
    let letters = |name| significant(name).take(EXCERPT_CHARS).collect::<Vec<char>>();
    let word = letters(word);
    candidates
        .into_iter()
        .map(|candidate| (candidate, edit_distance(&word, &letters(candidate))))
        .min_by_key(|&(_, distance)| distance)
}

/// Swapping two neighbours counts as one edit. (strsim has this, but needs `std`.)
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let width = b.len() + 1;
    let mut cost = Vec::with_capacity((a.len() + 1) * width);
    cost.extend(0..width);
    for (i, &from) in a.iter().enumerate() {
        cost.push(i + 1);
        for (j, &to) in b.iter().enumerate() {
            let diagonal = i * width + j;
            let replace = cost[diagonal] + usize::from(from != to);
            let mut best = replace.min(cost[diagonal + 1].min(cost[diagonal + width]) + 1);
            if i > 0 && j > 0 && from == b[j - 1] && to == a[i - 1] {
                best = best.min(cost[diagonal - width - 1] + 1);
            }
            cost.push(best);
        }
    }
    cost[cost.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_edit_costs_one() {
        for (a, b, expected) in [
            ("space", "space", 0),
            ("spce", "space", 1),
            ("spaace", "space", 1),
            ("spice", "space", 1),
            ("psace", "space", 1),
            ("spaec", "space", 1),
            ("psaec", "space", 2),
            ("", "abc", 3),
            ("abc", "", 3),
            ("ab", "ca", 2),
            ("ab", "bc", 2),
            ("kitten", "sitting", 3),
        ] {
            assert_eq!(nearest(a, [b]), Some((b, expected)), "{a} to {b}");
        }
    }
}
