//! A plot as lines, points, bars or a histogram.

use super::values::Values;
use super::{Mark, Plot, Role, extremes, labelled, pool, word_for};
use crate::core::{Result, quote, require};
use crate::harness::DEFAULT;
use crate::report::figures::{Chart, Datum, Drawing, Form, Look, Ramp, Scale, Series, least_step, rising};
use crate::report::frame::{Combine, Groups};
use std::ops::Range;

/// A column of numbers with more values is shaded, as a key would list too many.
const MAX_LISTED_NUMBERS: usize = Look::MOST_BARS;
const SHADES: f64 = 64.0;
const MAX_SHADED_LINES: usize = 1000;
/// Whole numbers get a bar each up to here.
const MAX_UNIT_BINS: f64 = 60.0;

/// The rows of one series.
struct Strand<'a> {
    name: String,
    look: Look,
    y: &'a Values,
    rows: Vec<usize>,
}

impl Strand<'_> {
    /// Without a way to combine them, each row is a datum.
    fn data(&self, x: &Values, unproved: &[bool], how: Option<Combine>) -> Result<Vec<Datum>> {
        let datum = |x, y, is_proved| Datum { is_proved, ..Datum::point(x, y) };
        let Some(how) = how else {
            return Ok(self.rows.iter().map(|&row| datum(x.places[row], self.y.places[row], !unproved[row])).collect());
        };
        self.y.require_numbers("--combine")?;
        let mut pooled = pool(x.at(&self.rows), &self.rows, self.y, unproved, how)?;
        pooled.sort_by(|a, b| a.place.total_cmp(&b.place));
        Ok(pooled.into_iter().map(|one| datum(one.place, one.value, one.is_proved)).collect())
    }
}

impl Plot<'_> {
    pub(super) fn chart(&mut self) -> Result<Drawing> {
        let (request, source) = (self.request, self.source);
        let mut x = self.axis(&source.x, Role::X)?;
        let ys = self.y_columns(&x)?;
        let color = source.color.as_ref().map(|name| self.axis(name, Role::Color)).transpose()?;
        let (strands, ramp) = self.strands(&x, &ys, color.as_ref())?;
        let mark = self.mark(&x, &ys, &strands, ramp.is_some())?;
        let (form, width, usual) = match mark {
            Mark::Histogram => (Form::Bars, into_bins(&mut x, request.bins), Some(Combine::Sum)),
            Mark::Bar => (Form::Bars, least_step(&rising(&x.places)), Some(Combine::Mean)),
            Mark::Line => (Form::Line, 0.0, Some(Combine::Mean)),
            Mark::Point | Mark::Heat => (Form::Points, 0.0, None),
        };
        let how = request.combine.or(if ys[0].is_count() { Some(Combine::Sum) } else { usual });

        let mut series = Vec::new();
        let mut is_pooled = false;
        for of_one_y in strands.chunk_by(|a, b| std::ptr::eq(a.y, b.y)) {
            let unproved = source.unproved(&Vec::from_iter([&x, of_one_y[0].y].into_iter().chain(&color)));
            for strand in of_one_y {
                let data = strand.data(&x, &unproved, how)?;
                is_pooled |= data.len() < strand.rows.len();
                series.push(Series { name: strand.name.clone(), form, look: strand.look, data });
            }
        }
        self.admit(heights(&series))?;
        let pooling = how.filter(|_| is_pooled && !ys[0].is_count()).map(word_for);
        self.remarks.extend(pooling.map(|word| format!("Where rows share a place, their {word} is shown.")));
        if form == Form::Bars {
            stand_side_by_side(&mut series, width, ys[0].is_log());
        }
        let names = Vec::from_iter(ys.iter().map(|y| y.axis.title.as_str())).join(", ");
        let mut y = labelled(&ys[0], request.y_label.as_ref().or(Some(&names)));
        if y.scale == Scale::Whole && heights(&series).any(|height| height.fract() != 0.0) {
            y.scale = Scale::Real;
        }
        let title = if ys.len() == 1 { self.title(&ys[0]) } else { "" };
        Ok(Chart { ramp, ..Chart::new(labelled(&x, request.x_label.as_ref()), y, series) }.titled(title))
    }

    fn wants_histogram(&self) -> bool {
        self.request.mark == Some(Mark::Histogram) || self.request.bins.is_some()
    }

    /// At least one, as the rows are counted where there is no other.
    fn y_columns(&mut self, x: &Values) -> Result<Vec<Values>> {
        let main = self.source.main_column().filter(|main| *main != x.name && !self.wants_histogram());
        let names = if self.source.ys.is_empty() { Vec::from_iter(main) } else { self.source.ys.clone() };
        if names.is_empty() {
            require!(self.request.mark != Some(Mark::Point), "points need a --y");
            return Ok(vec![Values::ones(x.places.len(), self.is_log(Role::Y))]);
        }
        names.iter().map(|name| self.values(name, Role::Y)).collect()
    }

    /// The mark that was asked for, or else one that hides no row. It refuses data that the mark cannot show.
    fn mark(&self, x: &Values, ys: &[Values], strands: &[Strand], is_shaded: bool) -> Result<Mark> {
        let repeats = |strand: &Strand| Ok(Groups::of(x.at(&strand.rows))?.len() < strand.rows.len());
        let mark = match self.request.mark {
            Some(mark) => mark,
            None if ys[0].is_count() || self.wants_histogram() => Mark::Histogram,
            None if ys[0].names().is_some() || is_shaded => Mark::Point,
            None if strands.iter().map(repeats).collect::<Result<Vec<_>>>()?.contains(&true) => Mark::Point,
            None if x.names().is_some() && strands.len() <= Look::MOST_BARS => Mark::Bar,
            None => Mark::Line,
        };
        // A stray word among numbers is a mistake, unless points were asked for.
        if mark != Mark::Point || ys.len() > 1 || ys[0].is_mixed && self.request.mark.is_none() {
            ys.iter().try_for_each(|y| y.require_numbers("--y"))?;
        }
        ys[0].require_room()?;
        let most = match mark {
            Mark::Bar | Mark::Histogram => Look::MOST_BARS,
            _ if is_shaded => MAX_SHADED_LINES,
            _ => Look::MOST,
        };
        let count = strands.len();
        require!(count <= most, "{count} series cannot be told apart, but {most} can; try --where or --mark heat");
        Ok(mark)
    }

    /// One for each y and each value of the colour.
    fn strands<'a>(
        &mut self,
        x: &Values,
        ys: &'a [Values],
        color: Option<&Values>,
    ) -> Result<(Vec<Strand<'a>>, Option<Ramp>)> {
        let mut strands = Vec::new();
        let mut ramp = None;
        for y in ys {
            let rows = self.placed_rows(&Vec::from_iter([x].into_iter().chain(color)), y)?;
            let own_name = (ys.len() > 1).then(|| y.name.clone());
            let Some(color) = color else {
                strands.push(Strand { name: own_name.unwrap_or_default(), look: Look::nth(strands.len()), y, rows });
                continue;
            };
            let key = labelled(color, self.request.color_label.as_ref());
            let colors = color.at(&rows);
            let range = extremes(colors.iter().copied());
            let mut groups = Groups::of(colors.clone())?;
            let is_shaded = color.names().is_none() && groups.len() > MAX_LISTED_NUMBERS;
            require!(
                !is_shaded || ys.len() == 1,
                "{} has too many values to go with more than one --y",
                quote(&color.name)
            );
            if is_shaded && self.request.mark.is_none_or(|mark| mark == Mark::Point) {
                groups = Groups::of(colors.into_iter().map(|value| nearest_shade(&range, value)).collect())?;
            }
            let mut parts: Vec<(f64, Vec<usize>)> = groups.numbers()?.into_iter().zip(groups.rows()).collect();
            parts.sort_by(|a, b| a.0.total_cmp(&b.0));
            // A word needs no heading, but a number or a flag does.
            let is_plain = self.request.color_label.is_none()
                && color.names().is_some_and(|names| names.iter().take(Look::MOST).all(|name| is_word(name)));
            for (value, places) in parts {
                let (name, look) = if is_shaded {
                    (String::new(), Look::shaded(Ramp::shade(&range, value)))
                } else {
                    let spelt = color.spell(value);
                    let valued = if is_plain { spelt } else { format!("{} {spelt}", key.title).trim_start().into() };
                    (Vec::from_iter(own_name.clone().into_iter().chain([valued])).join(", "), Look::nth(strands.len()))
                };
                strands.push(Strand { name, look, y, rows: places.into_iter().map(|place| rows[place]).collect() });
            }
            ramp = is_shaded.then_some(Ramp::Even(key, range));
        }
        Ok((strands, ramp))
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

/// Moves each place to the middle of its bin, and returns the bins' width. Bins of whole numbers all hold equally many.
fn into_bins(x: &mut Values, bins: Option<u16>) -> f64 {
    let range = extremes(x.places.iter().copied());
    let span = range.end - range.start;
    if x.names().is_some() || span == 0.0 {
        return 1.0;
    }
    let usual = (x.places.len() as f64).sqrt().ceil().clamp(5.0, 40.0);
    let (start, width, count) = if x.axis.scale == Scale::Whole {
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
            *datum = Datum {
                is_proved: datum.is_proved,
                ..Datum::bar(datum.at.0, width, (index, count), floor..datum.at.1)
            };
        }
    }
}
