//! Tables to paste into a paper: Markdown, and LaTeX with booktabs.

use super::document::{Column, Style, Table};

fn printed(table: &Table) -> Vec<&Column> {
    table.columns.iter().filter(|column| column.style != Style::Detail).collect()
}

/// The heading row, then the others.
fn rows(table: &Table, cell: impl Fn(&str, Style) -> String) -> Vec<Vec<String>> {
    let columns = printed(table);
    let headings = columns.iter().map(|column| cell(&column.heading, Style::Label)).collect();
    let row = |row: usize| columns.iter().map(|column| cell(&column.cells[row], column.style)).collect();
    std::iter::once(headings).chain((0..table.height()).map(row)).collect()
}

pub(super) fn markdown(table: &Table) -> String {
    let mut rows = rows(table, |text, _| markdown_text(text));
    rows.insert(
        1,
        printed(table).iter().map(|column| if column.style == Style::Number { "---:" } else { "---" }.into()).collect(),
    );
    let lines: String = rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("{}\n\n{lines}", markdown_text(&table.caption))
}

fn markdown_text(text: &str) -> String {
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

pub(super) fn latex(table: &Table) -> String {
    let columns = printed(table);
    let wrapping = columns.iter().filter(|column| column.style == Style::Prose).count();
    let alignment = |column: &&Column| match column.style {
        Style::Number => "r".into(),
        Style::Prose => format!("p{{{:.2}\\linewidth}}", 0.6 / wrapping as f64),
        _ => "l".into(),
    };
    let cell = |text: &str, style| match (style, latex_text(text)) {
        (Style::Code, text) if !text.is_empty() => format!("\\texttt{{{text}}}"),
        (Style::Prose, text) => text.replace('/', "\\slash{}"),
        (_, text) => text,
    };
    let lines: Vec<String> =
        rows(table, cell).iter().map(|cells| format!("    {} \\\\\n", cells.join(" & "))).collect();
    format!(
        "% Needs \\usepackage{{booktabs}}\n\\begin{{table}}\n  \\centering\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{}}}\n    \\toprule\n{}    \\midrule\n{}    \\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n",
        latex_text(&table.caption),
        columns.iter().map(alignment).collect::<String>(),
        lines[0],
        lines[1..].concat(),
    )
}

fn latex_text(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '|' => "\\textbar{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        // At the start of a row, these would be read as arguments of the line break before it.
        '[' | '*' => format!("{{{c}}}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
