//! The verdicts on published claims.

use super::count;
use crate::error::Result;
use crate::report::document::{Column, Section, Style, Table};
use crate::report::source::Run;

pub(super) fn section(run: &Run, section: &mut Section) -> Result<()> {
    let rows = &run.rows;
    let [confirmed, refuted, undecided] =
        ["confirmed", "refuted", "undecided"].map(|verdict| count(rows, "verdict", verdict));
    section.findings.push(format!(
        "Of {} claims, {} are confirmed, {} refuted and {} undecided.",
        rows.height(),
        confirmed?,
        refuted?,
        undecided?
    ));
    let open = rows.filter(rows.texts("verdict")?.iter().map(|verdict| verdict != "confirmed"))?;
    let (verdicts, claims, measured) = (open.texts("verdict")?, open.texts("claim")?, open.texts("measured")?);
    section.caveats = (0..open.height())
        .map(|row| format!("{} Measured: {}, so {}.", claims[row], measured[row], verdicts[row]))
        .collect();

    let sourced = rows
        .texts("claim")?
        .iter()
        .zip(rows.texts("source")?)
        .map(|(claim, source)| format!("{claim} ({source})"))
        .collect();
    let columns = vec![
        Column::new("Id", Style::Label, rows.texts("id")?),
        Column::new("Verdict", Style::Verdict, rows.texts("verdict")?),
        Column::new("Claim", Style::Detail, sourced),
        Column::new("Claimed", Style::Prose, rows.texts("claimed")?),
        Column::new("Measured", Style::Prose, rows.texts("measured")?),
        Column::new("Evidence", Style::Detail, rows.texts("evidence")?),
    ];
    section.tables.push(Table {
        name: run.file_name("verdicts"),
        caption: "Each published claim, decided by computation.".into(),
        columns,
    });
    Ok(())
}
