//! A table as Markdown.

use super::document::{ReportColumn, ReportTable, Style};
use itertools::Itertools;

pub(super) fn table(table: &ReportTable) -> String {
    let columns = table.columns.iter().filter(|column| column.style != Style::Detail);
    let line = |cell: &dyn Fn(&ReportColumn) -> String| format!("| {} |\n", columns.clone().map(cell).join(" | "));
    let headings = line(&|column| escaped(&column.heading));
    let rule = line(&|column| if column.style == Style::Number { "---:" } else { "---" }.into());
    let rows: String = (0..table.height()).map(|row| line(&|column| escaped(&column.cells[row]))).collect();
    format!("{}\n\n{headings}{rule}{rows}", escaped(&table.caption))
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
