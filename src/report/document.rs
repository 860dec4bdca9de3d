//! The parts of a report, before they take the form of HTML, Markdown, LaTeX or terminal text.

use super::figures::Figure;

const TERMINAL_WIDTH: usize = 100;

#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    /// The findings, a sentence or two each.
    pub findings: Vec<String>,
    pub caveats: Vec<String>,
    pub tables: Vec<Table>,
    pub figures: Vec<Figure>,
    pub prominence: Prominence,
}

/// How much of a section the terminal shows.
#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Prominence {
    /// Its findings, its caveats and its first table.
    Headline,
    #[default]
    Findings,
    /// Nothing, as the headline has said it.
    PageOnly,
}

pub(super) struct Table {
    /// The stem of its Markdown and LaTeX files.
    pub name: String,
    pub caption: String,
    pub columns: Vec<Column>,
}

pub(super) struct Column {
    pub heading: String,
    pub style: Style,
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Label,
    Number,
    Code,
    /// Sentences, which may wrap.
    Prose,
    /// Sentences too long for a paper. Only the page shows them.
    Detail,
    Verdict,
}

impl Column {
    pub fn new(heading: impl Into<String>, style: Style, cells: Vec<String>) -> Self {
        Self { heading: heading.into(), style, cells }
    }
}

impl Table {
    pub fn height(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    fn aligned(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.height() + 1];
        for column in &self.columns {
            let cells = || std::iter::once(&column.heading).chain(&column.cells);
            let width = cells().map(|cell| cell.chars().count()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells()) {
                *line += &if column.style == Style::Number {
                    format!("  {cell:>width$}")
                } else {
                    format!("  {cell:width$}")
                };
            }
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }
}

impl Section {
    pub fn summary(&self) -> Vec<String> {
        let mut lines = vec![self.title.clone()];
        match self.prominence {
            Prominence::PageOnly => return Vec::new(),
            Prominence::Headline => {
                lines.extend(self.tables.iter().take(1).flat_map(Table::aligned).chain([String::new()]))
            }
            Prominence::Findings => {}
        }
        lines.extend(self.findings.iter().flat_map(|finding| wrapped(finding, "  ")));
        lines.extend(self.caveats.iter().flat_map(|caveat| wrapped(caveat, "  - ")));
        lines.push(String::new());
        lines
    }
}

fn wrapped(text: &str, lead: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), lead.to_owned());
    for word in text.split(' ') {
        if line.len() > lead.len() && line.len() + word.len() > TERMINAL_WIDTH {
            lines.push(std::mem::replace(&mut line, " ".repeat(lead.len())));
        }
        line += &format!("{word} ");
    }
    lines.into_iter().chain([line]).map(|line| line.trim_end().to_owned()).collect()
}
