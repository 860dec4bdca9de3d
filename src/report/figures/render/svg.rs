//! SVG, with text as text.

use super::bitmap::encode_png;
use super::{BLANK_STAMP, Rendering, enlarged};
use crate::core::Result;
use crate::formats::page::in_mm;
use crate::report::figures::picture::{Coord, Primitive};
use base64::Engine;
use itertools::Itertools;
use maud::{Markup, html};
use plotters::prelude::RGBColor;
use plotters::style::text_anchor::HPos;

/// A viewer without the first falls back on one of about its width.
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

impl Rendering {
    /// Within HTML it needs no namespace.
    pub(crate) fn svg(&self, namespace: Option<&str>) -> Result<Markup> {
        let (width, height) = self.size();
        let mm = |points: f64| format!("{}mm", (100.0 * in_mm(points)).round() / 100.0);
        let view = format!("0 0 {:.2} {:.2}", width / self.points_per_unit(), height / self.points_per_unit());
        Ok(html! {
            svg xmlns=[namespace] width=(mm(width)) height=(mm(height)) viewBox=(view) font-family=(FONTS)
                stroke-linejoin="round" stroke-linecap="round" {
                @if namespace.is_some() { metadata { (BLANK_STAMP) } }
                rect width="100%" height="100%" fill="#ffffff" {}
                @for (mark, points) in &self.picture.marks { "\n" (element(mark, points)?) }
            }
            "\n"
        })
    }
}

fn hex(RGBColor(red, green, blue): &RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn element(mark: &Primitive, points: &[Coord]) -> Result<Markup> {
    let (x, y) = points[0];
    let listed = || points.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
    Ok(match mark {
        Primitive::Line(colour, width, dashes) => {
            let dashes = (!dashes.is_empty()).then(|| dashes.iter().join(" "));
            html! {
                polyline points=(listed()) fill="none" stroke=(hex(colour)) stroke-width=(width)
                    stroke-dasharray=[dashes] {}
            }
        }
        Primitive::Polygon(colour) => html! { polygon points=(listed()) fill=(hex(colour)) {} },
        Primitive::Disc(colour, radius) => html! { circle cx=(x) cy=(y) r=(radius) fill=(hex(colour)) {} },
        Primitive::Text(text, lettering) => {
            let anchor = match lettering.anchor {
                HPos::Left => "start",
                HPos::Center => "middle",
                HPos::Right => "end",
            };
            let turn = lettering.is_turned.then(|| format!("rotate(-90 {x} {y})"));
            html! {
                text x=(x) y=(y) font-size=(lettering.size) text-anchor=(anchor) fill=(hex(&lettering.colour))
                    transform=[turn] { (text) }
            }
        }
        Primitive::Image(pixels, size) => {
            let (pixels, size) = enlarged(pixels, *size);
            let bytes = pixels.iter().flat_map(|&RGBColor(red, green, blue)| [red, green, blue]).collect_vec();
            let data = base64::engine::general_purpose::STANDARD.encode(encode_png(&bytes, size, None)?);
            html! {
                image x=(x) y=(y) width=(points[1].0 - x) height=(points[1].1 - y) preserveAspectRatio="none"
                    style="image-rendering:pixelated" href={ "data:image/png;base64," (data) } {}
            }
        }
    })
}
