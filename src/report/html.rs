//! One self-contained page: no script, and nothing to fetch.

use super::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::harness::claims::RECHECK;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// We recognise our own page by this.
pub(super) const TITLE: &str = "<title>lightlab report</title>";
/// The most rows of a table that the page shows. The files in `tables/` have all of them.
const MAX_ROWS: usize = 50;
const FOOTER: &str =
    "Each figure is also in figures/ as PDF, SVG and PNG, and each table in tables/ as Markdown and LaTeX.";

/// `drawn` has the SVG of each section's figures.
pub(super) fn page(sections: &[ReportSection], drawn: &[Vec<Markup>]) -> String {
    let parts = || sections.iter().zip(1..);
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
                    ol { @for (part, number) in parts() { li { a href={ "#s" (number) } { (part.title) } } } }
                }
                @for ((part, number), drawn) in parts().zip(drawn) { "\n" (section(part, drawn, number)) }
                footer { (FOOTER) }
            }
        }
        "\n"
    };
    page.into_string()
}

fn section(section: &ReportSection, drawn: &[Markup], number: usize) -> Markup {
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

fn table(table: &ReportTable) -> Markup {
    html! {
        p.caption {
            (table.caption)
            @if table.height() > MAX_ROWS {
                " This page shows " (MAX_ROWS) " of the " (table.height()) " rows in "
                code { "tables/" (table.name) ".md" } "."
            }
        }
        div.scroll {
            table.stacks[table.columns.iter().any(|column| column.style == Style::Detail)] {
                thead { tr { @for column in &table.columns { th class=(column.style) { (column.heading) } } } }
                tbody {
                    @for row in 0..table.height().min(MAX_ROWS) {
                        "\n"
                        tr.total[table.totals.contains(&row)] { @for column in &table.columns { (cell(column, row)) } }
                    }
                }
            }
        }
    }
}

fn cell(column: &ReportColumn, row: usize) -> Markup {
    let text = column.cells[row].as_str();
    html! {
        td class=(column.style) data-heading=(column.heading) {
            @match (column.style, text.split_once(RECHECK)) {
                (Style::Detail, Some((evidence, command))) => { (evidence) br; code { (command) } },
                (Style::Verdict, _) => span class=(text) { (text) },
                _ => (text),
            }
        }
    }
}
