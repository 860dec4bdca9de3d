//! Matrix Market, as SciPy writes an adjacency matrix: a banner, the size, and then the entries.

use super::builder::{arcs_of, numbered, stated_vertices};
use super::lines::{at_line, content};
use super::matrix::{LOOPS_NOTE, is_arc};
use crate::core::{Result, invalid, quote, require};
use crate::lights_out::Graph;

/// The words after `%%MatrixMarket`, with the number of their line.
fn banner(text: &str) -> Option<(usize, Vec<String>)> {
    let above = text.lines().take(content(text).next().map_or(usize::MAX, |first| first.0));
    (1..).zip(above).find_map(|(number, line)| {
        let words = line.trim().to_lowercase();
        let words = words.strip_prefix('%')?.trim_start_matches('%').strip_prefix("matrixmarket")?;
        Some((number, words.split_whitespace().map(Into::into).collect()))
    })
}

pub(super) fn has_signature(text: &str) -> bool {
    banner(text).is_some()
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph> {
    let (line, banner) = banner(text)
        .ok_or_else(|| invalid!("line 1 must be like `%%MatrixMarket matrix coordinate pattern general`"))?;
    let ["matrix", layout @ ("coordinate" | "array"), field, symmetry @ ("general" | "symmetric")] =
        Vec::from_iter(banner.iter().map(String::as_str))[..]
    else {
        return Err(invalid!(
            "line {line}: a graph is a `matrix`, as `coordinate` or `array`, `general` or `symmetric`"
        ));
    };
    require!(field != "complex", "line {line}: a matrix holds only 0 and 1, so it cannot be complex");
    let is_sparse = layout == "coordinate";
    let is_symmetric = symmetry == "symmetric";

    let mut lines = content(text).map(|(number, line)| (number, Vec::from_iter(line.split_whitespace())));
    let (line, size) = lines.next().ok_or_else(|| invalid!("the line with the size of the matrix is missing"))?;
    require!(size.len() == 2 + usize::from(is_sparse), "line {line} must give the size of the matrix");
    let (rows, cols) = (size[0], size[1]);
    require!(rows == cols, "line {line}: the matrix of a graph is square, not {} x {}", quote(rows), quote(cols));
    let vertices = stated_vertices(rows).map_err(at_line(line))?;
    let expected = match size.get(2) {
        Some(count) => count.parse().map_err(|_| invalid!("line {line}: {} is no number of entries", quote(count)))?,
        None if is_symmetric => vertices * (vertices + 1) / 2,
        None => vertices * vertices,
    };

    // An array goes down one column after another, and a symmetric one starts each at the diagonal.
    let top = move |col| if is_symmetric { col } else { 0 };
    let mut places = (0..vertices).flat_map(|col| (top(col)..vertices).map(move |row| (row, col)));
    let vertex = |word: &str| numbered(word, 1, vertices);
    let mut arcs = Vec::new();
    let mut count = 0;
    for (line, words) in lines {
        count += 1;
        require!(count <= expected, "line {line}: the size line gives only {expected} entries");
        let mut entry = || match (&words[..], is_sparse, field == "pattern") {
            ([row, col], true, true) => Ok(((vertex(row)?, vertex(col)?), true)),
            ([row, col, value], true, false) => Ok(((vertex(row)?, vertex(col)?), is_arc(value)?)),
            ([value], false, _) => Ok((places.next().expect("the entries were counted"), is_arc(value)?)),
            _ => Err(invalid!("it is not an entry of a matrix that is {layout} and {}", quote(field))),
        };
        if let ((row, col), true) = entry().map_err(at_line(line))? {
            arcs.extend(arcs_of(row, col, !is_symmetric));
        }
    }
    require!(count == expected, "line {line} gives {expected} entries, and the file has {count}; it may be cut short");
    notes.extend(arcs.iter().any(|(row, col)| row == col).then(|| LOOPS_NOTE.into()));
    Graph::from_arcs(vertices, arcs)
}
