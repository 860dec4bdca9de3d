//! A table of edges whose headings say which columns hold the ends, as spreadsheets, Gephi and pandas write it.

use crate::error::{Result, invalid, require};
use crate::input::text::is_comment;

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
const DELIMITERS: [u8; 4] = *b",;\t ";
/// So many lines of titles may come before the headings.
const MOST_LINES_ABOVE: usize = 5;

pub(super) struct Table {
    /// Of the headings, counted from 1.
    line: usize,
    delimiter: u8,
    columns: [usize; 2],
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).trim(csv::Trim::All).buffer_capacity(line.len() + 1);
    let record = builder.from_reader(line.as_bytes()).into_records().next().and_then(|record| record.ok());
    record.iter().flatten().filter(|cell| delimiter != b' ' || !cell.is_empty()).map(Into::into).collect()
}

impl Table {
    pub fn find(text: &str) -> Option<Self> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line)).take(MOST_LINES_ABOVE + 1);
        lines.flat_map(|line| DELIMITERS.map(|delimiter| (line, delimiter))).find_map(|((line, text), delimiter)| {
            let cells = cells(text, delimiter);
            let column = |heading: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading));
            let columns = HEADINGS.iter().find_map(|[first, second]| Some([column(first)?, column(second)?]))?;
            // A sentence such as `roads from A to B` has them too, but not side by side.
            (delimiter != b' ' || columns[0].abs_diff(columns[1]) == 1).then_some(Self { line, delimiter, columns })
        })
    }

    /// The two ends of each edge, or a vertex alone.
    pub fn rows(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Vec<String>>> {
        notes.extend(
            (self.line > 1).then(|| format!("line {} has the headings, and all above it is skipped", self.line)),
        );
        let body = String::from_iter(
            text.split_inclusive('\n').skip(self.line).map(|line| if is_comment(line) { "\n" } else { line }),
        );
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).trim(csv::Trim::All).flexible(true);
        let mut rows = Vec::new();
        for record in builder.from_reader(body.as_bytes()).into_records() {
            let record = record.map_err(|cause| invalid!("{cause}"))?;
            let line = self.line as u64 + record.position().map_or(1, csv::Position::line);
            require!(!record.as_slice().contains('\n'), "line {line} has a quote that it does not close");
            let cells = Vec::from_iter(record.iter().filter(|cell| self.delimiter != b' ' || !cell.is_empty()));
            let ends = self.columns.iter().filter_map(|&column| cells.get(column)).filter(|end| !end.is_empty());
            rows.push(ends.map(|&end| end.into()).collect());
        }
        Ok(rows)
    }
}
