//! Text on bitmaps. plotters drops each glyph's side bearing, which spaces letters such as J badly,
//! so the glyphs are placed here, where an SVG viewer would put them.

use super::picture::{Lettering, Point};
use ab_glyph::{Font, FontRef, ScaleFont, point};
use plotters::prelude::{Color, DrawingBackend};
use plotters::style::text_anchor::{HPos, VPos};
use plotters_backend::DrawingErrorKind;

/// plotters' SVG backend divides a font size by this to get the em.
const SIZE_PER_EM: f32 = 1.24;

pub(super) fn draw<B: DrawingBackend>(
    backend: &mut B,
    text: &str,
    lettering: &Lettering,
    scale: i32,
    (x, y): Point,
) -> Result<(), DrawingErrorKind<B::ErrorType>> {
    let face = FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid");
    let em = lettering.size as f32 * scale as f32 / SIZE_PER_EM;
    let font = face.as_scaled(em * face.height_unscaled() / face.units_per_em().unwrap_or(1.0));
    let ids = || text.chars().map(|c| font.glyph_id(c));
    let width: f32 = ids().map(|id| font.h_advance(id)).sum();
    let mut pen = match lettering.anchor.h_pos {
        HPos::Left => 0.0,
        HPos::Center => -width / 2.0,
        HPos::Right => -width,
    };
    let baseline = match lettering.anchor.v_pos {
        VPos::Top => 0.76 * em,
        VPos::Center => 0.27 * em,
        VPos::Bottom => -0.27 * em,
    };
    let mut pixels = Vec::new();
    for id in ids() {
        if let Some(outline) = face.outline_glyph(id.with_scale_and_position(font.scale(), point(pen, baseline))) {
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, cover| {
                pixels.push((corner.x as i32 + right as i32, corner.y as i32 + down as i32, cover.min(1.0)))
            });
        }
        pen += font.h_advance(id);
    }
    pixels.into_iter().try_for_each(|(right, down, cover)| {
        let (right, down) = lettering.transform.transform(right, down);
        backend.draw_pixel((x + right, y + down), lettering.colour.mix(cover.into()).to_backend_color())
    })
}
