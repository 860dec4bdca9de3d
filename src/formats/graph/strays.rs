//! Finds a name in a list that is probably not a vertex. Any word can name one, so a title, a row of units or a
//! missing value would otherwise join the graph unnoticed.

use super::lines::content;
use crate::core::{Error, invalid, quote};
use crate::formats::csv::means_missing;
use rustc_hash::FxHashMap;

/// With more words than these, the vertices are named by words on purpose.
const MOST_STRAYS: usize = 4;

/// The message for the first such name.
pub(super) fn find<'a>(text: &str, labels: &'a [String]) -> Option<Error> {
    let lines_with = |label: &'a String| content(text).filter(move |(_, line)| line.contains(label)).map(|line| line.0);
    let message = |label: &'a String, cause: String| {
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
    let mut without_blanks = FxHashMap::default();
    for label in labels.iter().filter(is_tuple) {
        if let Some(other) = without_blanks.insert(label.replace(' ', ""), label) {
            return Some(message(label, format!("differs from {} only in its blanks", quote(other))));
        }
    }
    let is_word = |label: &&String| !is_tuple(label) && !label.parse().is_ok_and(f64::is_finite);
    let words = Vec::from_iter(labels.iter().filter(is_word).take(MOST_STRAYS + 1));
    if words.len() > MOST_STRAYS || 2 * words.len() >= labels.len() {
        return None;
    }
    // A word that several lines have, such as the `s` and `t` of a flow network, is surely a vertex.
    let is_missing = |word: &str| means_missing(word, &["#N/A", "<NA>", "null", "None", "-"]);
    let stray = words.into_iter().find(|word| is_missing(word) || lines_with(word).nth(1).is_none())?;
    Some(message(stray, "stands among numbered vertices, so it may be a title or a missing value".into()))
}
