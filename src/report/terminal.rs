//! The summary of a report, as text for a terminal.

use super::document::{Prominence, Section, Style, Table};

const TERMINAL_WIDTH: usize = 100;

impl Table {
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
