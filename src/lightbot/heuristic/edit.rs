//! Random edits of a sketch.

use super::sketch::{Sketch, mend, replace_all, size};
use crate::lightbot::block::splice;
use crate::lightbot::table::Table;
use crate::lightbot::{Block, Command, Level};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;
use std::ops::Range;

/// Twice what the largest slots hold. It keeps every edit quick.
const MAX_BLOCKS: usize = 1280;
const LONGEST_STRETCH: usize = 6;

/// Blocks in a row.
type Stretch = SmallVec<[Block; 8]>;

pub(super) struct Editor {
    /// The commands on offer, without the steps that change nothing.
    commands: Vec<Command>,
    coloured: Vec<Block>,
    /// The procedures on offer, without main.
    callees: Vec<usize>,
    max_count: u8,
}

impl Editor {
    pub fn new(level: &Level, table: &Table) -> Self {
        let mut commands = level.alphabet();
        commands.retain(|command| !command.is_step() || table.steps.contains(command));
        let coloured = itertools::iproduct!(&table.colours, &commands).map(|(&colour, &it)| Block::If(colour, it));
        let callees = commands.iter().filter_map(|command| command.callee()).collect();
        Self { coloured: coloured.collect(), commands, callees, max_count: level.rules().repeats }
    }

    /// Makes one to three edits. It gives None, and leaves the sketch of no use, if one of them does not apply.
    pub fn edit(&self, sketch: &mut Sketch, rng: &mut ChaCha8Rng) -> Option<()> {
        for _ in 0..*[1, 1, 1, 1, 1, 2, 2, 3].choose(rng)? {
            self.edit_once(sketch, rng)?;
            if size(sketch) > MAX_BLOCKS || self.max_count > 1 && !sketch.iter_mut().all(|blocks| mend(blocks)) {
                return None;
            }
        }
        Some(())
    }

    /// The width of each range says how often its edit is made.
    fn edit_once(&self, sketch: &mut Sketch, rng: &mut ChaCha8Rng) -> Option<()> {
        let (procedure, slot) = self.place(sketch, rng);
        let blocks = &mut sketch[procedure];
        let one = slot..slot + 1;
        let several = slot..blocks.len().min(slot + rng.random_range(2..=LONGEST_STRETCH));
        match rng.random_range(0..40) {
            0..8 => splice(blocks, slot..slot, &[self.block(rng)?]),
            // Unlike a splice, this pushes the last block out of each repeat around it.
            8..12 => blocks.insert(slot, self.block(rng)?),
            12..22 => match blocks.get_mut(slot)? {
                Block::Repeat { count, .. } if rng.random() => *count = self.count(rng),
                Block::Repeat { length, .. } => *length = length.saturating_add_signed(*[-2, -1, 1, 2].choose(rng)?),
                block => *block = self.block(rng)?,
            },
            22..28 => _ = cut(blocks, one)?,
            28 => _ = cut(blocks, several)?,
            29..33 => self.paste(&cut(blocks, one)?, sketch, rng),
            33 => self.paste(&cut(blocks, several)?, sketch, rng),
            34..36 => blocks.get_mut(slot..slot + rng.random_range(2..=3))?.rotate_left(1),
            36..38 if self.max_count > 1 && (self.callees.is_empty() || rng.random()) => {
                self.roll_up(blocks, slot, rng)?;
            }
            36..38 if several.len() > 1 => self.extract(&Stretch::from_slice(&blocks[several]), sketch, rng)?,
            _ => self.move_border(sketch, rng)?,
        }
        Some(())
    }

    fn paste(&self, stretch: &[Block], sketch: &mut Sketch, rng: &mut ChaCha8Rng) {
        let (procedure, slot) = self.place(sketch, rng);
        splice(&mut sketch[procedure], slot..slot, stretch);
    }

    /// A procedure and one of its slots, or the place after its last block.
    fn place(&self, sketch: &Sketch, rng: &mut ChaCha8Rng) -> (usize, usize) {
        let mut slot = rng.random_range(0..=size(sketch) + self.callees.len());
        for &callee in &self.callees {
            if slot <= sketch[callee].len() {
                return (callee, slot);
            }
            slot -= sketch[callee].len() + 1;
        }
        (0, slot)
    }

    fn block(&self, rng: &mut ChaCha8Rng) -> Option<Block> {
        match rng.random_range(0..6) {
            0 if self.max_count > 1 => Some(Block::Repeat { count: self.count(rng), length: rng.random_range(1..=8) }),
            1 | 2 if !self.coloured.is_empty() => self.coloured.choose(rng).copied(),
            _ => self.commands.choose(rng).map(|&command| command.into()),
        }
    }

    /// Most useful counts are small.
    fn count(&self, rng: &mut ChaCha8Rng) -> u8 {
        let most = [4, 8, 16, u8::MAX][rng.random_range(0..4)];
        rng.random_range(2..=self.max_count.min(most))
    }

    /// Turns `FXFXFX` into `3(FX)`.
    fn roll_up(&self, blocks: &mut Vec<Block>, slot: usize, rng: &mut ChaCha8Rng) -> Option<()> {
        let length = rng.random_range(1..=LONGEST_STRETCH);
        let body = blocks.get(slot..slot + length)?;
        let count =
            blocks[slot..].chunks(length).take(self.max_count.into()).take_while(|&stretch| stretch == body).count();
        let mut repeat = Stretch::from_slice(body);
        repeat.insert(0, Block::Repeat { count: count as u8, length: length as u32 });
        (count > 1).then(|| splice(blocks, slot..slot + count * length, &repeat))
    }

    /// Makes a stretch the body of a procedure, and calls that wherever the stretch stood. The old body replaces the
    /// old calls.
    fn extract(&self, stretch: &[Block], sketch: &mut Sketch, rng: &mut ChaCha8Rng) -> Option<()> {
        let callee = *self.callees.choose(rng)?;
        let call = [Command::CALLS[callee - 1].into()];
        let old_body = std::mem::take(&mut sketch[callee]);
        for blocks in sketch.iter_mut() {
            replace_all(blocks, &call, &old_body);
            replace_all(blocks, stretch, &call);
        }
        sketch[callee].extend(stretch);
        Some(())
    }

    /// Moves a block out of one end of a procedure to each call of it, or from the calls into the procedure.
    fn move_border(&self, sketch: &mut Sketch, rng: &mut ChaCha8Rng) -> Option<()> {
        let callee = *self.callees.choose(rng)?;
        let call = Command::CALLS[callee - 1].into();
        let (is_front, length) = (rng.random(), sketch[callee].len());
        let beside = |block| if is_front { [block, call] } else { [call, block] };
        if rng.random() {
            let slots = if is_front { 0..1 } else { length.checked_sub(1)?..length };
            let block = cut(&mut sketch[callee], slots)?[0];
            sketch.iter_mut().for_each(|blocks| replace_all(blocks, &[call], &beside(block)));
        } else {
            let block = self.block(rng)?;
            sketch[callee].insert(if is_front { 0 } else { length }, block);
            sketch.iter_mut().for_each(|blocks| replace_all(blocks, &beside(block), &[call]));
        }
        Some(())
    }
}

fn cut(blocks: &mut Vec<Block>, slots: Range<usize>) -> Option<Stretch> {
    let stretch = Stretch::from_slice(blocks.get(slots.clone()).filter(|stretch| !stretch.is_empty())?);
    splice(blocks, slots, &[]);
    Some(stretch)
}
