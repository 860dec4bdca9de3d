//! Levels, programs and runs in the terms of `proof/Lightbot/Rules.lean`.

use crate::core::Result;
use crate::lightbot::interpreter::trace;
use crate::lightbot::{Block, Command, Level, Program};
use itertools::Itertools;

const LINE_WIDTH: usize = 120;

/// The fields of a `Level`, with the map in columns.
pub(super) fn level(level: &Level) -> String {
    let map = level.map();
    let [main, p1, p2] = level.slots();
    let tile = |row, col| match map.tile(row, col) {
        Some(tile) => format!("{} {}", if tile.is_light() { "light" } else { "plain" }, tile.height),
        None => "gap".into(),
    };
    let width = map.tiles().map(|((row, col), _)| tile(row, col).len()).max().unwrap_or(0);
    let line = |row| (0..map.cols()).map(|col| format!("{:>width$}", tile(row, col))).join(", ");
    format!(
        "  map := [\n{}]\n  start := {:?}\n  facing := {}\n  \
         slots | main => {main} | p1 => {p1} | p2 => {p2}\n  offered := [{}]\n",
        (0..map.rows()).map(|row| format!("    [{}]", line(row))).join(",\n"),
        level.start().place(),
        level.start().facing.name(),
        level.alphabet().into_iter().map(in_full).join(", ")
    )
}

/// A block without abbreviation, so that a level needs no name from outside the rules.
fn in_full(block: Command) -> &'static str {
    match block {
        Command::Forward => "command forward",
        Command::Jump => "command jump",
        Command::Left => "command left",
        Command::Right => "command right",
        Command::Light => "command toggle",
        Command::Call1 => "call p1",
        Command::Call2 => "call p2",
        Command::Call3 | Command::Call4 | Command::Break => {
            unreachable!("a project has only levels of the classic game")
        }
    }
}

fn blocks(blocks: &[Block]) -> String {
    let name = |block: &Block| format!("{}{block}", if block.callee().is_some() { "P" } else { "" });
    format!("[{}]", blocks.iter().map(name).join(", "))
}

pub(super) fn program(program: &Program) -> String {
    format!("program {}", [0, 1, 2].map(|procedure| blocks(&program.procedures()[procedure])).join(" "))
}

/// Lean's steps up to the win: every block that runs, and every return from a procedure.
pub(super) fn steps_to_win(level: &Level, program: &Program) -> Result<u64> {
    let length = |procedure: usize| program.procedures()[procedure].len();
    let mut steps = 0;
    let mut blocks_left = vec![length(0)];
    trace(level, program, |event| {
        while blocks_left.pop_if(|left| *left == 0).is_some() {
            steps += 1;
        }
        *blocks_left.last_mut().expect("the block is in a running procedure") -= 1;
        blocks_left.extend(event.block.callee().map(length));
        steps += 1;
    })?;
    Ok(steps)
}

/// Indented lines of terms, with a separator after each but the last.
pub(super) fn wrapped(terms: impl Iterator<Item = String>, separator: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for term in terms {
        let fits = |line: &&mut String| format!("{line}{separator}{term}{separator}").chars().count() < LINE_WIDTH;
        match lines.last_mut().filter(fits) {
            Some(line) => *line += &format!("{separator} {term}"),
            None => lines.push(format!("  {term}")),
        }
    }
    lines.join(&format!("{separator}\n"))
}
