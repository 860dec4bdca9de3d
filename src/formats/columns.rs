//! A table as lines for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// Each heading says whether its column has numbers, which stand to the right.
pub(crate) fn aligned(headings: &[(&str, bool)], rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.iter().map(|heading| heading.0)).add_rows(rows);
    for (column, &(_, has_numbers)) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        column.set_cell_alignment(if has_numbers { CellAlignment::Right } else { CellAlignment::Left });
    }
    table.lines().map(|line| line.trim_end().into()).collect()
}
