//! GML: keys, each followed by a number, a string or a list of more keys in square brackets.

use super::builder::{GraphBuilder, MAX_NESTING};
use super::lines::Cursor;
use crate::core::{Result, invalid, quote, require};
use crate::lights_out::Graph;
use std::borrow::Cow;

#[derive(PartialEq)]
enum Token<'a> {
    Bracket(&'a str),
    Word(&'a str),
    Text(&'a str),
}

fn next_token<'a>(cursor: &mut Cursor<'a>) -> Result<Option<Token<'a>>> {
    loop {
        cursor.skip_to(cursor.rest().trim_start());
        if !cursor.rest().starts_with('#') {
            break;
        }
        cursor.skip_to_line_end();
    }
    let rest = cursor.rest();
    let ends_a_word = |c: char| c.is_whitespace() || "[]\"".contains(c);
    Ok(Some(match rest.chars().next() {
        None => return Ok(None),
        Some('[' | ']') => Token::Bracket(cursor.take(1)),
        Some('"') => {
            let inside = rest[1..].find('"').ok_or_else(|| cursor.never_closes("a quote"))?;
            Token::Text(&cursor.take(inside + 2)[1..=inside])
        }
        Some(_) => Token::Word(cursor.take(rest.find(ends_a_word).unwrap_or(rest.len()))),
    }))
}

/// The list `graph` comes first, or after the name and the version of the program that wrote it.
pub(super) fn has_signature(text: &str) -> bool {
    let mut cursor = Cursor::new(text, 1);
    while let (Ok(Some(Token::Word(key))), Ok(Some(value))) = (next_token(&mut cursor), next_token(&mut cursor)) {
        if !["creator", "version"].contains(&&*key.to_lowercase()) {
            return key.eq_ignore_ascii_case("graph") && value == Token::Bracket("[");
        }
    }
    false
}

/// The keys that matter in the list of a node or an edge.
#[derive(Default)]
struct NodeOrEdge<'a> {
    line: usize,
    id: Option<Cow<'a, str>>,
    label: Option<Cow<'a, str>>,
    /// igraph's word for the label.
    name: Option<Cow<'a, str>>,
    source: Option<Cow<'a, str>>,
    target: Option<Cow<'a, str>>,
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut cursor = Cursor::new(text, 1);
    let mut graph = GraphBuilder::default();
    let mut item = NodeOrEdge::default();
    // The keys of the lists that are open.
    let mut path: Vec<&str> = Vec::new();
    let mut has_graph = false;
    let mut is_directed = false;
    while let Some(token) = next_token(&mut cursor)? {
        let line = cursor.line();
        let key = match token {
            Token::Word(key) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            Token::Bracket("]") if !path.is_empty() => {
                if let ["graph", kind @ ("node" | "edge")] = path[..] {
                    std::mem::take(&mut item).add_to(&mut graph, kind)?;
                }
                path.pop();
                continue;
            }
            _ => return Err(invalid!("line {line}: a key such as `node` or `id` must come next")),
        };
        let known = ["graph", "directed", "node", "edge", "id", "label", "name", "source", "target", "weight"];
        let key = known.into_iter().find(|known| key.eq_ignore_ascii_case(known)).unwrap_or(key);
        let value = match next_token(&mut cursor)? {
            Some(Token::Bracket("[")) => {
                require!(path.len() < MAX_NESTING, "line {line}: the lists are nested over {MAX_NESTING} deep");
                path.push(key);
                match path[..] {
                    ["graph"] => require!(!std::mem::replace(&mut has_graph, true), "line {line} starts another graph"),
                    ["graph", "node" | "edge"] => item.line = line,
                    ["graph", _, .., "graph"] => {
                        return Err(invalid!("line {line}: a graph within a node is not read"));
                    }
                    _ => {}
                }
                continue;
            }
            // An ampersand that starts no entity stands for itself.
            Some(Token::Text(text)) => quick_xml::escape::unescape(text).unwrap_or(text.into()),
            // Only a name may be a bare word. Any other word is the next key, so the value is missing.
            Some(Token::Word(word)) if known[4..9].contains(&key) || word.parse::<f64>().is_ok() => word.into(),
            _ => return Err(invalid!("line {line}: the key {} needs a number, a string or a list", quote(key))),
        };
        let keep = |slot: &mut Option<_>, value| {
            require!(slot.replace(value).is_none(), "line {line}: the key `{key}` is given twice");
            Ok(())
        };
        match (&path[..], key) {
            (["graph"], "directed") => {
                require!(value == "0" || value == "1", "line {line}: `directed` must be 0 or 1");
                is_directed = value == "1";
            }
            (["graph", "node"], "id") => keep(&mut item.id, value)?,
            (["graph", "node"], "label") => keep(&mut item.label, value)?,
            (["graph", "node"], "name") => item.name = Some(value),
            (["graph", "edge"], "source") => keep(&mut item.source, value)?,
            (["graph", "edge"], "target") => keep(&mut item.target, value)?,
            (["graph", "edge"], "weight") => graph.has_weights = true,
            _ => {}
        }
    }
    require!(path.is_empty(), "line {}: the file ends before its lists do; it may be cut short", cursor.line());
    require!(has_graph, "line 1 on has no list `graph [ ... ]`");
    graph.check_all_are_declared()?;
    if !is_directed {
        graph.add_reverse_arcs()?;
    }
    graph.in_declared_order(notes)
}

impl NodeOrEdge<'_> {
    fn add_to(self, graph: &mut GraphBuilder, kind: &str) -> Result<()> {
        let line = self.line;
        match (kind, self.id, self.source.zip(self.target)) {
            ("node", Some(id), _) => graph.declare(&id, self.label.or(self.name).map(Into::into), line).map(drop),
            ("node", None, _) => Err(invalid!("line {line}: the node has no `id`")),
            (_, _, Some((source, target))) => graph.join_ids([&source, &target], true, line),
            (_, _, None) => Err(invalid!("line {line}: the edge needs a `source` and a `target`")),
        }
    }
}
