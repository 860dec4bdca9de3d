//! A column as places on an axis: numbers where every cell is one, and otherwise names.

use crate::core::{Result, invalid, quote, require};
use crate::formats::number::{Approximate, DecimalMark};
use crate::harness::table::filter::is_missing;
use crate::report::figures::{Axis, AxisScale};
use crate::report::frame::{FilteredRows, Groups};
use std::collections::HashMap;

/// Past this, the margins of an axis would overflow.
const LARGEST: f64 = 1e290;
const MAX_NAMES: usize = 5000;

#[derive(Default)]
pub(super) struct PlotColumn {
    pub name: String,
    pub axis: Axis,
    /// The place of each row on the axis: NaN if it has no value, and on a log scale -∞ for a value of 0 or less.
    pub places: Vec<f64>,
    /// By row, the values below 0 on a log scale, as they still count in a mean.
    pub negatives: HashMap<usize, f64>,
    /// By row, the relation of an unproved value to its place: ≥, ≤, or ≈ for a sample.
    pub signs: HashMap<usize, char>,
    /// The rows that have no place, as their value is not proved.
    pub unproved_rows: Vec<usize>,
    /// The first cell that is no number, where the column was read for numbers.
    obstacle: Option<String>,
    /// Whether the column is read as names although some of its cells are numbers.
    pub is_mixed: bool,
}

impl PlotColumn {
    fn new(name: &str, axis: Axis, places: Vec<f64>) -> Self {
        Self { name: name.into(), axis, places, ..Self::default() }
    }

    /// Reads a column as numbers, or failing that as names.
    pub fn read(filtered: &FilteredRows, name: &str, mark: DecimalMark, is_log: bool) -> Result<Self> {
        let mut places = Vec::with_capacity(filtered.lines.len());
        let mut negatives = HashMap::new();
        let mut obstacle = None;
        let mut has_numbers = false;
        filtered.rows.for_each_cell(name, |cell| {
            let number = mark.plain(cell).and_then(|plain| Approximate::parse(&plain));
            if number.is_none() && obstacle.is_none() && !is_missing(cell) {
                obstacle = Some(format!("line {} has {}", filtered.lines[places.len()], quote(cell)));
            }
            let Some(number) = number else { return places.push(f64::NAN) };
            has_numbers = true;
            if is_log && number.value < 0.0 {
                negatives.insert(places.len(), number.value);
            }
            places.push(if is_log { number.log10.max(f64::NEG_INFINITY) } else { number.value });
        })?;
        if obstacle.is_some() {
            return Ok(Self { obstacle, is_mixed: has_numbers, ..Self::named(filtered, name, None)? });
        }
        if let Some(row) = places.iter().position(|place| !is_log && place.abs() > LARGEST) {
            return Err(invalid!("line {}: {} is too large for any but a log scale", filtered.lines[row], quote(name)));
        }
        let is_whole = places.iter().all(|place| place.is_nan() || place.fract() == 0.0);
        let linear = if is_whole { AxisScale::Whole } else { AxisScale::Real };
        let scale = if is_log { AxisScale::Log } else { linear };
        Ok(Self { negatives, ..Self::new(name, Axis::new(name, scale), places) })
    }

    /// Reads a column as names. `blank` is the name for an empty cell, if that counts as a value.
    pub fn named(filtered: &FilteredRows, name: &str, blank: Option<&str>) -> Result<Self> {
        let groups = Groups::by(&filtered.rows, &[name])?;
        let mut names = Vec::new();
        let mut places = vec![f64::NAN; filtered.lines.len()];
        for (text, rows) in groups.keys.texts(name)?.into_iter().zip(groups.rows()) {
            let Some(text) = (if text.is_empty() { blank.map(Into::into) } else { Some(text) }) else { continue };
            rows.into_iter().for_each(|row| places[row] = names.len() as f64);
            names.push(text);
        }
        Ok(Self::new(name, Axis::names(name, names), places))
    }

    /// Each row counts as one.
    pub fn ones(rows: usize, is_log: bool) -> Self {
        let (scale, one) = if is_log { (AxisScale::Log, 0.0) } else { (AxisScale::Whole, 1.0) };
        Self::new("", Axis::new("Count", scale), vec![one; rows])
    }

    pub fn leave_out(&mut self, row: usize) {
        self.places[row] = f64::NAN;
        self.unproved_rows.push(row);
    }

    /// The sign that all unproved values share, or else ≈. It also holds for their mean, sum, minimum and maximum.
    pub fn sign(&self) -> Option<char> {
        self.signs.values().copied().reduce(|one, other| if one == other { one } else { '≈' })
    }

    pub fn is_count(&self) -> bool {
        self.name.is_empty()
    }

    pub fn names(&self) -> Option<&[String]> {
        if let AxisScale::Names(names) = &self.axis.scale { Some(names) } else { None }
    }

    /// Why the column is read as names.
    pub fn reason(&self) -> String {
        let example = self.obstacle.as_ref().map_or(String::new(), |cell| format!(": {cell}"));
        format!("{} is not all numbers{example}", quote(&self.name))
    }

    pub fn require_numbers(&self, purpose: &str) -> Result<()> {
        require!(self.names().is_none(), "{purpose} needs numbers, but {}", self.reason());
        Ok(())
    }

    pub fn require_few_names(&self) -> Result<()> {
        let count = self.names().map_or(0, <[_]>::len);
        require!(count <= MAX_NAMES, "an axis has room for {MAX_NAMES} names and not {count}, and {}", self.reason());
        Ok(())
    }

    pub fn is_log(&self) -> bool {
        self.axis.scale == AxisScale::Log
    }

    pub fn at(&self, rows: &[usize]) -> Vec<f64> {
        rows.iter().map(|&row| self.places[row]).collect()
    }

    /// The axis, with the user's label if there is one.
    pub fn labelled(&self, label: Option<&String>) -> Axis {
        Axis::new(label.unwrap_or(&self.axis.title), self.axis.scale.clone())
    }

    /// A place as the key shows it.
    pub fn format(&self, place: f64) -> String {
        self.names().map_or_else(|| self.axis.scale.format(place), |names| names[place as usize].clone())
    }
}
