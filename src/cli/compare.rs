use super::Partial;
use super::console::Console;
use crate::error::{Result, failed};
use crate::input::text::{self, MAX_DATA_BYTES, printable};
use crate::reading::Table;
use crate::reading::compare::compare;
use crate::table::Rows;
use std::path::PathBuf;

/// Hold a table against a published one, and list the rows that differ as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightlab compare results/rank-squares b159257.txt
  lightlab compare results/clicks-5x5 theirs.csv --column boards=positions")]
pub(super) struct Args {
    /// A run directory or its table.csv
    table: PathBuf,
    /// CSV with a header, or an OEIS b-file
    published: PathBuf,
    /// A column to compare, with the published name if that differs; may be repeated
    #[arg(long, value_name = "OURS[=THEIRS]")]
    column: Vec<String>,
    #[command(flatten)]
    reach: Partial,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let table = Table::open(&self.table, self.reach.partial)?;
        table.partial_notice().into_iter().for_each(|notice| console.caveat(notice));
        let found = compare(&table, &text::read(&self.published, MAX_DATA_BYTES)?, &self.column)?;
        let mut rows = Rows::default();
        rows.push(&[&"row", &"column", &"ours", &"published"]);
        found
            .differences
            .iter()
            .for_each(|[row, column, ours, theirs]| rows.push(&[row, column, ours, &printable(theirs)]));
        console.bytes(&rows.bytes);
        let columns: Vec<String> =
            found.columns.iter().map(|(ours, theirs)| format!("{ours} with {}", printable(theirs))).collect();
        console.note(format!(
            "compared {}: {} rows agree, {} lie within a bracket of ours, and {} published rows are not in our table",
            columns.join(", "),
            found.agreeing,
            found.undecided,
            found.not_in_table
        ));
        if found.differences.is_empty() {
            Ok(())
        } else {
            Err(failed!("values that differ: {}", found.differences.len()))
        }
    }
}
