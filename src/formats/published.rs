//! Reads a published table: CSV with a header, or an OEIS b-file. Rows stay in the text until they are wanted.

use super::csv::{Csv, CsvRow, means_missing, without_trailing_blanks};
use super::number::Number;
use crate::core::{Result, counted, invalid, require};
use smallvec::SmallVec;

/// A published `n` is the side of a square, the number of a graph, or else the last key of our table.
pub(crate) const INDEX: &str = "n";

/// The cells of one row. A table may have millions of rows, so a narrow row is kept off the heap.
type RowCells<'r> = SmallVec<[&'r str; 8]>;

pub(crate) struct PublishedTable<'a> {
    pub csv: Csv<'a>,
    /// The headings in lower case.
    pub names: Vec<String>,
}

impl<'a> PublishedTable<'a> {
    /// A line counts as the header if it has the column `n` or one of `keys`.
    pub fn read(text: &'a str, keys: &[&str]) -> Result<Self> {
        let is_key = |name: &String| [INDEX].iter().chain(keys).any(|key| name.trim().eq_ignore_ascii_case(key));
        let is_first_row = |cells: &[String]| is_pair(&without_remark(cells.iter().map(String::as_str)));
        let csv = Csv::find(text, |cells| is_first_row(cells) || cells.len() > 1 && cells.iter().any(is_key));
        let csv = csv.ok_or_else(|| {
            let keys = keys.join(", ");
            invalid!("it is not a b-file of `n value` lines, and has no header with the column n or {keys}")
        })?;
        let csv = if is_first_row(&csv.header) { csv.without_header(&[INDEX, "value"]) } else { csv };
        for &(line, title) in &csv.titles {
            require!(
                !(title.contains(char::from(csv.delimiter)) && is_like_a_row(title)),
                "line {line}: it is like a row, but does not fit those below; mend it, or put # before it"
            );
        }
        let mut names = Vec::from_iter(csv.header.iter().map(|name| name.trim().to_lowercase()));
        names.truncate(without_trailing_blanks(&names).len());
        Ok(Self { csv, names })
    }

    /// The cells of a row, one for each heading.
    pub fn cells<'r>(&self, row: &'r CsvRow) -> Result<RowCells<'r>> {
        let mut cells = without_remark(&row.cells);
        let expected = self.names.len();
        require!(!row.has_open_quote, "a quote opens here and never closes");
        let count = || counted(cells.len() as u64, "cell");
        require!(cells.len() <= expected && row.cells.len() > 1, "it has {}, where {expected} are expected", count());
        cells.resize(expected, "");
        Ok(cells)
    }
}

/// The cells up to a `#` or `//` that follows a blank, without the empty ones at the end.
fn without_remark<'r>(cells: impl IntoIterator<Item = &'r str>) -> RowCells<'r> {
    let mut kept = RowCells::new();
    for cell in cells {
        // `#N/A` is a spreadsheet's empty cell.
        let is_remark = cell.starts_with("//") || cell.strip_prefix('#').is_some_and(|rest| !rest.starts_with("N/A"));
        // Setting up a search for a string costs more than reading a short cell, and most cells have no blank.
        let within = || cell.bytes().any(|byte| byte == b' ').then(|| cell.find(" #").or(cell.find(" //")))?;
        let remark = if is_remark && !kept.is_empty() { Some(0) } else { within() };
        kept.push(cell[..remark.unwrap_or(cell.len())].trim());
        if remark.is_some() {
            break;
        }
    }
    kept.truncate(without_trailing_blanks(&kept).len());
    kept
}

/// Whether cells are a line of a b-file: an index, and then a number or a word for a missing value.
fn is_pair(cells: &[&str]) -> bool {
    let [index, value] = cells else { return false };
    let is_missing = means_missing(value, &["inf", "?"]);
    !index.contains(' ') && Number::parse(index).is_some() && (Number::parse(value).is_some() || is_missing)
}

fn is_like_a_row(line: &str) -> bool {
    let mut words = line.split([',', ';', '\t', ' ']).filter(|word| !word.is_empty());
    let has_digit_first =
        |value: &str| value.trim_start_matches(['-', '+', '<', '>', '=', '~']).starts_with(char::is_numeric);
    words.next().and_then(Number::parse).is_some() && words.next().is_some_and(has_digit_first)
}
