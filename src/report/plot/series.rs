//! A plot as lines, points, bars or a histogram.

use super::plotter::{Plotter, pool, word_for};
use super::values::PlotColumn;
use super::{PlotAxis, PlotMark};
use crate::core::{Result, quote, require};
use crate::harness::DEFAULT;
use crate::report::figures::{
    AxisScale, Chart, Datum, Drawing, Form, Look, Ramp, Series, extremes, least_step, rising,
};
use crate::report::frame::{Aggregation, Groups};
use itertools::Itertools;
use std::ops::Range;

/// A column of numbers with more values is shaded, as a key would list too many.
const MAX_LISTED_NUMBERS: usize = Look::MOST_BARS;
const SHADES: f64 = 64.0;
const MAX_SHADED_LINES: usize = 1000;
/// Whole numbers that span less than this get a bar each.
const MAX_UNIT_BINS: f64 = 60.0;

/// The rows of one series.
struct SeriesRows<'a> {
    name: String,
    look: Look,
    y: &'a PlotColumn,
    rows: Vec<usize>,
}

impl SeriesRows<'_> {
    /// The rows at each x are combined by `how`. If that is None, each row is a datum of its own.
    fn data(&self, x: &PlotColumn, unproved: &[bool], how: Option<Aggregation>) -> Result<Vec<Datum>> {
        let Some(how) = how else {
            let datum =
                |row: usize| Datum { is_proved: !unproved[row], ..Datum::point(x.places[row], self.y.places[row]) };
            return Ok(self.rows.iter().copied().map(datum).collect());
        };
        self.y.require_numbers("--combine")?;
        let mut pooled = pool(x.at(&self.rows), &self.rows, self.y, unproved, how)?;
        pooled.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
        Ok(pooled)
    }
}

impl Plotter<'_> {
    pub(super) fn chart(&mut self) -> Result<Drawing> {
        let (options, source) = (self.options, self.source);
        let mut x = self.axis(&options.x, PlotAxis::X)?;
        let ys = self.y_columns(&x)?;
        let color = options.color.as_ref().map(|name| self.axis(name, PlotAxis::Color)).transpose()?;
        let (parts, ramp) = self.split_into_series(&x, &ys, color.as_ref())?;
        let mark = self.mark(&x, &ys, &parts, ramp.is_some())?;
        let (form, width, usual) = match mark {
            PlotMark::Histogram => (Form::Bars, into_bins(&mut x, options.bins), Some(Aggregation::Sum)),
            PlotMark::Bar => (Form::Bars, least_step(&rising(&x.places)), Some(Aggregation::Mean)),
            PlotMark::Line => (Form::Line, 0.0, Some(Aggregation::Mean)),
            PlotMark::Point | PlotMark::Heat => (Form::Points, 0.0, None),
        };
        let how = options.combine.or(if ys[0].is_count() { Some(Aggregation::Sum) } else { usual });

        let mut series = Vec::new();
        let mut is_pooled = false;
        for of_one_y in parts.chunk_by(|a, b| std::ptr::eq(a.y, b.y)) {
            let unproved = source.unproved(&Vec::from_iter([&x, of_one_y[0].y].into_iter().chain(&color)));
            for part in of_one_y {
                let data = part.data(&x, &unproved, how)?;
                is_pooled |= data.len() < part.rows.len();
                series.push(Series { name: part.name.clone(), form, look: part.look, data });
            }
        }
        self.count_off_scale(heights(&series))?;
        let pooling = how.filter(|_| is_pooled && !ys[0].is_count()).map(word_for);
        self.notes.on_figure.extend(pooling.map(|word| format!("Where rows share a place, their {word} is shown.")));
        if form == Form::Bars {
            stand_side_by_side(&mut series, width, ys[0].is_log());
        }
        let names = ys.iter().map(|y| &y.axis.title).join(", ");
        let mut y = ys[0].labelled(options.y_label.as_ref().or(Some(&names)));
        if y.scale == AxisScale::Whole && heights(&series).any(|height| height.fract() != 0.0) {
            y.scale = AxisScale::Real;
        }
        let title = if ys.len() == 1 { self.title(&ys[0]) } else { "" };
        Ok(Chart { ramp, ..Chart::new(x.labelled(options.x_label.as_ref()), y, series) }.titled(title))
    }

    fn wants_histogram(&self) -> bool {
        self.options.mark == Some(PlotMark::Histogram) || self.options.bins.is_some()
    }

    /// The columns for the y axis. If there is none, the rows are counted.
    fn y_columns(&mut self, x: &PlotColumn) -> Result<Vec<PlotColumn>> {
        let main = self.source.main_column().filter(|main| *main != x.name && !self.wants_histogram());
        let names = if self.options.y.is_empty() { Vec::from_iter(main) } else { self.options.y.clone() };
        if names.is_empty() {
            require!(self.options.mark != Some(PlotMark::Point), "points need a --y");
            return Ok(vec![PlotColumn::ones(x.places.len(), self.is_log(PlotAxis::Y))]);
        }
        names.iter().map(|name| self.values(name, PlotAxis::Y)).collect()
    }

    /// The mark that was asked for, or else one that hides no row. It refuses data that the mark cannot show.
    fn mark(&self, x: &PlotColumn, ys: &[PlotColumn], parts: &[SeriesRows], is_shaded: bool) -> Result<PlotMark> {
        let repeats = |part: &SeriesRows| Ok(Groups::of(x.at(&part.rows))?.len() < part.rows.len());
        let mark = match self.options.mark {
            Some(mark) => mark,
            None if ys[0].is_count() || self.wants_histogram() => PlotMark::Histogram,
            None if ys[0].names().is_some() || is_shaded => PlotMark::Point,
            None if parts.iter().map(repeats).collect::<Result<Vec<_>>>()?.contains(&true) => PlotMark::Point,
            None if x.names().is_some() && parts.len() <= Look::MOST_BARS => PlotMark::Bar,
            None => PlotMark::Line,
        };
        // A stray word among numbers is a mistake, unless points were asked for.
        if mark != PlotMark::Point || ys.len() > 1 || ys[0].is_mixed && self.options.mark.is_none() {
            ys.iter().try_for_each(|y| y.require_numbers("--y"))?;
        }
        ys[0].require_few_names()?;
        let most = match mark {
            PlotMark::Bar | PlotMark::Histogram => Look::MOST_BARS,
            _ if is_shaded => MAX_SHADED_LINES,
            _ => Look::MOST,
        };
        let count = parts.len();
        require!(count <= most, "{count} series cannot be told apart, but {most} can; try --where or --mark heat");
        Ok(mark)
    }

    /// Splits the rows into series, one for each y column and each value of the colour column.
    fn split_into_series<'a>(
        &mut self,
        x: &PlotColumn,
        ys: &'a [PlotColumn],
        color: Option<&PlotColumn>,
    ) -> Result<(Vec<SeriesRows<'a>>, Option<Ramp>)> {
        let mut parts = Vec::new();
        let mut ramp = None;
        for y in ys {
            let rows = self.placed_rows(&Vec::from_iter([x].into_iter().chain(color)), y)?;
            let own_name = (ys.len() > 1).then(|| y.name.clone());
            let Some(color) = color else {
                parts.push(SeriesRows { name: own_name.unwrap_or_default(), look: Look::nth(parts.len()), y, rows });
                continue;
            };
            let key = color.labelled(self.options.color_label.as_ref());
            let colors = color.at(&rows);
            let range = extremes(colors.iter().copied());
            let mut groups = Groups::of(colors.clone())?;
            let is_shaded = color.names().is_none() && groups.len() > MAX_LISTED_NUMBERS;
            let column = quote(&color.name);
            require!(!is_shaded || ys.len() == 1, "{column} has too many values to go with more than one --y");
            if is_shaded && self.options.mark.is_none_or(|mark| mark == PlotMark::Point) {
                groups = Groups::of(colors.into_iter().map(|value| nearest_shade(&range, value)).collect())?;
            }
            let by_color = groups.numbers()?.into_iter().zip(groups.rows()).sorted_by(|a, b| a.0.total_cmp(&b.0));
            // A word needs no heading, but a number or a flag does.
            let is_plain = self.options.color_label.is_none()
                && color.names().is_some_and(|names| names.iter().take(Look::MOST).all(|name| is_word(name)));
            for (value, places) in by_color {
                let (name, look) = if is_shaded {
                    (String::new(), Look::shaded(Ramp::shade(&range, value)))
                } else {
                    let text = color.format(value);
                    let valued = if is_plain { text } else { format!("{} {text}", key.title).trim_start().into() };
                    (own_name.iter().chain([&valued]).join(", "), Look::nth(parts.len()))
                };
                parts.push(SeriesRows { name, look, y, rows: places.into_iter().map(|place| rows[place]).collect() });
            }
            ramp = is_shaded.then_some(Ramp::Even(key, range));
        }
        Ok((parts, ramp))
    }
}

fn is_word(name: &str) -> bool {
    name.parse::<bool>().is_err() && name.parse::<f64>().is_err() && name != DEFAULT
}

fn heights(series: &[Series]) -> impl Iterator<Item = f64> {
    series.iter().flat_map(|one| &one.data).map(|datum| datum.at.1)
}

fn nearest_shade(range: &Range<f64>, value: f64) -> f64 {
    range.start + (Ramp::shade(range, value) * SHADES).round() / SHADES * (range.end - range.start)
}

/// Moves each place to the middle of its bin, and returns the width of a bin, which is whole if the places are.
fn into_bins(x: &mut PlotColumn, bins: Option<u16>) -> f64 {
    let range = extremes(x.places.iter().copied());
    let span = range.end - range.start;
    if x.names().is_some() || span == 0.0 {
        return 1.0;
    }
    let usual = (x.places.len() as f64).sqrt().ceil().clamp(5.0, 40.0);
    let (start, width, count) = if x.axis.scale == AxisScale::Whole {
        let count = bins.map_or(if span < MAX_UNIT_BINS { MAX_UNIT_BINS } else { usual }, f64::from);
        (range.start - 0.5, ((span + 1.0) / count).ceil(), count)
    } else {
        let count = bins.map_or(usual, f64::from);
        (range.start, span / count, count)
    };
    for place in x.places.iter_mut().filter(|place| place.is_finite()) {
        *place = start + (((*place - start) / width).floor().min(count - 1.0) + 0.5) * width;
    }
    width
}

/// On a log scale, bars rise from the power of ten below the least.
fn stand_side_by_side(series: &mut [Series], width: f64, is_log: bool) {
    let least = extremes(heights(series)).start;
    let floor = if is_log { (least - 0.1).floor() } else { 0.0 };
    let count = series.len();
    for (index, one) in series.iter_mut().enumerate() {
        for datum in &mut one.data {
            let bar = Datum::bar(datum.at.0, width, (index, count), floor..datum.at.1);
            *datum = Datum { is_proved: datum.is_proved, ..bar };
        }
    }
}
