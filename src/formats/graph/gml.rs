//! GML: keys, each followed by a number, a string or a list of more keys in square brackets.

use super::builder::{GraphBuilder, MAX_NESTING};
use super::lines::Cursor;
use crate::core::{Result, invalid, quote, require};
use crate::lights_out::Graph;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// A bracket, a word, or a string with its quotes.
fn next_token<'a>(cursor: &mut Cursor<'a>) -> Result<Option<&'a str>> {
    cursor.skip_to(cursor.rest().trim_start());
    while cursor.rest().starts_with('#') {
        cursor.skip_to_line_end();
        cursor.skip_to(cursor.rest().trim_start());
    }
    let rest = cursor.rest();
    let ends_a_word = |c: char| c.is_whitespace() || "[]\"".contains(c);
    let length = match rest.chars().next() {
        None => return Ok(None),
        Some('[' | ']') => 1,
        Some('"') => 2 + rest[1..].find('"').ok_or_else(|| cursor.never_closes("a quote"))?,
        Some(_) => rest.find(ends_a_word).unwrap_or(rest.len()),
    };
    Ok(Some(cursor.take(length)))
}

/// The list `graph` comes first, or after the name and the version of the program that wrote it.
pub(super) fn has_signature(text: &str) -> bool {
    let mut cursor = Cursor::new(text, 1);
    while let (Ok(Some(key)), Ok(Some(value))) = (next_token(&mut cursor), next_token(&mut cursor)) {
        if !["creator", "version"].contains(&&*key.to_lowercase()) {
            return key.eq_ignore_ascii_case("graph") && value == "[";
        }
    }
    false
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut cursor = Cursor::new(text, 1);
    let mut graph = GraphBuilder::default();
    // The values of the node or the edge that is open, by their keys.
    let mut item: FxHashMap<&str, Cow<str>> = FxHashMap::default();
    let mut item_line = 0;
    // The keys of the lists that are open.
    let mut path: Vec<&str> = Vec::new();
    let mut has_graph = false;
    let mut is_directed = false;
    while let Some(key) = next_token(&mut cursor)? {
        let line = cursor.line;
        if key == "]" && !path.is_empty() {
            if let ["graph", kind @ ("node" | "edge")] = path[..] {
                add_item(&mut graph, kind, &item, item_line)?;
                item.clear();
            }
            path.pop();
            continue;
        }
        let is_key = key.starts_with(|c: char| c.is_alphabetic() || c == '_');
        require!(is_key, "line {line}: a key such as `node` or `id` must come next");
        let known = ["graph", "directed", "node", "edge", "id", "label", "name", "source", "target", "weight"];
        let key = known.into_iter().find(|known| key.eq_ignore_ascii_case(known)).unwrap_or(key);
        let value = match next_token(&mut cursor)? {
            Some("[") => {
                require!(path.len() < MAX_NESTING, "line {line}: the lists are nested over {MAX_NESTING} deep");
                path.push(key);
                match path[..] {
                    ["graph"] => require!(!std::mem::replace(&mut has_graph, true), "line {line} starts another graph"),
                    ["graph", "node" | "edge"] => item_line = line,
                    ["graph", _, ..] => require!(key != "graph", "line {line}: a graph within a node is not read"),
                    _ => {}
                }
                continue;
            }
            // An ampersand that starts no entity stands for itself.
            Some(string) if string.starts_with('"') => {
                let text = string.trim_matches('"');
                quick_xml::escape::unescape(text).unwrap_or(text.into())
            }
            // Only a name may be a bare word. Any other word is the next key, so the value is missing.
            Some(word) if word != "]" && known[4..9].contains(&key) || word.parse::<f64>().is_ok() => word.into(),
            _ => return Err(invalid!("line {line}: the key {} needs a number, a string or a list", quote(key))),
        };
        match (&path[..], key) {
            (["graph"], "directed") => {
                require!(value == "0" || value == "1", "line {line}: `directed` must be 0 or 1");
                is_directed = value == "1";
            }
            (["graph", "node"], "id" | "label") | (["graph", "edge"], "source" | "target") => {
                require!(item.insert(key, value).is_none(), "line {line}: the key `{key}` is given twice");
            }
            (["graph", "node"], "name") => _ = item.insert(key, value),
            (["graph", "edge"], "weight") => graph.has_weights = true,
            _ => {}
        }
    }
    require!(path.is_empty(), "line {}: the file ends before its lists do; it may be cut short", cursor.line);
    require!(has_graph, "line 1 on has no list `graph [ ... ]`");
    graph.check_all_are_declared()?;
    if !is_directed {
        graph.add_reverse_arcs()?;
    }
    graph.in_declared_order(notes)
}

fn add_item(graph: &mut GraphBuilder, kind: &str, item: &FxHashMap<&str, Cow<str>>, line: usize) -> Result<()> {
    if kind == "edge" {
        let ends = item.get("source").zip(item.get("target"));
        let (source, target) = ends.ok_or_else(|| invalid!("line {line}: the edge needs a `source` and a `target`"))?;
        return graph.join_ids([source, target], true, line);
    }
    let id = item.get("id").ok_or_else(|| invalid!("line {line}: the node has no `id`"))?;
    // `name` is igraph's word for the label.
    graph.declare(id, item.get("label").or(item.get("name")).map(Cow::to_string), line).map(drop)
}
