//! Two axes with room for their labels, and the plane between them. plotters draws the mesh and maps the values.

use super::axis::{Axis, Scale, Tick};
use super::font::{self, EM, LINE};
use super::picture::{Lettering, Picture, Point};
use super::style::{GREY, HAIRLINE, PALE};
use crate::core::{Result, failed, require};
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::coord::{CoordTranslate, cartesian::Cartesian2d};
use plotters::prelude::{ChartBuilder, Color, DrawingBackend, IntoDrawingArea, RGBColor, Ranged};
use plotters::style::text_anchor::HPos;
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle, DrawingErrorKind};
use std::convert::Infallible;
use std::ops::Range;

const TICK: i32 = EM / 4;
/// From an axis to its labels.
const CLEAR: i32 = TICK + EM / 5;
const LEAST_SIDE: i32 = 2 * EM;
const LONGEST_NAME: i32 = 16 * EM;

/// How tall the plane is to be.
#[derive(Clone, Copy)]
pub(super) enum Height {
    /// With the labels.
    Whole(i32),
    /// As a share of its width, within these limits.
    Share(f64, i32, i32),
}

pub(super) struct Plane {
    pub picture: Picture,
    /// Its upper left and lower right.
    pub corners: [Point; 2],
    mapping: Cartesian2d<Ticked, Ticked>,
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
            // Every name is shown if it can be, as a reader cannot tell those between.
            if let Scale::Names(names) = &x.scale {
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
        let bottom = LINE / 2 + down;
        let mut picture = Picture::new(width, bottom + below);
        let area = Mesh(&mut picture).into_drawing_area().shrink((left - CLEAR, top), (across + CLEAR, down + CLEAR));
        let mapping = draw_mesh(&area, Ticked::new(xs, &x_ticks), Ticked::new(ys, &y_ticks))?;
        drop(area);

        let turned = |anchor| Lettering { is_turned: true, ..Lettering::at(anchor) };
        for (value, label) in &x_ticks {
            let at = mapping.translate(&(*value, 0.0)).0;
            match is_turned {
                true => picture.text(label, (at, bottom + CLEAR), turned(HPos::Right)),
                false => picture.text(label, (at, bottom + CLEAR + EM / 2), Lettering::at(HPos::Center)),
            }
        }
        for (value, label) in &y_ticks {
            picture.text(label, (left - CLEAR, mapping.translate(&(0.0, *value)).1), Lettering::at(HPos::Right));
        }
        for (line, index) in y_title.iter().zip(0..) {
            picture.text(line, (LINE * index + LINE / 2, top + down / 2), turned(HPos::Center));
        }
        let centre = (left + across / 2).min(width - font::widest(&x_title) / 2);
        for (line, index) in x_title.iter().rev().zip(0..) {
            picture.text(line, (centre, bottom + below - LINE * index - LINE / 2), Lettering::at(HPos::Center));
        }
        Ok(Self { picture, corners: [(left, top), (left + across, bottom)], mapping })
    }

    pub fn point(&self, values: (f64, f64)) -> Point {
        self.mapping.translate(&values)
    }
}

fn draw_mesh(
    area: &plotters::prelude::DrawingArea<Mesh, plotters::coord::Shift>,
    x: Ticked,
    y: Ticked,
) -> Result<Cartesian2d<Ticked, Ticked>> {
    let broken = |cause| failed!("cannot draw the axes: {cause}");
    let hairline = |colour: RGBColor| Color::stroke_width(&colour, HAIRLINE);
    let mut builder = ChartBuilder::on(area);
    let mut chart =
        builder.x_label_area_size(CLEAR).y_label_area_size(CLEAR).build_cartesian_2d(x, y).map_err(broken)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().set_all_tick_mark_size(TICK).bold_line_style(hairline(PALE));
    mesh.axis_style(hairline(GREY)).draw().map_err(broken)?;
    Ok(chart.as_coord_spec().clone())
}

/// A range whose ticks are given.
#[derive(Clone)]
struct Ticked(RangedCoordf64, Vec<f64>);

impl Ticked {
    fn new(range: Range<f64>, ticks: &[Tick]) -> Self {
        Self(range.into(), ticks.iter().map(|tick| tick.0).collect())
    }
}

impl Ranged for Ticked {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limits: (i32, i32)) -> i32 {
        self.0.map(value, limits)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.1.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.0.range()
    }
}

/// A plotters backend that adds its lines to a picture. Labels are set apart, as plotters can neither wrap nor
/// anchor a turned one.
struct Mesh<'a>(&'a mut Picture);

type Drawn = std::result::Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for Mesh<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: Point, colour: BackendColor) -> Drawn {
        self.draw_line(at, at, &colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Point, to: Point, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Point>>(&mut self, path: I, style: &S) -> Drawn {
        let (red, green, blue) = style.color().rgb;
        self.0.line(path.into_iter().collect(), RGBColor(red, green, blue), style.stroke_width());
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, _: &str, _: &S, _: Point) -> Drawn {
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        _: &str,
        _: &S,
    ) -> std::result::Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((0, 0))
    }
}
