//! Adjacency lists: a vertex and then its neighbours on each line, as in `1 2 3` or `1: 2 3`.

use super::builder::GraphBuilder;
use super::fields::LineFields;
use super::lines::{at_line, content};
use super::{GraphHints, fields};
use crate::core::{Result, invalid, require};
use crate::lights_out::Graph;
use std::borrow::Cow;

/// networkx writes the command and then the time as comments.
pub(super) fn has_signature(text: &str) -> bool {
    text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

pub(super) fn has_colons(text: &str) -> bool {
    // The first line may be a title.
    content(text).take(2).any(|(_, line)| split_at_colon(line).is_some())
}

/// The vertex and its neighbours, which Python prints in brackets.
fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let name_length = line.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |inside| inside + 2);
    let colon = name_length + line[name_length..].find(':')?;
    let vertex = &line[..colon];
    let neighbours = line[colon + 1..].trim();
    let listed = fields::inside_brackets(neighbours).filter(|_| neighbours.starts_with('['));
    (!vertex.contains('{')).then_some((vertex, listed.unwrap_or(neighbours)))
}

fn names_in(text: &str, is_delimited: bool, line: usize) -> Result<Vec<Cow<'_, str>>> {
    let fields = LineFields::of(text, is_delimited).map_err(at_line(line))?;
    let has_only_names = fields.link.is_none() && !fields.has_attributes;
    require!(has_only_names, "line {line} has a dash, an arrow or attributes, but an adjacency list has only names");
    Ok(fields.names)
}

pub(super) fn read(text: &str, hints: GraphHints, notes: &mut Vec<String>) -> Result<Graph> {
    let is_by_networkx = has_signature(text);
    let has_colons = !is_by_networkx && has_colons(text);
    let parts = |(number, line)| match split_at_colon(line) {
        _ if !has_colons => Ok((number, None, line)),
        Some((vertex, neighbours)) => Ok((number, Some(vertex), neighbours)),
        None => Err(invalid!("line {number} has no colon after its vertex, as other lines have; put # before a title")),
    };
    let lines: Vec<_> = content(text).map(parts).collect::<Result<_>>()?;
    let is_delimited = lines.iter().any(|(_, _, names)| fields::has_delimiter(names));
    let mut graph = GraphBuilder::default();
    let (mut fewest_names, mut most_names) = (usize::MAX, 0);
    for (line, before_colon, rest) in lines {
        let mut names = before_colon.map_or(Ok(Vec::new()), |vertex| names_in(vertex, false, line))?;
        require!(
            !has_colons || names.len() == 1,
            "line {line} must have one name before its colon; put a name that has blanks in quotes"
        );
        names.extend(names_in(rest, is_delimited, line)?);
        let Some((vertex, neighbours)) = names.split_first() else { continue };
        let remedy = |error| invalid!("{error}; each vertex has one line, and a name that has blanks needs quotes");
        let vertex = graph.declare(vertex, None, line).map_err(remedy)?;
        for neighbour in neighbours {
            let neighbour = graph.vertex(neighbour, line)?;
            graph.join(vertex, neighbour, true)?;
        }
        fewest_names = fewest_names.min(names.len());
        most_names = most_names.max(names.len());
    }
    // Without colons, an adjacency list differs from a list of weighted edges, or of names that have blanks, only in
    // that every vertex has a line of its own.
    let is_guessed = hints.format.is_none() && !has_colons;
    if is_by_networkx || is_guessed {
        let remedy = |error| invalid!("{error}; a name that has blanks needs quotes, or save the graph as GraphML");
        graph.check_all_are_declared().map_err(remedy)?;
    }
    if is_guessed {
        require!(most_names > 2, "no line has two neighbours");
        // Lines of one length are surely those of a regular graph only if each edge is listed at both its ends. Three
        // numbers between blanks pass here, as the reader of edges accepts them too, which makes the file ambiguous.
        let is_like_a_table = fewest_names == most_names && (most_names > 3 || is_delimited);
        require!(!is_like_a_table || !graph.arcs_per_pair().contains(&1), "it may be a table with row numbers");
    }
    if !hints.is_directed {
        graph.add_reverse_arcs()?;
    }
    graph.in_rising_order(true, notes)
}
