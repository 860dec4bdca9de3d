//! Square matrices of 0 and 1: bare ones in any layout of a board, and adjacency matrices in CSV with labels.

use super::lines::{at_line, content};
use crate::core::{Result, counted, invalid, quote, require};
use crate::formats::board::{self, BoardHints, Notes};
use crate::formats::csv::{Csv, without_trailing_blanks};
use crate::lights_out::Graph;
use std::collections::{HashMap, HashSet};

pub(super) const LOOPS_NOTE: &str = "a 1 on the diagonal is taken as a loop, and a press changes its own vertex with \
     or without one; give --no-self for the matrix as it stands";
const ADJACENCY_NOTE: &str = "the diagonal is all 0, so this is taken as an adjacency matrix: a press changes its own \
     vertex too, unless you give --no-self";

/// A table whose headings are the labels of the vertices.
struct Labelled<'a> {
    csv: Csv<'a>,
    labels: Vec<String>,
    /// Whether each row starts with its label too.
    has_row_labels: bool,
}

impl<'a> Labelled<'a> {
    /// The shape alone tells it from a bare matrix or a list: it has a row for each of its distinct headings.
    fn find(text: &'a str) -> Option<Self> {
        let has_headings = |header: &[String]| {
            let header = without_trailing_blanks(header);
            let mut seen = HashSet::new();
            header.len() > 1 && header[1..].iter().all(|heading| !heading.is_empty() && seen.insert(heading.trim()))
        };
        let mut csv = Csv::find(text, has_headings).filter(|csv| csv.titles.len() <= 1)?;
        csv.header.truncate(without_trailing_blanks(&csv.header).len());
        let headings = Vec::from_iter(csv.header.iter().map(|heading| heading.trim().to_owned()));
        let mut rows = csv.rows();
        let mut count = 1;
        let first_row = rows.next()?.cells.clone();
        let width = first_row.len();
        let first_label = first_row[0].trim().to_owned();
        while count <= width && rows.next().is_some() {
            count += 1;
        }
        let has_row_labels = count + 1 == width;
        let labels = headings.get(headings.len().checked_sub(count)?..)?.to_vec();
        let has_blank_corner = headings[0].is_empty();
        // R names the columns of a matrix V1, V2 and so on, and its rows 1, 2 and so on.
        let is_beside = labels.contains(&first_label) || labels[0] == "V1" && first_label == "1" && count > 2;
        let fits = if has_row_labels { headings.len() <= width && is_beside } else { headings.len() == count };
        let is_clear = count > 2 && headings.len() <= width || has_blank_corner && has_row_labels;
        let is_square = has_row_labels || width == count && !has_blank_corner;
        let is_of_numbers = first_row.iter().skip(usize::from(has_row_labels)).all(|cell| entry_value(cell).is_some());
        let is_of_edges = csv.position("source").or(csv.position("from")).is_some() && !has_row_labels;
        let is_matrix = fits && is_clear && is_square && is_of_numbers && !is_of_edges;
        is_matrix.then_some(Self { csv, labels, has_row_labels }).filter(|table| !table.is_a_list_of_numbers())
    }

    /// Four edges with weights have the shape of three labels above three rows. But labels that are numbers count up,
    /// or else the rows hold only 0 and 1.
    fn is_a_list_of_numbers(&self) -> bool {
        let numbers: Option<Vec<f64>> = self.csv.header.iter().map(|heading| heading.trim().parse().ok()).collect();
        if numbers.is_none_or(|numbers| numbers.array_windows().all(|[left, right]| left + 1.0 == *right)) {
            return false;
        }
        let mut rows = self.csv.rows();
        while let Some(row) = rows.next() {
            if row.cells.iter().skip(usize::from(self.has_row_labels)).any(|cell| is_arc(cell).is_err()) {
                return true;
            }
        }
        false
    }

    fn read(self, notes: &mut Vec<String>) -> Result<Graph> {
        let Self { csv, labels, has_row_labels } = self;
        let vertices = labels.len();
        let mut unread: HashMap<&str, usize> = labels.iter().map(String::as_str).zip(0..).collect();
        let mut rows = csv.rows();
        let mut arcs = Vec::new();
        let skipped = usize::from(has_row_labels);
        let mut index = 0;
        while let Some(row) = rows.next() {
            let line = row.line;
            let count = counted(row.cells.len() as u64, "cell");
            require!(row.cells.len() == skipped + vertices, "line {line} has {count} for {vertices} vertices");
            let label = if has_row_labels { row.cell(0) } else { &labels[index] };
            let tail = unread
                .remove(label)
                .or_else(|| unread.remove(&*format!("V{label}")))
                .ok_or_else(|| invalid!("line {line}: {} heads no column, or has a row already", quote(label)))?;
            for head in 0..vertices {
                arcs.extend(is_arc(row.cell(skipped + head)).map_err(at_line(line))?.then_some((tail, head)));
            }
            index += 1;
        }
        notes.extend(csv.notes().chain(arcs.iter().any(|(tail, head)| tail == head).then(|| LOOPS_NOTE.into())));
        Graph::from_arcs(vertices, arcs)?.with_labels(labels)
    }
}

/// The value of an entry, which may be a truth value or have a decimal comma.
fn entry_value(cell: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|truth| cell.trim().eq_ignore_ascii_case(truth));
    truth.map(|truth| truth as f64).or_else(|| cell.trim().replace(',', ".").parse().ok())
}

/// Whether an entry is 1. A weight is refused, as a 2 could also mean that a press changes the vertex twice.
pub(super) fn is_arc(entry: &str) -> Result<bool> {
    let value = match entry {
        "0" | "0.0" => Some(0.0),
        _ => entry_value(entry).filter(|&value| value == 0.0 || value == 1.0),
    };
    value.map(|value| value == 1.0).ok_or_else(|| {
        invalid!(
            "a matrix holds only 0 and 1, not {}; save it without weights, as networkx does with weight=None",
            quote(entry)
        )
    })
}

pub(super) fn has_labels(text: &str) -> bool {
    Labelled::find(text).is_some()
}

/// A bare matrix is a toggle matrix, which keeps its diagonal, unless that is all 0.
pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    if let Some(labelled) = Labelled::find(text) {
        return labelled.read(notes);
    }
    // This refuses a long list of edges at once. The first two lines may be a title and a size.
    let has_higher_digit =
        |line: &str| line.contains(|c| ('2'..='9').contains(&c)) && !line.contains(char::is_alphabetic);
    if let Some((line, _)) = content(text).skip(2).take(100).find(|(_, line)| has_higher_digit(line)) {
        return Err(invalid!("line {line}: a matrix holds only 0 and 1"));
    }
    let mut remarks = Notes::default();
    let matrix = board::one(text, BoardHints::default(), &mut remarks)?;
    let graph = Graph::from_matrix(&matrix)?;
    notes.extend(remarks.sentences());
    let ones = (0..graph.vertices()).filter(|&vertex| matrix.get(vertex, vertex)).count();
    if ones == 0 {
        notes.push(ADJACENCY_NOTE.into());
        return Graph::from_arcs(graph.vertices(), matrix.ones());
    }
    notes.extend((ones < graph.vertices()).then(|| {
        "this is taken as a toggle matrix: a press changes its own vertex only where the diagonal has a 1".into()
    }));
    Ok(graph)
}
