//! A program that is being edited. It may lose, and it may overfill its slots.

use crate::lightbot::block::splice;
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::{Block, Program};

/// The blocks of main and of each procedure.
pub(super) type Sketch = [Vec<Block>; PROCEDURES];

pub(super) fn in_main(blocks: &[Block]) -> Sketch {
    [blocks.into(), vec![], vec![], vec![], vec![]]
}

pub(super) fn of_program(program: &Program) -> Sketch {
    std::array::from_fn(|procedure| program.procedures()[procedure].clone())
}

pub(super) fn size(sketch: &Sketch) -> usize {
    sketch.iter().map(Vec::len).sum()
}

/// Puts `new` in place of each copy of `old`, which must not be empty.
pub(super) fn replace_all(blocks: &mut Vec<Block>, old: &[Block], new: &[Block]) {
    let mut slot = 0;
    while let Some(offset) = blocks[slot..].windows(old.len()).position(|stretch| stretch == old) {
        splice(blocks, slot + offset..slot + offset + old.len(), new);
        slot += offset + new.len();
    }
}

/// Cuts each repeat off at the end of what encloses it, and says whether each still has a body.
pub(super) fn mend(mut blocks: &mut [Block]) -> bool {
    while let Some((first, rest)) = blocks.split_first_mut() {
        blocks = rest;
        if let Block::Repeat { length, .. } = first {
            *length = (*length).min(blocks.len() as u32);
            let (body, rest) = blocks.split_at_mut(*length as usize);
            if body.is_empty() || !mend(body) {
                return false;
            }
            blocks = rest;
        }
    }
    true
}
