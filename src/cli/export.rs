use super::Partial;
use super::console::Console;
use crate::core::{Result, printable, require};
use crate::formats::files::{self, cannot};
use crate::harness::table::selection::Selection;
use crate::harness::table::{Table, b_file};
use std::fs::File;
use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Write a run's table, or some of it, in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab export runs/all-on --partial --format bfile
  lightlab export results/rank-squares --where 'nullity>=4' --out singular.parquet")]
pub(super) struct Args {
    /// A run directory or its table.csv
    dir: PathBuf,
    #[command(flatten)]
    reach: Partial,
    /// [default: as the name of --out ends, or else csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// A column to keep beside the keys; may be repeated. A b-file has one, by default the kind's main one
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    /// Keep the rows that pass a comparison such as nullity>=4; may be repeated
    #[arg(long = "where", value_name = "TEST")]
    tests: Vec<String>,
    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Parquet,
    Bfile,
    Latex,
    Markdown,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let table = Table::open(&self.dir, self.reach.partial)?;
        let format = self.format();
        let warning = console.busy("reading", || table.check())?;
        let table = if format == Format::Bfile { table.with_every_square()? } else { table };
        let selection = Selection::new(&table, &self.tests, &self.column)?;
        let notes = match self.out.as_deref().filter(|&path| path != Path::new("-")) {
            Some(path) => {
                require!(!table.belongs_to_run(path), "{} belongs to the run; choose another --out", path.display());
                let fill = |file: &mut File| {
                    let mut out = BufWriter::new(file);
                    let notes = write(&selection, format, &mut out)?;
                    out.flush().map(|()| notes).map_err(cannot("write", path))
                };
                let (notes, aside) =
                    console.busy("export", || files::publish_over(path, |_| is_marked_as_ours(path), fill))?;
                console.caveats(aside);
                notes
            }
            None => {
                let would_garble = format == Format::Parquet && std::io::stdout().is_terminal();
                require!(!would_garble, "Parquet is not text; name a file with --out");
                write(&selection, format, console)?
            }
        };
        console.note(printable(&table.title()));
        console.caveats(table.caveats().into_iter().chain(warning).chain(notes));
        Ok(())
    }

    fn format(&self) -> Format {
        let ending = self.out.as_ref().and_then(|path| path.extension()?.to_str()).map(str::to_ascii_lowercase);
        self.format.unwrap_or(match ending.as_deref() {
            Some("parquet") => Format::Parquet,
            Some("tex") => Format::Latex,
            Some("md") => Format::Markdown,
            _ => Format::Csv,
        })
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

/// It returns what the reader has to be told.
fn write(selection: &Selection, format: Format, out: &mut (impl Write + Send)) -> Result<Vec<String>> {
    match format {
        Format::Bfile => b_file::write(selection, out),
        Format::Csv => selection.write_csv(out),
        #[cfg(feature = "report")]
        Format::Parquet => crate::report::export::parquet(selection, out),
        #[cfg(feature = "report")]
        Format::Latex => crate::report::export::latex(selection, out),
        #[cfg(feature = "report")]
        Format::Markdown => crate::report::export::markdown(selection, out),
        #[cfg(not(feature = "report"))]
        _ => Err(crate::core::invalid!(
            "this lightlab was built without the `report` feature, so it exports only csv and bfile"
        )),
    }
}
