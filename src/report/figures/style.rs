//! Colours and strokes. No two things differ in hue alone, so a figure reads in grey and to the colour-blind.

use crate::lightbot::Colour;
use plotters::prelude::{RGBColor, ViridisRGB};

// From the palette of Okabe and Ito.
pub(super) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(super) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(super) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(super) const GREEN: RGBColor = RGBColor(0, 158, 115);

pub(super) const INK: RGBColor = RGBColor(30, 30, 30);
pub(super) const GREY: RGBColor = RGBColor(120, 120, 120);
pub(super) const PALE: RGBColor = RGBColor(228, 228, 228);
pub(super) const WHITE: RGBColor = RGBColor(255, 255, 255);
pub(super) const WARNING: RGBColor = RGBColor(168, 68, 0);

// Tiles and cells, from light to dark.
pub(super) const LIGHT_ON: RGBColor = RGBColor(255, 244, 125);
pub(super) const PLAIN_TILE: RGBColor = RGBColor(198, 198, 198);
pub(super) const LIGHT_OFF: RGBColor = RGBColor(70, 150, 212);

/// The colour of paint, and of what has been painted. A letter or a key always goes with it.
pub(super) fn paint(colour: Colour) -> RGBColor {
    match colour {
        Colour::Pink => RGBColor(244, 166, 205),
        Colour::Green => RGBColor(150, 222, 130),
    }
}

/// Widths of lines: 0.4, 0.6 and 1 point beside text of 8.
pub(super) const HAIRLINE: u32 = 2;
pub(super) const THIN: u32 = 3;
pub(super) const THICK: u32 = 5;

/// Viridis, from dark at 0 to light at 1.
pub(super) fn ramp(fraction: f64) -> RGBColor {
    ViridisRGB::get_color(fraction.clamp(0.0, 1.0))
}

/// The grey that it prints as, from 0 to 255.
pub(super) fn tone(RGBColor(red, green, blue): RGBColor) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

/// What can be read on a background.
pub(super) fn ink_on(background: RGBColor) -> RGBColor {
    if tone(background) < 120.0 { WHITE } else { INK }
}
