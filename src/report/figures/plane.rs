//! Two axes with their ticks and labels, and the plane between them.

use super::axis::{Axis, AxisScale, Tick};
use super::font::{self, EM, LINE};
use super::picture::{Coord, Lettering, Picture};
use super::style::{GREY, HAIRLINE, PALE};
use crate::core::{Result, require};
use plotters::coord::{CoordTranslate, cartesian::Cartesian2d, types::RangedCoordf64};
use std::ops::Range;

const TICK: i32 = EM / 4;
/// From an axis to its labels.
const CLEAR: i32 = TICK + EM / 5;
const LEAST_SIDE: i32 = 2 * EM;
const LONGEST_NAME: i32 = 16 * EM;

/// How tall the plane is to be.
#[derive(Clone, Copy)]
pub(super) enum Height {
    /// The total height, labels included.
    Whole(i32),
    /// As a share of its width, within these limits.
    Share(f64, i32, i32),
}

pub(super) struct Plane {
    pub picture: Picture,
    /// The upper left and lower right corners of the plane.
    pub corners: [Coord; 2],
    mapping: Cartesian2d<RangedCoordf64, RangedCoordf64>,
}

impl Plane {
    pub fn new([(x, xs), (y, ys)]: [(&Axis, Range<f64>); 2], width: i32, height: Height) -> Result<Self> {
        let name_room = LONGEST_NAME.min(width * 2 / 5);
        let shortened = |ticks: Vec<Tick>, room| -> Vec<Tick> {
            ticks.into_iter().map(|(value, label)| (value, font::abridged(&label, room))).collect()
        };
        let widest = |ticks: &[Tick]| font::widest(ticks.iter().map(|tick| &tick.1));
        // The labels decide the plane's size, and its size the labels. A second round settles both.
        let mut across = width;
        let mut down = width * 3 / 5;
        let mut y_ticks = Vec::new();
        let mut y_title = Vec::new();
        let mut x_ticks = Vec::new();
        let mut is_turned = false;
        let mut left = 0;
        let mut below = 0;
        let x_title = font::wrapped(&x.title, width * 3 / 4, 3);
        let longest_word = font::widest(y.title.split(' ')).min(LONGEST_NAME);
        for _ in 0..2 {
            y_ticks = shortened(y.ticks_down(&ys, down), name_room);
            y_title = font::wrapped(&y.title, down + EM, 3);
            left = (LINE * y_title.len() as i32 + EM / 4 + widest(&y_ticks) + CLEAR).max(left);
            across = width - left - EM / 4;
            x_ticks = x.ticks_across(&xs, across);
            // Every name is shown if possible, as a reader cannot infer one from its neighbours.
            if let AxisScale::Names(names) = &x.scale {
                is_turned = (font::widest(names) + EM / 2) as usize * names.len() > across.max(0) as usize;
                x_ticks = shortened(x.ticks_down(&xs, across), LONGEST_NAME);
            }
            if let Some((value, label)) = x_ticks.last().filter(|_| !is_turned) {
                let beyond = ((xs.end - value) / (xs.end - xs.start) * f64::from(across)) as i32;
                across -= (font::width(label) / 2 - beyond).max(0);
            }
            below = CLEAR + if is_turned { widest(&x_ticks) + EM / 4 } else { LINE } + LINE * x_title.len() as i32;
            down = match height {
                Height::Whole(whole) => whole - below - LINE / 2,
                Height::Share(share, least, most) => {
                    ((f64::from(across) * share) as i32).min(most).max(least).max(longest_word)
                }
            };
            require!(across >= LEAST_SIDE, "the labels leave no room for the plot; raise --width");
            require!(down >= LEAST_SIDE, "the labels leave no room for the plot; raise --height");
        }
        let top = LINE / 2;
        let bottom = top + down;
        let mut picture = Picture::new(width, bottom + below);
        let right = left + across;
        let mapping = Cartesian2d::<RangedCoordf64, RangedCoordf64>::new(xs, ys, (left..right - 1, bottom - 1..top));
        let x_ticks = Vec::from_iter(x_ticks.iter().map(|(x, label)| (mapping.translate(&(*x, 0.0)).0, label)));
        let y_ticks = Vec::from_iter(y_ticks.iter().map(|(y, label)| (mapping.translate(&(0.0, *y)).1, label)));
        for &(y, _) in &y_ticks {
            picture.line(vec![(left, y), (right - 1, y)], PALE, HAIRLINE);
        }
        // The axes lie just outside the plane.
        picture.line(vec![(left - 1, top), (left - 1, bottom - 1)], GREY, HAIRLINE);
        for &(y, _) in y_ticks.iter().filter(|(y, _)| (top..bottom).contains(y)) {
            picture.line(vec![(left - 1 - TICK, y), (left - 1, y)], GREY, HAIRLINE);
        }
        picture.line(vec![(left, bottom), (right - 1, bottom)], GREY, HAIRLINE);
        for &(x, _) in x_ticks.iter().filter(|(x, _)| (left..right).contains(x)) {
            picture.line(vec![(x, bottom), (x, bottom + TICK)], GREY, HAIRLINE);
        }

        let turned = |lettering| Lettering { is_turned: true, ..lettering };
        let (drop, lettering) = if is_turned { (0, turned(Lettering::RIGHT)) } else { (EM / 2, Lettering::CENTRED) };
        for (x, label) in x_ticks {
            picture.text(label, (x, bottom + CLEAR + drop), lettering);
        }
        for (y, label) in y_ticks {
            picture.text(label, (left - CLEAR, y), Lettering::RIGHT);
        }
        for (line, index) in y_title.iter().zip(0..) {
            picture.text(line, (LINE * index + LINE / 2, top + down / 2), turned(Lettering::CENTRED));
        }
        let centre = (left + across / 2).min(width - font::widest(&x_title) / 2);
        for (line, index) in x_title.iter().rev().zip(0..) {
            picture.text(line, (centre, bottom + below - LINE * index - LINE / 2), Lettering::CENTRED);
        }
        Ok(Self { picture, corners: [(left, top), (right, bottom)], mapping })
    }

    pub fn point(&self, values: (f64, f64)) -> Coord {
        self.mapping.translate(&values)
    }
}
