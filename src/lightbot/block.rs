//! The blocks that programs are made of.

use super::colour::Colour;
use std::fmt::{self, Display};
use std::ops::Range;

/// What a block tells the robot to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Command {
    /// `F`: one tile ahead, if that tile has the same height.
    Forward,
    /// `J`: one tile ahead, if that tile is one higher, or lower by as much as the rules allow.
    Jump,
    /// `L`: a quarter turn to the left.
    Left,
    /// `R`: a quarter turn to the right.
    Right,
    /// `X`: operate the light, lift, teleport or paint under the robot.
    Light,
    /// `1`: call P1.
    Call1,
    /// `2`: call P2.
    Call2,
    /// `3`: call P3.
    Call3,
    /// `4`: call P4.
    Call4,
    /// `B`: end the current call. In main, it ends the run.
    Break,
}

impl Command {
    /// The commands that take a step.
    pub(crate) const STEPS: [Self; 5] = [Self::Forward, Self::Jump, Self::Left, Self::Right, Self::Light];
    pub(crate) const CALLS: [Self; 4] = [Self::Call1, Self::Call2, Self::Call3, Self::Call4];

    /// The command's letter in the text form.
    pub fn letter(self) -> char {
        b"FJLRX1234B"[self as usize].into()
    }

    pub(crate) fn letters(commands: &[Self]) -> String {
        commands.iter().map(|command| command.letter()).collect()
    }

    /// The index of the procedure that the command calls: 1 to 4.
    pub fn callee(self) -> Option<usize> {
        (Self::Call1..=Self::Call4).contains(&self).then(|| self as usize - Self::Light as usize)
    }

    pub(crate) fn is_step(self) -> bool {
        self <= Self::Light
    }
}

/// What one slot holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Block {
    /// A command that always runs.
    Always(Command),
    /// `g:F`: a command that runs only while the robot has the colour.
    If(Colour, Command),
    /// `3(FX)`: the blocks in the next slots, its *body*, run several times.
    #[non_exhaustive]
    Repeat {
        /// How often the body runs.
        count: u8,
        /// How many blocks the body has.
        length: u32,
    },
}

impl Block {
    /// Its command, which a repeat lacks.
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Always(command) | Self::If(_, command) => Some(command),
            Self::Repeat { .. } => None,
        }
    }

    /// The index of the procedure that the block calls, if it runs: 1 to 4.
    pub fn callee(self) -> Option<usize> {
        self.command()?.callee()
    }

    /// How often a repeat runs its body.
    pub fn count(self) -> Option<u8> {
        if let Self::Repeat { count, .. } = self { Some(count) } else { None }
    }

    /// The block with another command.
    pub(crate) fn map(self, change: impl FnOnce(Command) -> Command) -> Self {
        match self {
            Self::Always(command) => Self::Always(change(command)),
            Self::If(colour, command) => Self::If(colour, change(command)),
            Self::Repeat { .. } => self,
        }
    }
}

impl From<Command> for Block {
    fn from(command: Command) -> Self {
        Self::Always(command)
    }
}

/// A repeat shows only its count and its opening bracket.
impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Always(command) => write!(f, "{}", command.letter()),
            Self::If(colour, command) => write!(f, "{}:{}", colour.letter(), command.letter()),
            Self::Repeat { count, .. } => write!(f, "{count}("),
        }
    }
}

/// Puts `new` in place of some slots. The repeats around the first of them grow or shrink to match.
pub(super) fn splice(blocks: &mut Vec<Block>, slots: Range<usize>, new: &[Block]) {
    for (slot, block) in blocks[..slots.start].iter_mut().enumerate() {
        if let Block::Repeat { length, .. } = block {
            let end = slot + 1 + *length as usize;
            if slots.start < end {
                *length = (end.max(slots.end) - slots.len() + new.len() - slot - 1) as u32;
            }
        }
    }
    blocks.splice(slots, new.iter().copied());
}
