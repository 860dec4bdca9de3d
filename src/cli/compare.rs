use super::Partial;
use super::console::Console;
use crate::core::{Result, counted_as, failed, printable};
use crate::formats::cells::Rows;
use crate::formats::text::{self, MAX_DATA_BYTES};
use crate::harness::progress::Progress;
use crate::harness::table::Table;
use crate::harness::table::compare::compare;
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
        let warning = console.busy("reading", || table.check())?;
        let table = table.with_every_square()?;
        console.caveats(table.caveats().into_iter().chain(warning));
        let text = text::read(&self.published, MAX_DATA_BYTES)?;
        let progress = Progress::new("compare", "rows", console.quiet);
        // The header waits for the first difference, so that a refusal prints nothing.
        let mut rows = Rows::default();
        rows.push_cells(["row", "column", "ours", "published"]);
        let found = compare(&table, &text, &self.column, |[row, column, ours, theirs]| {
            rows.push_cells([row, column, ours, &printable(theirs)]);
            console.bytes(&std::mem::take(&mut rows.bytes));
        })?;
        drop(progress);
        console.bytes(&rows.bytes);
        console.caveats(&found.notes);
        let columns: Vec<String> =
            found.columns.iter().map(|(ours, theirs)| format!("{ours} with {}", printable(theirs))).collect();
        console.note(format!(
            "compared {}: {}, {} within a bracket of ours, and {} not in our table",
            columns.join(", "),
            counted_as(found.agreeing, "row agrees", "rows agree"),
            counted_as(found.within_bracket, "lies", "lie"),
            counted_as(found.not_in_table, "published row is", "published rows are")
        ));
        let some = |count: u64, [one, several]: [&str; 2], what: &str| {
            (count > 0).then(|| format!("{} {what}", counted_as(count, one, several)))
        };
        console.caveats(some(found.without_value, ["published row has", "published rows have"], "no value to compare"));
        console.caveats(some(found.undecided, ["row is", "rows are"], "undecided, as our value is not proved"));
        if found.differences == 0 { Ok(()) } else { Err(failed!("values that differ: {}", found.differences)) }
    }
}
