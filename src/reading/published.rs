//! Reads a published table: CSV with a header, or an OEIS b-file.

use crate::error::{Result, invalid, require};
use crate::input::text::is_comment;

/// A published `n` is the side of a square, or else the last key of our table.
pub(super) const INDEX: &str = "n";

pub(super) struct Published {
    pub names: Vec<String>,
    /// Each row with its line number.
    pub rows: Vec<(usize, Vec<String>)>,
}

/// Drops what a spreadsheet adds to a value: blanks, capitals and a zero fraction.
pub(super) fn tidy(cell: &str) -> String {
    let cell = cell.trim().to_lowercase();
    let whole = cell
        .split_once(['.', ','])
        .filter(|(whole, zeros)| whole.parse::<u64>().is_ok() && matches!(*zeros, "0" | "00"));
    whole.map_or(cell.clone(), |(whole, _)| whole.into())
}

/// `keys` are the names by which a header is known.
pub(super) fn read(text: &str, keys: &[&str]) -> Result<Published> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !is_comment(line) && line.contains(char::is_alphanumeric));
    let is_key = |cell: &String| cell == INDEX || keys.contains(&cell.as_str());
    let is_pair =
        |cells: &[String]| cells.len() == 2 && cells.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()));
    // The header, or a b-file's first pair, tells the delimiter. Titles above it are skipped.
    let start = lines.clone().enumerate().find_map(|(index, (line, _))| {
        let splits = b",;\t| ".iter().map(|&delimiter| (index, delimiter, split(line, delimiter)));
        splits.into_iter().find(|(_, _, cells)| {
            cells.len() > 1
                && (is_pair(cells)
                    || cells.iter().any(is_key) && !cells.iter().any(|cell| cell.contains([',', ';', '\t', '|'])))
        })
    });
    let (start, delimiter, first) = start.ok_or_else(|| {
        let keys = keys.join(", ");
        invalid!(
            "the published table is not a b-file of `n value` lines, and has no header with the column n or {keys}"
        )
    })?;
    let (names, start) = if is_pair(&first) { (vec![INDEX.into(), "value".into()], start) } else { (first, start + 1) };
    let row = |(line, number): (&str, usize)| {
        let mut cells = split(line, delimiter);
        require!(
            cells.len() <= names.len() && cells.len() > 1,
            "published line {number} has {} cells, where {} are expected",
            cells.len(),
            names.len()
        );
        cells.resize(names.len(), String::new());
        Ok((number, cells))
    };
    Ok(Published { rows: lines.skip(start).map(row).collect::<Result<_>>()?, names })
}

/// The tidied cells of a line, without empty ones at the end.
fn split(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells: Vec<String> = if delimiter == b' ' || !line.contains('"') {
        let is_break = |c: char| c == char::from(delimiter) || delimiter == b' ' && c == '\t';
        line.split(is_break).filter(|cell| delimiter != b' ' || !cell.is_empty()).map(tidy).collect()
    } else {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
        reader.records().flatten().take(1).flat_map(|record| record.iter().map(tidy).collect::<Vec<_>>()).collect()
    };
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}
