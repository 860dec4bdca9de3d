//! Lights Out boards with their presses, on grids and on graphs.

use super::graph_layout;
use super::heat_map::rgb;
use super::picture::{Picture, Point};
use super::style::{BLUE, GREY, INK, PALE, VERMILION, YELLOW};
use crate::lights_out::{Board, Puzzle, Shape, Size};
use plotters::prelude::{Color, RGBColor, WHITE};
use plotters::style::text_anchor::HPos;

/// Any size may have so many panels. Small boards may have more, up to these cells in all.
const PANELS: usize = 64;
const MOST_CELLS: u64 = 8192;
/// Below this many pixels a cell, a board becomes an image in which a press colours its whole cell.
const SMALLEST_CELL: i32 = 8;
/// And below this many, it has no room for digits.
const SMALLEST_LETTERED_CELL: i32 = 20;
const MAX_IMAGE_SIDE: usize = 2048;
/// A larger graph is drawn as its one row of cells.
const MAX_DRAWN_VERTICES: usize = 300;
const GAP: i32 = 30;
/// About the width of a letter, as a share of its size.
const LETTER_WIDTH: f64 = 0.54;

/// A caption, the lights and the presses.
pub(crate) type Panel = (String, Board, Board);

pub(super) fn most_panels(puzzle: &Puzzle) -> usize {
    ((MOST_CELLS / puzzle.size().cells().max(8)) as usize).max(PANELS)
}

/// How each panel shows the puzzle.
struct View<'a> {
    puzzle: &'a Puzzle,
    extent: Point,
    /// The pixels of a cell or a vertex.
    cell: i32,
    /// Of the vertices, from the panel's corner.
    centres: Option<Vec<Point>>,
}

pub(crate) fn picture(title: &str, puzzle: &Puzzle, panels: &[Panel]) -> Picture {
    let (per_row, room) = match panels.len() {
        ..=1 => (1, 520),
        2 => (2, 260),
        count @ 3..=16 => (count.min(4) as i32, 200),
        17..=PANELS => (8, 180),
        _ => (16, 72),
    };
    let view = View::new(puzzle, room);
    let width_of = |text: &str, size: f64| (text.chars().count() as f64 * size * LETTER_WIDTH) as i32;
    let widest_caption = panels.iter().map(|panel| width_of(&panel.0, 15.0)).max().unwrap_or(0);
    let step = (view.extent.0.max(room.min(170)).max(widest_caption - GAP / 2) + GAP, view.extent.1 + GAP + 24);
    let key = key(puzzle);
    let key_width: i32 = key.iter().map(|(text, _)| 40 + width_of(text, 15.0)).sum();
    let width = (per_row * step.0).max(550).max(width_of(title, 20.0)).max(key_width) + GAP;
    let total = (width, 90 + (panels.len() as i32 + per_row - 1) / per_row * step.1);

    let mut picture = Picture::new(total.0, total.1);
    picture.label(title, (total.0 / 2, 24), 20.0, HPos::Center, INK);
    for ((caption, lights, presses), index) in panels.iter().zip(0..) {
        let centre = (total.0 - per_row * step.0) / 2 + index % per_row * step.0 + step.0 / 2;
        let corner = (centre - view.extent.0 / 2, 76 + index / per_row * step.1);
        picture.label(caption, (centre, corner.1 - 16), 15.0, HPos::Center, INK);
        view.draw(&mut picture, corner, lights, presses);
    }
    let (mut x, y) = ((total.0 - key_width) / 2, total.1 - 24);
    for (text, mark) in key {
        match mark {
            Key::State(state) => picture.rectangle((x, y - 8), (16, 16), light_colour(state, puzzle.states()).filled()),
            Key::Press => picture.disc((x + 8, y), 6, BLUE),
            Key::Seam => picture.line(vec![(x, y), (x + 16, y)], VERMILION, 2),
        }
        picture.label(&text, (x + 22, y), 15.0, HPos::Left, INK);
        x += 40 + width_of(&text, 15.0);
    }
    picture
}

enum Key {
    State(u8),
    Press,
    Seam,
}

fn key(puzzle: &Puzzle) -> Vec<(String, Key)> {
    let mut key = match puzzle.states() {
        2 => {
            vec![("Light on".into(), Key::State(1)), ("Light off".into(), Key::State(0)), ("Press".into(), Key::Press)]
        }
        states => (0..states)
            .map(|state| (state.to_string(), Key::State(state)))
            .chain([("Presses".into(), Key::Press)])
            .collect(),
    };
    key.extend((puzzle.rules().shape != Shape::Grid).then(|| ("Joined edges".into(), Key::Seam)));
    key
}

/// Each higher state is darker, so that they stay apart in grey.
fn light_colour(state: u8, states: u8) -> RGBColor {
    let share = f64::from(state.max(1) - 1) / f64::from((states - 2).max(1));
    let [red, green, blue] = [0, 1, 2].map(|part| {
        (f64::from(rgb(YELLOW)[part]) * (1.0 - share) + f64::from(rgb(VERMILION)[part]) * share).round() as u8
    });
    if state == 0 { PALE } else { RGBColor(red, green, blue) }
}

impl<'a> View<'a> {
    fn new(puzzle: &'a Puzzle, room: i32) -> Self {
        let size = puzzle.size();
        if puzzle.is_graph() && size.cols <= MAX_DRAWN_VERTICES {
            let places = graph_layout::places(puzzle);
            let cell = ((graph_layout::closest(&places) * f64::from(room) * 0.6) as i32).clamp(8, (room / 6).min(48));
            let pixel = |share: f64| cell / 2 + (share * f64::from(room - cell)) as i32;
            let centres = places.iter().map(|&[x, y]| (pixel(x), pixel(y))).collect();
            return Self { puzzle, extent: (room, room), cell, centres: Some(centres) };
        }
        let longest = size.rows.max(size.cols);
        let cell = (room / longest as i32).min(56);
        let extent = |cells: usize| {
            if cell >= SMALLEST_CELL { cell * cells as i32 } else { (room as usize * cells / longest).max(4) as i32 }
        };
        Self { puzzle, extent: (extent(size.cols), extent(size.rows)), cell, centres: None }
    }

    fn draw(&self, picture: &mut Picture, corner: Point, lights: &Board, presses: &Board) {
        match &self.centres {
            Some(centres) => {
                let centres = Vec::from_iter(centres.iter().map(|(x, y)| (corner.0 + x, corner.1 + y)));
                self.draw_graph(picture, &centres, lights, presses);
            }
            None if self.cell >= SMALLEST_CELL => self.draw_cells(picture, corner, lights, presses),
            None => self.draw_image(picture, corner, lights, presses),
        }
        let [(left, top), (right, bottom)] =
            [(corner.0 - 4, corner.1 - 4), (corner.0 + self.extent.0 + 2, corner.1 + self.extent.1 + 2)];
        let seams = [[top, bottom].map(|y| [(left, y), (right, y)]), [left, right].map(|x| [(x, top), (x, bottom)])];
        for (ends, _) in seams.into_iter().zip(self.puzzle.rules().shape.wraps()).filter(|&(_, wraps)| wraps) {
            ends.into_iter().for_each(|ends| picture.line(ends.into(), VERMILION, 2));
        }
    }

    fn draw_cells(&self, picture: &mut Picture, (left, top): Point, lights: &Board, presses: &Board) {
        let (cell, cols) = (self.cell, self.puzzle.size().cols);
        let side = cell - 1 - cell / 24;
        for (row, col) in self.puzzle.each_cell().map(|place| (place / cols, place % cols)) {
            let (x, y) = (left + col as i32 * cell, top + row as i32 * cell);
            picture.rectangle(
                (x, y),
                (side, side),
                light_colour(lights.digit(row, col), self.puzzle.states()).filled(),
            );
            self.draw_press(picture, (x + side / 2, y + side / 2), presses.digit(row, col));
            if self.puzzle.states() > 2 && cell >= 2 * SMALLEST_LETTERED_CELL && lights.get(row, col) {
                picture.label(&lights.digit(row, col).to_string(), (x + 3, y + 8), 12.0, HPos::Left, INK);
            }
        }
    }

    fn draw_press(&self, picture: &mut Picture, centre: Point, times: u8) {
        if times > 0 {
            picture.disc(centre, self.cell * 3 / 10, BLUE);
        }
        if times > 0 && self.puzzle.states() > 2 && self.cell >= SMALLEST_LETTERED_CELL {
            picture.label(&times.to_string(), centre, f64::from(self.cell) * 0.45, HPos::Center, WHITE);
        }
    }

    fn draw_image(&self, picture: &mut Picture, corner: Point, lights: &Board, presses: &Board) {
        let size = self.puzzle.size();
        let pixels = Size { rows: size.rows.min(MAX_IMAGE_SIDE), cols: size.cols.min(MAX_IMAGE_SIDE) };
        let cells = pixels.places().map(|(row, col)| (row * size.rows / pixels.rows, col * size.cols / pixels.cols));
        let colours = cells.map(|(row, col)| match presses.get(row, col) {
            true => BLUE,
            false if self.puzzle.has_cell(row * size.cols + col) => {
                light_colour(lights.digit(row, col), self.puzzle.states())
            }
            false => WHITE,
        });
        let corners = [corner, (corner.0 + self.extent.0, corner.1 + self.extent.1)];
        picture.image(corners, colours.flat_map(rgb).collect(), (pixels.cols, pixels.rows));
    }

    /// An arc without its reverse gets an arrowhead, and each vertex its number from 1, if there is room.
    fn draw_graph(&self, picture: &mut Picture, centres: &[Point], lights: &Board, presses: &Board) {
        let matrix = Vec::from_iter((0..centres.len()).map(|vertex| self.puzzle.matrix_row(vertex)));
        let radius = self.cell / 2;
        for (tail, head) in (Size { rows: centres.len(), cols: centres.len() }).places() {
            let (is_arc, is_one_way) = (matrix[tail][head] > 0, matrix[head][tail] == 0);
            if is_arc && (is_one_way || tail < head) {
                picture.line(vec![centres[tail], centres[head]], GREY, 1 + u32::from(radius > 8));
            }
            if is_arc && is_one_way {
                picture.polygon(arrowhead(centres[tail], centres[head], radius), INK);
            }
        }
        for (vertex, &(x, y)) in centres.iter().enumerate() {
            picture.disc((x, y), radius, GREY);
            picture.disc((x, y), radius - 1, light_colour(lights.digit(0, vertex), self.puzzle.states()));
            self.draw_press(picture, (x, y), presses.digit(0, vertex));
            if self.cell >= SMALLEST_LETTERED_CELL {
                picture.label(&(vertex + 1).to_string(), (x + radius, y - radius + 3), 12.0, HPos::Left, INK);
            }
        }
    }
}

/// Its tip touches the head's rim.
fn arrowhead(tail: Point, head: Point, radius: i32) -> Vec<Point> {
    let (x, y) = (f64::from(tail.0 - head.0), f64::from(tail.1 - head.1));
    let (length, size) = (x.hypot(y).max(1.0), f64::from(radius).clamp(6.0, 12.0));
    let at = |(back, across): (f64, f64)| {
        let (back, across) = (f64::from(radius) + back * size, across * size);
        (head.0 + ((x * back - y * across) / length) as i32, head.1 + ((y * back + x * across) / length) as i32)
    };
    [(0.0, 0.0), (1.0, 0.4), (1.0, -0.4)].map(at).into()
}
