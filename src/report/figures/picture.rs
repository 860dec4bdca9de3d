//! Marks at whole coordinates, which every format can draw. A picture grows downwards as parts are added.

use super::font::{self, EM, LINE};
use super::style::{HAIRLINE, INK, ink_on};
use plotters::prelude::RGBColor;
use plotters::style::text_anchor::HPos;

pub(super) type Coord = (i32, i32);

/// From the middle of a capital letter down to its baseline, as a share of the font size.
const HALF_A_CAPITAL: f64 = 0.365;
/// The most lines of one title or note.
const MAX_LINES: usize = 12;

pub(super) enum Primitive {
    /// A line with its width, and the lengths of its dashes and gaps.
    Line(RGBColor, u32, &'static [u32]),
    Polygon(RGBColor),
    Disc(RGBColor, i32),
    /// Its one point is on the baseline.
    Text(String, Lettering),
    /// Pixels with their width and height, stretched between two corners.
    Image(Vec<RGBColor>, (usize, usize)),
}

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub size: i32,
    pub colour: RGBColor,
    pub anchor: HPos,
    /// Whether it reads from the bottom up.
    pub is_turned: bool,
}

impl Lettering {
    pub const CENTRED: Self = Self { size: EM, colour: INK, anchor: HPos::Center, is_turned: false };
    pub const LEFT: Self = Self { anchor: HPos::Left, ..Self::CENTRED };
    pub const RIGHT: Self = Self { anchor: HPos::Right, ..Self::CENTRED };

    /// Centred, in a colour that can be read on the background.
    pub fn on(background: RGBColor) -> Self {
        Self { colour: ink_on(background), ..Self::CENTRED }
    }

    /// How far a text starts before its point, and how long it is.
    pub fn span(&self, text: &str) -> (i32, i32) {
        let length = font::width(text) * self.size / EM;
        match self.anchor {
            HPos::Left => (0, length),
            HPos::Center => (length / 2, length),
            HPos::Right => (length, length),
        }
    }
}

/// A name, and its symbol around the origin.
pub(super) type KeyEntry = (String, Picture);

pub(super) fn key_entry(name: impl Into<String>, draw: impl FnOnce(&mut Picture)) -> KeyEntry {
    let mut symbol = Picture::new(0, 0);
    draw(&mut symbol);
    (name.into(), symbol)
}

pub(super) fn swatch(name: impl Into<String>, colour: RGBColor) -> KeyEntry {
    key_entry(name, |symbol| symbol.outlined(corners((-16, -16), (16, 16)), colour, INK))
}

pub(super) fn corners((left, top): Coord, (right, bottom): Coord) -> Vec<Coord> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

pub(super) struct Picture {
    pub width: i32,
    pub height: i32,
    pub marks: Vec<(Primitive, Vec<Coord>)>,
}

impl Picture {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, marks: Vec::new() }
    }

    pub fn place(&mut self, part: Self, (left, top): Coord) {
        self.height = self.height.max(top + part.height);
        let moved = |points: Vec<Coord>| points.into_iter().map(|(x, y)| (x + left, y + top)).collect();
        self.marks.extend(part.marks.into_iter().map(|(mark, points)| (mark, moved(points))));
    }

    pub fn append(&mut self, part: Self) {
        let corner = ((self.width - part.width) / 2, self.height);
        self.place(part, corner);
    }

    pub fn append_text(&mut self, text: &str, lettering: Lettering) {
        let x = if matches!(lettering.anchor, HPos::Left) { 0 } else { self.width / 2 };
        let step = LINE * lettering.size / EM;
        for line in font::wrapped(text, self.width * EM / lettering.size, MAX_LINES) {
            self.text(&line, (x, self.height + step / 2), lettering);
            self.height += step;
        }
    }

    /// The entries flow in centred rows.
    pub fn append_key(&mut self, entries: Vec<KeyEntry>, symbol_width: i32) {
        let lead = symbol_width + EM / 4;
        let gap = 3 * EM / 4;
        let mut rows: Vec<Self> = Vec::new();
        for (name, symbol) in entries {
            let lines = font::wrapped(&name, self.width - lead, 3);
            let mut entry = Self::new(lead + font::widest(&lines), LINE * lines.len().max(1) as i32);
            entry.place(symbol, (symbol_width / 2, LINE / 2));
            for (line, y) in lines.iter().zip((LINE / 2..).step_by(LINE as usize)) {
                entry.text(line, (lead, y), Lettering::LEFT);
            }
            match rows.last_mut().filter(|row| row.width + gap + entry.width <= self.width) {
                Some(row) => {
                    let left = row.width + gap;
                    row.width = left + entry.width;
                    row.place(entry, (left, 0));
                }
                None => rows.push(entry),
            }
        }
        self.height += if rows.is_empty() { 0 } else { EM / 4 };
        rows.into_iter().for_each(|row| self.append(row));
    }

    pub fn line(&mut self, points: Vec<Coord>, colour: RGBColor, width: u32) {
        self.marks.push((Primitive::Line(colour, width, &[]), points));
    }

    pub fn polygon(&mut self, points: Vec<Coord>, colour: RGBColor) {
        self.marks.push((Primitive::Polygon(colour), points));
    }

    pub fn outlined(&mut self, points: Vec<Coord>, fill: RGBColor, edge: RGBColor) {
        let closed = [&points[..], &points[..1]].concat();
        self.polygon(points, fill);
        self.line(closed, edge, HAIRLINE);
    }

    pub fn rectangle(&mut self, upper_left: Coord, lower_right: Coord, colour: RGBColor) {
        self.polygon(corners(upper_left, lower_right), colour);
    }

    pub fn disc(&mut self, centre: Coord, radius: i32, colour: RGBColor) {
        self.marks.push((Primitive::Disc(colour, radius.max(1)), vec![centre]));
    }

    /// A triangle whose tip is at `tip`, on the way from `tail`.
    pub fn arrowhead(&mut self, tail: Coord, tip: Coord, length: i32, colour: RGBColor) {
        let (x, y) = (f64::from(tail.0 - tip.0), f64::from(tail.1 - tip.1));
        let scale = f64::from(length) / x.hypot(y).max(1.0);
        let corner = |aside: f64| {
            (tip.0 + (scale * (x - y * aside)).round() as i32, tip.1 + (scale * (y + x * aside)).round() as i32)
        };
        self.polygon(vec![tip, corner(0.5), corner(-0.5)], colour);
    }

    pub fn image(&mut self, corners: [Coord; 2], pixels: Vec<RGBColor>, size: (usize, usize)) {
        self.marks.push((Primitive::Image(pixels, size), corners.into()));
    }

    /// Sets a text so that the point lies half way up a capital letter.
    pub fn text(&mut self, text: &str, (x, y): Coord, lettering: Lettering) {
        let drop = (HALF_A_CAPITAL * f64::from(lettering.size)).round() as i32;
        // XML forbids these characters.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        let baseline = if lettering.is_turned { (x + drop, y) } else { (x, y + drop) };
        self.marks.extend((!text.is_empty()).then(|| (Primitive::Text(text, lettering), vec![baseline])));
    }
}
