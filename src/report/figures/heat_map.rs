//! Nullity and solvable fraction over all n x m. Large sweeps are pooled into blocks, not sampled,
//! so that a rare large nullity stays visible.

use super::charts::{Axis, frame};
use super::picture::Picture;
use super::style::{INK, ramp, superscript};
use crate::error::Result;
use plotters::prelude::RGBColor;
use plotters::style::text_anchor::HPos;

const MAX_BLOCKS: i64 = 250;
const KEY_WIDTH: i32 = 110;
const SIZE: (i32, i32) = (700, 600);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shade {
    Nullity,
    /// With this prime number of states.
    Fraction(u8),
}

/// How the values on one axis fall into blocks.
struct Blocks {
    first: i64,
    each: i64,
    count: usize,
}

impl Blocks {
    fn of(values: &[i64]) -> Self {
        let (first, last) = (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0));
        let each = (last - first) / MAX_BLOCKS + 1;
        Self { first, each, count: ((last - first) / each) as usize + 1 }
    }

    fn index(&self, value: i64) -> usize {
        ((value - self.first) / self.each) as usize
    }

    fn axis<'a>(&self, title: &'a str) -> Axis<'a> {
        Axis::counts(title, self.first as f64 - 0.5..(self.first + self.each * self.count as i64) as f64 - 0.5)
    }
}

pub(crate) fn picture(rows: &[i64], cols: &[i64], nullities: &[i64], shade: Shade, board: &str) -> Result<Picture> {
    let (down, across) = (Blocks::of(rows), Blocks::of(cols));
    let mut blocks: Vec<Option<i64>> = vec![None; down.count * across.count];
    for ((&row, &col), &nullity) in rows.iter().zip(cols).zip(nullities) {
        let block = &mut blocks[(down.count - 1 - down.index(row)) * across.count + across.index(col)];
        *block = Some(nullity).max(*block);
    }
    let largest = nullities.iter().copied().max().unwrap_or(0).max(1);
    let log_place = |nullity: i64| (1.0 + nullity as f64).ln() / (1.0 + largest as f64).ln();
    let place = |nullity| if shade == Shade::Nullity { log_place(nullity) } else { 1.0 - log_place(nullity) };
    let colour = |block: &Option<i64>| block.map_or(RGBColor(255, 255, 255), |nullity| ramp(place(nullity)));
    let (key, whole, extreme) = match shade {
        Shade::Nullity => ("Nullity", "Nullity", "Largest nullity"),
        Shade::Fraction(_) => ("Fraction", "Solvable fraction", "Least solvable fraction"),
    };
    let title = match (down.each, across.each) {
        (1, 1) => format!("{whole} of the n x m {board}"),
        (height, width) => format!("{extreme} in each block of {height} x {width} {board} sizes"),
    };
    let powers = std::iter::successors(Some(1i64), |power| power.checked_mul(if largest > 200 { 4 } else { 2 }));
    let ticks = powers.take_while(|&power| log_place(power) < 0.95).chain([0, largest]).map(|nullity| match shade {
        Shade::Nullity => (place(nullity), nullity.to_string()),
        Shade::Fraction(states) => {
            (place(nullity), if nullity == 0 { "1".into() } else { format!("1/{states}{}", superscript(nullity)) })
        }
    });

    let mut picture = Picture::new(SIZE.0, SIZE.1);
    let mut corners = [(0, 0); 2];
    picture.plot(|area| {
        let plot = area.split_horizontally(SIZE.0 - KEY_WIDTH).0;
        let (x, y) =
            frame(&plot, "", &across.axis("Columns m"), &down.axis("Rows n"))?.plotting_area().get_pixel_range();
        corners = [(x.start, y.start), (x.end, y.end)];
        Ok(())
    })?;
    picture.label(&title, (SIZE.0 / 2, 18), 22.0, HPos::Center, INK);
    picture.image(corners, blocks.iter().map(colour).flat_map(rgb).collect(), (across.count, down.count));

    draw_key(&mut picture, key, (SIZE.0 - KEY_WIDTH, corners[0].1 + 30), corners[1].1, ticks);
    Ok(picture)
}

/// The colour ramp, with labels at places from 0 to 1.
pub(super) fn draw_key(
    picture: &mut Picture,
    title: &str,
    (left, top): (i32, i32),
    bottom: i32,
    ticks: impl Iterator<Item = (f64, String)>,
) {
    picture.label(title, (left, top - 22), 17.0, HPos::Left, INK);
    picture.image(
        [(left, top), (left + 20, bottom)],
        (0..128).rev().flat_map(|step| rgb(ramp(f64::from(step) / 127.0))).collect(),
        (1, 128),
    );
    for (place, text) in ticks {
        let y = bottom - (place * f64::from(bottom - top)) as i32;
        picture.line(vec![(left + 20, y), (left + 25, y)], INK, 1);
        picture.label(&text, (left + 29, y), 15.0, HPos::Left, INK);
    }
}

pub(super) fn rgb(RGBColor(red, green, blue): RGBColor) -> [u8; 3] {
    [red, green, blue]
}
