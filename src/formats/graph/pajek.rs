//! Pajek: `*Vertices N` with a label for each, and then sections of edges or arcs between their numbers.

use super::builder::{GraphBuilder, Vertex, numbered, stated_vertices};
use super::lines::{at_line, content};
use crate::core::{Result, invalid, quote, require};
use crate::lights_out::Graph;

#[derive(Clone, Copy)]
enum PajekSection {
    /// Each line has the number of a vertex and its label.
    Vertices,
    /// Each line has two vertices, and then a weight and attributes.
    Pairs { is_directed: bool },
    /// Each line has a vertex and its neighbours.
    Lists { is_directed: bool },
    /// Each line is a row of the adjacency matrix. The number counts the rows so far.
    Matrix(usize),
}

pub(super) fn has_signature(text: &str) -> bool {
    let first = content(text).next().and_then(|(_, line)| line.split_whitespace().next());
    first.is_some_and(|word| ["*vertices", "*network"].contains(&&*word.to_lowercase()))
}

#[derive(Default)]
struct Network {
    labels: Vec<Option<String>>,
    /// Pajek's vertex 1 is vertex 0 here.
    graph: GraphBuilder,
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut network = Network::default();
    let mut section = None;
    for (number, line) in content(text) {
        let outcome = match (line.strip_prefix('*'), &mut section) {
            (Some(heading), _) => network.end(section).and_then(|()| network.begin(heading)).map(|next| section = next),
            (None, Some(section)) => network.add(section, line),
            (None, None) => Err(invalid!("it comes before the line `*Vertices N`")),
        };
        outcome.map_err(at_line(number))?;
    }
    network.end(section)?;
    for (label, number) in network.labels.into_iter().zip(1..) {
        network.graph.declare(&u32::to_string(&number), label, 0)?;
    }
    network.graph.in_declared_order(notes)
}

impl Network {
    fn begin(&mut self, heading: &str) -> Result<Option<PajekSection>> {
        let mut words = heading.split_whitespace();
        let name = words.next().unwrap_or_default().to_lowercase();
        Ok(match (&*name, self.labels.is_empty()) {
            ("network", true) => None,
            ("vertices", true) => {
                self.labels = vec![None; stated_vertices(words.next().unwrap_or_default())?];
                (1..=self.labels.len()).try_for_each(|number| self.graph.vertex(&number.to_string(), 0).map(drop))?;
                Some(PajekSection::Vertices)
            }
            (_, true) => return Err(invalid!("it comes before the line `*Vertices N`")),
            ("edges" | "arcs", _) => Some(PajekSection::Pairs { is_directed: name == "arcs" }),
            ("edgeslist" | "arcslist", _) => Some(PajekSection::Lists { is_directed: name == "arcslist" }),
            ("matrix", _) => Some(PajekSection::Matrix(0)),
            _ => {
                return Err(invalid!("the section {} is no part of one graph; save the network alone", quote(heading)));
            }
        })
    }

    fn end(&self, section: Option<PajekSection>) -> Result<()> {
        if let Some(PajekSection::Matrix(rows)) = section {
            require!(rows == self.labels.len(), "the matrix ends after {rows} of its {} rows", self.labels.len());
        }
        Ok(())
    }

    fn add(&mut self, section: &mut PajekSection, line: &str) -> Result<()> {
        let vertices = self.labels.len();
        let vertex = |word: Option<&str>| numbered(word.unwrap_or_default(), 1, vertices).map(|index| index as Vertex);
        let weight = |word: &str| word.parse::<f64>().map_err(|_| invalid!("{} is not a weight", quote(word)));
        let mut words = line.split_whitespace();
        match section {
            PajekSection::Vertices => {
                let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                let own = &mut self.labels[vertex(Some(number))? as usize];
                require!(own.is_none(), "the vertex {number} is listed for the second time");
                *own = label(rest.trim()).map(Into::into);
            }
            PajekSection::Pairs { is_directed } => {
                self.graph.join(vertex(words.next())?, vertex(words.next())?, *is_directed)?;
                // An attribute such as `c Blue` may stand in place of the weight.
                let given = words.next().filter(|word| !word.starts_with(char::is_alphabetic));
                self.graph.has_weights |= given.map(weight).transpose()?.is_some_and(|weight| weight != 1.0);
            }
            PajekSection::Lists { is_directed } => {
                let tail = vertex(words.next())?;
                words.try_for_each(|head| self.graph.join(tail, vertex(Some(head))?, *is_directed))?;
            }
            PajekSection::Matrix(rows) => {
                let row: Vec<f64> = words.map(weight).collect::<Result<_>>()?;
                require!(row.len() == vertices && *rows < vertices, "the matrix must be {vertices} x {vertices}");
                for (head, weight) in (0..).zip(row).filter(|&(_, weight)| weight != 0.0) {
                    self.graph.join(*rows as Vertex, head, true)?;
                    self.graph.has_weights |= weight != 1.0;
                }
                *rows += 1;
            }
        }
        Ok(())
    }
}

/// The label at the start of what follows a vertex's number.
///
/// networkx does not escape a quote within a label. So the label ends at the first quote that the coordinates or the
/// end of the line follow, and failing that at the first one before a blank.
fn label(text: &str) -> Option<&str> {
    let Some(inside) = text.strip_prefix('"') else { return text.split_whitespace().next() };
    let mut closing = inside.match_indices('"').map(|(at, _)| (at, &inside[at + 1..]));
    let is_before_a_blank = |rest: &str| rest.starts_with(char::is_whitespace);
    let is_before_a_number =
        |rest: &str| rest.split_whitespace().next().is_some_and(|word| word.parse::<f64>().is_ok());
    let first = closing.clone().find(|(_, rest)| rest.is_empty() || is_before_a_blank(rest));
    let has_coordinates = closing.find(|(_, rest)| is_before_a_blank(rest) && is_before_a_number(rest));
    // Without a closing quote the label is one word, as networkx puts quotes only around a label that has a blank.
    has_coordinates.or(first).map(|(end, _)| &inside[..end]).or(text.split_whitespace().next())
}
