//! PNG and GIF.

use super::{BLANK_STAMP, Rendering, cannot_render, opaque, outline, stamped};
use crate::core::{Result, limit};
use crate::formats::page::Page;
use crate::report::figures::font::{self, FACE};
use crate::report::figures::picture::{Coord, Lettering, Primitive};
use plotters::prelude::RGBColor;
use skrifa::outline::pen::PathElement;
use skrifa::prelude::{LocationRef, MetadataProvider, Size};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke, StrokeDash,
    Transform,
};

const PNG_DPI: u16 = 300;
const GIF_DPI: u16 = 150;
const MAX_PIXELS: f64 = 1e8;
/// The longest side that a GIF can have.
const MAX_SIDE: f64 = 65_535.0;

impl Rendering {
    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let dpi = self.page.dpi.unwrap_or(PNG_DPI);
        let pixmap = self.rasterise(dpi)?;
        let pixels: Vec<u8> = pixmap.data().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        encode_png(&pixels, (pixmap.width() as usize, pixmap.height() as usize), Some(dpi))
    }

    fn rasterise(&self, dpi: u16) -> Result<Pixmap> {
        let zoom = Page::pixels_per_point(dpi);
        let (width, height) = ((self.size().0 * zoom).round(), (self.size().1 * zoom).round());
        limit!(
            width * height <= MAX_PIXELS && width.max(height) <= MAX_SIDE,
            "a bitmap of {width} x {height} pixels is too large; lower --dpi, or write a .pdf or .svg file"
        );
        let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(|| cannot_render("it has no size"))?;
        pixmap.fill(Color::WHITE);
        let scale = (zoom * self.points_per_unit()) as f32;
        for (mark, points) in &self.picture.marks {
            draw(&mut pixmap, mark, points, Transform::from_scale(scale, scale));
        }
        Ok(pixmap)
    }
}

fn paint(&RGBColor(red, green, blue): &RGBColor) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// None if the mark has no extent.
fn draw(pixmap: &mut Pixmap, mark: &Primitive, points: &[Coord], scale: Transform) -> Option<()> {
    let at_first_point = scale.pre_translate(points[0].0 as f32, points[0].1 as f32);
    match mark {
        Primitive::Line(colour, width, dashes) => {
            let dash = StrokeDash::new(dashes.iter().map(|&length| length as f32).collect(), 0.0);
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width as f32, line_cap, line_join, dash, ..Stroke::default() };
            pixmap.stroke_path(&outline(mark, points)?, &paint(colour), &stroke, scale, None);
        }
        Primitive::Polygon(colour) | Primitive::Disc(colour, _) => {
            pixmap.fill_path(&outline(mark, points)?, &paint(colour), FillRule::Winding, scale, None);
        }
        Primitive::Text(text, lettering) => {
            let turned = at_first_point.pre_rotate(if lettering.is_turned { -90.0 } else { 0.0 });
            let glyphs = glyph_outlines(text, lettering)?;
            pixmap.fill_path(&glyphs, &paint(&lettering.colour), FillRule::Winding, turned, None);
        }
        Primitive::Image(pixels, (width, height)) => {
            let (across, down) = ((points[1].0 - points[0].0) as f32, (points[1].1 - points[0].1) as f32);
            let stretched = at_first_point.pre_scale(across / *width as f32, down / *height as f32);
            let pixels = opaque(pixels);
            let image = PixmapRef::from_bytes(&pixels, *width as u32, *height as u32)?;
            pixmap.draw_pixmap(0, 0, image, &PixmapPaint::default(), stretched, None);
        }
    }
    Some(())
}

fn glyph_outlines(text: &str, lettering: &Lettering) -> Option<Path> {
    let size = lettering.size as f32;
    let outlines = FACE.outline_glyphs();
    let mut path = PathBuilder::new();
    let mut left = -lettering.span(text).0 as f32;
    let mut elements = Vec::new();
    for (id, advance) in font::glyphs(text) {
        outlines.get(id)?.draw((Size::new(size), LocationRef::default()), &mut elements).ok()?;
        // A font's y goes up, and a picture's down.
        for element in elements.drain(..) {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(left + x, -y),
                PathElement::LineTo { x, y } => path.line_to(left + x, -y),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(left + cx0, -cy0, left + x, -y),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    path.cubic_to(left + cx0, -cy0, left + cx1, -cy1, left + x, -y);
                }
                PathElement::Close => path.close(),
            }
        }
        left += advance * size;
    }
    path.finish()
}

pub(super) fn encode_png(pixels: &[u8], (width, height): (usize, usize), dpi: Option<u16>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    let per_metre = dpi.map(|dpi| (f64::from(dpi) / 0.0254).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|ppu| png::PixelDimensions { xppu: ppu, yppu: ppu, unit: png::Unit::Meter }));
    encoder.add_text_chunk("Comment".into(), BLANK_STAMP.into()).map_err(cannot_render)?;
    let mut writer = encoder.write_header().map_err(cannot_render)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(cannot_render)?;
    Ok(bytes)
}

/// Encodes frames of one size, each with its time in hundredths of a second.
pub(crate) fn gif(frames: impl Iterator<Item = Result<(Rendering, u16)>>) -> Result<Vec<u8>> {
    let mut encoder = None;
    let mut previous = Vec::new();
    for frame in frames {
        let (print, delay) = frame?;
        let pixmap = print.rasterise(print.page.dpi.unwrap_or(GIF_DPI))?;
        let (width, height) = (pixmap.width() as u16, pixmap.height() as u16);
        let encoder = match &mut encoder {
            Some(encoder) => encoder,
            None => encoder.insert(start_gif(width, height).map_err(cannot_render)?),
        };
        let mut changes = pixmap.take();
        let before = std::mem::replace(&mut previous, changes.clone());
        // What has not changed is transparent, which keeps the file small.
        for (pixel, before) in changes.as_chunks_mut::<4>().0.iter_mut().zip(before.as_chunks().0) {
            if pixel == before {
                *pixel = [0; 4];
            }
        }
        let frame = gif::Frame::from_rgba_speed(width, height, &mut changes, 10);
        let frame = gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame };
        encoder.write_frame(&frame).map_err(cannot_render)?;
    }
    encoder.ok_or_else(|| cannot_render("it has no frames"))?.into_inner().map(stamped).map_err(cannot_render)
}

fn start_gif(width: u16, height: u16) -> std::result::Result<gif::Encoder<Vec<u8>>, gif::EncodingError> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[BLANK_STAMP.as_bytes()])?;
    Ok(encoder)
}
