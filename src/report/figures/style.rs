//! The font and the colours. The font is embedded, so no system font is needed.

use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::sync::Once;

/// Bitmaps use the embedded font. A viewer of an SVG falls back along the list.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

// From the palette of Okabe and Ito, which stays distinct under colour blindness.
pub(super) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(super) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(super) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(super) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(super) const YELLOW: RGBColor = RGBColor(240, 228, 66);

pub(super) const INK: RGBColor = RGBColor(30, 30, 30);
pub(super) const GREY: RGBColor = RGBColor(130, 130, 130);
pub(super) const PALE: RGBColor = RGBColor(232, 232, 232);

pub(super) fn load_font() {
    static LOADED: Once = Once::new();
    LOADED.call_once(|| {
        assert!(register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok(), "the embedded font is valid")
    });
}

pub(super) fn font(size: f64) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK)
}

/// Text that is centred on its height and placed as `across` says.
pub(super) fn anchored(size: f64, across: HPos) -> TextStyle<'static> {
    font(size).pos(Pos::new(across, VPos::Center))
}

/// Viridis, from dark at 0 to light at 1.
pub(super) fn ramp(fraction: f64) -> RGBColor {
    ViridisRGB::get_color(fraction.clamp(0.0, 1.0))
}

pub(super) fn superscript(number: i64) -> String {
    number.to_string().chars().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize)).collect()
}

/// Text cut to a length, with no character that XML forbids.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let mut kept: String = text
        .chars()
        .map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
        .take(most)
        .collect();
    if text.chars().nth(most).is_some() {
        kept.push('…');
    }
    kept
}
