//! Lays a random map under a walking robot, so that the walk wins on it.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::{AHEAD, MAX_LIFTS, can_jump, painted};
use crate::game::{FACINGS, Game};
use crate::program::{Colour, Op};

/// The most rows or columns in a random map.
const MAX_SPAN: isize = 9;
/// The greatest height in a random map. Above 5, so that some lifts start outside their cycle.
const MAX_HEIGHT: usize = 7;

pub fn pick<T: Copy>(choices: &[T], rng: &mut ChaCha8Rng) -> T {
    *choices.choose(rng).expect("something to choose from")
}

/// The chances that a tile is made a lift, a teleport or paint when X is first used on it.
#[derive(Clone, Copy)]
pub struct Odds {
    pub lift: f64,
    pub teleport: f64,
    pub paint: f64,
}

/// Row and column, counted from the start.
type Place = (isize, isize);

fn near((row, col): Place, reach: i8, rng: &mut ChaCha8Rng) -> Place {
    let mut offset = || isize::from(rng.random_range(-reach..=reach));
    (row + offset(), col + offset())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// X has not been used here, so the tile can still become anything.
    Open,
    /// A light if the walk leaves it on, and otherwise plain.
    Lamp,
    Lift,
    Teleport(char, Place),
    Paint(Colour),
}

#[derive(Clone, Copy)]
struct Cell {
    first_height: usize,
    height: usize,
    role: Role,
}

impl Cell {
    fn new(height: usize) -> Cell {
        Cell { first_height: height, height, role: Role::Open }
    }
}

/// A map that is decided one place at a time, when a walking robot first depends on that place.
pub struct Terrain<'a> {
    rules: &'a Game,
    odds: Odds,
    /// The chance that a new place blocks the move towards it.
    obstacles: f64,
    /// The chance that a place which the walk never needed gets a tile.
    clutter: f64,
    /// `None` is a gap that has to stay one.
    cells: BTreeMap<Place, Option<Cell>>,
    lit: Vec<Place>,
    robot: Place,
    facing: usize,
    colour: Option<Colour>,
    lifts: usize,
    teleports: u8,
}

impl<'a> Terrain<'a> {
    pub fn new(rules: &'a Game, odds: Odds, rng: &mut ChaCha8Rng) -> Terrain<'a> {
        Terrain {
            rules,
            odds,
            obstacles: pick(&[0.0, 0.15, 0.3], rng),
            clutter: pick(&[0.0, 0.4, 0.8], rng),
            cells: BTreeMap::from([((0, 0), Some(Cell::new(rng.random_range(0..=MAX_HEIGHT))))]),
            lit: Vec::new(),
            robot: (0, 0),
            facing: FACINGS.iter().position(|&name| name == rules.facing).expect("a compass point"),
            colour: None,
            lifts: 0,
            teleports: 0,
        }
    }

    fn tile(&mut self, place: Place) -> &mut Cell {
        self.cells.get_mut(&place).and_then(Option::as_mut).expect("a tile")
    }

    /// The top left and bottom right of the tiles and `extra`.
    fn corners(&self, extra: Place) -> (Place, Place) {
        let tiles = self.cells.iter().filter(|(_, cell)| cell.is_some());
        tiles.fold((extra, extra), |((top, left), (bottom, right)), (&(row, col), _)| {
            ((top.min(row), left.min(col)), (bottom.max(row), right.max(col)))
        })
    }

    fn has_room_for(&self, place: Place) -> bool {
        let ((top, left), (bottom, right)) = self.corners(place);
        bottom - top < MAX_SPAN && right - left < MAX_SPAN
    }

    fn height_near_start(&mut self, rng: &mut ChaCha8Rng) -> usize {
        self.tile((0, 0)).first_height.saturating_add_signed(pick(&[-2, -1, 0, 0, 0, 0, 1, 2], rng)).min(MAX_HEIGHT)
    }

    /// Lights places near the start, in place of a walk.
    pub fn scatter_lights(&mut self, rng: &mut ChaCha8Rng) {
        self.lit.push(near((0, 0), 2, rng));
        self.lit.extend((0..rng.random_range(0..=2)).map(|_| near((0, 0), 1, rng)));
        for place in self.lit.clone() {
            let height = self.height_near_start(rng);
            self.cells.entry(place).or_insert(Some(Cell::new(height)));
        }
        self.clutter = 0.9;
    }

    /// Executes one command, deciding any place that it depends on. Returns the robot's colour.
    pub fn follow(&mut self, command: Op, rng: &mut ChaCha8Rng) -> Option<Colour> {
        let max_drop = self.rules.max_drop;
        match command {
            Op::Forward => self.advance(|here, there| here == there, rng),
            Op::Jump => self.advance(|here, there| can_jump(here, there, max_drop), rng),
            Op::Left => self.facing = (self.facing + 3) % 4,
            Op::Right => self.facing = (self.facing + 1) % 4,
            Op::Act => self.act(rng),
            Op::Break | Op::Call(_) | Op::Repeat { .. } => unreachable!("{command:?} is not a step"),
        }
        self.colour
    }

    fn advance(&mut self, allowed: impl Fn(usize, usize) -> bool, rng: &mut ChaCha8Rng) {
        let here = self.tile(self.robot).height;
        let ahead = (self.robot.0 + AHEAD[self.facing].0, self.robot.1 + AHEAD[self.facing].1);
        if !self.cells.contains_key(&ahead) {
            let passable = !rng.random_bool(self.obstacles);
            let nearby = [-3, -2, -1, 0, 1, 1, 2].into_iter().filter_map(|rise| here.checked_add_signed(rise));
            let heights: Vec<usize> =
                nearby.filter(|&there| there <= MAX_HEIGHT && allowed(here, there) == passable).collect();
            let solid = self.has_room_for(ahead) && (passable || rng.random_bool(0.7));
            self.cells.insert(ahead, heights.choose(rng).filter(|_| solid).map(|&height| Cell::new(height)));
        }
        if self.cells[&ahead].is_some_and(|cell| allowed(here, cell.height)) {
            self.robot = ahead;
        }
    }

    fn act(&mut self, rng: &mut ChaCha8Rng) {
        let place = self.robot;
        if self.tile(place).role == Role::Open {
            let pair = near(place, 3, rng);
            self.assign_role(place, pair, rng);
        }
        let role = self.tile(place).role;
        match role {
            Role::Lift => self.tile(place).height = (self.tile(place).height + 2) % 6,
            Role::Teleport(_, pair) => self.robot = pair,
            Role::Paint(paint) => self.colour = painted(self.colour, paint),
            _ if !self.lit.contains(&place) => self.lit.push(place),
            _ if !self.rules.set_lights => self.lit.retain(|&lit| lit != place),
            _ => {}
        }
    }

    /// Settles what X does at `place`. If it becomes a teleport, it leads to `pair`.
    fn assign_role(&mut self, place: Place, pair: Place, rng: &mut ChaCha8Rng) {
        let pair_is_free = match self.cells.get(&pair) {
            Some(cell) => pair != place && cell.is_some_and(|cell| cell.role == Role::Open),
            None => self.has_room_for(pair),
        };
        self.tile(place).role = if self.lifts < MAX_LIFTS / 2 && rng.random_bool(self.odds.lift) {
            self.lifts += 1;
            Role::Lift
        } else if pair_is_free && self.teleports < 4 && rng.random_bool(self.odds.teleport) {
            let letter = char::from(b'a' + self.teleports);
            self.teleports += 1;
            self.cells.entry(pair).or_insert(Some(Cell::new(rng.random_range(0..=MAX_HEIGHT))));
            self.tile(pair).role = Role::Teleport(letter, place);
            Role::Teleport(letter, pair)
        } else if self.odds.paint > 0.0 && rng.random_bool(self.odds.paint) {
            // A colour that no block may have still matters, as it replaces the other.
            let offered = self.rules.colours.as_bytes();
            Role::Paint(pick(if offered.is_empty() || rng.random_bool(0.15) { b"pg" } else { offered }, rng))
        } else {
            Role::Lamp
        };
    }

    /// Fills in the rest of the map and makes lights of what the walk left on. `None` if that is too easy.
    pub fn into_game(mut self, rng: &mut ChaCha8Rng) -> Option<Game> {
        if self.lit.iter().all(|&place| place == (0, 0)) {
            return None;
        }
        // Some become plain, so that other routes win too.
        let keep = pick(&[1.0, 1.0, 0.6], rng);
        let last = self.lit[self.lit.len() - 1];
        let mut lights = self.lit.clone();
        lights.retain(|&place| place == last || rng.random_bool(keep));
        for &light in &lights {
            self.tile(light).role = Role::Lamp;
        }

        let ((top, left), (bottom, right)) = self.corners((0, 0));
        let places: Vec<Place> = (top..=bottom).flat_map(|row| (left..=right).map(move |col| (row, col))).collect();
        for &place in &places {
            if !self.cells.contains_key(&place) && rng.random_bool(self.clutter) {
                let height = self.height_near_start(rng);
                self.cells.insert(place, Some(Cell::new(height)));
            }
            // Lifts, teleports and paint that the walk never used punish an X in the wrong place.
            if self.cells.get(&place).copied().flatten().is_some_and(|cell| cell.role == Role::Open)
                && rng.random_bool(0.4)
            {
                self.assign_role(place, pick(&places, rng), rng);
            }
        }

        let word = |place: Place| match self.cells.get(&place).copied().flatten() {
            None => ".".to_string(),
            Some(Cell { first_height, role: Role::Lift, .. }) => format!("{first_height}^"),
            Some(Cell { first_height, role: Role::Teleport(letter, _), .. }) => format!("{first_height}{letter}"),
            Some(Cell { first_height, role: Role::Paint(paint), .. }) => {
                format!("{first_height}{}", char::from(paint.to_ascii_uppercase()))
            }
            Some(Cell { first_height, .. }) if lights.contains(&place) => format!("{first_height}*"),
            Some(Cell { first_height, .. }) => first_height.to_string(),
        };
        let map = (top..=bottom)
            .map(|row| (left..=right).map(|col| word((row, col))).collect::<Vec<_>>().join(" "))
            .collect();
        Some(Game { map, start: (top.unsigned_abs(), left.unsigned_abs()), ..self.rules.clone() })
    }
}
