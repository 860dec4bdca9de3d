//! Programs and their text form.

use std::ops::Range;

/// Main and four procedures.
pub const BODIES: usize = 5;

/// The letter of a colour, `p` or `g`.
pub type Colour = u8;

/// What a block does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Forward,
    Jump,
    Left,
    Right,
    Act,
    Break,
    Call(u8),
    /// Repeats the `len` blocks that follow it, which include those of any repeat inside it.
    Repeat {
        count: u8,
        len: u8,
    },
}

const LETTERS: [(char, Op); 6] =
    [('F', Op::Forward), ('J', Op::Jump), ('L', Op::Left), ('R', Op::Right), ('X', Op::Act), ('B', Op::Break)];

impl Op {
    pub fn from_letter(letter: char) -> Op {
        match letter {
            '1'..='4' => Op::Call(letter as u8 - b'0'),
            _ => LETTERS.iter().find(|pair| pair.0 == letter).unwrap_or_else(|| panic!("{letter:?} is not a block")).1,
        }
    }

    /// Whether this is one of F, J, L, R and X, which take a step each.
    pub fn is_step(self) -> bool {
        !matches!(self, Op::Break | Op::Call(_) | Op::Repeat { .. })
    }

    pub fn is_call(self) -> bool {
        matches!(self, Op::Call(_))
    }

    pub fn is_repeat(self) -> bool {
        matches!(self, Op::Repeat { .. })
    }
}

/// What fills one slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Block {
    pub op: Op,
    /// The block is skipped unless the robot has this colour.
    pub colour: Option<Colour>,
}

impl From<Op> for Block {
    fn from(op: Op) -> Block {
        Block { op, colour: None }
    }
}

/// All the bodies end to end, so that an enumeration can rewrite the blocks in place.
#[derive(Clone)]
pub struct Program {
    pub blocks: Vec<Block>,
    bounds: [usize; BODIES + 1],
}

impl Program {
    /// Bodies of the given sizes, main first, with X in every place.
    pub fn blank(sizes: &[usize]) -> Program {
        assert!(sizes.len() <= BODIES, "too many procedures");
        let bounds = std::array::from_fn(|body| sizes.iter().take(body).sum());
        Program { blocks: vec![Op::Act.into(); bounds[BODIES]], bounds }
    }

    /// Panics if the text is not a program.
    pub fn parse(text: &str) -> Program {
        let bodies: Vec<Vec<Block>> = text.split('|').map(parse_body).collect();
        let sizes: Vec<usize> = bodies.iter().map(Vec::len).collect();
        Program { blocks: bodies.concat(), ..Program::blank(&sizes) }
    }

    /// `main|p1|p2|p3|p4`, without the trailing empty procedures.
    pub fn text(&self) -> String {
        let bodies: Vec<String> = (0..BODIES).map(|body| text_of(self.body(body))).collect();
        bodies.join("|").trim_end_matches('|').to_string()
    }

    /// The places of a body's blocks.
    pub fn span(&self, body: usize) -> Range<usize> {
        self.bounds[body]..self.bounds[body + 1]
    }

    pub fn body(&self, body: usize) -> &[Block] {
        &self.blocks[self.span(body)]
    }

    pub fn body_mut(&mut self, body: usize) -> &mut [Block] {
        &mut self.blocks[self.bounds[body]..self.bounds[body + 1]]
    }

    /// The places of the repeats that hold the block at `place`, from the outside in.
    pub fn repeats_around(&self, place: usize) -> impl Iterator<Item = usize> {
        (0..place).filter(move |&at| matches!(self.blocks[at].op, Op::Repeat { len, .. } if place <= at + len as usize))
    }

    /// The program less one block. The body of a removed repeat stays, and a repeat may be left with no body.
    pub fn without(&self, place: usize) -> Program {
        let mut shorter = self.clone();
        for at in self.repeats_around(place) {
            if let Op::Repeat { len, .. } = &mut shorter.blocks[at].op {
                *len -= 1;
            }
        }
        shorter.blocks.remove(place);
        shorter.bounds = self.bounds.map(|bound| bound - usize::from(bound > place));
        shorter
    }
}

fn parse_body(mut text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut open = Vec::new();
    let mut colour = None;
    while let Some(letter) = text.chars().next() {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if let Some(rest) = rest.strip_prefix('(') {
            assert_eq!(colour, None, "a repeat has no colour");
            open.push((blocks.len(), digits.parse().expect("a count")));
            blocks.push(Op::Act.into());
            text = rest;
            continue;
        }
        match letter {
            ' ' | ':' => {}
            'p' | 'g' => colour = Some(letter as Colour),
            ')' => {
                let (at, count) = open.pop().expect("an open repeat");
                assert!(blocks.len() > at + 1, "a repeat has a body");
                blocks[at].op = Op::Repeat { count, len: (blocks.len() - at - 1) as u8 };
            }
            _ => blocks.push(Block { op: Op::from_letter(letter), colour: colour.take() }),
        }
        text = &text[1..];
    }
    assert!(open.is_empty() && colour.is_none(), "the text stops short");
    blocks
}

fn text_of(mut blocks: &[Block]) -> String {
    let mut text = String::new();
    while let Some((block, rest)) = blocks.split_first() {
        blocks = rest;
        if let Some(colour) = block.colour {
            text.extend([char::from(colour), ':']);
        }
        match block.op {
            Op::Repeat { count, len } => {
                let gap = if text.ends_with(|letter: char| letter.is_ascii_digit()) { " " } else { "" };
                text += &format!("{gap}{count}({})", text_of(&rest[..len.into()]));
                blocks = &rest[len.into()..];
            }
            Op::Call(body) => text.push(char::from(b'0' + body)),
            op => text.extend(LETTERS.iter().filter(|pair| pair.1 == op).map(|pair| pair.0)),
        }
    }
    text
}
