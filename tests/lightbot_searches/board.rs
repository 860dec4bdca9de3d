//! A map that the tests can edit and walk, since the public API shows neither tiles nor traces.

use lightlab::lightbot::{Block, Command, Level, Pack, Program};
use std::collections::BTreeSet;

pub type Place = (usize, usize);

pub const FACINGS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Debug, Clone)]
pub struct Board {
    /// `None` is a gap.
    pub heights: Vec<Vec<Option<u8>>>,
    pub lights: BTreeSet<Place>,
    pub start: Place,
    /// An index into [`FACINGS`].
    pub facing: usize,
}

/// A level to solve, with the board that it was made from.
#[derive(Debug, Clone)]
pub struct Case {
    pub board: Board,
    pub level: Level,
    pub max_passes: Option<usize>,
    /// The level as a pack, so that a failure can be replayed.
    pub text: String,
}

impl Board {
    /// Reads a map in the pack format, with `/` between rows.
    pub fn drawn(map: &str, start: Place, facing: &str) -> Self {
        let mut lights = BTreeSet::new();
        let mut tile = |place, word: &str| {
            lights.extend(word.ends_with('*').then_some(place));
            word.trim_end_matches('*').parse().ok()
        };
        let heights = (map.split('/').enumerate())
            .map(|(row, line)| line.split_whitespace().enumerate().map(|(col, word)| tile((row, col), word)).collect())
            .collect();
        Self { heights, lights, start, facing: FACINGS.iter().position(|&name| name == facing).expect("a facing") }
    }

    pub fn into_case(self, slots: [usize; 3], commands: &str, max_passes: Option<usize>) -> Case {
        let word = |place| match self.height(place) {
            Some(height) => format!("{height}{} ", if self.lights.contains(&place) { "*" } else { "" }),
            None => ". ".into(),
        };
        let line = |row| (0..self.heights[0].len()).map(|col| word((row, col))).collect::<String>() + "\n";
        let map: String = (0..self.heights.len()).map(line).collect();
        let (row, col) = self.start;
        let facing = FACINGS[self.facing];
        let text = format!(
            "format = 1\n[[level]]\nid = 'case'\nslots = {slots:?}\ncommands = '{commands}'\n\
             start = {{ row = {row}, col = {col}, facing = '{facing}' }}\nmap = '''\n{map}'''\n"
        );
        let pack = Pack::parse(&text, "tests").unwrap_or_else(|error| panic!("{error}\n{text}"));
        Case { board: self, level: pack.level("case").unwrap().clone(), max_passes, text }
    }

    fn height(&self, (row, col): Place) -> Option<u8> {
        *self.heights.get(row)?.get(col)?
    }

    /// Each primitive that the program executes, with the place after it. Wins do not stop the walk.
    pub fn walk(&self, program: &Program, max_blocks: usize) -> Vec<(Command, Place)> {
        let (mut place, mut facing) = (self.start, self.facing);
        let mut pending: Vec<Block> = program.procedures()[0].iter().rev().copied().collect();
        let mut steps = Vec::new();
        for _ in 0..max_blocks {
            let Some(block) = pending.pop().and_then(Block::command) else { break };
            if let Some(callee) = block.callee() {
                pending.extend(program.procedures()[callee].iter().rev());
                continue;
            }
            let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][facing];
            let ahead = (place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(right));
            match (block, self.height(place).zip(self.height(ahead))) {
                (Command::Forward, Some((here, there))) if there == here => place = ahead,
                (Command::Jump, Some((here, there))) if there == here + 1 || there < here => place = ahead,
                (Command::Left, _) => facing = (facing + 3) % 4,
                (Command::Right, _) => facing = (facing + 1) % 4,
                _ => {}
            }
            steps.push((block, place));
        }
        steps
    }
}
