//! Pajek: `*Vertices N` with a label for each, and then sections of edges or arcs between their numbers.

use super::builder::{GraphBuilder, Vertex, numbered, stated_vertices};
use super::lines::{at_line, content};
use crate::core::{Result, invalid, quote, require};
use crate::lights_out::Graph;

pub(super) fn has_signature(text: &str) -> bool {
    let first = content(text).next().and_then(|(_, line)| line.split_whitespace().next());
    first.is_some_and(|word| ["*vertices", "*network"].contains(&&*word.to_lowercase()))
}

#[derive(Default)]
struct Network {
    labels: Vec<Option<String>>,
    /// Pajek's vertex 1 is vertex 0 here.
    graph: GraphBuilder,
    /// The name of the section that is open, in lower case.
    section: String,
    /// How many rows of a matrix that section has had.
    rows: usize,
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let mut network = Network::default();
    for (number, line) in content(text) {
        match line.strip_prefix('*') {
            Some(heading) => network.begin(heading).map_err(at_line(number))?,
            None => network.add(line).map_err(at_line(number))?,
        }
    }
    network.check_section_is_complete()?;
    for (label, number) in network.labels.into_iter().zip(1..) {
        network.graph.declare(&u32::to_string(&number), label, 0)?;
    }
    network.graph.in_declared_order(notes)
}

impl Network {
    fn begin(&mut self, heading: &str) -> Result<()> {
        self.check_section_is_complete()?;
        let mut words = heading.split_whitespace();
        self.section = words.next().unwrap_or_default().to_lowercase();
        self.rows = 0;
        match (&*self.section, self.labels.is_empty()) {
            ("vertices", true) => {
                self.labels = vec![None; stated_vertices(words.next().unwrap_or_default())?];
                (1..=self.labels.len()).try_for_each(|number| self.graph.vertex(&number.to_string(), 0).map(drop))
            }
            ("network", true) | ("edges" | "arcs" | "edgeslist" | "arcslist" | "matrix", false) => Ok(()),
            (_, true) => Err(invalid!("it comes before the line `*Vertices N`")),
            _ => Err(invalid!("the section {} is no part of one graph; save the network alone", quote(heading))),
        }
    }

    fn check_section_is_complete(&self) -> Result<()> {
        let is_cut_short = self.section == "matrix" && self.rows != self.labels.len();
        require!(!is_cut_short, "the matrix ends after {} of its {} rows", self.rows, self.labels.len());
        Ok(())
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let vertices = self.labels.len();
        let vertex = |word: Option<&str>| numbered(word.unwrap_or_default(), 1, vertices).map(|index| index as Vertex);
        let weight = |word: &str| word.parse::<f64>().map_err(|_| invalid!("{} is not a weight", quote(word)));
        let mut words = line.split_whitespace();
        match &*self.section {
            // The number of a vertex and its label.
            "vertices" => {
                let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                let own = &mut self.labels[vertex(Some(number))? as usize];
                require!(own.is_none(), "the vertex {number} is listed for the second time");
                *own = label(rest.trim()).map(Into::into);
            }
            // Two vertices, and then a weight and attributes.
            name @ ("edges" | "arcs") => {
                self.graph.join(vertex(words.next())?, vertex(words.next())?, name == "arcs")?;
                // An attribute such as `c Blue` may stand in place of the weight.
                let given = words.next().filter(|word| !word.starts_with(char::is_alphabetic));
                self.graph.has_weights |= given.map(weight).transpose()?.is_some_and(|weight| weight != 1.0);
            }
            // A vertex and its neighbours.
            name @ ("edgeslist" | "arcslist") => {
                let tail = vertex(words.next())?;
                words.try_for_each(|head| self.graph.join(tail, vertex(Some(head))?, name == "arcslist"))?;
            }
            // A row of the adjacency matrix.
            "matrix" => {
                let row: Vec<f64> = words.map(weight).collect::<Result<_>>()?;
                require!(row.len() == vertices && self.rows < vertices, "the matrix must be {vertices} x {vertices}");
                for (head, weight) in (0..).zip(row).filter(|&(_, weight)| weight != 0.0) {
                    self.graph.join(self.rows as Vertex, head, true)?;
                    self.graph.has_weights |= weight != 1.0;
                }
                self.rows += 1;
            }
            _ => return Err(invalid!("it comes before the line `*Vertices N`")),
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
