//! The map of a game, and what each command does on it.

use crate::game::{FACINGS, Game};
use crate::program::{Colour, Op};

/// The change of row and column for a move in each facing.
pub const AHEAD: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// A fixed bound keeps the state off the heap.
pub const MAX_LIFTS: usize = 16;

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Light { bit: u64 },
    Lift { index: usize },
    Teleport { pair: usize },
    Paint(Colour),
}

struct Tile {
    /// For a lift, only the height it starts at.
    height: u8,
    kind: Kind,
    /// By facing. `None` at a gap or an edge.
    neighbours: [Option<usize>; 4],
}

/// Everything that a command can change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    tile: usize,
    facing: usize,
    pub colour: Option<Colour>,
    lights_on: u64,
    lift_heights: [u8; MAX_LIFTS],
}

/// A game with its map parsed.
pub struct Board<'a> {
    game: &'a Game,
    tiles: Vec<Tile>,
    all_lights: u64,
    pub start: State,
}

impl<'a> Board<'a> {
    /// Panics if the map or the start is not valid.
    pub fn new(game: &'a Game) -> Board<'a> {
        let width = game.map[0].split_whitespace().count();
        let mut words = Vec::new();
        for (row, line) in game.map.iter().enumerate() {
            assert_eq!(line.split_whitespace().count(), width, "ragged map in {game:?}");
            for (col, word) in line.split_whitespace().enumerate().filter(|&(_, word)| word != ".") {
                let mark = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
                let height: u8 = word[..word.len() - mark.len()].parse().expect("a tile starts with its height");
                words.push(((row as isize, col as isize), height, mark));
            }
        }
        let tile_at = |wanted| words.iter().position(|&(place, ..)| place == wanted);

        let mut tiles = Vec::new();
        let mut lift_heights = [0; MAX_LIFTS];
        let mut all_lights = 0u64;
        let mut lifts = 0;
        for (tile, &((row, col), height, mark)) in words.iter().enumerate() {
            let kind = match mark.as_bytes() {
                [] => Kind::Plain,
                [b'*'] => {
                    let bit = all_lights.checked_add(1).expect("at most 64 lights");
                    all_lights |= bit;
                    Kind::Light { bit }
                }
                [b'^'] => {
                    assert!(lifts < MAX_LIFTS, "too many lifts in {game:?}");
                    lift_heights[lifts] = height;
                    lifts += 1;
                    Kind::Lift { index: lifts - 1 }
                }
                [letter @ (b'P' | b'G')] => Kind::Paint(letter.to_ascii_lowercase()),
                [b'a'..=b'z'] => {
                    let others: Vec<usize> =
                        (0..words.len()).filter(|&other| other != tile && words[other].2 == mark).collect();
                    assert_eq!(others.len(), 1, "teleport {mark} is not a pair in {game:?}");
                    Kind::Teleport { pair: others[0] }
                }
                _ => panic!("unknown mark {mark:?} in {game:?}"),
            };
            let neighbours = AHEAD.map(|(down, right)| tile_at((row + down, col + right)));
            tiles.push(Tile { height, kind, neighbours });
        }
        assert_ne!(all_lights, 0, "no light in {game:?}");

        let tile = tile_at((game.start.0 as isize, game.start.1 as isize)).expect("the start is on a tile");
        let facing = FACINGS.iter().position(|&name| name == game.facing).expect("the facing is a compass point");
        Board { game, tiles, all_lights, start: State { tile, facing, colour: None, lights_on: 0, lift_heights } }
    }

    pub fn is_won(&self, state: &State) -> bool {
        state.lights_on == self.all_lights
    }

    /// Executes one of F, J, L, R and X.
    #[inline]
    pub fn step(&self, state: &mut State, command: Op) {
        match command {
            Op::Forward => self.advance(state, |here, there| here == there),
            Op::Jump => self.advance(state, |here, there| can_jump(here, there, self.game.max_drop)),
            Op::Left => state.facing = (state.facing + 3) % 4,
            Op::Right => state.facing = (state.facing + 1) % 4,
            Op::Act => self.act(state),
            Op::Break | Op::Call(_) | Op::Repeat { .. } => unreachable!("{command:?} is not a step"),
        }
    }

    fn height(&self, state: &State, tile: usize) -> usize {
        match self.tiles[tile].kind {
            Kind::Lift { index } => state.lift_heights[index].into(),
            _ => self.tiles[tile].height.into(),
        }
    }

    /// Moves one tile ahead if `allowed` accepts the heights here and there.
    fn advance(&self, state: &mut State, allowed: impl Fn(usize, usize) -> bool) {
        if let Some(ahead) = self.tiles[state.tile].neighbours[state.facing]
            && allowed(self.height(state, state.tile), self.height(state, ahead))
        {
            state.tile = ahead;
        }
    }

    fn act(&self, state: &mut State) {
        match self.tiles[state.tile].kind {
            Kind::Plain => {}
            Kind::Light { bit } if self.game.set_lights => state.lights_on |= bit,
            Kind::Light { bit } => state.lights_on ^= bit,
            Kind::Lift { index } => state.lift_heights[index] = (state.lift_heights[index] + 2) % 6,
            Kind::Teleport { pair } => state.tile = pair,
            Kind::Paint(paint) => state.colour = painted(state.colour, paint),
        }
    }
}

/// Whether J goes from height `here` to height `there`.
pub fn can_jump(here: usize, there: usize, max_drop: Option<usize>) -> bool {
    there == here + 1 || (there < here && max_drop.is_none_or(|limit| here - there <= limit))
}

/// The robot's colour after X on a paint tile.
pub fn painted(robot: Option<Colour>, paint: Colour) -> Option<Colour> {
    (robot != Some(paint)).then_some(paint)
}
