//! One self-contained page: no script, and nothing to fetch.

use super::document::{Section, Style, Table};
use crate::claims::RECHECK;
use crate::error::Result;

pub(super) const TITLE: &str = "<title>lightlab report</title>";
const STYLE: &str = include_str!("page.css");

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

pub(super) fn page(sections: &[Section]) -> Result<String> {
    let links: String = sections
        .iter()
        .zip(1..)
        .map(|(section, number)| format!("<li><a href=\"#s{number}\">{}</a></li>\n", escape(&section.title)))
        .collect();
    let body: String = sections.iter().zip(1..).map(|(part, number)| section(part, number)).collect::<Result<_>>()?;
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {TITLE}\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>lightlab report</h1>\n\
         <details><summary>Contents</summary><ol>\n{links}</ol></details>\n{body}\
         <footer>Each figure is also in figures/ as SVG and PNG, and each table in tables/ as Markdown and LaTeX.</footer>\n\
         </body>\n</html>\n"
    ))
}

fn section(section: &Section, number: usize) -> Result<String> {
    let each = |tag: &str, lines: &[String]| {
        lines.iter().map(|line| format!("<{tag}>{}</{tag}>\n", escape(line))).collect::<String>()
    };
    let mut html =
        format!("<section id=\"s{number}\">\n<h2>{}</h2>\n{}", escape(&section.title), each("p", &section.findings));
    if !section.caveats.is_empty() {
        html += &format!("<ul>\n{}</ul>\n", each("li", &section.caveats));
    }
    html.extend(section.tables.iter().map(table));
    html += "<div class=\"figures\">\n";
    for figure in &section.figures {
        // plotters escapes the text within the SVG.
        let svg = figure.picture.svg()?.replace(" xmlns=\"http://www.w3.org/2000/svg\"", "");
        let width = if figure.picture.size.0 > 700 { "wide" } else { "narrow" };
        html += &format!(
            "<figure class=\"{width}\"><div class=\"scroll\">{svg}</div><figcaption>{}</figcaption></figure>\n",
            escape(&figure.caption)
        );
    }
    Ok(html + "</div>\n</section>\n")
}

fn table(table: &Table) -> String {
    let class = |style| match style {
        Style::Label => "label",
        Style::Number => "number",
        Style::Code => "code",
        Style::Prose => "prose",
        Style::Detail => "detail",
        Style::Verdict => "verdict",
    };
    let content = |text: &str, style| match (style, text.split_once(RECHECK)) {
        (Style::Detail, Some((evidence, command))) => {
            format!("{}<br><code>{}</code>", escape(evidence), escape(command))
        }
        (Style::Verdict, _) if ["refuted", "undecided", "confirmed"].contains(&text) => {
            format!("<span class=\"{text}\">{text}</span>")
        }
        _ => escape(text),
    };
    let headings: String = table
        .columns
        .iter()
        .map(|column| format!("<th class=\"{}\">{}</th>", class(column.style), escape(&column.heading)))
        .collect();
    let row = |row: usize| {
        let cell = |column: &super::document::Column| {
            format!(
                "<td class=\"{}\" data-heading=\"{}\">{}</td>",
                class(column.style),
                escape(&column.heading),
                content(&column.cells[row], column.style)
            )
        };
        format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>())
    };
    let stacks =
        if table.columns.iter().any(|column| column.style == Style::Detail) { " class=\"stacks\"" } else { "" };
    let rows: String = (0..table.height()).map(row).collect();
    format!(
        "<p class=\"caption\">{}</p>\n<div class=\"scroll\"><table{stacks}>\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>\n",
        escape(&table.caption)
    )
}
