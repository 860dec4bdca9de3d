//! Vector PDF. The glyphs that it uses are embedded, and its text can be searched and copied.

use super::{BLANK_STAMP, Rendering, cannot_render, enlarged, opaque, outline};
use crate::core::Result;
use crate::report::figures::font;
use crate::report::figures::picture::{Coord, Lettering, Primitive};
use krilla::configure::{ConfigurationBuilder, PdfVersion};
use krilla::geom::{Path, PathBuilder, Size, Transform};
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings, color::rgb, image::Image, metadata::Metadata, page::PageSettings};
use plotters::prelude::RGBColor;
use std::sync::LazyLock;
use tiny_skia::PathSegment;

static FONT: LazyLock<Font> =
    LazyLock::new(|| Font::new(dejavu::sans::regular().into(), 0).expect("the embedded font is valid"));

impl Rendering {
    pub(super) fn pdf(&self) -> Result<Vec<u8>> {
        // pdfLaTeX warns of a figure whose version is above its own 1.5.
        let configuration = ConfigurationBuilder::new().with_version(PdfVersion::Pdf14).finish();
        let configuration = configuration.map_err(|cause| cannot_render(format!("{cause:?}")))?;
        let mut document = Document::new_with(SerializeSettings { configuration, ..SerializeSettings::default() });
        document.set_metadata(Metadata::new().creator(BLANK_STAMP.into()));
        let (width, height) = self.size();
        let scale = self.points_per_unit() as f32;
        let settings =
            PageSettings::from_wh(width as f32, height as f32).ok_or_else(|| cannot_render("it has no size"))?;
        let mut page = document.start_page_with(settings);
        let mut surface = page.surface();
        for (mark, points) in &self.picture.marks {
            draw(&mut surface, mark, points, scale);
        }
        surface.finish();
        page.finish();
        document.finish().map_err(|cause| cannot_render(format!("{cause:?}")))
    }
}

fn paint(&RGBColor(red, green, blue): &RGBColor) -> Paint {
    rgb::Color::new(red, green, blue).into()
}

/// Lengths are scaled here and not by a transform, so that a checker of font sizes reads the true ones.
fn draw(surface: &mut Surface, mark: &Primitive, points: &[Coord], scale: f32) {
    surface.set_fill(None);
    surface.set_stroke(None);
    match mark {
        Primitive::Line(colour, width, dashes) => {
            let array: Vec<f32> = dashes.iter().map(|&length| length as f32 * scale).collect();
            let dash = (!array.is_empty()).then_some(StrokeDash { array, offset: 0.0 });
            let rounded = Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            surface.set_stroke(Some(Stroke { paint: paint(colour), width: *width as f32 * scale, dash, ..rounded }));
        }
        Primitive::Polygon(colour) | Primitive::Disc(colour, _) | Primitive::Text(_, Lettering { colour, .. }) => {
            surface.set_fill(Some(Fill { paint: paint(colour), ..Fill::default() }));
        }
        Primitive::Image(..) => {}
    }
    let (x, y) = (points[0].0 as f32 * scale, points[0].1 as f32 * scale);
    match mark {
        Primitive::Text(text, lettering) => {
            let glyph = |((id, advance), (at, c)): ((skrifa::GlyphId, f32), (usize, char))| {
                KrillaGlyph::new(GlyphId::new(id.to_u32()), advance, 0.0, 0.0, 0.0, at..at + c.len_utf8(), None)
            };
            let glyphs: Vec<_> = font::glyphs(text).zip(text.char_indices()).map(glyph).collect();
            let (cos, sin) = if lettering.is_turned { (0.0, -1.0) } else { (1.0, 0.0) };
            let start = krilla::geom::Point::from_xy(-lettering.span(text).0 as f32 * scale, 0.0);
            surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, x, y));
            surface.draw_glyphs(start, &glyphs, FONT.clone(), text, lettering.size as f32 * scale, false);
            surface.pop();
        }
        Primitive::Image(pixels, size) => {
            let (pixels, (width, height)) = enlarged(pixels, *size);
            let Some(size) = Size::from_wh(points[1].0 as f32 * scale - x, points[1].1 as f32 * scale - y) else {
                return;
            };
            surface.push_transform(&Transform::from_translate(x, y));
            surface.draw_image(Image::from_rgba8(opaque(&pixels), width as u32, height as u32), size);
            surface.pop();
        }
        _ => path(mark, points, scale).iter().for_each(|path| surface.draw_path(path)),
    }
}

fn path(mark: &Primitive, points: &[Coord], scale: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in outline(mark, points)?.transform(tiny_skia::Transform::from_scale(scale, scale))?.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}
