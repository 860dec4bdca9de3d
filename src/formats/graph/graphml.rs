//! GraphML. Of XML's entities it reads only the five standard ones and numbered characters, so it opens nothing else.

use super::builder::{GraphBuilder, MAX_NESTING};
use super::lines::{Cursor, at_line};
use crate::core::{Error, Result, invalid, is_digits, printable, quote, require};
use crate::lights_out::Graph;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::fmt::Display;

pub(super) fn has_signature(text: &str) -> bool {
    ["<?xml", "<graphml", "<!--", "<!DOCTYPE"].iter().any(|start| text.trim_start().starts_with(start))
}

fn not_xml(cause: impl Display) -> Error {
    invalid!("it is not well-formed XML: {}", printable(&cause.to_string()))
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = element.try_get_attribute(name).map_err(not_xml)?;
    found.map(|found| found.normalized_value(XmlVersion::Explicit1_0).map(Into::into).map_err(not_xml)).transpose()
}

fn required(element: &BytesStart, name: &str) -> Result<String> {
    attribute(element, name)?.ok_or_else(|| invalid!("the <{}> has no `{name}`", element.local_name().into_inner()))
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    Graph,
    Node,
    /// The data of a node that holds its name.
    Name,
    Other,
}

#[derive(Default)]
struct GraphMlState {
    graph: GraphBuilder,
    /// The elements that are open.
    path: Vec<Element>,
    /// None until the graph begins.
    is_directed: Option<bool>,
    /// The id of the key that holds the names of nodes.
    name_key: Option<String>,
    /// The node that is open: its id and its line.
    node: (String, usize),
    node_name: String,
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut reader = Reader::from_str(text);
    let mut document = GraphMlState::default();
    let mut cursor = Cursor::new(text, 1);
    loop {
        let line = cursor.move_to(reader.buffer_position() as usize);
        let is_in_name = document.path.last() == Some(&Element::Name);
        match reader.read_event().map_err(not_xml).map_err(at_line(line))? {
            Event::Start(element) => document.open(&element, line)?,
            Event::Empty(element) => document.open(&element, line).and_then(|()| document.close())?,
            Event::End(_) => document.close()?,
            Event::DocType(declaration) => require!(
                !declaration.xml10_content().contains("<!ENTITY"),
                "line {line}: the file defines XML entities, and only the five standard ones are read"
            ),
            Event::Text(part) if is_in_name => document.node_name += &part.xml10_content(),
            Event::CData(part) if is_in_name => document.node_name += &part.xml10_content(),
            Event::GeneralRef(name) if is_in_name => {
                let entity = format!("&{};", name.xml10_content());
                document.node_name += &quick_xml::escape::unescape(&entity).map_err(not_xml).map_err(at_line(line))?;
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let line = cursor.line;
    require!(document.path.is_empty(), "line {line}: the file ends before its elements do; it may be cut short");
    require!(document.is_directed.is_some(), "line 1 on has no <graph> within a <graphml>");
    document.graph.check_all_are_declared()?;
    document.graph.in_declared_order(notes)
}

impl GraphMlState {
    fn open(&mut self, element: &BytesStart, line: usize) -> Result<()> {
        require!(self.path.len() < MAX_NESTING, "line {line}: the elements are nested over {MAX_NESTING} deep");
        if (self.path.last(), element.local_name().into_inner()) == (Some(&Element::Graph), "edge") {
            let (ends, is_directed) = self.edge(element).map_err(at_line(line))?;
            self.graph.join_ids(ends.each_ref().map(String::as_str), is_directed, line)?;
        }
        let opened = self.role_of(element, line).map_err(at_line(line))?;
        self.path.push(opened);
        Ok(())
    }

    fn edge(&self, element: &BytesStart) -> Result<([String; 2], bool)> {
        let is_directed = match attribute(element, "directed")?.as_deref() {
            None => self.is_directed == Some(true),
            Some("true" | "1") => true,
            Some("false" | "0") => false,
            Some(other) => return Err(invalid!("`directed` must be true or false, not {}", quote(other))),
        };
        Ok(([required(element, "source")?, required(element, "target")?], is_directed))
    }

    fn role_of(&mut self, element: &BytesStart, line: usize) -> Result<Element> {
        Ok(match (self.path.last(), element.local_name().into_inner()) {
            (None, "graphml") => Element::Root,
            (None, other) => return Err(invalid!("it is XML but not GraphML, as it starts with {}", quote(other))),
            (Some(Element::Root), "key") => {
                match (attribute(element, "for")?.as_deref(), attribute(element, "attr.name")?.as_deref()) {
                    (Some("node"), Some("name" | "label")) if self.name_key.is_none() => {
                        self.name_key = attribute(element, "id")?
                    }
                    (Some("edge"), Some("weight")) => self.graph.has_weights = true,
                    _ => {}
                }
                Element::Other
            }
            (Some(Element::Root), "graph") => {
                require!(self.is_directed.is_none(), "another graph starts here, and a file may have only one");
                self.is_directed = match attribute(element, "edgedefault")?.as_deref() {
                    Some(default @ ("directed" | "undirected")) => Some(default == "directed"),
                    _ => return Err(invalid!("the <graph> must have `edgedefault`, as directed or undirected")),
                };
                Element::Graph
            }
            (Some(Element::Graph), "node") => {
                self.node = (required(element, "id")?, line);
                Element::Node
            }
            (Some(Element::Node), "data") if self.name_key.is_some() && attribute(element, "key")? == self.name_key => {
                Element::Name
            }
            (_, "graph") => return Err(invalid!("a graph within a node or an edge is not read; save it flattened")),
            (_, "hyperedge") => return Err(invalid!("a hyperedge is not read, as an edge has two ends")),
            (_, "locator") => return Err(invalid!("the graph is in another file, and no other file is opened")),
            (Some(Element::Root | Element::Node), name @ ("node" | "edge")) => {
                return Err(invalid!("the <{name}> must stand directly in the <graph>"));
            }
            _ => Element::Other,
        })
    }

    fn close(&mut self) -> Result<()> {
        if self.path.pop() == Some(Element::Node) {
            let (id, line) = &self.node;
            let name = std::mem::take(&mut self.node_name);
            // igraph makes up the ids n0, n1 and so on, and keeps the user's names as data.
            let is_made_up = id.strip_prefix('n').is_some_and(is_digits);
            self.graph.declare(id, Some(name).filter(|name| is_made_up && !name.is_empty()), *line)?;
        }
        Ok(())
    }
}
