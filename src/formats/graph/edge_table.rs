//! A CSV table of edges whose headings say which columns hold the ends, as pandas, R and Gephi write it.

use super::GraphHints;
use super::builder::{GraphBuilder, WEIGHTS_NOTE};
use super::lines::content;
use crate::core::{Result, invalid, quote, require};
use crate::formats::csv::{Csv, without_trailing_blanks};
use crate::lights_out::Graph;

const HEADINGS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["node_1", "node_2"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
];
/// These are common names of vertices too, so they head a table only if no row has them.
const SHORT_HEADINGS: [&str; 2] = ["u", "v"];
/// A header further down is more likely an edge.
const MOST_TITLES: usize = 5;

/// The columns of the two ends.
fn ends(header: &[String]) -> Option<[usize; 2]> {
    let column = |heading: &str| header.iter().position(|own| own.trim().eq_ignore_ascii_case(heading));
    let named = HEADINGS.iter().chain([&SHORT_HEADINGS]).find_map(|[tail, head]| Some([column(tail)?, column(head)?]));
    // pandas and R put the row numbers first, under an empty heading.
    let is_indexed =
        matches!(without_trailing_blanks(header), [index, tail, _] if index.is_empty() && !tail.is_empty());
    named.or(is_indexed.then_some([1, 2]))
}

/// None if the text has no such headings.
pub(super) fn read(text: &str, hints: GraphHints, notes: &mut Vec<String>) -> Result<Option<Graph>> {
    let found = Csv::find(text, |header| ends(header).is_some()).filter(|csv| csv.titles.len() <= MOST_TITLES);
    let Some(csv) = found else { return check_has_no_lone_heading(text).map(|()| None) };
    let columns = ends(&csv.header).expect("that is how the header was found");
    let headings = columns.map(|column| csv.header[column].trim());
    let is_short = headings.map(str::to_lowercase) == SHORT_HEADINGS;
    let is_indexed = csv.header[0].is_empty();
    // A sentence such as `roads from A to B` has the words too, but not side by side.
    let is_a_sentence = csv.delimiter == b' ' && columns[0].abs_diff(columns[1]) > 1;
    let filled_cells = |title: &str| title.split(char::from(csv.delimiter)).filter(|cell| !cell.is_empty()).count();
    let has_edges_above = csv.titles.iter().any(|(_, title)| filled_cells(title) == 2);
    let may_be_an_edge = !is_indexed && (csv.header.len() == 2 || csv.header[2..].concat().starts_with('{'));
    if is_a_sentence || may_be_an_edge && is_short && (csv.delimiter == b' ' || has_edges_above) {
        return Ok(None);
    }
    // Gephi says for each row whether it is directed.
    let kind = csv.position("type");
    let mut graph = GraphBuilder::default();
    let mut rows = csv.rows();
    let mut is_directed = hints.is_directed;
    let mut undirected = Vec::new();
    let mut first_lone_end = None;
    while let Some(row) = rows.next_with(1)? {
        let named = columns.iter().map(|&column| row.cell(column)).filter(|end| !end.is_empty());
        let vertices: Vec<_> = named.map(|end| graph.vertex(end, row.line)).collect::<Result<_>>()?;
        let is_of_kind = |name: &str| kind.is_some_and(|kind| row.cell(kind).eq_ignore_ascii_case(name));
        if let [tail, head] = vertices[..] {
            graph.join(tail, head, true)?;
            is_directed |= is_of_kind("directed");
            undirected.extend(is_of_kind("undirected").then_some((head, tail)));
        } else {
            first_lone_end.get_or_insert(row.line);
        }
    }
    let line = csv.header_line();
    let names_a_vertex = headings.iter().any(|heading| graph.has(heading));
    if may_be_an_edge && (has_edges_above || names_a_vertex) {
        let is_two_word_title = csv.delimiter == b' ' && !names_a_vertex;
        if is_short || csv.header.len() > 2 {
            return Ok(None);
        }
        require!(
            is_two_word_title && hints.format.is_some(),
            "line {line}: {} and {} may be the headings or an edge; put a line `source,target` at the top, and put # \
             before any title",
            quote(headings[0]),
            quote(headings[1])
        );
    }
    require!(graph.has_edges(), "there is no edge under the headings on line {line}");
    undirected.into_iter().filter(|_| is_directed).try_for_each(|(tail, head)| graph.join(tail, head, true))?;
    notes.extend(csv.notes().chain(csv.position("weight").map(|_| WEIGHTS_NOTE.into())));
    notes.extend(first_lone_end.map(|line| format!("line {line} lacks an end, so it gives no edge")));
    notes.extend((is_short && may_be_an_edge).then(|| format!("line {line} is taken as the headings")));
    graph.finish_list(is_directed, notes).map(Some)
}

/// Refuses a table that has one of the two columns, or that has row numbers and no known headings.
fn check_has_no_lone_heading(text: &str) -> Result<()> {
    let Some((line, first)) = content(text).next() else { return Ok(()) };
    let mut headings = HEADINGS.iter().flat_map(|&[tail, head]| [(tail, head), (head, tail)]);
    if let Some((given, missing)) = headings.find(|(given, _)| first.trim_matches('"').eq_ignore_ascii_case(given)) {
        return Err(invalid!(
            "line {line}: the header has the column `{given}`, but the column `{missing}` is missing"
        ));
    }
    require!(
        !first.trim_start_matches('"').starts_with([',', ';']) || first.trim_matches([',', ';']).is_empty(),
        "line {line}: the headings do not say which two columns are the ends; name them `source` and `target`, or give \
         the rows and columns of a matrix the same labels"
    );
    Ok(())
}
