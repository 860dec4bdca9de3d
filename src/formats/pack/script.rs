//! Finds the list of levels in a JavaScript file, without running it.

use crate::core::{Result, invalid, require};
use serde_json::Value;

/// Far deeper than any level. The JSON5 reader recurses.
const MAX_DEPTH: usize = 32;

/// The one list of objects with a `map` that the text holds. None if it has no such list.
pub(super) fn levels(text: &str) -> Result<Option<Value>> {
    let marks = marks(text);
    let mut lists = Vec::new();
    let mut stray = None;
    let mut next = 0;
    while next < marks.len() {
        let opens_list = matches!(marks[next..], [(_, '['), (_, '{'), (_, ':'), ..]);
        let length = if opens_list { bracketed(&marks[next..]).count() } else { 1 };
        let span = marks[next].0..marks[next + length - 1].0 + 1;
        if opens_list && text[span.clone()].to_ascii_lowercase().contains("map") {
            lists.push((span, bracketed(&marks[next..]).max().unwrap_or(0)));
        }
        if let [(at, ':'), (_, '['), (_, '['), (_, '{'), ..] = marks[next..]
            && text[..at].trim_end_matches([' ', '"', '\'']).ends_with("map")
        {
            stray.get_or_insert(at);
        }
        next += length;
    }
    let line = |offset: usize| 1 + text[..offset].matches('\n').count();
    if let Some(at) = stray {
        return Err(invalid!("line {} has a level outside the list; write all levels as one list", line(at)));
    }
    if let Some((second, _)) = lists.get(1) {
        return Err(invalid!("line {} starts a second list of levels; keep one in a file", line(second.start)));
    }
    let Some((span, depth)) = lists.pop() else { return Ok(None) };
    require!(depth <= MAX_DEPTH, "the list at line {} is nested too deeply", line(span.start));
    // The blank lines keep the numbers in a message right.
    let list = "\n".repeat(line(span.start) - 1) + &text[span];
    json5::from_str(&list).map(Some).map_err(|cause| invalid!("the list of levels is not plain data: {cause}"))
}

/// The brackets and the signs between keys and values that lie outside strings and comments, with their offsets.
fn marks(text: &str) -> Vec<(usize, char)> {
    let mut marks = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let past = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            '"' | '\'' => {
                let mut is_escaped = false;
                let ends = |c: char| {
                    let is_end = !is_escaped && (c == first || c == '\n');
                    is_escaped = !is_escaped && c == '\\';
                    is_end
                };
                rest[1..].find(ends).map_or(rest.len(), |at| at + 2)
            }
            _ => first.len_utf8(),
        };
        marks.extend("[]{}:=".contains(first).then_some((text.len() - rest.len(), first)));
        rest = &rest[length..];
    }
    marks
}

/// The depth at each mark, up to the bracket that closes the first.
fn bracketed(marks: &[(usize, char)]) -> impl Iterator<Item = usize> {
    marks.iter().enumerate().scan(0, |depth, (index, &(_, mark))| {
        (index == 0 || *depth > 0).then(|| {
            *depth = *depth + usize::from(matches!(mark, '[' | '{')) - usize::from(matches!(mark, ']' | '}'));
            *depth
        })
    })
}
