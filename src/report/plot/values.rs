//! A column as places on an axis: numbers where every cell is one, and otherwise names.

use crate::core::{Result, invalid, quote, require};
use crate::formats::number::{Approximate, DecimalMark};
use crate::harness::table::filter::is_missing;
use crate::report::figures::{Axis, Scale};
use crate::report::frame::{Batch, Groups};
use std::collections::HashMap;

/// Past this, the margins of an axis would overflow.
const LARGEST: f64 = 1e290;
const MAX_NAMES: usize = 5000;

pub(super) struct Values {
    pub name: String,
    pub axis: Axis,
    /// For each row. It is not a number where the row has no value, and on a log scale -∞ from 0 down.
    pub places: Vec<f64>,
    /// By row, the values below 0 on a log scale, as they still count in a mean.
    pub negatives: HashMap<usize, f64>,
    /// By row, how a value that is not proved stands to its place: ≥, ≤, or ≈ for a sample.
    pub signs: HashMap<usize, char>,
    /// The rows that have no place, as their value is not proved.
    pub unproved_rows: Vec<usize>,
    /// The first cell that is no number, where the column was read for numbers.
    obstacle: Option<String>,
    /// Whether the column is names only for the sake of some of its cells.
    pub is_mixed: bool,
}

impl Values {
    fn new(name: &str, axis: Axis, places: Vec<f64>) -> Self {
        Self {
            name: name.into(),
            axis,
            places,
            negatives: HashMap::new(),
            signs: HashMap::new(),
            unproved_rows: Vec::new(),
            obstacle: None,
            is_mixed: false,
        }
    }

    /// As numbers, or failing that as names.
    pub fn read(batch: &Batch, name: &str, mark: DecimalMark, is_log: bool) -> Result<Self> {
        let mut places = Vec::with_capacity(batch.lines.len());
        let mut negatives = HashMap::new();
        let (mut obstacle, mut has_numbers) = (None, false);
        batch.rows.for_each_cell(name, |cell| {
            let number = mark.plain(cell).and_then(|plain| Approximate::parse(&plain));
            if number.is_none() && obstacle.is_none() && !is_missing(cell) {
                obstacle = Some(format!("line {} has {}", batch.lines[places.len()], quote(cell)));
            }
            has_numbers |= number.is_some();
            negatives.extend(
                number.filter(|number| is_log && number.value < 0.0).map(|number| (places.len(), number.value)),
            );
            places.push(
                number
                    .map_or(f64::NAN, |number| if is_log { number.log10.max(f64::NEG_INFINITY) } else { number.value }),
            );
        })?;
        if obstacle.is_some() {
            return Ok(Self { obstacle, is_mixed: has_numbers, ..Self::named(batch, name, None)? });
        }
        if let Some(row) = places.iter().position(|place| !is_log && place.abs() > LARGEST) {
            return Err(invalid!("line {}: {} is too large for any but a log scale", batch.lines[row], quote(name)));
        }
        let is_whole = places.iter().all(|place| place.is_nan() || place.fract() == 0.0);
        let scale = if is_log {
            Scale::Log
        } else if is_whole {
            Scale::Whole
        } else {
            Scale::Real
        };
        Ok(Self { negatives, ..Self::new(name, Axis::new(name, scale), places) })
    }

    /// `blank` names an empty cell, if that is a value too.
    pub fn named(batch: &Batch, name: &str, blank: Option<&str>) -> Result<Self> {
        let groups = Groups::by(&batch.rows, &[name])?;
        let (mut names, mut places) = (Vec::new(), vec![f64::NAN; batch.lines.len()]);
        for (text, rows) in groups.keys().texts(name)?.into_iter().zip(groups.rows()) {
            let Some(text) = (if text.is_empty() { blank.map(Into::into) } else { Some(text) }) else { continue };
            rows.into_iter().for_each(|row| places[row] = names.len() as f64);
            names.push(text);
        }
        Ok(Self::new(name, Axis::names(name, names), places))
    }

    /// Each row counts as one.
    pub fn ones(rows: usize, is_log: bool) -> Self {
        let (scale, one) = if is_log { (Scale::Log, 0.0) } else { (Scale::Whole, 1.0) };
        Self::new("", Axis::new("Count", scale), vec![one; rows])
    }

    pub fn leave_out(&mut self, row: usize) {
        self.places[row] = f64::NAN;
        self.unproved_rows.push(row);
    }

    /// The sign that all its unproved values share. A mean, a sum or an extreme of such bounds is a bound the same way.
    pub fn sign(&self) -> Option<char> {
        self.signs.values().copied().reduce(|one, other| if one == other { one } else { '≈' })
    }

    pub fn is_count(&self) -> bool {
        self.name.is_empty()
    }

    pub fn names(&self) -> Option<&[String]> {
        if let Scale::Names(names) = &self.axis.scale { Some(names) } else { None }
    }

    /// Why it is names.
    pub fn reason(&self) -> String {
        format!(
            "{} is not all numbers{}",
            quote(&self.name),
            self.obstacle.as_ref().map_or(String::new(), |cell| format!(": {cell}"))
        )
    }

    pub fn require_numbers(&self, role: &str) -> Result<()> {
        require!(self.names().is_none(), "{role} needs numbers, but {}", self.reason());
        Ok(())
    }

    pub fn require_room(&self) -> Result<()> {
        let count = self.names().map_or(0, <[_]>::len);
        require!(count <= MAX_NAMES, "an axis has room for {MAX_NAMES} names and not {count}, and {}", self.reason());
        Ok(())
    }

    pub fn is_log(&self) -> bool {
        self.axis.scale == Scale::Log
    }

    pub fn at(&self, rows: &[usize]) -> Vec<f64> {
        rows.iter().map(|&row| self.places[row]).collect()
    }

    /// A place as the key shows it.
    pub fn spell(&self, place: f64) -> String {
        self.names().map_or_else(|| self.axis.scale.spell(place), |names| names[place as usize].clone())
    }
}
