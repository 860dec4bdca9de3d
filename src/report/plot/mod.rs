//! `plot`: any columns of a table, as a chart or a heat map.

mod heat;
mod series;
mod source;
mod values;

use super::figures::{Axis, Drawing, extremes};
use super::frame::{Combine, Groups};
use super::sections::rules_in_words;
use crate::core::{Result, counted, printable, require};
use crate::harness::kind::key_of;
use crate::harness::table::filter;
use source::{Source, Use};
use std::collections::HashSet;
use std::path::PathBuf;
use values::Values;

#[derive(clap::Args)]
pub(crate) struct Request {
    /// A run directory, a CSV file, or - for standard input
    pub source: PathBuf,
    /// The column along the x axis
    #[arg(long, value_name = "COL")]
    x: String,
    /// The column up the y axis; may be repeated [default: a run's main column, or else a count of rows]
    #[arg(long, value_name = "COL")]
    y: Vec<String>,
    /// A column whose values each get a series; on a heat map, the value that is shaded
    #[arg(long, alias = "colour", value_name = "COL")]
    color: Option<String>,
    /// [default: histogram without a y; otherwise point where rows share an x, bar for names, and line]
    #[arg(long, ignore_case = true)]
    mark: Option<Mark>,
    /// Keep the rows that pass a comparison such as nullity>=4; may be repeated
    #[arg(long = "where", value_name = "TEST")]
    tests: Vec<String>,
    /// What to show of rows that share a place [default: mean; max on a heat map; sum in a histogram]
    #[arg(long, ignore_case = true)]
    combine: Option<Combine>,
    /// The most bars in a histogram
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    bins: Option<u16>,
    /// Put these on a log scale, as in --log x,y
    #[arg(long, value_name = "AXES", value_delimiter = ',', ignore_case = true)]
    log: Vec<Role>,
    /// In place of the column's name
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The same for y
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// The same for the key
    #[arg(long, value_name = "TEXT")]
    color_label: Option<String>,
    /// Leave the rules, filters and other notes to the caption; they are printed instead
    #[arg(long)]
    no_notes: bool,
    /// Take the finished rows of a run that is unfinished, or still going
    #[arg(long)]
    partial: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Mark {
    Line,
    Point,
    Bar,
    Heat,
    Histogram,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Role {
    X,
    Y,
    Color,
}

/// A plot in the making.
struct Plot<'a> {
    request: &'a Request,
    source: &'a Source,
    /// The rows that lack a value, and those of them that do because it is not proved.
    left_out: usize,
    unproved: usize,
    /// The marks that a log scale has no place for.
    off_scale: usize,
    /// What the figure says of itself, and what only its maker needs to know.
    remarks: Vec<String>,
    notes: Vec<String>,
}

/// The drawing, and what its maker has to be told.
pub(crate) fn draw(request: &Request) -> Result<(Drawing, Vec<String>)> {
    let is_histogram = request.mark.is_none_or(|mark| mark == Mark::Histogram);
    require!(request.bins.is_none() || is_histogram, "--bins is for --mark histogram");
    let source = Source::read(request)?;
    let cause = if request.tests.is_empty() { "the table has no rows" } else { "no row passes --where" };
    let notes = source.batch.notes.iter().map(|note| format!(". {}", note.trim_end_matches('.')));
    require!(!source.batch.lines.is_empty(), "there is nothing to plot: {cause}{}", String::from_iter(notes));
    let mut plot = Plot {
        request,
        source: &source,
        left_out: 0,
        unproved: 0,
        off_scale: 0,
        remarks: Vec::new(),
        notes: Vec::new(),
    };
    let mut drawing = if request.mark == Some(Mark::Heat) { plot.heat_map()? } else { plot.chart()? };

    for (count, what) in [(plot.left_out - plot.unproved, "no value"), (plot.unproved, "no proved value")] {
        plot.remarks.extend((count > 0).then(|| format!("Left out: {} with {what}.", counted(count as u64, "row"))));
    }
    // What a run's filter leaves open belongs in the figure, but not the title that a CSV file has.
    let told = if source.run.is_some() { &mut plot.remarks } else { &mut plot.notes };
    told.extend(source.batch.notes.iter().cloned());
    if plot.off_scale > 0 {
        plot.remarks
            .push(format!("Left out: {} of 0 or less, on a log scale.", counted(plot.off_scale as u64, "value")));
    }
    let mut terms = Vec::from_iter(filter::in_words(&source.tests));
    if let Some(run) = &source.run {
        let is_shown =
            |name: &&String| source.ys.iter().chain([&source.x]).chain(&source.color).any(|one| one == *name);
        let hidden: Vec<&str> = run.swept.iter().filter(|name| !is_shown(name)).map(|name| key_of(name)).collect();
        plot.remarks.extend((!hidden.is_empty()).then(|| format!("The rows also differ in {}.", hidden.join(" and "))));
        plot.notes.extend(run.table.caveats().into_iter().chain(run.warning.clone()));
        terms.extend(rules_in_words(run)?);
        run.table.partial_notice().into_iter().for_each(|notice| drawing.warn(notice));
    }
    plot.notes.extend(plot.remarks.iter().cloned());
    if request.no_notes {
        plot.notes.extend(terms);
    } else {
        plot.remarks.into_iter().chain(terms).for_each(|remark| drawing.remark(remark));
    }
    Ok((drawing, plot.notes.iter().map(|note| printable(note)).collect()))
}

impl Plot<'_> {
    fn is_log(&self, role: Role) -> bool {
        self.request.log.contains(&role)
    }

    /// A column whose values may be combined.
    fn values(&mut self, name: &str, role: Role) -> Result<Values> {
        let values = self.source.values(name, Use::Measure, self.is_log(role))?;
        let bound =
            values.sign().and_then(|sign| [('≥', "lower"), ('≤', "upper")].into_iter().find(|known| known.0 == sign));
        self.remarks
            .extend(bound.map(|(_, end)| format!("Where {name} is not proved, any number shown is its {end} bound.")));
        Ok(values)
    }

    /// A column that gives each row its place or its series.
    fn axis(&mut self, name: &str, role: Role) -> Result<Values> {
        let values = self.source.values(name, Use::Place, self.is_log(role))?;
        values.require_room()?;
        self.notes.extend(values.is_mixed.then(|| format!("Names are drawn, as {}.", values.reason())));
        self.off_scale += values.places.iter().filter(|place| place.is_infinite()).count();
        Ok(values)
    }

    /// What a run's rows are, if the plot is of their main value.
    fn title(&self, value: &Values) -> &'static str {
        self.source
            .run
            .as_ref()
            .map(|run| run.table.kind)
            .filter(|kind| kind.value == value.name)
            .map_or("", |kind| kind.title)
    }

    /// Counts the values that are off a log scale, which may not be all.
    fn admit(&mut self, values: impl Iterator<Item = f64>) -> Result<()> {
        let (on, off) =
            values.fold((0, 0), |(on, off), value| if value.is_finite() { (on + 1, off) } else { (on, off + 1) });
        self.off_scale += off;
        require!(on > 0, "there is nothing to plot: a log scale needs values above 0");
        Ok(())
    }

    /// The rows that have a place on each axis, and a value.
    fn placed_rows(&mut self, axes: &[&Values], value: &Values) -> Result<Vec<usize>> {
        let all = self.source.batch.lines.len();
        let is_known = |&row: &usize| axes.iter().chain([&value]).all(|one| !one.places[row].is_nan());
        let mut rows: Vec<usize> = (0..all).filter(is_known).collect();
        let unproved =
            HashSet::<&usize>::from_iter(axes.iter().chain([&value]).flat_map(|one| &one.unproved_rows)).len();
        let proved = if unproved > 0 { "proved " } else { "" };
        require!(!rows.is_empty(), "there is nothing to plot: no row has a {proved}value in every column");
        (self.left_out, self.unproved) = (self.left_out, self.unproved).max((all - rows.len(), unproved));
        rows.retain(|&row| axes.iter().all(|one| one.places[row].is_finite()));
        require!(!rows.is_empty(), "there is nothing to plot: a log scale needs values above 0");
        Ok(rows)
    }
}

/// The rows that share a place.
struct Pooled {
    place: f64,
    value: f64,
    is_proved: bool,
}

/// `places` has an entry for each of `rows`.
fn pool(places: Vec<f64>, rows: &[usize], values: &Values, unproved: &[bool], how: Combine) -> Result<Vec<Pooled>> {
    let groups = Groups::of(places)?;
    let own = values.at(rows);
    let combined = if values.is_log() && matches!(how, Combine::Mean | Combine::Sum) {
        // Each value is taken as a share of its group's largest, which floating point can always hold.
        let largest = groups.combine(own.clone(), Combine::Max)?;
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
    let open = match rows.iter().any(|&row| unproved[row]) {
        true => groups.combine(rows.iter().map(|&row| u8::from(unproved[row]).into()).collect(), Combine::Max)?,
        false => vec![0.0; groups.len()],
    };
    let pooled = groups.numbers()?.into_iter().zip(combined).zip(open);
    Ok(pooled.map(|((place, value), open)| Pooled { place, value, is_proved: open == 0.0 }).collect())
}

fn word_for(how: Combine) -> &'static str {
    match how {
        Combine::Mean => "mean",
        Combine::Sum => "sum",
        Combine::Min => "least",
        Combine::Max => "largest",
    }
}

fn labelled(values: &Values, label: Option<&String>) -> Axis {
    Axis::new(label.unwrap_or(&values.axis.title), values.axis.scale.clone())
}
