//! The steps that charts and heat maps share: reading columns, leaving out rows, and combining those at one place.

use super::source::{ColumnUse, Source};
use super::values::PlotColumn;
use super::{Aggregation, PlotAxis, PlotOptions};
use crate::core::{Result, require};
use crate::report::figures::Datum;
use crate::report::frame::Groups;
use itertools::{Itertools, izip};

pub(super) struct Plotter<'a> {
    pub options: &'a PlotOptions,
    pub source: &'a Source,
    pub notes: PlotNotes,
}

/// What there is to say about a plot, gathered while it is made.
#[derive(Default)]
pub(super) struct PlotNotes {
    /// The number of rows that lack a value.
    pub left_out: usize,
    /// How many of those lack it because it is not proved.
    pub unproved: usize,
    /// The number of values of 0 or less on a log scale.
    pub off_scale: usize,
    pub on_figure: Vec<String>,
    pub for_user: Vec<String>,
}

impl Plotter<'_> {
    pub fn is_log(&self, axis: PlotAxis) -> bool {
        self.options.log.contains(&axis)
    }

    /// A column whose values may be combined.
    pub fn values(&mut self, name: &str, axis: PlotAxis) -> Result<PlotColumn> {
        let values = self.source.values(name, ColumnUse::Measure, self.is_log(axis))?;
        if let Some(sign @ ('≥' | '≤')) = values.sign() {
            let end = if sign == '≥' { "lower" } else { "upper" };
            self.notes.on_figure.push(format!("Where {name} is not proved, any number shown is its {end} bound."));
        }
        Ok(values)
    }

    /// A column that gives each row its place or its series.
    pub fn axis(&mut self, name: &str, axis: PlotAxis) -> Result<PlotColumn> {
        let values = self.source.values(name, ColumnUse::Place, self.is_log(axis))?;
        values.require_few_names()?;
        self.notes.for_user.extend(values.is_mixed.then(|| format!("Names are drawn, as {}.", values.reason())));
        self.notes.off_scale += values.places.iter().filter(|place| place.is_infinite()).count();
        Ok(values)
    }

    /// The title of a run's kind if the plot shows its main value, and otherwise nothing.
    pub fn title(&self, value: &PlotColumn) -> &'static str {
        let kind = self.source.run.as_ref().map(|run| run.table.kind);
        kind.filter(|kind| kind.value == value.name).map_or("", |kind| kind.title)
    }

    /// Counts the values that a log scale cannot show, and fails if there are no others.
    pub fn count_off_scale(&mut self, values: impl Iterator<Item = f64>) -> Result<()> {
        let (on, off) =
            values.fold((0, 0), |(on, off), value| if value.is_finite() { (on + 1, off) } else { (on, off + 1) });
        self.notes.off_scale += off;
        require!(on > 0, "there is nothing to plot: a log scale needs values above 0");
        Ok(())
    }

    /// The rows that have a place on each axis, and a value.
    pub fn placed_rows(&mut self, axes: &[&PlotColumn], value: &PlotColumn) -> Result<Vec<usize>> {
        let all = self.source.filtered.lines.len();
        let columns = || axes.iter().chain([&value]);
        let mut rows: Vec<usize> = (0..all).filter(|&row| columns().all(|one| !one.places[row].is_nan())).collect();
        let unproved = columns().flat_map(|one| &one.unproved_rows).unique().count();
        let proved = if unproved > 0 { "proved " } else { "" };
        require!(!rows.is_empty(), "there is nothing to plot: no row has a {proved}value in every column");
        let notes = &mut self.notes;
        (notes.left_out, notes.unproved) = (notes.left_out, notes.unproved).max((all - rows.len(), unproved));
        rows.retain(|&row| axes.iter().all(|one| one.places[row].is_finite()));
        require!(!rows.is_empty(), "there is nothing to plot: a log scale needs values above 0");
        Ok(rows)
    }
}

/// Combines the rows that share a place into a point (place, value). `places` has an entry for each of `rows`.
pub(super) fn pool(
    places: Vec<f64>,
    rows: &[usize],
    values: &PlotColumn,
    unproved: &[bool],
    how: Aggregation,
) -> Result<Vec<Datum>> {
    let groups = Groups::of(places)?;
    let own = values.at(rows);
    let combined = if values.is_log() && matches!(how, Aggregation::Mean | Aggregation::Sum) {
        // Each value is taken as a share of its group's largest, which floating point can always hold.
        let largest = groups.combine(own.clone(), Aggregation::Max)?;
        let mut shares = own;
        for (members, largest) in groups.rows().zip(&largest) {
            for member in members {
                let negative = values.negatives.get(&rows[member]).map(|value| value / 10f64.powf(*largest));
                shares[member] = negative.unwrap_or(10f64.powf(shares[member] - largest));
            }
        }
        groups.combine(shares, how)?.iter().zip(largest).map(|(share, largest)| largest + share.log10()).collect()
    } else {
        groups.combine(own, how)?
    };
    let are_proved = groups.rows().map(|members| members.iter().all(|&member| !unproved[rows[member]]));
    let pooled = izip!(groups.numbers()?, combined, are_proved);
    Ok(pooled.map(|(place, value, is_proved)| Datum { is_proved, ..Datum::point(place, value) }).collect())
}

pub(super) fn word_for(how: Aggregation) -> &'static str {
    match how {
        Aggregation::Mean => "mean",
        Aggregation::Sum => "sum",
        Aggregation::Min => "least",
        Aggregation::Max => "largest",
    }
}
