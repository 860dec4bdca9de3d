//! An axis, and the ticks that it has room for.

use super::font::{self, EM, LINE, superscript};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The room between two labels on the x axis, and from one to the next on the y axis.
const GAP_ACROSS: i32 = EM;
const STEP_DOWN: i32 = 2 * EM;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum AxisScale {
    #[default]
    Real,
    /// Ticks fall on whole numbers only.
    Whole,
    /// The values are logarithms to base 10, so that 1/2^4000 has a place.
    Log,
    /// The values are places in this list.
    Names(Vec<String>),
}

#[derive(Clone, Default)]
pub(crate) struct Axis {
    pub title: String,
    pub scale: AxisScale,
}

/// A value and its label.
pub(crate) type Tick = (f64, String);

impl Axis {
    pub fn new(title: impl Into<String>, scale: AxisScale) -> Self {
        Self { title: title.into(), scale }
    }

    pub fn whole(title: impl Into<String>) -> Self {
        Self::new(title, AxisScale::Whole)
    }

    pub fn names(title: impl Into<String>, names: Vec<String>) -> Self {
        Self::new(title, AxisScale::Names(names))
    }

    /// The ticks whose labels fit side by side along `length`.
    pub(super) fn ticks_across(&self, range: &Range<f64>, length: i32) -> Vec<Tick> {
        let fits = |ticks: &Vec<Tick>| {
            let room = |pair: &[Tick]| (pair[1].0 - pair[0].0) / (range.end - range.start) * f64::from(length);
            let need = |pair: &[Tick]| (font::width(&pair[0].1) + font::width(&pair[1].1)) / 2 + GAP_ACROSS;
            ticks.windows(2).all(|pair| room(pair) >= f64::from(need(pair)))
        };
        let mut choices = (2..=(length / (2 * EM)).max(2)).rev().map(|most| self.scale.ticks(range, most));
        choices.find(fits).unwrap_or_else(|| self.scale.ticks(range, 1))
    }

    /// The ticks whose labels fit one above the other along `length`.
    pub(super) fn ticks_down(&self, range: &Range<f64>, length: i32) -> Vec<Tick> {
        let step = if matches!(self.scale, AxisScale::Names(_)) { LINE * 4 / 5 } else { STEP_DOWN };
        // One tick would not tell the scale.
        let most = (length / step).max(2);
        let mut choices = (most..=most + 2).map(|most| self.scale.ticks(range, most));
        choices.find(|ticks| ticks.len() > 1).unwrap_or_else(|| self.scale.ticks(range, 2))
    }
}

impl AxisScale {
    /// Formats a value with at most four significant digits, or with all of them if it is whole.
    pub fn format(&self, place: f64) -> String {
        let (value, power) = if *self == Self::Log { (10f64.powf(place), place) } else { (place, place.abs().log10()) };
        let exponent = power.floor();
        let in_four = |value: f64| format!("{value:.3e}").parse::<f64>().unwrap_or(value);
        let text = match exponent {
            _ if *self != Self::Log && value.fract() == 0.0 && value.abs() < 1e15 => value.to_string(),
            -4.0..6.0 => in_four(value).to_string(),
            _ => {
                let mantissa = in_four(10f64.powf(power - exponent).copysign(value));
                format!("{mantissa}×10{}", superscript(exponent as i64))
            }
        };
        text.replace('-', "−")
    }

    /// Ticks that divide the range into at most about `most` steps.
    fn ticks(&self, range: &Range<f64>, most: i32) -> Vec<Tick> {
        match self {
            Self::Real => labelled(multiples(range, most, 0.0)),
            Self::Whole => labelled(multiples(range, most, 1.0)),
            Self::Log => logarithmic(range, most),
            Self::Names(names) => {
                let every = names.len().div_ceil(most as usize).max(1);
                (0..).map(f64::from).zip(names).step_by(every).map(|(place, name)| (place, name.clone())).collect()
            }
        }
    }
}

/// From the least finite value to the largest. It is empty without any.
pub(crate) fn extremes(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let widened = |so_far: Range<f64>, value: f64| so_far.start.min(value)..so_far.end.max(value);
    values.into_iter().filter(|value| value.is_finite()).fold(f64::INFINITY..f64::NEG_INFINITY, widened)
}

/// The distinct finite values, in increasing order.
pub(crate) fn rising(values: &[f64]) -> Vec<f64> {
    let finite = values.iter().filter(|value| value.is_finite());
    let distinct: FxHashSet<u64> = finite.map(|value| value.to_bits()).collect();
    let mut rising: Vec<f64> = distinct.into_iter().map(f64::from_bits).collect();
    rising.sort_by(f64::total_cmp);
    rising
}

/// The least difference between neighbours, or 1 if no two values differ.
pub(crate) fn least_step(rising: &[f64]) -> f64 {
    rising.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0).reduce(f64::min).unwrap_or(1.0)
}

/// The multiples of a step of 1, 2 or 5 times a power of ten, and that step.
fn multiples(range: &Range<f64>, most: i32, least_step: f64) -> (Vec<f64>, f64) {
    let wanted = ((range.end - range.start) / f64::from(most)).max(least_step);
    let power = 10f64.powf(wanted.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= wanted);
    let step = step.unwrap_or(10.0 * power);
    let first = (range.start / step - 1e-9).ceil();
    let values = (0..=most).map(|index| (first + f64::from(index)) * step);
    (values.filter(|&value| value <= range.end + 1e-9 * step).collect(), step)
}

/// Labels the ticks with just enough digits to tell one from the next.
fn labelled((values, step): (Vec<f64>, f64)) -> Vec<Tick> {
    let magnitude = |value: f64| (value.log10() + 1e-9).floor() as i32;
    let top = magnitude(values.iter().fold(step, |top, value| top.max(value.abs())));
    let exponent = if (-4..6).contains(&top) { 0 } else { top };
    let decimals = (exponent - magnitude(step)).max(0) as usize;
    let label = |value: f64| {
        let digits = format!("{:.decimals$}", value / 10f64.powi(exponent)).replace('-', "−");
        match exponent {
            _ if value == 0.0 => "0".into(),
            0 => digits,
            _ => format!("{digits}×10{}", superscript(exponent.into())),
        }
    };
    values.into_iter().map(|value| (value, label(value))).collect()
}

/// Powers of ten, or other round numbers where the range has fewer than two.
fn logarithmic(range: &Range<f64>, most: i32) -> Vec<Tick> {
    let decades = multiples(range, most, 1.0).0;
    let is_vast = range.end - range.start > 2.0 || range.start.abs() > 300.0;
    if decades.len() > 1 || is_vast {
        return decades.into_iter().map(|power| (power, format!("10{}", superscript(power as i64)))).collect();
    }
    let plain = labelled(multiples(&(10f64.powf(range.start)..10f64.powf(range.end)), most.min(5), 0.0));
    plain.into_iter().filter(|tick| tick.0 > 0.0).map(|(value, label)| (value.log10(), label)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_say_their_value() {
        let cases = [
            (AxisScale::Whole, -0.6..2.6, "0 1 2"),
            (AxisScale::Real, -0.11..0.31, "−0.1 0 0.1 0.2 0.3"),
            (AxisScale::Real, 0.0..6e13, "0 2×10¹³ 4×10¹³ 6×10¹³"),
            (AxisScale::Log, -1300.0..0.0, "10⁻¹⁰⁰⁰ 10⁻⁵⁰⁰ 10⁰"),
            (AxisScale::Log, 1.1..1.65, "20 30 40"),
        ];
        for (scale, range, expected) in cases {
            let labels: Vec<String> = scale.ticks(&range, 5).into_iter().map(|tick| tick.1).collect();
            assert_eq!(labels.join(" "), expected);
        }
    }
}
