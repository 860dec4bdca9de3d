//! One self-contained page: no script, and nothing to fetch.

use super::document::{Column, Section, Style, Table};
use crate::harness::claims::RECHECK;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// What tells a page of ours.
pub(super) const TITLE: &str = "<title>lightlab report</title>";
/// The files in `tables/` have the rest.
const MAX_ROWS: usize = 50;

/// `drawn` has the SVG of each section's figures.
pub(super) fn page(sections: &[Section], drawn: &[Vec<Markup>]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                (PreEscaped(TITLE))
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "lightlab report" }
                details {
                    summary { "Contents" }
                    ol { @for (part, number) in sections.iter().zip(1..) { li { a href={ "#s" (number) } { (part.title) } } } }
                }
                @for ((part, drawn), number) in sections.iter().zip(drawn).zip(1..) { "\n" (section(part, drawn, number)) }
                footer { "Each figure is also in figures/ as PDF, SVG and PNG, and each table in tables/ as Markdown and LaTeX." }
            }
        }
        "\n"
    };
    page.into_string()
}

fn section(section: &Section, drawn: &[Markup], number: usize) -> Markup {
    html! {
        section id={ "s" (number) } {
            h2 { (section.title) }
            @for finding in &section.findings { "\n" p { (finding) } }
            @if !section.caveats.is_empty() {
                ul { @for caveat in &section.caveats { "\n" li { (caveat) } } }
            }
            @for listed in &section.tables { "\n" (table(listed)) }
            div.figures {
                @for (figure, svg) in section.figures.iter().zip(drawn) {
                    "\n" figure { (svg) figcaption { (figure.caption) " " code { (figure.name) } } }
                }
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        p.caption {
            (table.caption)
            @if table.height() > MAX_ROWS {
                " This page shows " (MAX_ROWS) " of the " (table.height()) " rows in " code { "tables/" (table.name) ".md" } "."
            }
        }
        div.scroll {
            table.stacks[table.columns.iter().any(|column| column.style == Style::Detail)] {
                thead { tr { @for column in &table.columns { th class=(class(column.style)) { (column.heading) } } } }
                tbody {
                    @for row in 0..table.height().min(MAX_ROWS) {
                        "\n" tr.total[table.totals.contains(&row)] { @for column in &table.columns { (cell(column, row)) } }
                    }
                }
            }
        }
    }
}

fn cell(column: &Column, row: usize) -> Markup {
    let text = column.cells[row].as_str();
    html! {
        td class=(class(column.style)) data-heading=(column.heading) {
            @match (column.style, text.split_once(RECHECK)) {
                (Style::Detail, Some((evidence, command))) => { (evidence) br; code { (command) } },
                (Style::Verdict, _) => span class=(text) { (text) },
                _ => (text),
            }
        }
    }
}

fn class(style: Style) -> &'static str {
    match style {
        Style::Label => "label",
        Style::Number => "number",
        Style::Code => "code",
        Style::Prose => "prose",
        Style::Detail => "detail",
        Style::Verdict => "verdict",
    }
}
