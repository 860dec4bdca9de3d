//! Figures, paper tables and one page, built from finished tables alone. Nothing here searches.

mod document;
mod figures;
mod html;
mod markup;
mod sections;
mod source;

pub(crate) use figures::{draw_boards, draw_run};
pub(crate) use source::find_runs;

use crate::error::Result;
use crate::files;
use crate::input::text::printable;
use crate::table;
use rayon::prelude::*;
use source::Run;
use std::path::{Path, PathBuf};

/// Writes the report of some run directories into `dir`, and returns its summary for the terminal.
pub(crate) fn write(dir: &Path, run_dirs: &[PathBuf], parquet: bool) -> Result<Vec<String>> {
    let mut runs: Vec<Run> = run_dirs.iter().map(|run| Run::read(run, run == dir)).collect::<Result<_>>()?;
    runs.sort_by(|a, b| (sections::rank(a), &a.name).cmp(&(sections::rank(b), &b.name)));
    let sections = sections::build(&runs)?;

    let figures: Vec<_> = sections.iter().flat_map(|section| &section.figures).collect();
    figures.par_iter().try_for_each(|figure| figure.save(&dir.join("figures")))?;
    for table in sections.iter().flat_map(|section| &section.tables) {
        for (extension, text) in [("md", markup::markdown(table)), ("tex", markup::latex(table))] {
            files::publish(&dir.join("tables").join(format!("{}.{extension}", table.name)), text.as_bytes())?;
        }
    }
    if let Some(claims) = runs.iter().find(|run| *run.schema == table::CLAIMS) {
        files::publish(
            &dir.join("claims.csv"),
            &std::fs::read(&claims.path).map_err(files::cannot("read", &claims.path))?,
        )?;
    }
    if parquet {
        runs.iter().try_for_each(Run::write_parquet)?;
    }
    let page = dir.join("index.html");
    files::publish(&page, html::page(&sections)?.as_bytes())?;

    let mut summary: Vec<String> =
        sections.iter().flat_map(|section| section.summary()).map(|line| printable(&line)).collect();
    summary.extend(
        runs.iter()
            .filter(|run| run.edited)
            .map(|run| format!("Warning: {} differs from the table that its run wrote.", run.path.display())),
    );
    summary.push(format!("The report is {}", page.display()));
    Ok(summary)
}
