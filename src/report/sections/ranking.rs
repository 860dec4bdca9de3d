//! A large pack: how hard its levels are, and which are the hardest.

use super::common::excerpt;
use crate::core::Result;
use crate::harness::kinds::optimum::OptimumRow;
use crate::lightbot::solve::Status;
use crate::report::document::{ReportColumn, ReportSection, ReportTable, Style};
use crate::report::figures::{Axis, Chart, Datum, Form, Series};
use crate::report::frame::Frame;
use crate::report::runs::RunRows;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A pack of more levels is not shown level by level.
const MAX_LISTED: usize = 30;
const RANKED: usize = 20;
pub(super) const DRAWN: usize = 5;

pub(super) const OPTIMUM_COLUMNS: [&str; 6] = ["level", "slots", "status", "lower_bound", "blocks", "program"];

pub(super) fn is_large(run: &RunRows) -> bool {
    run.rows.height() > MAX_LISTED
}

/// The solvable levels with the most blocks or the highest bound. The steps of the witness break a tie.
pub(super) fn hardest(run: &RunRows, most: usize) -> Result<Frame> {
    let rows: Vec<OptimumRow> = run.rows.typed()?;
    let mut order: Vec<usize> = rows.iter().positions(|row| row.status != Status::Unsolvable).collect();
    order.sort_by_key(|&index| Reverse((rows[index].lower_bound, rows[index].steps.unwrap_or(u64::MAX))));
    run.rows.take(&order[..most.min(order.len())])
}

pub(super) fn add_to(section: &mut ReportSection, run: &RunRows, rows: &[OptimumRow]) -> Result<()> {
    // By blocks: the levels with that optimum, and those with that lower bound.
    let mut counts: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.status != Status::Unsolvable) {
        counts.entry(row.lower_bound).or_default()[usize::from(row.status == Status::Bounded)] += 1;
    }
    if counts.is_empty() {
        return Ok(());
    }
    let optima = rows.iter().filter_map(|row| row.blocks).sorted().collect_vec();
    if let ([least, .., most], Some(median)) = (&optima[..], median(&optima)) {
        let finding = format!("The proved optima go from {least} to {most} blocks, with a median of {median}.");
        section.findings.push(finding);
    }
    let levels = format!("the {} levels of {}", rows.len(), rows[0].pack);
    let caption = format!("A histogram of the fewest blocks for {levels}, without any unsolvable ones.");
    section.add_figure(run.file_name("histogram"), caption, histogram(&counts).titled("Levels by their fewest blocks"));
    let ranked = hardest(run, RANKED)?;
    let caption = format!(
        "A ranking of the {} hardest of {levels}: by their blocks or their bound, and then by the steps of the program \
         shown.",
        ranked.height()
    );
    let table = excerpt(run, "ranking", &caption, &ranked, &[&OPTIMUM_COLUMNS[..], &["steps"]].concat())?;
    let mut table = with_best_programs(table, &ranked.typed()?);
    let ranks = (1..=ranked.height()).map(|rank| rank.to_string());
    table.columns.insert(0, ReportColumn::new("Rank", Style::Number, ranks));
    section.tables.push(table);
    Ok(())
}

/// Fills the empty cell of a bounded level's program with the shortest winner that was found. The table is of `rows`.
pub(super) fn with_best_programs(mut table: ReportTable, rows: &[OptimumRow]) -> ReportTable {
    let best = |row: &OptimumRow| row.best_program.clone().filter(|_| row.status == Status::Bounded);
    let cells = table.columns.iter_mut().filter(|column| column.style == Style::Code).flat_map(|one| &mut one.cells);
    cells.zip(rows).for_each(|(cell, row)| cell.extend(best(row)));
    if rows.iter().any(OptimumRow::has_unproved_program) {
        table.caption += " Beside a bracket stands the shortest program that was found, which is not proved optimal.";
    }
    table
}

/// The median of sorted values.
pub(super) fn median(values: &[usize]) -> Option<f64> {
    let upper = *values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] as f64 + upper as f64) / 2.0)
}

/// The lower bounds stand on top of the optima.
fn histogram(counts: &BTreeMap<usize, [usize; 2]>) -> Chart {
    let layer = |layer: usize, name: &str| {
        let bars = counts.iter().filter(|(_, counts)| counts[layer] > 0).map(|(&blocks, counts)| {
            let foot: usize = counts[..layer].iter().sum();
            Datum::bar(blocks as f64, 1.0, (0, 1), foot as f64..(foot + counts[layer]) as f64)
        });
        Series::new(name, Form::Bars, layer, bars)
    };
    let series = vec![layer(0, "Proved optimum"), layer(1, "Only a lower bound")];
    let totals = counts.iter().map(|(&blocks, [optimal, bounded])| (blocks, optimal + bounded));
    let labels = totals.map(|(blocks, total)| ((blocks as f64, total as f64), total.to_string()));
    Chart { labels: labels.collect(), ..Chart::new(Axis::whole("Fewest blocks"), Axis::whole("Levels"), series) }
}
