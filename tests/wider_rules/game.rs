//! A level and the rules it is played under.

use crate::program::{BODIES, Block, Op, Program};

/// Clockwise, so that a right turn is the next one.
pub const FACINGS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Debug, Clone)]
pub struct Game {
    /// Rows of words: `.` gap, `2` plain, `2*` light, `2^` lift, `2a` teleport, `2P` and `2G` paint.
    pub map: Vec<String>,
    /// Row and column, from the top left.
    pub start: (usize, usize),
    pub facing: &'static str,
    /// Main first. A procedure with no slots cannot be called.
    pub slots: Vec<usize>,
    /// Some of `FJLRXB`.
    pub commands: String,
    /// The colours that a block may have: some of `pg`.
    pub colours: String,
    /// The largest count of a repeat, or 0 if there are no repeats.
    pub repeats: u8,
    /// X switches a light on instead of toggling it.
    pub set_lights: bool,
    pub max_drop: Option<usize>,
    pub max_steps: Option<u64>,
    pub max_passes: Option<usize>,
}

impl Game {
    /// Starts at the top left, facing east, with toggled lights and no colours, repeats or limits.
    pub fn new(map: &[&str], slots: &[usize], commands: &str) -> Game {
        Game {
            map: map.iter().map(|row| row.to_string()).collect(),
            start: (0, 0),
            facing: "east",
            slots: slots.to_vec(),
            commands: commands.to_string(),
            colours: String::new(),
            repeats: 0,
            set_lights: false,
            max_drop: None,
            max_steps: None,
            max_passes: None,
        }
    }

    /// The offered commands that take a step.
    pub fn steps(&self) -> Vec<Op> {
        self.commands.chars().map(Op::from_letter).filter(|op| op.is_step()).collect()
    }

    /// Everything but a repeat that may go in a slot: the commands, the calls, and then both in each colour.
    pub fn alphabet(&self) -> Vec<Block> {
        let calls = (1..self.slots.len()).filter(|&body| self.slots[body] > 0).map(|body| Op::Call(body as u8));
        let ops = self.commands.chars().map(Op::from_letter).chain(calls);
        let colours = [None].into_iter().chain(self.colours.bytes().map(Some));
        colours.flat_map(|colour| ops.clone().map(move |op| Block { op, colour })).collect()
    }

    /// Whether the program fits the slots and has only blocks that are on offer.
    pub fn admits(&self, program: &Program) -> bool {
        let alphabet = self.alphabet();
        let is_offered = |block: &Block| match block.op {
            Op::Repeat { count, .. } => (1..=self.repeats).contains(&count),
            _ => alphabet.contains(block),
        };
        (0..BODIES).all(|body| program.body(body).len() <= self.slots.get(body).copied().unwrap_or(0))
            && program.blocks.iter().all(is_offered)
    }
}
