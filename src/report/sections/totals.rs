//! The total of a pack at each point of a grid.

use crate::core::Result;
use crate::formats::cells::or_blank;
use crate::harness::kinds::optimum::OptimumRow;
use crate::harness::standing::Standing;
use crate::harness::{in_words, or_default};
use crate::lightbot::solve::Status;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::runs::RunRows;
use itertools::Itertools;
use std::slice;

/// The most levels that one cell names.
const MAX_NAMED: usize = 12;
/// With more points than this, their totals are given only in the table.
const MAX_STATED: usize = 50;

/// Adds the totals to a section, if every point has the same levels.
pub(super) fn add_to(section: &mut ReportSection, run: &RunRows, points: &[RunRows]) -> Result<()> {
    let rows: Vec<Vec<OptimumRow>> = points.iter().map(RunRows::typed).collect::<Result<_>>()?;
    let Some(first) = rows.first().filter(|first| first.len() > 1) else { return Ok(()) };
    let is_alike = |other: &Vec<OptimumRow>| other.iter().map(|row| &row.level).eq(first.iter().map(|row| &row.level));
    // A limit on steps suits one level, and not a pack.
    if run.sweeps("max_steps") || !rows.iter().all(is_alike) {
        return Ok(());
    }
    let setting = |(index, (key, _)): (usize, &(String, String))| {
        let cell = |point: &RunRows| or_default(&point.point[index].1).into();
        ReportColumn::new(key, Style::Label, points.iter().map(cell))
    };
    let mut columns: Vec<ReportColumn> = points[0].point.iter().enumerate().map(setting).collect();
    columns.extend([
        ReportColumn::new("Total", Style::Number, rows.iter().map(|rows| total(rows))),
        ReportColumn::new("Against the first row", Style::Prose, rows.iter().map(|rows| changes(first, rows))),
    ]);
    let caption = format!("The fewest blocks for {} levels in all, by {}.", first.len(), run.swept_keys());
    section.tables.insert(0, ReportTable::new(run.file_name("totals"), caption, columns));
    section.findings.push(format!("At {}, the total is {}.", in_words(&points[0].point), total(first)));
    for (point, rows) in points.iter().zip(&rows).filter(|_| points.len() <= MAX_STATED) {
        if let Ok(changed) = point.point.iter().filter(|setting| !points[0].point.contains(setting)).exactly_one() {
            section.findings.push(format!(
                "With {} instead, it is {}.",
                in_words(slice::from_ref(changed)),
                total(rows)
            ));
        }
    }
    Ok(())
}

fn total(rows: &[OptimumRow]) -> String {
    let has = |status| rows.iter().any(|row| row.status == status);
    let sum = rows.iter().map(|row| row.lower_bound).fold(0, usize::saturating_add);
    let enough = rows.iter().try_fold(0, |sum: u64, row| Some(sum.saturating_add(row.upper_bound? as u64)));
    if has(Status::Unsolvable) { "none".into() } else { or_blank(Standing::Between(sum as u64, enough).bracket()) }
}

fn changes(first: &[OptimumRow], rows: &[OptimumRow]) -> String {
    let value = |row| total(slice::from_ref(row));
    // A bracket has the word "to" in it too.
    let shown = |row| if value(row).contains(" to ") { format!("({})", value(row)) } else { value(row) };
    let changed = first.iter().zip(rows).filter(|(was, now)| value(was) != value(now));
    let named = changed.map(|(was, now)| format!("{}: {} to {}", now.level, shown(was), shown(now))).collect_vec();
    let more = if named.len() > MAX_NAMED { format!("; and {} more", named.len() - MAX_NAMED) } else { String::new() };
    named[..named.len().min(MAX_NAMED)].join("; ") + &more
}
