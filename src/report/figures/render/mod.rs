//! A picture on a page, as the bytes of a file.

mod bitmap;
mod pdf;
mod stamp;
mod svg;

pub(super) use bitmap::gif;
pub(crate) use stamp::is_unedited;

use super::font::{self, EM};
use super::picture::{Coord, Picture, Primitive};
use crate::core::{Error, Result, failed};
use crate::formats::page::Page;
use plotters::prelude::RGBColor;
use stamp::{BLANK_STAMP, stamped};
use std::fmt::Display;
use tiny_skia::{Path, PathBuilder};

#[derive(Clone, Copy)]
pub(crate) enum FigureFormat {
    Pdf,
    Svg,
    Png,
}

impl FigureFormat {
    pub const ALL: [(&str, Self); 3] = [("pdf", Self::Pdf), ("svg", Self::Svg), ("png", Self::Png)];
}

/// A picture that is laid out for a page.
pub(crate) struct Rendering {
    pub(super) picture: Picture,
    pub(super) page: Page,
}

impl Rendering {
    pub fn file(&self, format: FigureFormat) -> Result<Vec<u8>> {
        Ok(stamped(match format {
            FigureFormat::Pdf => self.pdf()?,
            FigureFormat::Svg => self.svg_file()?.into_bytes(),
            FigureFormat::Png => self.png()?,
        }))
    }

    pub fn svg_file(&self) -> Result<String> {
        Ok(self.svg(Some("http://www.w3.org/2000/svg"))?.into_string())
    }

    /// The characters that the font lacks. Only in SVG, which has text as text, can a viewer show them.
    pub fn missing_characters(&self) -> Vec<char> {
        let texts = self.picture.marks.iter().filter_map(|(mark, _)| match mark {
            Primitive::Text(text, _) => Some(text),
            _ => None,
        });
        texts.flat_map(|text| font::missing(text)).collect()
    }

    fn points_per_unit(&self) -> f64 {
        self.page.font_size / f64::from(EM)
    }

    /// In points.
    fn size(&self) -> (f64, f64) {
        (self.page.width, self.page.height.unwrap_or(f64::from(self.picture.height) * self.points_per_unit()))
    }
}

fn cannot_render(cause: impl Display) -> Error {
    failed!("cannot render a figure: {cause}")
}

/// The path of a line, polygon or disc. None if it has no extent.
fn outline(mark: &Primitive, points: &[Coord]) -> Option<Path> {
    let mut corners = points.iter().map(|&(x, y)| (x as f32, y as f32));
    let (x, y) = corners.next()?;
    let mut path = PathBuilder::new();
    if let Primitive::Disc(_, radius) = mark {
        return PathBuilder::from_circle(x, y, *radius as f32);
    }
    path.move_to(x, y);
    corners.for_each(|(x, y)| path.line_to(x, y));
    if matches!(mark, Primitive::Polygon(_)) {
        path.close();
    }
    path.finish()
}

/// An image with each pixel repeated, as some viewers would blur a small one whatever it asks for.
fn enlarged(pixels: &[RGBColor], (width, height): (usize, usize)) -> (Vec<RGBColor>, (usize, usize)) {
    let zoom = (1024 / width.max(height)).max(1);
    let sources = (0..height * zoom).flat_map(|y| (0..width * zoom).map(move |x| y / zoom * width + x / zoom));
    (sources.map(|source| pixels[source]).collect(), (width * zoom, height * zoom))
}

/// The bytes of an image as RGBA.
fn opaque(pixels: &[RGBColor]) -> Vec<u8> {
    pixels.iter().flat_map(|&RGBColor(red, green, blue)| [red, green, blue, 255]).collect()
}
