//! The isometric projection of a map, from the corner that hides the least.

use super::font::EM;
use super::picture::Coord;
use crate::lightbot::Level;
use crate::lightbot::map::{Place, Tile};

/// The rise of one unit of height, and the thickness of the lowest tile, in half tile widths.
const RISE: f64 = 0.45;
const BASE: f64 = 0.35;
const LARGEST_SCALE: f64 = 3.0 * EM as f64;

pub(super) struct Camera {
    /// The signs of the steps in rows and columns that lead towards the viewer.
    towards: (f64, f64),
    lowest: u16,
    scale: f64,
    origin: (f64, f64),
}

impl Camera {
    /// Fits the map into a width, and gives the height that it takes.
    pub fn new(level: &Level, width: i32) -> (Self, i32) {
        let map = level.map();
        let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let (south, east) = directions.into_iter().min_by_key(|&towards| hidden(level, towards)).unwrap_or((1, 1));
        let lowest = map.tiles().flat_map(|(_, tile)| tile.heights()).min().unwrap_or(0);
        let unit = Self { towards: (south as f64, east as f64), lowest, scale: 1.0, origin: (0.0, 0.0) };
        let (mut low, mut high) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        for ((row, col), tile) in map.tiles() {
            let (x, y) = unit.flat(row as f64, col as f64);
            low = (low.0.min(x - 1.0), low.1.min(y - 0.6 - unit.elevation(tile.heights().fold(lowest, u16::max))));
            high = (high.0.max(x + 1.0), high.1.max(y + 0.5));
        }
        let width = f64::from(width);
        let scale = (0.9 * width / (high.0 - low.0)).min(0.6 * width / (high.1 - low.1)).min(LARGEST_SCALE);
        let origin = ((width - scale * (low.0 + high.0)) / 2.0, -scale * low.1);
        (Self { scale, origin, ..unit }, (scale * (high.1 - low.1)) as i32)
    }

    /// Projects the ground plane. It is turned but never mirrored, so that left stays left.
    pub fn flat(&self, row: f64, col: f64) -> (f64, f64) {
        let (south, east) = self.towards;
        (south * col - east * row, (south * row + east * col) / 2.0)
    }

    /// Whole rows and columns are the centres of tiles.
    pub fn project(&self, row: f64, col: f64, up: f64) -> Coord {
        let (x, y) = self.flat(row, col);
        ((self.origin.0 + self.scale * x).round() as i32, (self.origin.1 + self.scale * (y - up)).round() as i32)
    }

    /// The back, right, front and left corners of a tile.
    pub fn corners(&self, (row, col): Place, up: f64) -> [Coord; 4] {
        let (south, east) = (self.towards.0 / 2.0, self.towards.1 / 2.0);
        [(-south, -east), (-east, south), (south, east), (east, -south)]
            .map(|(down, right)| self.project(row as f64 + down, col as f64 + right, up))
    }

    /// Tiles are painted in ascending order of this.
    pub fn nearness(&self, (row, col): Place) -> i64 {
        (2.0 * self.flat(row as f64, col as f64).1) as i64
    }

    pub fn elevation(&self, height: u16) -> f64 {
        BASE + RISE * f64::from(height - self.lowest)
    }

    /// The elevation of each lesser height, unless they are too close to tell apart.
    pub fn elevations_below(&self, height: u16) -> impl Iterator<Item = f64> {
        (self.lowest..height).filter(|_| self.scale * RISE > 8.0).map(|below| self.elevation(below))
    }
}

/// How much of the start and of the lights lies behind taller tiles.
fn hidden(level: &Level, (south, east): (isize, isize)) -> usize {
    let map = level.map();
    let behind = |((row, col), tile): (Place, Tile)| {
        let in_front = [(south, 0), (0, east), (south, east)]
            .map(|(down, right)| map.tile(row.wrapping_add_signed(down), col.wrapping_add_signed(right)));
        let cover = in_front.iter().flatten().map(|other| usize::from(other.height.saturating_sub(tile.height)));
        cover.sum::<usize>() * (usize::from(tile.is_light()) + 3 * usize::from((row, col) == level.start().place()))
    };
    map.tiles().map(behind).sum()
}
