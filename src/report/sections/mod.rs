//! What the report says about each kind of table.

mod claims;
mod headline;
mod levels;
mod lightbot;
mod lights_out;

use super::document::{Column, Prominence, Section, Style, Table};
use super::source::{Frame, Run};
use crate::error::Result;
use crate::table::{self, Schema};

/// The longest table that fits a printed page. The CSV has the rest.
const MAX_TABLE_ROWS: usize = 50;

type Build = fn(&Run, &mut Section) -> Result<()>;

/// In the order of the report.
const BUILDERS: [(&Schema, Build); 10] = [
    (&table::CLAIMS, claims::section),
    (&table::OPTIMUM, lightbot::optimum),
    (&table::CENSUS, lightbot::census),
    (&table::DEEP, lightbot::deep),
    (&table::RANK, lights_out::rank),
    (&table::TORUS_RANK, lights_out::rank),
    (&table::SINGULAR, lights_out::singular),
    (&table::ALL_ON, lights_out::all_on),
    (&table::WORST, lights_out::worst),
    (&table::CLICKS, lights_out::clicks),
];

/// Where a run's kind stands in the report.
pub(super) fn rank(run: &Run) -> usize {
    BUILDERS.iter().position(|(schema, _)| *schema == run.schema).expect("every schema has a builder")
}

pub(super) fn build(runs: &[Run]) -> Result<Vec<Section>> {
    let headline = headline::section(runs)?;
    let mut gallery = levels::Gallery::default();
    let section = |run: &Run| {
        let title = if run.schema.title.contains(&run.name) {
            run.schema.title.into()
        } else {
            format!("{} ({})", run.schema.title, run.name)
        };
        let mut section = Section { title, ..Section::default() };
        if run.rows.height() == 0 {
            section.findings.push("The table has no rows.".into());
            return Ok(section);
        }
        BUILDERS[rank(run)].1(run, &mut section).map_err(|error| error.at(run.path.display()))?;
        if *run.schema == table::OPTIMUM {
            section.figures.extend(gallery.figures(run).map_err(|error| error.at(run.path.display()))?);
            section.prominence = if headline.is_some() { Prominence::PageOnly } else { Prominence::Findings };
        }
        Ok(section)
    };
    let sections: Vec<Section> = runs.iter().map(section).collect::<Result<_>>()?;
    Ok(headline.into_iter().chain(sections).collect())
}

/// A table of some columns of `rows`, each given by its name, heading and style.
fn excerpt(run: &Run, stem: &str, caption: &str, rows: &Frame, columns: &[(&str, &str, Style)]) -> Result<Table> {
    let shown = rows.head(MAX_TABLE_ROWS);
    let cut = if rows.height() > MAX_TABLE_ROWS {
        format!(" These are the first {MAX_TABLE_ROWS} of {} rows.", rows.height())
    } else {
        String::new()
    };
    let columns = columns.iter().map(|&(name, heading, style)| Ok(Column::new(heading, style, shown.texts(name)?)));
    Ok(Table {
        name: run.file_name(stem),
        caption: format!("{caption}{cut}"),
        columns: columns.collect::<Result<_>>()?,
    })
}

/// How many rows have this text in a column.
fn count(rows: &Frame, column: &str, value: &str) -> Result<usize> {
    Ok(rows.texts(column)?.iter().filter(|text| *text == value).count())
}
