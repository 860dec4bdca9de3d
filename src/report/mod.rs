//! Figures, paper tables and one page, built from tables alone. Nothing here searches.

mod document;
pub(crate) mod export;
mod figures;
mod frame;
mod html;
mod markup;
mod runs;
mod sections;
mod shelf;
mod terminal;

pub(crate) use figures::{draw_boards, draw_distribution, draw_run};
pub(crate) use frame::is_our_parquet;
pub(crate) use runs::{find_runs, finished_runs_in};

use crate::error::Result;
use crate::files::{self, SetAside};
use crate::harness::kinds::claims::ClaimRow;
use crate::input::text::printable;
use rayon::prelude::*;
use runs::Run;
use shelf::Shelf;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    /// Each table as Parquet, beside its CSV.
    pub parquet: bool,
    /// The rows so far of unfinished runs.
    pub partial: bool,
}

/// Writes the report of some run directories into `dir`, and returns its summary for the terminal.
pub(crate) fn write(dir: &Path, run_dirs: &[PathBuf], wanted: Wanted) -> Result<(Vec<String>, Vec<SetAside>)> {
    let mut runs: Vec<Run> = run_dirs.iter().map(|run| Run::read(run, dir, wanted.partial)).collect::<Result<_>>()?;
    runs.sort_by_cached_key(|run| {
        (sections::rank(run), run.name.contains('/'), !run.swept.is_empty(), run.name.clone())
    });
    let sections = sections::build(&runs)?;

    let shelf = Shelf::open(dir);
    let figures: Vec<_> = sections.iter().flat_map(|section| &section.figures).collect();
    figures.par_iter().try_for_each(|figure| figure.save(&shelf))?;
    for table in sections.iter().flat_map(|section| &section.tables) {
        for (extension, text) in [("md", markup::markdown(table)), ("tex", markup::latex(table))] {
            shelf.put(&format!("tables/{}.{extension}", table.name), text.as_bytes())?;
        }
    }
    if let Some(claims) = runs.iter().find(|run| run.is::<ClaimRow>() && run.table.coverage().is_none()) {
        let file = claims.table.file();
        shelf.put(shelf::CLAIMS, &std::fs::read(file).map_err(files::cannot("read", file))?)?;
    }
    for Run { table, rows, .. } in runs.iter().filter(|_| wanted.parquet) {
        let path = table.place.with_extension(if table.coverage().is_some() { "partial.parquet" } else { "parquet" });
        shelf.put_with(&path, |file| rows.write_parquet(export::caption(table, None), file))?;
    }
    shelf.put(shelf::PAGE, html::page(&sections)?.as_bytes())?;

    let mut summary: Vec<String> =
        sections.iter().flat_map(|section| section.summary()).map(|line| printable(&line)).collect();
    summary.extend(runs.iter().filter_map(|run| run.warning.clone()));
    summary.push(format!("The report is {}", dir.join(shelf::PAGE).display()));
    Ok((summary, shelf.close()?))
}
