use super::console::Console;
use super::merge::review;
use super::signals::stop_on_signals;
use crate::core::{Result, counted, failed};
use crate::harness::Start;
use crate::harness::built_in::REPRODUCE;
use crate::harness::merge::merge;
use crate::harness::runner::{CHECKPOINT_EVERY, Runner};
use crate::harness::shard::Shard;
use crate::harness::spec::Spec;
use std::path::{Path, PathBuf};
use std::time::Instant;

const AFRESH: &str = "`reproduce` always starts afresh";

/// Certify Code Hour, sweep Lights Out, decide the published claims and write the report
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightlab reproduce --out results")]
pub(super) struct Args {
    /// Where the tables, certificates, figures and index.html go
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let stop = stop_on_signals(AFRESH)?;
        let mut dirs = Vec::new();
        for ((name, text), number) in REPRODUCE.iter().zip(1..) {
            let spec = Spec::parse(name, text, Path::new(""))?;
            let dir = self.out.join(name);
            let started = Instant::now();
            let ran = Runner {
                spec: &spec,
                dir: &dir,
                shard: Shard::WHOLE,
                checkpoint_every: CHECKPOINT_EVERY,
                start: Start::Afresh,
                stop: &stop,
                quiet: console.quiet,
            }
            .run(|note| console.note(note));
            ran.map_err(|error| if stop.interrupted() { failed!("interrupted in {name}; {AFRESH}") } else { error })?;
            let published = merge(&spec, &dir)?;
            console.note(format!(
                "[{number}/{}] {name}: {} in {:.1} s",
                REPRODUCE.len(),
                counted(published.rows, "row"),
                started.elapsed().as_secs_f64()
            ));
            review(published, console)?;
            dirs.push(dir);
        }
        #[cfg(feature = "report")]
        {
            dirs.extend(crate::report::finished_runs_in(&self.out.join("extended")));
            let wanted =
                crate::report::Wanted { parquet: false, partial: false, page: crate::formats::page::Page::COLUMN };
            super::report::write(&self.out, &dirs, wanted, console)?;
        }
        #[cfg(not(feature = "report"))]
        console.line(format!(
            "wrote {} tables under {}; the summary needs a build with the `report` feature",
            dirs.len(),
            self.out.display()
        ));
        Ok(())
    }
}
