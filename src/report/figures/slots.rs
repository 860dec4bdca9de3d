//! A program as blocks in the slots of its level.

use super::font::{self, EM};
use super::picture::{Lettering, Picture, corners};
use super::style::{BLUE, INK, LIGHT_ON, ORANGE, PALE, THIN, WHITE, paint};
use crate::lightbot::program::PROCEDURE_NAMES;
use crate::lightbot::{Block, Command, Level, Program};
use plotters::prelude::RGBColor;

const SLOT: i32 = EM * 8 / 5;
/// The room for the name of a procedure.
const NAME: i32 = 3 * EM;
/// The room for each line that marks the body of a repeat.
const UNDERLINE: i32 = EM / 4;
/// Of a procedure with more slots, only those up to its last block are shown.
const MAX_SLOTS_SHOWN: usize = 64;
const FEWEST_SLOTS_SHOWN: usize = 16;

/// How many slots of each procedure are drawn.
pub(super) fn shown(level: &Level, program: &Program) -> Vec<usize> {
    let filled = |blocks: &[Block]| blocks.len().max(1).next_multiple_of(FEWEST_SLOTS_SHOWN);
    let slots = (*level.all_slots()).into_iter().zip(program.procedures());
    slots.map(|(slots, blocks)| if slots > MAX_SLOTS_SHOWN { slots.min(filled(blocks)) } else { slots }).collect()
}

/// The slots, with a legend below them. `running` is the procedure and slot of a block to highlight.
pub(super) fn picture(level: &Level, program: &Program, running: Option<(usize, usize)>, width: i32) -> Picture {
    let shown = shown(level, program);
    let labels = Vec::from_iter(program.procedures().iter().flatten().map(|&block| label(block)));
    let slot_width = SLOT.max(font::widest(&labels) + EM / 3);
    let per_line = shown.iter().copied().max().unwrap_or(0).min(((width - NAME) / slot_width) as usize).max(1);
    let mut grid = Picture::new(NAME + slot_width * per_line as i32, 0);
    for (procedure, &slots) in shown.iter().enumerate().filter(|(_, slots)| **slots > 0) {
        let blocks = &program.procedures()[procedure];
        let repeats = repeats_in(blocks);
        let line_height = SLOT + UNDERLINE * repeats.iter().map(|repeat| repeat.depth).max().unwrap_or(0);
        let top = grid.height;
        let corner =
            |slot| (NAME + (slot % per_line) as i32 * slot_width, top + (slot / per_line) as i32 * line_height);
        grid.text(PROCEDURE_NAMES[procedure], (NAME - EM / 3, top + SLOT / 2), Lettering::RIGHT);
        for slot in 0..slots {
            let (x, y) = corner(slot);
            let square = corners((x + 3, y + 3), (x + slot_width - 3, y + SLOT - 3));
            let Some(&block) = blocks.get(slot) else {
                grid.outlined(square, PALE, PALE);
                continue;
            };
            let colour = if running == Some((procedure, slot)) { INK } else { colour_of(block) };
            grid.outlined(square, colour, INK);
            grid.text(&label(block), (x + slot_width / 2, y + SLOT / 2), Lettering::on(colour));
        }
        for Repeat { first, last, depth } in repeats {
            for slot in first..=last {
                let (x, y) = corner(slot);
                let [left, right] =
                    [x + if slot == first { 3 } else { 0 }, x + slot_width - if slot == last { 3 } else { 0 }];
                let y = y + SLOT + UNDERLINE * depth - UNDERLINE / 2;
                grid.line(vec![(left, y), (right, y)], INK, THIN);
            }
        }
        grid.height += slots.div_ceil(per_line) as i32 * line_height + EM / 8;
    }
    let mut picture = Picture::new(width, 0);
    picture.append(grid);
    picture.append_text(&legend(level), Lettering::CENTRED);
    picture
}

/// The slots of a repeat with its body.
struct Repeat {
    first: usize,
    last: usize,
    /// One more than that of any repeat within it, so that its line lies below theirs.
    depth: i32,
}

fn repeats_in(blocks: &[Block]) -> Vec<Repeat> {
    let mut repeats: Vec<Repeat> = Vec::new();
    for (first, block) in blocks.iter().enumerate().rev() {
        if let Block::Repeat { length, .. } = *block {
            let last = first + length as usize;
            let within = repeats.iter().filter(|inner| inner.first <= last).map(|inner| inner.depth);
            repeats.push(Repeat { first, last, depth: 1 + within.max().unwrap_or(0) });
        }
    }
    repeats
}

fn label(block: Block) -> String {
    let name = |command: Command| {
        command.callee().map_or(command.letter().into(), |callee| PROCEDURE_NAMES[callee].to_owned())
    };
    match block {
        Block::Always(command) => name(command),
        Block::If(colour, command) => format!("{}:{}", colour.letter(), name(command)),
        Block::Repeat { count, .. } => format!("{count}×"),
    }
}

fn colour_of(block: Block) -> RGBColor {
    match block {
        Block::If(colour, _) => paint(colour),
        Block::Always(Command::Forward | Command::Jump) => BLUE,
        Block::Always(Command::Left | Command::Right) => WHITE,
        Block::Always(Command::Light) => LIGHT_ON,
        Block::Always(_) | Block::Repeat { .. } => ORANGE,
    }
}

fn legend(level: &Level) -> String {
    let rules = level.rules();
    let calls = if level.all_slots().are_classic() { "P1 and P2 call" } else { "P1 to P4 call" };
    let steps = ["F forward", "J jump", "L left", "R right", "X light"];
    let mut parts = Vec::from_iter(steps.map(|words| words.replace(' ', "\u{a0}")));
    parts.extend(level.offers(Command::Break).then(|| "B\u{a0}break".into()));
    parts.extend((rules.repeats == 0 || level.slot_limits().len() > 1).then(|| calls.into()));
    parts.extend(rules.colours.iter().map(|colour| format!("{}:\u{a0}only while {}", colour.letter(), colour.name())));
    parts.extend((rules.repeats > 0).then(|| "n×\u{a0}repeats the blocks that are underlined with it".into()));
    parts.join(", ")
}
