//! The ground that the robot walks on, and its text form.

use crate::error::{Error, Result, invalid, require};
use crate::input::text::{is_comment, quote};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::str::FromStr;

/// The most rows, and the most columns, of a map. Poses then fit in 16 bits.
const MAX_SIDE: usize = 64;
const MAX_HEIGHT: u16 = 999;

/// A compass direction. North is up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    pub const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters_clockwise) % 4]
    }
}

impl FromStr for Facing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let facing = Self::CLOCKWISE.into_iter().find(|facing| facing.name().eq_ignore_ascii_case(text.trim()));
        facing.ok_or_else(|| invalid!("facing {} is not north, east, south or west", quote(text)))
    }
}

/// Where the robot stands and which way it looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pose {
    pub row: usize,
    pub col: usize,
    pub facing: Facing,
}

impl Pose {
    pub fn place(self) -> (usize, usize) {
        (self.row, self.col)
    }
}

impl Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, col {}, facing {}", self.row, self.col, self.facing.name())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile {
    pub height: u16,
    pub light: bool,
}

/// A rectangle of tiles and gaps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Map {
    rows: Vec<Vec<Option<Tile>>>,
}

impl Map {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cols(&self) -> usize {
        self.rows[0].len()
    }

    /// The tile at a place, or `None` at a gap or beyond the edge.
    pub fn tile(&self, row: usize, col: usize) -> Option<Tile> {
        *self.rows.get(row)?.get(col)?
    }

    /// Every tile with its row and column, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = ((usize, usize), Tile)> + '_ {
        let places = (0..self.rows()).flat_map(|row| (0..self.cols()).map(move |col| (row, col)));
        places.filter_map(|(row, col)| Some(((row, col), self.tile(row, col)?)))
    }

    /// The row and column of every light, in reading order.
    pub fn lights(&self) -> Vec<(usize, usize)> {
        self.tiles().filter(|(_, tile)| tile.light).map(|(place, _)| place).collect()
    }

    /// One line of text per row, in the one spelling that hashes and tables use.
    pub fn lines(&self) -> Vec<String> {
        let spell = |tile: &Option<Tile>| match tile {
            Some(tile) => format!("{}{}", tile.height, if tile.light { "*" } else { "" }),
            None => ".".into(),
        };
        self.rows.iter().map(|row| row.iter().map(spell).collect::<Vec<_>>().join(" ")).collect()
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
        // A title opens with a word, which no mistyped row does.
        let is_title = |line: &&str| line.chars().take_while(|c| c.is_alphabetic()).count() >= 3;
        let mut rows: Vec<Vec<Option<Tile>>> = Vec::new();
        for (row, line) in lines.skip_while(is_title).enumerate() {
            let words = line.split_whitespace();
            let cols = words.clone().count();
            require!(row < MAX_SIDE && cols <= MAX_SIDE, "the map is over the limit of {MAX_SIDE} x {MAX_SIDE} tiles");
            let expected = rows.first().map_or(cols, Vec::len);
            require!(cols == expected, "map row {row} has {cols} tiles, but row 0 has {expected}; write `.` for a gap");
            let tile = |(col, word)| parse_tile(word).map_err(|error| error.at(format!("map row {row}, col {col}")));
            rows.push(words.enumerate().map(tile).collect::<Result<_>>()?);
        }
        require!(!rows.is_empty(), "the map is empty");
        Ok(Self { rows })
    }
}

fn parse_tile(word: &str) -> Result<Option<Tile>> {
    if word == "." {
        return Ok(None);
    }
    match word.strip_suffix('*').unwrap_or(word).parse() {
        Ok(height @ 0..=MAX_HEIGHT) => Ok(Some(Tile { height, light: word.ends_with('*') })),
        _ => Err(invalid!(
            "{} is not a tile; write a height from 0 to {MAX_HEIGHT}, with `*` after it for a light, or `.` for a gap",
            quote(word)
        )),
    }
}
