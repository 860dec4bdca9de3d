//! Reads a published table: CSV with a header, or an OEIS b-file. Rows stay in the text until they are wanted.

use super::csv::{Csv, Row};
use super::number::Number;
use crate::core::{Result, counted, invalid, require};

/// A published `n` is the side of a square, the number of a graph, or else the last key of our table.
pub(crate) const INDEX: &str = "n";

pub(crate) struct Published<'a> {
    pub csv: Csv<'a>,
    /// The headings in lower case.
    pub names: Vec<String>,
}

impl<'a> Published<'a> {
    /// `keys` are the names by which a header is known.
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
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Ok(Self { csv, names })
    }

    /// A cell for each name.
    pub fn cells<'r>(&self, row: &'r Row) -> Result<Vec<&'r str>> {
        let mut cells = without_remark(&row.cells);
        let expected = self.names.len();
        require!(!row.has_open_quote, "a quote opens here and never closes");
        require!(
            cells.len() <= expected && row.cells.len() > 1,
            "it has {}, where {expected} are expected",
            counted(cells.len() as u64, "cell")
        );
        cells.resize(expected, "");
        Ok(cells)
    }
}

/// The cells up to a `#` or `//` that follows a blank, without the empty ones at the end.
fn without_remark<'r>(cells: impl IntoIterator<Item = &'r str>) -> Vec<&'r str> {
    let mut kept = Vec::new();
    for cell in cells {
        // `#N/A` is a spreadsheet's empty cell.
        let is_remark = cell.starts_with("//") || cell.strip_prefix('#').is_some_and(|rest| !rest.starts_with("N/A"));
        let remark = if is_remark && !kept.is_empty() { Some(0) } else { cell.find(" #").or(cell.find(" //")) };
        kept.push(cell[..remark.unwrap_or(cell.len())].trim());
        if remark.is_some() {
            break;
        }
    }
    while kept.pop_if(|cell| cell.is_empty()).is_some() {}
    kept
}

/// Whether cells are an index and a value, which may be missing, but is no word of a title.
fn is_pair(cells: &[&str]) -> bool {
    let [index, value] = cells else { return false };
    let is_missing = ["nan", "na", "n/a", "inf", "?"].iter().any(|word| value.eq_ignore_ascii_case(word));
    !index.contains(' ') && Number::parse(index).is_some() && (Number::parse(value).is_some() || is_missing)
}

fn is_like_a_row(line: &str) -> bool {
    let mut words = line.split([',', ';', '\t', ' ']).filter(|word| !word.is_empty());
    let has_digit_first =
        |value: &str| value.trim_start_matches(['-', '+', '<', '>', '=', '~']).starts_with(char::is_numeric);
    words.next().and_then(Number::parse).is_some() && words.next().is_some_and(has_digit_first)
}
