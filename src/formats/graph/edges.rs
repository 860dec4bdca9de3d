//! Lists with an edge on each line, as people type them and networkx writes them.

use super::builder::{GraphBuilder, WEIGHTS_NOTE, arcs_of, numbered, stated_vertices, whole_number};
use super::fields::{LineFields, Link};
use super::lines::{Cursor, at_line, content};
use super::{GraphHints, edge_table, fields};
use crate::core::{Result, counted, invalid, quote, require};
use crate::lights_out::Graph;
use std::borrow::Cow;

/// What the third column of a list may be headed.
const WEIGHT_HEADINGS: [&str; 7] = ["weight", "w", "cost", "value", "length", "distance", "capacity"];

/// A line of a list.
struct ListLine<'a> {
    line: usize,
    first: Cow<'a, str>,
    /// None for a vertex that stands alone.
    second: Option<Cow<'a, str>>,
    link: Option<Link>,
    weight: Option<f64>,
}

impl<'a> ListLine<'a> {
    /// None if the text has no name.
    fn parse(line: usize, text: &'a str, is_delimited: bool) -> Result<Option<Self>> {
        let LineFields { names, link, has_attributes, has_quotes } = LineFields::of(text, is_delimited)?;
        let count = names.len();
        let mut names = names.into_iter();
        let Some(first) = names.next() else { return Ok(None) };
        let (second, third) = (names.next(), names.next());
        let weight = third.as_ref().and_then(|third| third.parse().ok()).filter(|_| !has_attributes);
        require!(
            count <= 2 || count == 3 && weight.is_some(),
            "it has {count} words, but an edge is two vertices, as in `1 2`; put a name that has blanks in quotes"
        );
        require!(second.is_some() || link.is_none() && !has_attributes, "the edge has only one end");
        let has_colon = first.ends_with(':') || second.as_ref().is_some_and(|name| name.ends_with(':'));
        require!(has_quotes || !has_colon, "a colon follows a name, as in an adjacency list");
        Ok(Some(Self { line, first, second, link, weight }))
    }

    fn ends(&self) -> impl Iterator<Item = &str> {
        [&self.first].into_iter().chain(&self.second).map(|end| &**end)
    }

    /// The two ends, and whether they are an arc. Without an arrow they are one only if the user says so.
    fn arc(&self, hints: GraphHints) -> Option<([&str; 2], bool)> {
        self.second.as_deref().map(|second| match self.link {
            Some(Link::Backward) => ([second, &*self.first], true),
            Some(link) => ([&*self.first, second], link == Link::Forward),
            None => ([&*self.first, second], hints.is_directed),
        })
    }

    fn is_of_numbers(&self) -> bool {
        self.ends().all(|end| whole_number(end).is_some())
    }
}

struct EdgeList<'a> {
    entries: Vec<ListLine<'a>>,
    is_delimited: bool,
}

/// The text of each edge, with its line. A list of pairs as Python prints it has several on a line.
fn records(text: &str) -> Vec<(usize, &str)> {
    let lines = Vec::from_iter(content(text));
    let each_a_pair = lines.iter().map(|&(number, line)| {
        let items = fields::bracketed_items(line).filter(|items| items.len() == 1)?;
        Some((number, items[0].1)).filter(|_| lines.len() > 1)
    });
    if let Some(pairs) = each_a_pair.collect() {
        return pairs;
    }
    let in_one_list = || {
        let number = lines.first()?.0;
        let start: usize = text.split_inclusive('\n').take(number - 1).map(str::len).sum();
        let inside = fields::inside_brackets(Some(text[start..].trim()).filter(|all| all.starts_with('['))?)?;
        let mut cursor = Cursor::new(inside, number);
        let pairs = fields::bracketed_items(inside)?;
        Some(pairs.into_iter().map(|(offset, pair)| (cursor.move_to(offset), pair)).collect())
    };
    in_one_list().unwrap_or(lines)
}

impl<'a> EdgeList<'a> {
    fn read(text: &'a str, hints: GraphHints, notes: &mut Vec<String>) -> Result<Self> {
        let records = records(text);
        let (&(first_line, first), rest) = records.split_first().ok_or_else(|| invalid!("there is no edge"))?;
        let has_delimiter = |record: &(usize, &str)| fields::has_delimiter(record.1);
        let is_delimited = if rest.is_empty() { fields::has_delimiter(first) } else { rest.iter().any(has_delimiter) };
        let entry = |line, text, is_delimited| ListLine::parse(line, text, is_delimited).map_err(at_line(line));
        let opening = entry(first_line, first, is_delimited || fields::has_delimiter(first));
        let entries = rest.iter().filter_map(|&(line, text)| entry(line, text, is_delimited).transpose());
        let entries = entries.collect::<Result<_>>().map_err(|error| match &opening {
            Err(earlier) if !first.starts_with(char::is_alphabetic) => earlier.clone(),
            _ => error,
        })?;
        let mut list = Self { entries, is_delimited };
        if list.is_title(first, hints).map_err(at_line(first_line))? {
            notes.push(format!("line {first_line} is skipped as a title: {}", quote(first)));
        } else {
            list.entries.splice(..0, opening?);
        }
        list.split_at_hyphens(&records)?;
        notes.extend(list.entries.iter().any(|entry| entry.weight.is_some()).then(|| WEIGHTS_NOTE.into()));
        Ok(list)
    }

    /// Whether the line above the entries is a title or a header. Only words above a list of numbers surely are.
    fn is_title(&self, line: &str, hints: GraphHints) -> Result<bool> {
        let words = Vec::from_iter(line.split([' ', ',', ';', '\t', '"']).filter(|word| !word.is_empty()));
        let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let is_hyphenated = |entry: &ListLine| entry.first.split('-').all(|end| whole_number(end).is_some());
        let is_above_numbers = self.entries.iter().all(|entry| entry.is_of_numbers() || is_hyphenated(entry));
        if self.entries.is_empty() || !is_above_numbers || line.contains('{') || words.first().is_none_or(is_number) {
            return Ok(false);
        }
        let is_an_edge = ListLine::parse(0, line, self.is_delimited).is_ok();
        if is_an_edge && words.get(1).is_some_and(is_number) {
            require!(
                hints.format.is_some(),
                "{} may be a title or an edge; put # before a title, or give --graph-format edges",
                quote(line)
            );
            return Ok(false);
        }
        let heads_a_weight = |word: &&str| WEIGHT_HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading));
        require!(
            words.len() != 3 || self.entries[0].weight.is_none() || words.last().is_some_and(heads_a_weight),
            "the headings do not say which two of the three columns are the ends; name them `source` and `target`"
        );
        Ok(true)
    }

    /// `1-2` is an edge where no line has two names. Among other edges it may as well be the name of a vertex.
    fn split_at_hyphens(&mut self, records: &[(usize, &str)]) -> Result<()> {
        let has_pairs = self.entries.iter().any(|entry| entry.second.is_some());
        for entry in self.entries.iter_mut().filter(|entry| entry.second.is_none()) {
            let is_quoted =
                || records[records.partition_point(|record| record.0 < entry.line)].1.starts_with(['"', '\'']);
            let ends = entry.first.split_once('-').filter(|(tail, head)| !tail.is_empty() && !head.is_empty());
            let Some((tail, head)) = ends.filter(|_| !is_quoted()) else { continue };
            require!(
                !has_pairs && !head.contains('-'),
                "line {}: {} may be an edge or one vertex; write an edge as `a b`, and put such a name in quotes",
                entry.line,
                quote(&entry.first)
            );
            (entry.first, entry.second) = (tail.to_owned().into(), Some(head.to_owned().into()));
        }
        Ok(())
    }

    /// Refuses a list that other tools write with another meaning. It is called only if the user names no format.
    fn check_is_nothing_else(&self) -> Result<()> {
        let edges = || self.entries.iter().filter(|entry| entry.second.is_some());
        let has_whole_weight = |entry: &&ListLine| entry.weight.is_some_and(|weight| weight.fract() == 0.0);
        let weighted = edges().find(has_whole_weight).map(|entry| entry.line);
        if let Some((with, without)) = weighted.zip(edges().find(|one| one.weight.is_none()).map(|entry| entry.line)) {
            return Err(invalid!(
                "line {with} has a third number and line {without} has none, so it may be a weight or a neighbour; \
                 give --graph-format edges or adjacency-list"
            ));
        }
        let Some(first) = edges().next() else { return Ok(()) };
        let is_of_bits = |entry: &ListLine| {
            entry.weight.is_some_and(|weight| weight == 0.0 || weight == 1.0)
                && entry.ends().all(|end| whole_number(end).is_some_and(|number| number <= 1))
        };
        require!(!edges().all(is_of_bits), "line {}: three columns of 0 and 1 are a matrix", first.line);
        let start =
            whole_number(&first.first).filter(|&start| start <= 1 && self.is_delimited && self.entries.len() > 2);
        let is_numbered = |(entry, row): (&ListLine, u64)| has_whole_weight(&entry) && entry.first == row.to_string();
        require!(
            !start.is_some_and(|start| self.entries.iter().zip(start..).all(is_numbered)),
            "line {}: the first column may number the rows; head the columns of the ends `source` and `target`",
            first.line
        );
        let is_in_first = |end: &str| first.ends().any(|own| own == end);
        let is_met_again = self.entries.iter().skip(1).flat_map(ListLine::ends).any(is_in_first);
        // pandas heads columns that have no names with their numbers.
        let may_be_headings = first.ends().all(|end| end.starts_with(char::is_alphabetic)) && first.weight.is_none()
            || first.ends().eq(["0", "1"]) && edges().nth(1).is_some_and(|second| !second.is_of_numbers());
        require!(
            !(self.is_delimited && self.entries.len() > 1 && may_be_headings && !is_met_again),
            "line {}: it may be an edge or the headings; head the columns `source` and `target`, or if it is an edge, \
             give --graph-format edges",
            first.line
        );
        // A count that is also the name of a vertex with an edge changes nothing.
        let highest = || edges().flat_map(ListLine::ends).try_fold(0, |most, end| Some(whole_number(end)?.max(most)));
        for lone in self.entries.iter().take(2).take_while(|entry| entry.second.is_none()) {
            require!(
                whole_number(&lone.first).is_none_or(|number| highest().is_some_and(|highest| number <= highest)),
                "line {}: {} may be a count or a vertex without edges; delete a count, or if it is a vertex, give \
                 --graph-format edges",
                lone.line,
                lone.first
            );
        }
        Ok(())
    }
}

/// Reads a list or a table of edges. The graph has only the vertices that it names.
pub(super) fn read(text: &str, hints: GraphHints, notes: &mut Vec<String>) -> Result<Graph> {
    if let Some(graph) = edge_table::read(text, hints, notes)? {
        return Ok(graph);
    }
    let list = EdgeList::read(text, hints, notes)?;
    if hints.format.is_none() {
        list.check_is_nothing_else()?;
    }
    let has_arcs =
        hints.is_directed || list.entries.iter().any(|entry| entry.link.is_some_and(|link| link != Link::Edge));
    let mut graph = GraphBuilder::default();
    for entry in &list.entries {
        match entry.arc(hints) {
            // A list without arcs gets its reverse edges at the end, once it is known whether it had any itself.
            Some((ends, is_directed)) => graph.join_ids(ends, is_directed || !has_arcs, entry.line)?,
            None => _ = graph.vertex(&entry.first, entry.line)?,
        }
    }
    let first_line = list.entries.first().map_or(1, |entry| entry.line);
    require!(graph.has_edges(), "line {first_line} on has no edge; write each as two vertices on a line, as in `1 2`");
    graph.finish_list(has_arcs, notes)
}

/// The first line has the numbers of vertices and edges. Vertices count from 0 if one is 0, and otherwise from 1.
pub(super) fn read_counted(text: &str, hints: GraphHints, notes: &mut Vec<String>) -> Result<Graph> {
    let (line, opening) = content(text).take(2).find(|(_, line)| line.starts_with(char::is_numeric)).unwrap_or((1, ""));
    let counts = LineFields::of(opening, false).ok().filter(|fields| fields.names.len() == 2 && fields.link.is_none());
    let counts = counts.and_then(|LineFields { names, .. }| Some((stated_vertices(&names[0]), names[1].parse().ok()?)));
    let (vertices, stated) =
        counts.ok_or_else(|| invalid!("line {line} should give the numbers of vertices and edges"))?;
    let count = content(text).filter(|&(later, _)| later > line).count() as u64;
    require!(count == stated, "line {line} gives {}, but the file has {count}", counted(stated, "edge"));
    let vertices = vertices.map_err(at_line(line))?;
    let mut list = EdgeList::read(text, hints, notes)?;
    list.entries.retain(|entry| entry.line != line);
    if hints.format.is_none() {
        list.check_is_nothing_else()?;
    }
    let first = usize::from(!list.entries.iter().flat_map(ListLine::ends).any(|end| end == "0"));
    let mut arcs = Vec::new();
    for entry @ ListLine { line, .. } in &list.entries {
        let (ends, is_directed) =
            entry.arc(hints).ok_or_else(|| invalid!("line {line} has one vertex, but an edge has two"))?;
        let [tail, head] = ends.map(|end| numbered(end, first, vertices).map_err(at_line(*line)));
        arcs.extend(arcs_of(tail?, head?, is_directed));
    }
    notes.extend(hints.format.is_none().then(|| format!("line {line} is taken as the numbers of vertices and edges")));
    Graph::from_arcs(vertices, arcs)?.with_labels((first..first + vertices).map(|label| label.to_string()).collect())
}
