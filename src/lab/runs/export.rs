//! `export`

use super::table::PartialOption;
use crate::core::{Monitor, Result, printable, require};
use crate::formats::files::{self, cannot};
use crate::harness::row::{Column, Type};
use crate::harness::table::selection::Selection;
use crate::harness::table::{Table, b_file};
use crate::lab::request::{Print, Printer, Request};
use schemars::JsonSchema;
use serde::Serialize;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// Write a run's table, or some of it, in another format
#[derive(Debug, Clone, Default, clap::Args)]
#[command(after_help = "Examples:
  lightlab export runs/all-on --partial --format bfile
  lightlab export results/rank-squares --where 'nullity>=4' --out singular.parquet")]
pub struct ExportRequest {
    /// A run directory or its table.csv
    pub dir: PathBuf,
    #[command(flatten)]
    pub unfinished: PartialOption,
    /// [default: as the name of --out ends, or else csv]
    #[arg(long, ignore_case = true)]
    pub format: Option<ExportFormat>,
    /// A column to keep beside the keys; may be repeated. A b-file has one, by default the kind's main one
    #[arg(long, value_name = "NAME")]
    pub column: Vec<String>,
    /// Keep the rows that pass a comparison such as nullity>=4; may be repeated
    #[arg(long = "where", value_name = "TEST")]
    pub tests: Vec<String>,
    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ExportFormat {
    Csv,
    Parquet,
    Bfile,
    Latex,
    Markdown,
}

/// The rows may outgrow the memory. So without a `file`, they are read as they are [written](Self::write_to).
pub struct ExportAnswer {
    /// What the rows are, with the settings that they hold under.
    pub title: String,
    pub format: ExportFormat,
    /// The file that has been written.
    pub file: Option<PathBuf>,
    /// What has to be said beside the rows. Writing them adds what has to be said of the filter.
    pub caveats: Vec<String>,
    table: Table,
    request: ExportRequest,
}

impl Request for ExportRequest {
    type Answer = ExportAnswer;

    fn compute(&self, monitor: &Monitor) -> Result<ExportAnswer> {
        let (table, warning) = self.unfinished.open(&self.dir, monitor)?;
        let ending = self.out.as_ref().and_then(|path| path.extension()?.to_str()).map(str::to_ascii_lowercase);
        let format = self.format.unwrap_or(match ending.as_deref() {
            Some("parquet") => ExportFormat::Parquet,
            Some("tex") => ExportFormat::Latex,
            Some("md") => ExportFormat::Markdown,
            _ => ExportFormat::Csv,
        });
        let table = if format == ExportFormat::Bfile { table.with_every_square()? } else { table };
        let file = self.out.clone().filter(|path| path != Path::new("-"));
        let mut caveats = Vec::from_iter(table.caveats().into_iter().chain(warning));
        if let Some(path) = &file {
            let selection = Selection::new(&table, &self.tests, &self.column)?;
            require!(!table.belongs_to_run(path), "{} belongs to the run; choose another --out", path.display());
            let fill = |file: &mut File| {
                let mut out = BufWriter::new(file);
                let notes = write(&selection, format, &mut out)?;
                out.flush().map(|()| notes).map_err(cannot("write", path))
            };
            let (notes, aside) =
                monitor.busy("export", || files::publish_over(path, |_| is_marked_as_ours(path), fill))?;
            monitor.warn(aside);
            caveats.extend(notes);
        }
        Ok(ExportAnswer { title: table.title(), format, file, caveats, table, request: self.clone() })
    }

    fn finish(&self, answer: &ExportAnswer, monitor: &Monitor) -> Result<()> {
        monitor.note(printable(&answer.title));
        monitor.warn(&answer.caveats);
        Ok(())
    }
}

impl ExportAnswer {
    pub fn write_to(&mut self, mut out: impl Write + Send) -> Result<()> {
        let selection = Selection::new(&self.table, &self.request.tests, &self.request.column)?;
        self.caveats.extend(write(&selection, self.format, &mut out)?);
        Ok(())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ExportJson {
    /// What the rows are, with the settings that they hold under.
    pub title: String,
    /// The file that has been written.
    pub file: Option<PathBuf>,
    /// The rows, if no file has them.
    pub text: Option<String>,
    /// The columns that are stored as text, though their cells may be numbers.
    pub text_numbers: Vec<String>,
    /// What has to be said beside the rows. Each is a warning too.
    pub caveats: Vec<String>,
}

impl ExportAnswer {
    fn check_is_text(&self) -> Result<()> {
        require!(self.format != ExportFormat::Parquet, "Parquet is not text; name a file with --out");
        Ok(())
    }

    fn json(&mut self) -> Result<ExportJson> {
        let mut rows = Vec::new();
        if self.file.is_none() {
            self.check_is_text().and_then(|()| self.write_to(&mut rows))?;
        }
        let may_be_numbers = |(place, column): &(usize, &Column)| {
            column.holds == Type::Any || column.holds == Type::Text && self.table.holds_numbers(*place)
        };
        let text_numbers = self.table.columns.iter().enumerate().filter(may_be_numbers);
        Ok(ExportJson {
            title: self.title.clone(),
            file: self.file.clone(),
            text: self.file.is_none().then(|| String::from_utf8_lossy(&rows).into()),
            text_numbers: text_numbers.map(|(_, column)| column.name.clone()).collect(),
            caveats: self.caveats.clone(),
        })
    }
}

impl Print for ExportAnswer {
    type Json = ExportJson;

    fn print(&mut self, out: &mut Printer, _: &Monitor) -> Result<()> {
        if out.is_json {
            return out.json(&self.json()?);
        }
        if self.file.is_some() {
            return Ok(());
        }
        if out.is_terminal {
            self.check_is_text()?;
        }
        let written = self.write_to(&mut out.writer);
        if written.is_err() && out.flush().is_err() {
            // The reader has taken only the first rows, as `head` does. It is still told what the filter left open.
            self.write_to(std::io::sink())?;
        }
        written
    }
}

/// Only Parquet has a place for a mark. An export as text looks just like a table that someone has typed or edited.
#[cfg_attr(not(feature = "report"), expect(unused_variables))]
fn is_marked_as_ours(path: &Path) -> bool {
    #[cfg(feature = "report")]
    if crate::report::frame::is_our_parquet(path) {
        return true;
    }
    false
}

/// It returns the warnings that go with the rows.
fn write(selection: &Selection, format: ExportFormat, out: &mut (impl Write + Send)) -> Result<Vec<String>> {
    match format {
        ExportFormat::Bfile => b_file::write(selection, out),
        ExportFormat::Csv => selection.write_csv(out),
        #[cfg(feature = "report")]
        ExportFormat::Parquet => crate::report::export::parquet(selection, out),
        #[cfg(feature = "report")]
        ExportFormat::Latex => crate::report::export::latex(selection, out),
        #[cfg(feature = "report")]
        ExportFormat::Markdown => crate::report::export::markdown(selection, out),
        #[cfg(not(feature = "report"))]
        _ => Err(crate::core::invalid!(
            "this lightlab was built without the `report` feature, so it exports only csv and bfile"
        )),
    }
}
