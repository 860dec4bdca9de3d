//! Replays a picture on plotters' SVG and bitmap backends, and encodes PNG and GIF files.

use super::glyphs;
use super::picture::{Mark, Picture, Point};
use crate::error::{Error, Result, failed};
use base64::Engine;
use plotters::prelude::*;
use plotters_backend::DrawingErrorKind;
use std::fmt::Display;

/// Every file says so near its start, which lets a later drawing replace it.
pub(super) const MAKER: &str = "drawn by lightlab";
/// Bitmaps are drawn this many times too large and halved, which smooths their edges.
const PNG_SCALE: i32 = 3;
const GIF_SCALE: i32 = 2;

fn broken(cause: impl Display) -> Error {
    failed!("cannot render a figure: {cause}")
}

impl Picture {
    pub(crate) fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, self.size);
        self.replay(&mut backend, 1, false).and_then(|()| backend.present()).map_err(broken)?;
        drop(backend);
        let mut images = String::new();
        for (mark, corners) in &self.marks {
            if let (Mark::Image(pixels, size), &[(left, top), (right, bottom)]) = (mark, &corners[..]) {
                // Enlarged first, as some viewers would blur a small image whatever its style says.
                let zoom = (1024 / size.0.max(size.1)).max(1);
                let enlarged = (size.0 * zoom, size.1 * zoom);
                let data = base64::engine::general_purpose::STANDARD
                    .encode(encode_png(&stretched(pixels, *size, enlarged), enlarged)?);
                let (width, height) = (right - left, bottom - top);
                images += &format!(
                    r#"<image x="{left}" y="{top}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/png;base64,{data}"/>"#
                );
            }
        }
        let svg = svg.replacen('>', &format!("><!-- {MAKER} -->"), 1);
        Ok(format!("{}{images}</svg>\n", svg.trim_end().trim_end_matches("</svg>")))
    }

    pub(crate) fn png(&self) -> Result<Vec<u8>> {
        let (pixels, size) = self.rasterise(PNG_SCALE)?;
        encode_png(&pixels, size)
    }

    /// RGB pixels at half of `scale` times the picture's size.
    fn rasterise(&self, scale: i32) -> Result<(Vec<u8>, (usize, usize))> {
        let (width, height) = (self.size.0 as usize * scale as usize, self.size.1 as usize * scale as usize);
        let mut large = vec![0; 3 * width * height];
        self.replay(&mut BitMapBackend::with_buffer(&mut large, (width as u32, height as u32)), scale, true)
            .map_err(broken)?;
        let mut pixels = Vec::with_capacity(large.len() / 4);
        for rows in large.chunks_exact(6 * width) {
            let (upper, lower) = rows.split_at(3 * width);
            for (upper, lower) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
                let mean = |channel: usize| {
                    ([upper[channel], upper[channel + 3], lower[channel], lower[channel + 3]]
                        .map(u16::from)
                        .iter()
                        .sum::<u16>()
                        / 4) as u8
                };
                pixels.extend([0, 1, 2].map(mean));
            }
        }
        Ok((pixels, (width / 2, height / 2)))
    }

    fn replay<B: DrawingBackend>(
        &self,
        backend: &mut B,
        scale: i32,
        is_bitmap: bool,
    ) -> std::result::Result<(), DrawingErrorKind<B::ErrorType>> {
        let (width, height) = backend.get_size();
        backend.draw_rect((0, 0), (width as i32, height as i32), &WHITE, true)?;
        let thick = |style: &ShapeStyle| style.stroke_width(style.stroke_width * scale as u32);
        for (mark, points) in &self.marks {
            let points: Vec<Point> = points.iter().map(|(x, y)| (x * scale, y * scale)).collect();
            match mark {
                // The bitmap backend draws thick paths with spikes at sharp corners, so each segment goes alone.
                Mark::Line(style) if is_bitmap => points
                    .windows(2)
                    .filter(|ends| ends[0] != ends[1])
                    .try_for_each(|ends| backend.draw_line(ends[0], ends[1], &thick(style)))?,
                Mark::Line(style) => backend.draw_path(points, style)?,
                Mark::Rectangle(style) => backend.draw_rect(points[0], points[1], &thick(style), style.filled)?,
                Mark::Polygon(style) => backend.fill_polygon(points, style)?,
                Mark::Circle(radius, style) => {
                    backend.draw_circle(points[0], radius * scale as u32, &thick(style), style.filled)?
                }
                Mark::Text(text, lettering) if is_bitmap => glyphs::draw(backend, text, lettering, scale, points[0])?,
                Mark::Text(text, lettering) => backend.draw_text(text, &lettering.style(), points[0])?,
                Mark::Image(pixels, size) if is_bitmap => {
                    let (width, height) = ((points[1].0 - points[0].0) as usize, (points[1].1 - points[0].1) as usize);
                    backend.blit_bitmap(
                        points[0],
                        (width as u32, height as u32),
                        &stretched(pixels, *size, (width, height)),
                    )?;
                }
                Mark::Image(..) => {}
            }
        }
        Ok(())
    }
}

fn stretched(pixels: &[u8], from: (usize, usize), to: (usize, usize)) -> Vec<u8> {
    let sources = (0..to.1).flat_map(|y| (0..to.0).map(move |x| y * from.1 / to.1 * from.0 + x * from.0 / to.0));
    sources.flat_map(|source| pixels.as_chunks::<3>().0[source]).collect()
}

fn encode_png(pixels: &[u8], (width, height): (usize, usize)) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.add_text_chunk("Comment".into(), MAKER.into()).map_err(broken)?;
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels).and_then(|()| writer.finish()))
        .map_err(broken)?;
    Ok(bytes)
}

/// Encodes frames of one size, each with its time in hundredths of a second.
pub(super) fn gif(frames: impl Iterator<Item = (Picture, u16)>) -> Result<Vec<u8>> {
    let mut frames = frames.peekable();
    let (width, height) = frames.peek().map_or((1, 1), |(first, _)| (first.size.0 as u16, first.size.1 as u16));
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(broken)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(broken)?;
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[MAKER.as_bytes()]).map_err(broken)?;
    let mut previous: Vec<u8> = Vec::new();
    for (picture, delay) in frames {
        let pixels = picture.rasterise(GIF_SCALE)?.0;
        // What has not changed is transparent, which keeps the file small.
        let changed = |(index, &[red, green, blue]): (usize, &[u8; 3])| {
            if previous.as_chunks().0.get(index) == Some(&[red, green, blue]) {
                [0; 4]
            } else {
                [red, green, blue, 255]
            }
        };
        let mut rgba: Vec<u8> = pixels.as_chunks().0.iter().enumerate().flat_map(changed).collect();
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_rgba_speed(width, height, &mut rgba, 10)
        };
        encoder.write_frame(&frame).map_err(broken)?;
        previous = pixels;
    }
    encoder.into_inner().map_err(broken)
}
