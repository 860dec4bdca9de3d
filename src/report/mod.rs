//! Figures, paper tables and one page, built from tables alone. Nothing here searches.

mod document;
pub(crate) mod export;
mod figures;
pub(crate) mod frame;
mod html;
mod latex;
mod markdown;
pub(crate) mod plot;
mod runs;
mod sections;
mod shelf;
mod terminal;

pub(crate) use figures::Output;
pub(crate) use runs::{find_runs, finished_runs_in};
pub(crate) use shelf::last_wanted;

use crate::core::{Result, printable};
use crate::formats::files::{self, SetAside};
use crate::formats::page::Page;
use crate::harness::kinds::claims::ClaimRow;
use rayon::prelude::*;
use runs::Run;
use shelf::Shelf;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Wanted {
    /// Each table as Parquet, beside its CSV.
    pub parquet: bool,
    /// The rows so far of unfinished runs.
    pub partial: bool,
    pub page: Page,
}

/// Writes the report of some run directories into `dir`, and returns its summary for the terminal.
pub(crate) fn write(dir: &Path, run_dirs: &[PathBuf], wanted: Wanted) -> Result<(Vec<String>, Vec<SetAside>)> {
    wanted.page.check()?;
    let mut runs: Vec<Run> = run_dirs.iter().map(|run| Run::read(run, dir, wanted.partial)).collect::<Result<_>>()?;
    runs.sort_by_cached_key(|run| {
        (sections::rank(run), run.name.contains('/'), !run.swept.is_empty(), run.name.clone())
    });
    let sections = sections::build(&runs)?;

    let shelf = Shelf::open(dir);
    let draw = |section: &document::Section| {
        section.figures.par_iter().map(|figure| figure.save(&shelf, &wanted.page)).collect()
    };
    let drawn: Vec<(Vec<_>, Vec<_>)> = sections.par_iter().map(draw).collect::<Result<_>>()?;
    let (drawn, missing): (Vec<_>, Vec<_>) = drawn.into_iter().unzip();
    for table in sections.iter().flat_map(|section| &section.tables) {
        for (extension, text) in [("md", markdown::table(table)), ("tex", latex::table(table))] {
            shelf.put(&format!("tables/{}.{extension}", table.name), text.as_bytes())?;
        }
    }
    if let Some(claims) = runs.iter().find(|run| run.is::<ClaimRow>() && run.table.coverage().is_none()) {
        let file = claims.table.file();
        shelf.put(shelf::CLAIMS, &std::fs::read(file).map_err(files::cannot("read", file))?)?;
    }
    for Run { table, rows, .. } in runs.iter().filter(|_| wanted.parquet) {
        let path = table.place.with_extension(if table.coverage().is_some() { "partial.parquet" } else { "parquet" });
        shelf.put_with(&path, |file| rows.write_parquet(&table.columns, export::caption(table, None), file))?;
    }
    shelf.put(shelf::PAGE, html::page(&sections, &drawn).as_bytes())?;

    let mut summary: Vec<String> =
        sections.iter().flat_map(|section| section.summary()).map(|line| printable(&line)).collect();
    summary.extend(runs.iter().filter_map(|run| run.warning.clone()));
    summary.extend(figures::lack_of(missing.into_iter().flatten().flatten()).map(|lack| {
        format!(
            "Warning: {lack}, so PDF, PNG and GIF figures show boxes for them. The page and the SVG files \
             have the text."
        )
    }));
    summary.push(format!("The report is {}", dir.join(shelf::PAGE).display()));
    Ok((summary, shelf.close(wanted)?))
}
