//! A value over two axes as shaded tiles, and the key to the shades.

use super::axis::{Axis, AxisScale, Tick, least_step, rising};
use super::drawing::Drawing;
use super::font::{self, EM, LINE};
use super::picture::{Lettering, Picture, swatch};
use super::plane::{Height, Plane};
use super::style::{GREY, HAIRLINE, INK, PALE, WHITE, ramp};
use crate::core::Result;
use plotters::prelude::RGBColor;
use std::ops::Range;

/// A map with more tiles is drawn as an image.
const MAX_DRAWN_TILES: usize = 4096;
/// The most blocks along an axis. More would be too small to see in one column of a page.
const MAX_BLOCKS: usize = 250;
const MAX_UNEVEN: usize = 30;
const MAX_NAMED_ROWS: usize = 100;
const RAMP_STEPS: i32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HeatTile {
    Empty,
    /// A shade from 0 to 1.
    Shade(f64),
    /// A bound gets no shade, as the value may be far from it.
    Unproved,
}

impl HeatTile {
    fn colour(self) -> RGBColor {
        match self {
            Self::Empty => WHITE,
            Self::Shade(shade) => ramp(shade),
            Self::Unproved => PALE,
        }
    }
}

/// How the values on one axis fall into tiles. Many are pooled into blocks, and never sampled.
pub(crate) struct Blocks {
    pub axis: Axis,
    start: f64,
    pub each: f64,
    pub count: usize,
    /// The values in increasing order, if each has its own tile whatever their spacing. Otherwise empty.
    uneven: Vec<f64>,
}

impl Blocks {
    pub fn of_names(title: impl Into<String>, names: Vec<String>) -> Self {
        Self { start: -0.5, each: 1.0, count: names.len(), axis: Axis::names(title, names), uneven: Vec::new() }
    }

    /// Values that are evenly spaced get a tile each, if they are few enough.
    pub fn of(axis: Axis, values: &[f64]) -> Self {
        if let AxisScale::Names(names) = axis.scale {
            return Self::of_names(axis.title, names);
        }
        let rising = rising(values);
        let first = rising[0];
        let span = rising[rising.len() - 1] - first;
        let step = least_step(&rising).max(1e-12 * first.abs()).max(1e-9 * span);
        let is_regular = rising.iter().map(|value| (value - first) / step).all(|at| (at - at.round()).abs() < 0.01);
        // A grid such as 1, 10 and 100 would be slivers.
        if rising.len() <= MAX_UNEVEN && (!is_regular || span / step >= 1.5 * rising.len() as f64) {
            let names = rising.iter().map(|&value| axis.scale.format(value)).collect();
            return Self { uneven: rising, ..Self::of_names(axis.title, names) };
        }
        let step = if is_regular { step } else { step.min(span / 40.0) };
        let step = if axis.scale == AxisScale::Whole && !is_regular { 1.0 } else { step };
        let each = step * (((span / step).round() + 1.0) / MAX_BLOCKS as f64).ceil();
        let start = first - step / 2.0;
        Self { axis, start, each, count: ((first + span - start) / each) as usize + 1, uneven: Vec::new() }
    }

    pub fn index(&self, value: f64) -> usize {
        if !self.uneven.is_empty() {
            return self.uneven.partition_point(|&other| other < value);
        }
        (((value - self.start) / self.each) as usize).min(self.count - 1)
    }

    fn range(&self) -> Range<f64> {
        self.start..self.start + self.each * self.count as f64
    }

    /// Whether each tile needs its name. A reader can tell the sizes 1 to 32 from some of them.
    fn is_listed(&self) -> bool {
        let are_sizes = |names: &[String]| names.len() > 20 && names.iter().all(|name| name.parse::<u32>().is_ok());
        matches!(&self.axis.scale, AxisScale::Names(names) if !are_sizes(names))
    }
}

/// What the shades stand for.
pub(crate) enum Ramp {
    /// An axis from the darkest value to the lightest.
    Even(Axis, Range<f64>),
    /// A title, and labels at shades from 0 to 1. Of labels that would overlap, the earlier is kept.
    Marked(String, Vec<Tick>),
}

impl Ramp {
    pub fn shade(range: &Range<f64>, value: f64) -> f64 {
        if range.end > range.start { (value - range.start) / (range.end - range.start) } else { 0.5 }
    }

    /// `reach` is the share of the colours that is in use.
    pub(super) fn append_to(&self, picture: &mut Picture, reach: f64) {
        let step = (picture.width * 3 / 4).min(24 * EM) / RAMP_STEPS;
        let length = step * RAMP_STEPS;
        let top = picture.height + EM / 2;
        let left = (picture.width - length) / 2;
        let bottom = top + EM * 3 / 4;
        for index in 0..RAMP_STEPS {
            // Each reaches under the next, so that no seam shows.
            let colour = ramp(reach * f64::from(index) / f64::from(RAMP_STEPS - 1));
            let end = (index + 2).min(RAMP_STEPS);
            picture.rectangle((left + index * step, top), (left + end * step, bottom), colour);
        }
        let (title, ticks) = match self {
            Self::Marked(title, ticks) => (title, ticks.clone()),
            Self::Even(axis, range) if range.is_empty() => (&axis.title, vec![(0.5, axis.scale.format(range.start))]),
            Self::Even(axis, range) => {
                let ticks = axis.ticks_across(range, length).into_iter();
                (&axis.title, ticks.map(|(value, label)| (Self::shade(range, value), label)).collect())
            }
        };
        let mut taken: Vec<Range<i32>> = Vec::new();
        for (shade, label) in ticks {
            let x = left + (shade * f64::from(length)) as i32;
            let label = font::fitted(&label, length);
            let half = font::width(&label) / 2;
            let centre = x.min(picture.width - half).max(half);
            if taken.iter().all(|other| centre + half + EM / 2 <= other.start || other.end + EM / 2 <= centre - half) {
                picture.line(vec![(x, bottom), (x, bottom + EM / 4)], INK, HAIRLINE);
                picture.text(&label, (centre, bottom + EM / 4 + LINE / 2), Lettering::CENTRED);
                taken.push(centre - half..centre + half);
            }
        }
        picture.height = bottom + EM / 4 + LINE;
        picture.append_text(title, Lettering::CENTRED);
    }
}

pub(crate) struct HeatMap {
    pub x: Blocks,
    pub y: Blocks,
    /// Row by row, from the least y.
    pub tiles: Vec<HeatTile>,
    /// A text for each tile, or none at all. They are shown only if all fit.
    pub texts: Vec<String>,
    pub ramp: Ramp,
}

impl HeatMap {
    pub fn titled(mut self, title: impl Into<String>) -> Drawing {
        // A list reads from the top down.
        if let (AxisScale::Names(names), []) = (&mut self.y.axis.scale, &self.y.uneven[..]) {
            names.reverse();
            self.tiles = self.tiles.rchunks(self.x.count).flatten().copied().collect();
            self.texts = self.texts.rchunks(self.x.count).flatten().cloned().collect();
        }
        Drawing::new(title, move |width, height| self.lay_out(width, height))
    }

    fn lay_out(&self, width: i32, height: Option<i32>) -> Result<Picture> {
        let (across, down) = (self.x.count, self.y.count);
        let mut key = Picture::new(width, 0);
        if self.tiles.iter().any(|tile| matches!(tile, HeatTile::Shade(_))) {
            self.ramp.append_to(&mut key, 1.0);
        }
        let mut unproved = swatch("Not proved", PALE);
        unproved.1.disc((0, 0), 5, GREY);
        let unshaded = [(HeatTile::Unproved, unproved), (HeatTile::Empty, swatch("No value in the table", WHITE))];
        let unshaded = unshaded.into_iter().filter(|(tile, _)| self.tiles.contains(tile)).map(|(_, entry)| entry);
        key.append_key(unshaded.collect(), EM);
        let listed = LINE * down.min(MAX_NAMED_ROWS) as i32;
        let height = match height {
            Some(whole) => Height::Whole(whole - key.height),
            None if self.y.is_listed() || self.x.is_listed() => Height::Share(0.0, listed.max(3 * EM), i32::MAX),
            None => Height::Share((down as f64 / across as f64).clamp(0.4, 1.2), 4 * EM, 50 * EM),
        };
        let plane = Plane::new([(&self.x.axis, self.x.range()), (&self.y.axis, self.y.range())], width, height)?;
        let (mut picture, [(left, top), (right, bottom)]) = (plane.picture, plane.corners);
        if self.tiles.len() > MAX_DRAWN_TILES {
            let pixels = self.tiles.rchunks(across).flatten().map(|tile| tile.colour());
            picture.image(plane.corners, pixels.collect(), (across, down));
        } else {
            let x = |col: usize| left + (right - left) * col as i32 / across as i32;
            let y = |row: usize| bottom - (bottom - top) * row as i32 / down as i32;
            let has_texts = font::widest(&self.texts) + 4 <= x(1) - left && bottom - y(1) >= EM;
            for (row, tiles) in self.tiles.chunks(across).enumerate() {
                let mut col = 0;
                for alike in tiles.chunk_by(|a, b| a == b) {
                    // Each reaches a little under its later neighbours, so that no seam shows.
                    let far_right = (x(col + alike.len()) + 2).min(right);
                    let far_top = (y(row + 1) - 2).max(top);
                    picture.rectangle((x(col), far_top), (far_right, y(row)), alike[0].colour());
                    col += alike.len();
                }
            }
            for (index, tile) in self.tiles.iter().enumerate() {
                let (col, row) = (index % across, index / across);
                let centre = ((x(col) + x(col + 1)) / 2, (y(row) + y(row + 1)) / 2);
                match self.texts.get(index).filter(|_| has_texts) {
                    Some(text) => picture.text(text, centre, Lettering::on(tile.colour())),
                    // In grey, pale is like the lightest shade.
                    None if *tile == HeatTile::Unproved => picture.disc(centre, 5.min((x(1) - left) / 3), GREY),
                    None => {}
                }
            }
        }
        picture.append(key);
        Ok(picture)
    }
}
