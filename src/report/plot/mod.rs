//! `plot`: any columns of a table, as a chart or a heat map.

mod heat;
mod options;
mod plotter;
mod series;
mod source;
mod values;

pub use super::frame::Aggregation;
pub use options::{PlotAxis, PlotMark, PlotOptions};

use super::figures::Drawing;
use super::sections::rules_in_words;
use crate::core::{Result, Stop, counted, printable, require};
use crate::harness::kind::key_of;
use crate::harness::table::filter;
use itertools::Itertools;
use plotter::{PlotNotes, Plotter};
use source::Source;

/// Returns the drawing, and notes for the user.
pub(crate) fn draw(options: &PlotOptions, stop: &Stop) -> Result<(Drawing, Vec<String>)> {
    options.check()?;
    let options = &mut options.clone();
    let source = Source::read(options)?;
    stop.check()?;
    let cause = if options.tests.is_empty() { "the table has no rows" } else { "no row passes --where" };
    let notes = source.filtered.notes.iter().map(|note| format!(". {}", note.trim_end_matches('.')));
    require!(!source.filtered.lines.is_empty(), "there is nothing to plot: {cause}{}", String::from_iter(notes));
    let mut plot = Plotter { options, source: &source, notes: PlotNotes::default() };
    let mut drawing = if options.mark == Some(PlotMark::Heat) { plot.heat_map()? } else { plot.chart()? };
    stop.check()?;

    let PlotNotes { left_out, unproved, off_scale, mut on_figure, mut for_user } = plot.notes;
    for (count, what) in [(left_out - unproved, "no value"), (unproved, "no proved value")] {
        on_figure.extend((count > 0).then(|| format!("Left out: {} with {what}.", counted(count as u64, "row"))));
    }
    // A run's notes say what its filter could not decide, which belongs in the figure. A CSV file's notes do not.
    let destination = if source.run.is_some() { &mut on_figure } else { &mut for_user };
    destination.extend(source.filtered.notes.iter().cloned());
    if off_scale > 0 {
        on_figure.push(format!("Left out: {} of 0 or less, on a log scale.", counted(off_scale as u64, "value")));
    }
    let mut terms = Vec::from_iter(filter::in_words(&source.tests));
    if let Some(run) = &source.run {
        let shown = Vec::from_iter(options.y.iter().chain([&options.x]).chain(&options.color));
        let hidden = run.swept.iter().filter(|name| !shown.contains(name)).map(|name| key_of(name)).join(" and ");
        on_figure.extend((!hidden.is_empty()).then(|| format!("The rows also differ in {hidden}.")));
        for_user.extend(run.table.caveats().into_iter().chain(run.warning.clone()));
        terms.extend(rules_in_words(run)?);
        run.table.partial_notice().into_iter().for_each(|notice| drawing.warn(notice));
    }
    for_user.extend(on_figure.iter().cloned());
    if options.no_notes {
        for_user.extend(terms);
    } else {
        on_figure.into_iter().chain(terms).for_each(|remark| drawing.remark(remark));
    }
    Ok((drawing, for_user.iter().map(|note| printable(note)).collect()))
}
