//! A plain simulator of the wider Lightbot rules, which shares no code with the library.

use std::ops::ControlFlow::{self, Break, Continue};

/// Main and four procedures.
pub const BODIES: usize = 5;
/// Clockwise, so that a right turn is the next one.
pub const FACINGS: [&str; 4] = ["north", "east", "south", "west"];
/// The change of row and column for a move in each facing.
pub const AHEAD: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// A fixed bound keeps the state off the heap.
pub const MAX_LIFTS: usize = 16;

/// A level and the rules it is played under.
#[derive(Debug, Clone)]
pub struct Game {
    /// Rows of words: `.` gap, `2` plain, `2*` light, `2^` lift, `2a` teleport.
    pub map: Vec<String>,
    /// Row and column, from the top left.
    pub start: (usize, usize),
    pub facing: &'static str,
    /// Main first. A procedure with no slots cannot be called.
    pub slots: Vec<usize>,
    pub commands: String,
    /// X switches a light on instead of toggling it.
    pub set_lights: bool,
    pub max_drop: Option<usize>,
    pub max_steps: Option<u64>,
    pub max_passes: Option<usize>,
}

impl Game {
    /// Everything that may go in a slot: the commands on offer, then the calls.
    pub fn alphabet(&self) -> Vec<Block> {
        let calls = (1..self.slots.len()).filter(|&body| self.slots[body] > 0).map(|body| Block::Call(body as u8));
        self.commands.chars().map(Block::from_letter).chain(calls).collect()
    }
}

/// What a program had used when the last light came on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Win {
    pub steps: u64,
    pub passes: usize,
}

/// Runs a program in text form. `None` if it does not win within the game's limits.
///
/// Panics if the program does not fit the game's slots and commands.
pub fn win(game: &Game, program: &str) -> Option<Win> {
    let parsed = Program::parse(program);
    let alphabet = game.alphabet();
    let fits = (0..BODIES).all(|body| parsed.body(body).len() <= game.slots.get(body).copied().unwrap_or(0));
    assert!(fits && parsed.blocks.iter().all(|block| alphabet.contains(block)), "{program} does not fit {game:?}");
    Simulator::new(game).win(&parsed)
}

/// What fills one slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Forward,
    Jump,
    Left,
    Right,
    Act,
    Call(u8),
}

impl Block {
    fn from_letter(letter: char) -> Block {
        match letter {
            'F' => Block::Forward,
            'J' => Block::Jump,
            'L' => Block::Left,
            'R' => Block::Right,
            'X' => Block::Act,
            '1'..='4' => Block::Call(letter as u8 - b'0'),
            _ => panic!("{letter:?} is not a block"),
        }
    }

    fn letter(self) -> char {
        match self {
            Block::Forward => 'F',
            Block::Jump => 'J',
            Block::Left => 'L',
            Block::Right => 'R',
            Block::Act => 'X',
            Block::Call(body) => char::from(b'0' + body),
        }
    }
}

/// All the bodies end to end, so that an enumeration can rewrite the blocks in place.
pub struct Program {
    pub blocks: Vec<Block>,
    bounds: [usize; BODIES + 1],
}

impl Program {
    /// Bodies of the given sizes, main first, with `block` in every place.
    pub fn filled(sizes: &[usize], block: Block) -> Program {
        assert!(sizes.len() <= BODIES, "too many procedures");
        let bounds = std::array::from_fn(|body| sizes.iter().take(body).sum());
        Program { blocks: vec![block; bounds[BODIES]], bounds }
    }

    fn parse(text: &str) -> Program {
        let sizes: Vec<usize> = text.split('|').map(str::len).collect();
        let blocks = text.chars().filter(|&letter| letter != '|').map(Block::from_letter).collect();
        Program { blocks, ..Program::filled(&sizes, Block::Act) }
    }

    /// `main|p1|p2|p3|p4`, without the trailing empty procedures.
    pub fn text(&self) -> String {
        let bodies: Vec<String> =
            (0..BODIES).map(|body| self.body(body).iter().map(|block| block.letter()).collect()).collect();
        bodies.join("|").trim_end_matches('|').to_string()
    }

    pub fn body(&self, body: usize) -> &[Block] {
        &self.blocks[self.bounds[body]..self.bounds[body + 1]]
    }

    pub fn body_mut(&mut self, body: usize) -> &mut [Block] {
        &mut self.blocks[self.bounds[body]..self.bounds[body + 1]]
    }

    /// The first procedure to be called while it is running, from `body` on. `running` has a bit for each caller.
    fn loop_head(&self, body: usize, running: u8) -> Option<u8> {
        self.body(body).iter().find_map(|&block| match block {
            Block::Call(callee) if running & (1 << callee) != 0 => Some(callee),
            Block::Call(callee) => self.loop_head(callee.into(), running | (1 << callee)),
            _ => None,
        })
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Light { bit: u64 },
    Lift { index: usize },
    Teleport { pair: usize },
}

struct Tile {
    /// For a lift, only the height it starts at.
    height: u8,
    kind: Kind,
    /// By facing. `None` at a gap or an edge.
    neighbours: [Option<usize>; 4],
}

/// Everything that a command can change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    tile: usize,
    facing: usize,
    lights_on: u64,
    lift_heights: [u8; MAX_LIFTS],
}

/// A game with its map parsed, ready to run any number of programs.
pub struct Simulator<'a> {
    game: &'a Game,
    tiles: Vec<Tile>,
    all_lights: u64,
    start: State,
}

impl<'a> Simulator<'a> {
    /// Panics if the game is not valid.
    pub fn new(game: &'a Game) -> Simulator<'a> {
        assert!(game.slots.len() <= BODIES && game.slots[0] >= 1, "bad slots in {game:?}");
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
        Simulator { game, tiles, all_lights, start: State { tile, facing, lights_on: 0, lift_heights } }
    }

    /// Runs a program without allocating.
    ///
    /// No block is conditional, so the loop head never returns, and every pass executes the same blocks: those from
    /// the top of the head to the next call to it. The call stack is therefore no part of the state that repeats.
    pub fn win(&self, program: &Program) -> Option<Win> {
        let head = program.loop_head(0, 0);
        let mut run = Run { simulator: self, program, head, state: self.start, steps: 0 };
        let mut body = 0;
        let mut passes = 0usize;
        let mut remembered = None;
        loop {
            match run.execute(body) {
                Continue(()) | Break(Stop::OutOfSteps) => return None,
                Break(Stop::Won) => return Some(Win { steps: run.steps, passes }),
                Break(Stop::HeadCalled(head)) => body = head.into(),
            }
            passes += 1;
            if self.game.max_passes.is_some_and(|limit| passes > limit) || remembered == Some(run.state) {
                return None;
            }
            // Brent's method: the gap between remembered openings doubles, so in the end it spans any cycle.
            if passes.is_power_of_two() {
                remembered = Some(run.state);
            }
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
        }
    }
}

/// Whether J goes from height `here` to height `there`.
pub fn can_jump(here: usize, there: usize, max_drop: Option<usize>) -> bool {
    there == here + 1 || (there < here && max_drop.is_none_or(|limit| here - there <= limit))
}

/// Why a body did not run to its end.
enum Stop {
    Won,
    OutOfSteps,
    HeadCalled(u8),
}

struct Run<'a> {
    simulator: &'a Simulator<'a>,
    program: &'a Program,
    head: Option<u8>,
    state: State,
    steps: u64,
}

impl Run<'_> {
    fn execute(&mut self, body: usize) -> ControlFlow<Stop> {
        let simulator = self.simulator;
        let game = simulator.game;
        for &block in self.program.body(body) {
            let state = &mut self.state;
            match block {
                Block::Call(callee) if Some(callee) == self.head => return Break(Stop::HeadCalled(callee)),
                Block::Call(callee) => {
                    self.execute(callee.into())?;
                    continue;
                }
                Block::Forward => simulator.advance(state, |here, there| here == there),
                Block::Jump => simulator.advance(state, |here, there| can_jump(here, there, game.max_drop)),
                Block::Left => state.facing = (state.facing + 3) % 4,
                Block::Right => state.facing = (state.facing + 1) % 4,
                Block::Act => simulator.act(state),
            }
            self.steps += 1;
            if game.max_steps.is_some_and(|limit| self.steps > limit) {
                return Break(Stop::OutOfSteps);
            }
            if self.state.lights_on == simulator.all_lights {
                return Break(Stop::Won);
            }
        }
        Continue(())
    }
}
