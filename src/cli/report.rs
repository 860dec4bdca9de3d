use super::Partial;
use super::console::Console;
use crate::core::{Result, Stop};
use crate::formats::files::shell_word;
use crate::formats::page::Page;
use crate::report::{self, Wanted};
use std::path::{Path, PathBuf};

/// Rebuild the figures, paper tables and index.html of a directory from its CSV files
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightlab report results --parquet\n  lightlab report results --width 3.3in --no-title"
)]
pub(super) struct Args {
    /// A run directory, or a directory with run directories one or two levels down
    dir: PathBuf,
    /// Also write each table as Parquet, beside its CSV
    #[arg(long)]
    parquet: bool,
    #[command(flatten)]
    reach: Partial,
    #[command(flatten)]
    page: Page,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let wanted = Wanted { parquet: self.parquet, partial: self.reach.partial, page: self.page };
        let found = report::find_runs(&self.dir, wanted.partial)?;
        for dir in &found.left_out {
            console
                .caveat(format!("{} is left out, as it is unfinished; --partial takes its rows so far", dir.display()));
        }
        write(&self.dir, &found.runs, wanted, console)
    }
}

pub(super) fn write(dir: &Path, runs: &[PathBuf], wanted: Wanted, console: &mut Console) -> Result<()> {
    let written = console.busy("report", || report::write(dir, runs, wanted, &Stop::never()))?;
    console.caveats(written.set_aside);
    console.lines(written.summary);
    Ok(())
}

/// Makes the report of a run again after its table has changed, as it was made before. A report of several runs may
/// take long or need the others, so the user is only told of it.
pub(super) fn follow_table(run: &Path, console: &mut Console) {
    let mut stale = Vec::from_iter(run.ancestors().skip(1).take(2).filter(|dir| report::last_wanted(dir).is_some()));
    if let Some(wanted) = report::last_wanted(run) {
        match console.busy("report", || report::write(run, &[run.into()], wanted, &Stop::never())) {
            Ok(written) => {
                console.caveats(written.set_aside);
                console.note(format!("the report in {} now shows this table", run.display()));
            }
            Err(error) => {
                console.caveat(error);
                stale.push(run);
            }
        }
    }
    for dir in stale.into_iter().map(|dir| shell_word(if dir == Path::new("") { Path::new(".") } else { dir })) {
        console
            .caveat(format!("the report in {dir} is from before this table; `lightlab report {dir}` makes it again"));
    }
}
