//! Finds a name in a list that is probably no vertex. Any word can name one, so a title, a row of units or a missing
//! value would otherwise join the graph without a word.

use super::content;
use crate::core::{Error, invalid, quote};
use rustc_hash::FxHashMap;

/// How R, pandas and spreadsheets write a value that is missing.
const MISSING: [&str; 8] = ["NA", "NaN", "n/a", "#N/A", "<NA>", "null", "None", "-"];
/// With more words than these, the vertices are named by words on purpose.
const MOST_STRAYS: usize = 4;

/// The message for the first such name.
pub(super) fn doubt(text: &str, labels: &[String]) -> Option<Error> {
    let lines_with = |label: &String| {
        let label = label.clone();
        content(text).filter(move |(_, line)| line.contains(&label)).map(|(number, _)| number)
    };
    let message = |label: &String, cause: String| {
        invalid!(
            "line {}: {} {cause}; if it is a vertex of its own, say so with --graph-format, or in a spec with \
             `graph_format`",
            lines_with(label).next().unwrap_or(1),
            quote(label)
        )
    };
    let starts_with_a_label = content(text).next().is_some_and(|(_, line)| line.contains(char::is_alphabetic));
    if text.starts_with(char::is_numeric)
        && starts_with_a_label
        && let Some((line, _)) = (1..).zip(text.lines()).skip(1).find(|(_, line)| line.trim() == "#")
    {
        return Some(invalid!(
            "line {line}: a lone # ends the list of vertices in the Trivial Graph Format, which is not read; keep only \
             the edges below it, or save the graph as GraphML"
        ));
    }
    let is_tuple = |label: &&String| label.starts_with('(');
    let mut spellings = FxHashMap::default();
    for label in labels.iter().filter(is_tuple) {
        if let Some(other) = spellings.insert(label.replace(' ', ""), label) {
            return Some(message(label, format!("differs from {} only in its blanks", quote(other))));
        }
    }
    let is_word = |label: &&String| !is_tuple(label) && !label.parse().is_ok_and(f64::is_finite);
    let words = Vec::from_iter(labels.iter().filter(is_word).take(MOST_STRAYS + 1));
    if words.len() > MOST_STRAYS || 2 * words.len() >= labels.len() {
        return None;
    }
    // A word that several lines have, such as the `s` and `t` of a flow network, is meant.
    let is_missing = |word: &str| MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing));
    let stray = words.into_iter().find(|word| is_missing(word) || lines_with(word).nth(1).is_none())?;
    Some(message(stray, "stands among numbered vertices, so it may be a title or a missing value".into()))
}
