//! Lights Out boards with their presses.

use super::heat_map::rgb;
use super::picture::{Picture, Point};
use super::style::{BLUE, INK, PALE, YELLOW};
use crate::lights_out::{Board, Size};
use plotters::prelude::Color;
use plotters::style::text_anchor::HPos;

pub(crate) const MAX_PANELS: usize = 64;
/// Below this many pixels a cell, a board becomes an image in which a press colours its whole cell.
const SMALLEST_CELL: i32 = 8;
const MAX_IMAGE_SIDE: usize = 2048;
const GAP: i32 = 30;

/// A caption, the lights and the presses.
pub(crate) type Panel = (String, Board, Board);

pub(crate) fn picture(title: &str, panels: &[Panel]) -> Picture {
    let per_row = if panels.len() > 16 { 8 } else { panels.len().clamp(1, 4) } as i32;
    let room = [520, 260, 200, 200].get(per_row as usize - 1).copied().unwrap_or(180);
    let size = panels.first().map_or(Size { rows: 1, cols: 1 }, |panel| panel.1.size());
    let longest = size.rows.max(size.cols);
    let cell = (room / longest as i32).min(56);
    let extent = |cells: usize| {
        if cell >= SMALLEST_CELL { cell * cells as i32 } else { (room as usize * cells / longest).max(4) as i32 }
    };
    let (width, height) = (extent(size.cols), extent(size.rows));
    let step = (width.max(170) + GAP, height + GAP + 24);
    let total = ((per_row * step.0 + GAP).max(580), 90 + (panels.len() as i32 + per_row - 1) / per_row * step.1);

    let mut picture = Picture::new(total.0, total.1);
    picture.label(title, (total.0 / 2, 24), 20.0, HPos::Center, INK);
    for ((caption, lights, presses), index) in panels.iter().zip(0..) {
        let centre = (total.0 - per_row * step.0) / 2 + index % per_row * step.0 + step.0 / 2;
        let corner = (centre - width / 2, 76 + index / per_row * step.1);
        picture.label(caption, (centre, corner.1 - 14), 15.0, HPos::Center, INK);
        if cell >= SMALLEST_CELL {
            draw_cells(&mut picture, corner, cell, lights, presses);
        } else {
            let pixels = Size { rows: size.rows.min(MAX_IMAGE_SIDE), cols: size.cols.min(MAX_IMAGE_SIDE) };
            let cells =
                pixels.places().map(|(row, col)| (row * size.rows / pixels.rows, col * size.cols / pixels.cols));
            let colours =
                cells.map(|(row, col)| if presses.get(row, col) { BLUE } else { light_colour(lights.get(row, col)) });
            picture.image(
                [corner, (corner.0 + width, corner.1 + height)],
                colours.flat_map(rgb).collect(),
                (pixels.cols, pixels.rows),
            );
        }
    }
    let (left, y) = (total.0 / 2 - 150, total.1 - 24);
    for (offset, text, on) in [(0, "Light on", true), (110, "Light off", false)] {
        picture.rectangle((left + offset, y - 8), (16, 16), light_colour(on).filled());
        picture.label(text, (left + offset + 22, y), 15.0, HPos::Left, INK);
    }
    picture.disc((left + 228, y), 6, BLUE);
    picture.label("Press", (left + 242, y), 15.0, HPos::Left, INK);
    picture
}

fn light_colour(on: bool) -> plotters::prelude::RGBColor {
    if on { YELLOW } else { PALE }
}

fn draw_cells(picture: &mut Picture, (left, top): Point, cell: i32, lights: &Board, presses: &Board) {
    let side = cell - 1 - cell / 24;
    for (row, col) in lights.size().places() {
        let (x, y) = (left + col as i32 * cell, top + row as i32 * cell);
        picture.rectangle((x, y), (side, side), light_colour(lights.get(row, col)).filled());
        if presses.get(row, col) {
            picture.disc((x + side / 2, y + side / 2), cell * 3 / 10, BLUE);
        }
    }
}
