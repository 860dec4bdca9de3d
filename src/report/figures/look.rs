//! What tells one series from another: a colour, and for grey print a tone, a marker, dashes and hatching.

use super::picture::{Coord, Picture, Primitive, corners};
use super::style::{BLUE, HAIRLINE, INK, ORANGE, SKY, THICK, THIN, VERMILION, WHITE, ink_on, ramp};
use plotters::prelude::RGBColor;

/// In grey, these are a middle, a light and a dark tone, twice over.
const COLOURS: [RGBColor; 6] = [BLUE, RGBColor(245, 180, 40), INK, VERMILION, SKY, RGBColor(70, 30, 120)];
const TONES: usize = 3;
const DASHES: [&[u32]; 4] = [&[], &[18, 12], &[1, 10], &[24, 10, 1, 10]];
/// Corners in tenths of the radius. The first marker is a disc.
const MARKERS: [&[Coord]; 7] = [
    &[],
    &[(0, -13), (12, 8), (-12, 8)],
    &[(-9, -9), (9, -9), (9, 9), (-9, 9)],
    &[(0, -13), (11, 0), (0, 13), (-11, 0)],
    &[(0, 13), (12, -8), (-12, -8)],
    &[(0, -14), (4, -4), (14, 0), (4, 4), (0, 14), (-4, 4), (-14, 0), (-4, -4)],
    &[(-11, -10), (11, -10), (-11, 10), (11, 10)],
];
const HATCH_STEP: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Look {
    colour: RGBColor,
    index: usize,
}

impl Look {
    /// The number of looks that differ in tone or marker.
    pub const MOST: usize = TONES * MARKERS.len();
    /// The number of looks that differ in tone or hatching.
    pub const MOST_BARS: usize = TONES * 3;
    /// The share of the ramp that colours series. Its lightest part would vanish on white.
    pub(super) const ON_RAMP: f64 = 0.9;

    pub fn nth(index: usize) -> Self {
        Self { colour: COLOURS[index % COLOURS.len()], index }
    }

    pub fn shaded(fraction: f64) -> Self {
        Self { colour: ramp(Self::ON_RAMP * fraction), index: 0 }
    }

    pub(super) fn line(self, picture: &mut Picture, points: Vec<Coord>) {
        picture.marks.push((Primitive::Line(self.stroke(), THICK, DASHES[self.index % DASHES.len()]), points));
    }

    /// A thin stroke needs more contrast than a fill.
    fn stroke(self) -> RGBColor {
        if self.colour == COLOURS[1] { ORANGE } else { self.colour }
    }

    /// Draws the marker, which is hollow if the value is not proved.
    pub(super) fn marker(self, picture: &mut Picture, (x, y): Coord, radius: i32, is_proved: bool) {
        let layers = [(radius, self.stroke()), (radius * 3 / 5, WHITE)];
        for (radius, colour) in layers.into_iter().take(if is_proved { 1 } else { 2 }) {
            let corner = |&(right, down): &Coord| (x + right * radius / 10, y + down * radius / 10);
            match MARKERS[self.index % MARKERS.len()] {
                [] => picture.disc((x, y), radius, colour),
                shape => picture.polygon(shape.iter().map(corner).collect(), colour),
            }
        }
    }

    pub(super) fn bar(self, picture: &mut Picture, from: Coord, to: Coord, is_proved: bool) {
        let (left, right) = (from.0.min(to.0), from.0.max(to.0));
        let (top, bottom) = (from.1.min(to.1), from.1.max(to.1));
        let outline = corners((left, top), (right.max(left + 1), bottom));
        let fill = if is_proved { self.colour } else { WHITE };
        picture.polygon(outline.clone(), fill);
        if !is_proved {
            picture.line([&outline[..], &outline[..1]].concat(), self.stroke(), THIN);
        }
        let inside = |from: i32, to: i32| (from + HATCH_STEP as i32 / 2..to - 2).step_by(HATCH_STEP);
        let mut stripe = |from: Coord, to: Coord| picture.line(vec![from, to], ink_on(fill), HAIRLINE);
        match self.index / TONES % 3 {
            1 => inside(top, bottom).for_each(|y| stripe((left + 1, y), (right - 1, y))),
            2 => inside(left, right).for_each(|x| stripe((x, top + 1), (x, bottom - 1))),
            _ => {}
        }
    }

    /// A vertical line with caps, which keep a short one visible.
    pub(super) fn bracket(self, picture: &mut Picture, (x, from): Coord, to: i32) {
        for ends in [[(x, from), (x, to)], [(x - 7, from), (x + 7, from)], [(x - 7, to), (x + 7, to)]] {
            picture.line(ends.into(), self.stroke(), THIN);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::style::{LIGHT_OFF, LIGHT_ON, PLAIN_TILE, tone};
    use super::*;

    #[test]
    fn no_two_series_or_tiles_are_alike_in_grey() {
        let differ = |a: RGBColor, b: RGBColor| (tone(a) - tone(b)).abs() >= 30.0;
        for (a, b) in (0..Look::MOST).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let in_tone = differ(Look::nth(a).stroke(), Look::nth(b).stroke());
            assert!(in_tone || a % MARKERS.len() != b % MARKERS.len(), "points {a} and {b}");
            assert!(in_tone || a / TONES != b / TONES, "bars {a} and {b}");
        }
        assert!(differ(LIGHT_ON, PLAIN_TILE) && differ(PLAIN_TILE, LIGHT_OFF));
        assert!((0..20).all(|step| tone(ramp(f64::from(step) / 20.0)) < tone(ramp(f64::from(step + 1) / 20.0))));
    }
}
