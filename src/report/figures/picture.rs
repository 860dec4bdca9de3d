//! A plotters backend that records what is drawn, so that one drawing serves every format and scale.

use super::style::{self, font};
use crate::error::{Result, failed};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle, DrawingErrorKind};
use std::convert::Infallible;

pub(super) type Point = (i32, i32);
pub(super) type Area<'a> = DrawingArea<Recorder<'a>, Shift>;
pub(super) type Drawn = std::result::Result<(), DrawingAreaErrorKind<Infallible>>;
type Recorded = std::result::Result<(), DrawingErrorKind<Infallible>>;

#[derive(Clone)]
pub(super) enum Mark {
    Line(ShapeStyle),
    Rectangle(ShapeStyle),
    Polygon(ShapeStyle),
    Circle(u32, ShapeStyle),
    Text(String, Lettering),
    /// RGB pixels with their width and height, stretched between two corners.
    Image(Vec<u8>, (usize, usize)),
}

/// A text style that can cross threads.
#[derive(Clone)]
pub(super) struct Lettering {
    pub size: f64,
    pub colour: RGBAColor,
    pub anchor: Pos,
    pub transform: FontTransform,
}

#[derive(Clone)]
pub(crate) struct Picture {
    pub size: (u32, u32),
    pub(super) marks: Vec<(Mark, Vec<Point>)>,
}

impl Picture {
    pub(super) fn new(width: i32, height: i32) -> Self {
        style::load_font();
        Self { size: (width as u32, height as u32), marks: Vec::new() }
    }

    pub(crate) fn mark_count(&self) -> usize {
        self.marks.len()
    }

    /// Draws with plotters' charts and elements.
    pub(super) fn plot(&mut self, draw: impl FnOnce(Area) -> Drawn) -> Result<()> {
        draw(Recorder(self).into_drawing_area()).map_err(|cause| failed!("cannot draw a figure: {cause}"))
    }

    pub(crate) fn side_by_side(mut left: Self, right: Self) -> Self {
        let offset = left.size.0 as i32;
        left.marks.extend(
            right
                .marks
                .into_iter()
                .map(|(mark, points)| (mark, points.into_iter().map(|(x, y)| (x + offset, y)).collect())),
        );
        Self { size: (left.size.0 + right.size.0, left.size.1.max(right.size.1)), ..left }
    }

    /// Adds a line of text under the picture, which stays with it wherever its file goes.
    pub(crate) fn remark(&mut self, text: &str) {
        self.add_line(text, style::INK);
    }

    /// The same, in the colour of a warning.
    pub(crate) fn footnote(&mut self, text: &str) {
        self.add_line(text, style::VERMILION);
    }

    fn add_line(&mut self, text: &str, colour: RGBColor) {
        self.size.1 += 24;
        self.label(text, (10, self.size.1 as i32 - 14), 15.0, HPos::Left, colour);
    }

    pub(super) fn line(&mut self, points: Vec<Point>, colour: RGBColor, width: u32) {
        self.marks.push((Mark::Line(ShapeStyle::from(colour).stroke_width(width)), points));
    }

    pub(super) fn polygon(&mut self, points: Vec<Point>, colour: RGBColor) {
        self.marks.push((Mark::Polygon(colour.filled()), points));
    }

    pub(super) fn rectangle(&mut self, (x, y): Point, (width, height): Point, style: ShapeStyle) {
        self.marks.push((Mark::Rectangle(style), vec![(x, y), (x + width, y + height)]));
    }

    pub(super) fn disc(&mut self, centre: Point, radius: i32, colour: RGBColor) {
        self.marks.push((Mark::Circle(radius.max(1) as u32, colour.filled()), vec![centre]));
    }

    pub(super) fn image(&mut self, corners: [Point; 2], pixels: Vec<u8>, size: (usize, usize)) {
        self.marks.push((Mark::Image(pixels, size), corners.into()));
    }

    pub(super) fn label(&mut self, text: &str, at: Point, size: f64, across: HPos, colour: RGBColor) {
        let lettering = Lettering {
            size,
            colour: colour.into(),
            anchor: Pos::new(across, VPos::Center),
            transform: FontTransform::None,
        };
        // A little lower than plotters' centre, which is that of small letters.
        self.marks.push((Mark::Text(text.into(), lettering), vec![(at.0, at.1 + (size / 14.0).round() as i32)]));
    }
}

pub(super) struct Recorder<'a>(&'a mut Picture);

fn colour(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> RGBAColor {
    RGBAColor(red, green, blue, alpha)
}

fn shape(style: &impl BackendStyle, filled: bool) -> ShapeStyle {
    ShapeStyle { color: colour(style.color()), filled, stroke_width: style.stroke_width() }
}

impl Recorder<'_> {
    fn record(&mut self, mark: Mark, points: impl IntoIterator<Item = Point>) -> Recorded {
        self.0.marks.push((mark, points.into_iter().collect()));
        Ok(())
    }
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.0.size
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Point, color: BackendColor) -> Recorded {
        self.record(Mark::Rectangle(colour(color).filled()), [(x, y), (x + 1, y + 1)])
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Point, to: Point, style: &S) -> Recorded {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Point>>(&mut self, path: I, style: &S) -> Recorded {
        self.record(Mark::Line(shape(style, false)), path)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        upper_left: Point,
        bottom_right: Point,
        style: &S,
        fill: bool,
    ) -> Recorded {
        self.record(Mark::Rectangle(shape(style, fill)), [upper_left, bottom_right])
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: Point, radius: u32, style: &S, fill: bool) -> Recorded {
        self.record(Mark::Circle(radius, shape(style, fill)), [centre])
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = Point>>(&mut self, corners: I, style: &S) -> Recorded {
        self.record(Mark::Polygon(shape(style, true)), corners)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Point) -> Recorded {
        let lettering = Lettering {
            size: style.size(),
            colour: colour(style.color()),
            anchor: style.anchor(),
            transform: style.transform(),
        };
        self.record(Mark::Text(text.into(), lettering), [at])
    }
}

impl Lettering {
    pub fn style(&self) -> TextStyle<'static> {
        let plain = font(self.size).pos(self.anchor).transform(self.transform.clone());
        TextStyle { color: self.colour.to_backend_color(), ..plain }
    }
}
