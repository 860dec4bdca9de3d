//! A large pack: how hard its levels are, and which are the hardest.

use super::excerpt;
use super::lightbot::OPTIMUM_COLUMNS;
use crate::core::Result;
use crate::harness::kinds::optimum::OptimumRow;
use crate::lightbot::solve::Status;
use crate::report::document::Style::Number;
use crate::report::document::{Column, Section};
use crate::report::figures::{Axis, Chart, Datum, Figure, Form, Series};
use crate::report::frame::Frame;
use crate::report::runs::Run;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A pack of more levels is not shown level by level.
const MAX_LISTED: usize = 30;
const RANKED: usize = 20;
pub(super) const DRAWN: usize = 5;

pub(super) fn is_large(run: &Run) -> bool {
    run.rows.height() > MAX_LISTED
}

/// The first levels by their blocks or their bound, and then by the steps of the witness. An unsolvable one has no rank.
pub(super) fn hardest(run: &Run, most: usize) -> Result<Frame> {
    let rows: Vec<OptimumRow> = run.rows.typed()?;
    let mut order: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].status != Status::Unsolvable).collect();
    order.sort_by_key(|&index| Reverse((rows[index].lower_bound, rows[index].steps.unwrap_or(u64::MAX))));
    run.rows.take(&order[..most.min(order.len())])
}

pub(super) fn add_to(section: &mut Section, run: &Run, rows: &[OptimumRow]) -> Result<()> {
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
        section
            .findings
            .push(format!("The proved optima go from {least} to {most} blocks, with a median of {median}."));
    }
    let pack = &rows[0].pack;
    section.figures.push(Figure::new(
        run.file_name("histogram"),
        format!(
            "A histogram of the fewest blocks for the {} levels of {pack}, without any unsolvable ones.",
            rows.len()
        ),
        histogram(&counts).titled("Levels by their fewest blocks"),
    ));
    let ranked = hardest(run, RANKED)?;
    let columns = [&OPTIMUM_COLUMNS[..], &[("steps", "Steps", Number)]].concat();
    let caption = format!(
        "A ranking of the {} hardest of the {} levels of {pack}: by their blocks or their bound, and then by the steps of \
         the program shown.",
        ranked.height(),
        rows.len()
    );
    let mut table = excerpt(run, "ranking", &caption, &ranked, &columns)?;
    let ranks = (1..=ranked.height()).map(|rank| rank.to_string()).collect();
    table.columns.insert(0, Column::new("Rank", Number, ranks));
    section.tables.push(table);
    Ok(())
}

/// Of rising values, at least one.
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
