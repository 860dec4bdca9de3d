//! Node-link JSON, as networkx and D3 write it: a list `nodes`, and a list `edges` or `links`.

use super::builder::{GraphBuilder, MAX_NESTING};
use super::lines::{Cursor, at_line};
use crate::core::{Result, invalid, printable};
use crate::lights_out::Graph;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(default)]
    directed: bool,
    nodes: Vec<Node<'a>>,
    #[serde(borrow, alias = "links")]
    edges: Vec<Edge<'a>>,
}

#[derive(Deserialize)]
struct Node<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Edge<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    target: &'a RawValue,
    weight: Option<IgnoredAny>,
}

pub(super) fn has_signature(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let document: Document = serde_json::from_str(text).map_err(|cause| {
        let reason = printable(&cause.to_string());
        invalid!("line {}: it is not node-link JSON with `nodes` and `edges`: {reason}", cause.line())
    })?;
    // The values of a list come in the order of the text, so their lines are counted as they come.
    let mut cursor = Cursor::new(text, 1);
    let mut name_of = |value: &RawValue| -> Result<(String, usize)> {
        let offset = text.as_bytes().element_offset(&value.get().as_bytes()[0]).expect("it is a part of the text");
        let line = cursor.move_to(offset);
        let too_deep = |_| at_line(line)(invalid!("the id is nested over {MAX_NESTING} deep, or is no valid value"));
        Ok((as_in_python(&serde_json::from_str(value.get()).map_err(too_deep)?), line))
    };
    let mut graph = GraphBuilder::default();
    for (index, node) in document.nodes.iter().enumerate() {
        // D3 knows a node without an id by its place in the list.
        let (id, line) = node.id.map_or_else(|| Ok((index.to_string(), 1)), &mut name_of)?;
        let name = node.name.filter(|_| node.id.is_none()).map(&mut name_of).transpose()?;
        graph.declare(&id, name.map(|(name, _)| name), line)?;
    }
    for edge in &document.edges {
        let (source, line) = name_of(edge.source)?;
        graph.join_ids([&source, &name_of(edge.target)?.0], document.directed, line)?;
    }
    graph.check_all_are_declared()?;
    graph.has_weights = document.edges.iter().any(|edge| edge.weight.is_some());
    graph.in_declared_order(notes)
}

/// An id as Python prints it. A tuple became a list when it was saved.
fn as_in_python(id: &Value) -> String {
    let within = |item: &Value| item.as_str().map_or_else(|| as_in_python(item), |text| format!("'{text}'"));
    match id {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("({})", Vec::from_iter(items.iter().map(within)).join(", ")),
        other => other.to_string(),
    }
}
