//! The blocks that programs are made of.

/// One command in one slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Block {
    /// `F`: one tile ahead, if that tile has the same height.
    Forward,
    /// `J`: one tile ahead, if that tile is one higher, or lower by as much as the rules allow.
    Jump,
    /// `L`: a quarter turn to the left.
    Left,
    /// `R`: a quarter turn to the right.
    Right,
    /// `X`: operate the light, lift or teleport under the robot.
    Light,
    /// `1`: call P1.
    Call1,
    /// `2`: call P2.
    Call2,
    /// `3`: call P3.
    Call3,
    /// `4`: call P4.
    Call4,
}

impl Block {
    pub(crate) const PRIMITIVES: [Self; 5] = [Self::Forward, Self::Jump, Self::Left, Self::Right, Self::Light];
    pub(crate) const CALLS: [Self; 4] = [Self::Call1, Self::Call2, Self::Call3, Self::Call4];

    /// The block's letter in the text form.
    pub fn letter(self) -> char {
        b"FJLRX1234"[self as usize].into()
    }

    pub(crate) fn letters(blocks: &[Self]) -> String {
        blocks.iter().map(|block| block.letter()).collect()
    }

    /// The index of the procedure that the block calls: 1 to 4.
    pub fn callee(self) -> Option<usize> {
        (self >= Self::Call1).then(|| self as usize - Self::Light as usize)
    }
}
