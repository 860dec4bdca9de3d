//! A large pack: how hard its levels are, and which are the hardest.

use super::common::excerpt;
use crate::core::Result;
use crate::harness::kinds::optimum::OptimumRow;
use crate::lightbot::solve::Status;
use crate::report::document::Style::{Code, Label, Number};
use crate::report::document::{ReportColumn, ReportSection, Style};
use crate::report::figures::{Axis, Chart, Datum, Form, Series};
use crate::report::frame::Frame;
use crate::report::runs::RunRows;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A pack of more levels is not shown level by level.
const MAX_LISTED: usize = 30;
const RANKED: usize = 20;
pub(super) const DRAWN: usize = 5;

pub(super) const OPTIMUM_COLUMNS: [(&str, &str, Style); 6] = [
    ("level", "Level", Label),
    ("slots", "Slots", Label),
    ("status", "Status", Label),
    ("lower_bound", "Lower bound", Number),
    ("blocks", "Blocks", Number),
    ("program", "Program", Code),
];

pub(super) fn is_large(run: &RunRows) -> bool {
    run.rows.height() > MAX_LISTED
}

/// The solvable levels with the most blocks or the highest bound. The steps of the witness break a tie.
pub(super) fn hardest(run: &RunRows, most: usize) -> Result<Frame> {
    let rows: Vec<OptimumRow> = run.rows.typed()?;
    let mut order: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].status != Status::Unsolvable).collect();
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
    let mut optima: Vec<usize> = rows.iter().filter_map(|row| row.blocks).collect();
    optima.sort();
    if let [least, .., most] = optima[..] {
        let median = median(&optima);
        let finding = format!("The proved optima go from {least} to {most} blocks, with a median of {median}.");
        section.findings.push(finding);
    }
    let pack = &rows[0].pack;
    let levels = format!("the {} levels of {pack}", rows.len());
    let caption = format!("A histogram of the fewest blocks for {levels}, without any unsolvable ones.");
    section.add_figure(run.file_name("histogram"), caption, histogram(&counts).titled("Levels by their fewest blocks"));
    let ranked = hardest(run, RANKED)?;
    let columns = [&OPTIMUM_COLUMNS[..], &[("steps", "Steps", Number)]].concat();
    let caption = format!(
        "A ranking of the {} hardest of {levels}: by their blocks or their bound, and then by the steps of the program \
         shown.",
        ranked.height()
    );
    let mut table = excerpt(run, "ranking", &caption, &ranked, &columns)?;
    let ranks = (1..=ranked.height()).map(|rank| rank.to_string());
    table.columns.insert(0, ReportColumn::new("Rank", Number, ranks));
    section.tables.push(table);
    Ok(())
}

/// The median of sorted values, of which there must be at least one.
pub(super) fn median(values: &[usize]) -> f64 {
    (values[(values.len() - 1) / 2] as f64 + values[values.len() / 2] as f64) / 2.0
}

/// The lower bounds stand on top of the optima.
fn histogram(counts: &BTreeMap<usize, [usize; 2]>) -> Chart {
    let below = |counts: &[usize; 2], layer: usize| counts[..layer].iter().sum::<usize>() as f64;
    let layer = |(layer, name): (usize, &str)| {
        let filled = counts.iter().filter(|(_, counts)| counts[layer] > 0);
        let bars = filled.map(|(&blocks, counts)| {
            Datum::bar(blocks as f64, 1.0, (0, 1), below(counts, layer)..below(counts, layer + 1))
        });
        Series::new(name, Form::Bars, layer, bars)
    };
    let series = ["Proved optimum", "Only a lower bound"].into_iter().enumerate().map(layer).collect();
    let labels =
        counts.iter().map(|(&blocks, counts)| ((blocks as f64, below(counts, 2)), below(counts, 2).to_string()));
    Chart { labels: labels.collect(), ..Chart::new(Axis::whole("Fewest blocks"), Axis::whole("Levels"), series) }
}
