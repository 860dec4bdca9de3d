//! The verdicts on published claims.

use crate::core::{Result, counted, counted_as};
use crate::harness::claims::ClaimVerdict;
use crate::harness::kinds::claims::ClaimRow;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::runs::RunRows;
use itertools::Itertools;

pub(super) fn section(run: &RunRows, section: &mut ReportSection) -> Result<()> {
    let rows: Vec<ClaimRow> = run.rows.typed()?;
    let [confirmed, refuted, undecided] = [ClaimVerdict::Confirmed, ClaimVerdict::Refuted, ClaimVerdict::Undecided]
        .map(|verdict| rows.iter().filter(|row| row.verdict == verdict).count());
    section.findings.push(format!(
        "Of {}, {} confirmed, {refuted} refuted and {undecided} undecided.",
        counted(rows.len() as u64, "claim"),
        counted_as(confirmed as u64, "is", "are")
    ));
    let open = rows.iter().filter(|row| row.verdict != ClaimVerdict::Confirmed);
    section.caveats =
        open.map(|row| format!("{} Measured: {}, so {}.", row.claim, row.measured, row.verdict)).collect();

    let sources = rows.iter().map(|row| &row.source).unique().collect_vec();
    let number_of = |source: &String| format!("({})", 1 + sources.iter().take_while(|&&other| other != source).count());
    let cited = sources.iter().map(|source| format!("{} {source}", number_of(source))).join("; ");
    let column =
        |heading, style, cell: fn(&ClaimRow) -> String| ReportColumn::new(heading, style, rows.iter().map(cell));
    let columns = vec![
        column("Id", Style::Label, |row| row.id.clone()),
        column("Verdict", Style::Verdict, |row| row.verdict.to_string()),
        column("Claim", Style::Prose, |row| row.claim.clone()),
        ReportColumn::new("Source", Style::Label, rows.iter().map(|row| number_of(&row.source))),
        column("Claimed", Style::Prose, |row| row.claimed.clone()),
        column("Measured", Style::Prose, |row| row.measured.clone()),
        column("Evidence", Style::Detail, |row| row.evidence.clone()),
    ];
    let caption = format!("Each published claim, decided by computation. The sources are {cited}.");
    section.tables.push(ReportTable::new(run.file_name("verdicts"), caption, columns));
    Ok(())
}
