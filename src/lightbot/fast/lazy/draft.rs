//! The program so far. Some of its blocks are not yet decided, so it stands for many programs.

use super::counts::Counts;
use crate::lightbot::program::PROCEDURES;
use crate::lightbot::{Block, Colour, Command, Program};
use itertools::Itertools;

pub(super) const MAIN: usize = 0;
/// The entries that each procedure has room for: its blocks, the end of each repeat, and its own end.
const ROOM: usize = 256;

/// The place of an entry: [`ROOM`] times its procedure, plus its index there.
pub(super) type Address = u16;

pub(super) fn start_of(procedure: usize) -> Address {
    (procedure * ROOM) as Address
}

pub(super) fn procedure_at(address: Address) -> usize {
    usize::from(address) / ROOM
}

/// A block, or the end of a repeat or a procedure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    Always(Command),
    If(Colour, Command),
    /// The robot has had this colour whenever it came here, so it is open whether the block has it too.
    AlwaysOrIf(Colour, Command),
    /// A block of this colour that has always been skipped, so its command is open.
    Skipped(Colour),
    /// A repeat with this many layers, each of which is a block.
    Repeat(u8),
    /// The end of the repeat that has this index in the same procedure.
    RepeatEnd(u8),
    /// A block that is left out for a trial.
    Removed,
    End,
    Unwritten,
}

impl Entry {
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Always(command) | Self::If(_, command) | Self::AlwaysOrIf(_, command) => Some(command),
            _ => None,
        }
    }

    #[inline]
    pub fn blocks(self) -> usize {
        match self {
            Self::Repeat(layers) => layers.into(),
            Self::RepeatEnd(_) | Self::End | Self::Unwritten => 0,
            _ => 1,
        }
    }
}

/// What is known of a procedure, other than its entries.
#[derive(Debug, Clone, Default)]
pub(super) struct Procedure {
    pub blocks: usize,
    entries: usize,
    /// The indices of the repeats that have no end yet.
    pub open_repeats: Vec<u8>,
    /// The blocks that call it, and the procedure that has the first of them.
    pub calls: usize,
    pub first_caller: usize,
    /// Its breaks, and the calls of it that may have a colour. Either may stop it from being put in place of a call.
    pub conditions: usize,
    /// Once it has ended: the most `X` that one call of it executes, if the program is straight.
    pub most_x: Option<u64>,
}

pub(super) struct Draft {
    entries: Box<[Entry; PROCEDURES * ROOM]>,
    /// By the address of a repeat.
    pub counts: Vec<Counts>,
    /// Each repeat whose counts have been narrowed, with those that it had before.
    narrowed: Vec<(Address, Counts)>,
    pub procedures: [Procedure; PROCEDURES],
    /// How many procedures have been called. They are those from 1 up.
    pub called: usize,
    /// The blocks that are still to be written.
    pub left: usize,
    /// In all the procedures.
    pub open_repeats: usize,
    /// The blocks whose command is open.
    pub skipped: usize,
    /// The blocks that are `X`, and may have no colour.
    pub plain_x: usize,
    is_straight: bool,
}

impl Draft {
    pub fn new(blocks: usize, has_repeats: bool, is_straight: bool) -> Self {
        Self {
            entries: Box::new([Entry::Unwritten; _]),
            counts: vec![Counts::default(); if has_repeats { PROCEDURES * ROOM } else { 0 }],
            narrowed: Vec::new(),
            procedures: Default::default(),
            called: 0,
            left: blocks,
            open_repeats: 0,
            skipped: 0,
            plain_x: 0,
            is_straight,
        }
    }

    #[inline(always)]
    pub fn at(&self, address: Address) -> Entry {
        self.entries[usize::from(address)]
    }

    /// The entries of a procedure so far.
    #[inline]
    pub fn written(&self, procedure: usize) -> &[Entry] {
        &self.entries[procedure * ROOM..][..self.procedures[procedure].entries]
    }

    /// Puts an entry in the place of another that is a block too, or of an unwritten one. It returns that other.
    #[inline(always)]
    pub fn replace(&mut self, address: Address, entry: Entry) -> Entry {
        let before = std::mem::replace(&mut self.entries[usize::from(address)], entry);
        self.count(address, entry, 1);
        self.count(address, before, -1);
        before
    }

    /// Takes note of an entry that comes (1) or goes (-1).
    #[inline(always)]
    fn count(&mut self, address: Address, entry: Entry, change: isize) {
        let add = |count: &mut usize| *count = count.wrapping_add_signed(change);
        match entry {
            Entry::Skipped(_) => add(&mut self.skipped),
            Entry::Always(Command::Light) | Entry::AlwaysOrIf(_, Command::Light) => add(&mut self.plain_x),
            Entry::If(_, Command::Break) => add(&mut self.procedures[procedure_at(address)].conditions),
            _ if let Some(callee) = entry.command().and_then(Command::callee) => {
                let procedure = &mut self.procedures[callee];
                add(&mut procedure.calls);
                if !matches!(entry, Entry::Always(_)) {
                    add(&mut procedure.conditions);
                }
                if callee > self.called {
                    self.called = callee;
                    procedure.first_caller = procedure_at(address);
                }
                self.called -= usize::from(procedure.calls == 0);
            }
            _ => {}
        }
    }

    /// Writes an entry at the first unwritten address of a procedure.
    #[inline(always)]
    pub fn append(&mut self, address: Address, entry: Entry) {
        let current = procedure_at(address);
        if entry == Entry::End && self.is_straight {
            self.procedures[current].most_x = Some(self.most_x(current));
        }
        self.replace(address, entry);
        let procedure = &mut self.procedures[current];
        procedure.entries += 1;
        procedure.blocks += entry.blocks();
        self.left -= entry.blocks();
        match entry {
            Entry::Repeat(_) => self.open_repeat(current, address as u8),
            Entry::RepeatEnd(_) => self.close_repeat(current),
            _ => {}
        }
    }

    /// Undoes [`Self::append`].
    #[inline(always)]
    pub fn take_back(&mut self, address: Address) {
        let current = procedure_at(address);
        let entry = self.replace(address, Entry::Unwritten);
        let procedure = &mut self.procedures[current];
        procedure.entries -= 1;
        procedure.blocks -= entry.blocks();
        procedure.most_x = None;
        self.left += entry.blocks();
        match entry {
            Entry::Repeat(_) => self.close_repeat(current),
            Entry::RepeatEnd(index) => self.open_repeat(current, index),
            _ => {}
        }
    }

    /// Gives a repeat other counts, until [`Self::widen_to`] undoes that.
    #[inline]
    pub fn narrow(&mut self, repeat: Address, counts: Counts) {
        self.narrowed.push((repeat, std::mem::replace(&mut self.counts[usize::from(repeat)], counts)));
    }

    #[inline]
    pub fn narrowings(&self) -> usize {
        self.narrowed.len()
    }

    /// Undoes all but the first so many calls of [`Self::narrow`].
    #[inline]
    pub fn widen_to(&mut self, narrowings: usize) {
        while self.narrowed.len() > narrowings
            && let Some((repeat, counts)) = self.narrowed.pop()
        {
            self.counts[usize::from(repeat)] = counts;
        }
    }

    fn open_repeat(&mut self, procedure: usize, index: u8) {
        self.procedures[procedure].open_repeats.push(index);
        self.open_repeats += 1;
    }

    fn close_repeat(&mut self, procedure: usize) {
        self.procedures[procedure].open_repeats.pop();
        self.open_repeats -= 1;
    }

    fn most_x(&self, procedure: usize) -> u64 {
        let most_x = |entry: &Entry| match entry.command() {
            Some(command) if let Some(callee) = command.callee() => self.procedures[callee].most_x.unwrap_or(u64::MAX),
            Some(command) => u64::from(command == Command::Light),
            None => u64::MAX,
        };
        self.written(procedure).iter().map(most_x).fold(0, u64::saturating_add)
    }

    /// The addresses of the entries so far.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        let of =
            |procedure: usize| start_of(procedure)..start_of(procedure) + self.procedures[procedure].entries as Address;
        (0..PROCEDURES).flat_map(of)
    }

    /// Whether each block has run, and each repeat has come to its end.
    pub fn has_run_in_full(&self) -> bool {
        self.open_repeats == 0 && self.skipped == 0
    }

    pub fn has_layers(&self) -> bool {
        self.addresses().any(|address| self.at(address).blocks() > 1)
    }

    pub fn repeats(&self) -> impl Iterator<Item = (Address, Counts)> {
        let repeats = self.addresses().filter(|&address| matches!(self.at(address), Entry::Repeat(_)));
        repeats.map(|address| (address, self.counts[usize::from(address)]))
    }

    /// The programs that it stands for, once it has run in full. Without layers, the first has the smallest counts.
    /// An item is None where the counts of some layers have the wrong product.
    pub fn programs(&self, max_count: u64) -> impl Iterator<Item = Option<Program>> + use<> {
        let mut choices = Vec::new();
        // For each repeat, its blocks among all those of the program, and its counts.
        let mut repeats = Vec::new();
        for procedure in 0..PROCEDURES {
            let entries = self.written(procedure);
            for (index, &entry) in entries.iter().enumerate() {
                match entry {
                    Entry::Always(command) => choices.push(vec![Block::Always(command)]),
                    Entry::If(colour, command) => choices.push(vec![Block::If(colour, command)]),
                    Entry::AlwaysOrIf(colour, command) => {
                        choices.push(vec![command.into(), Block::If(colour, command)])
                    }
                    Entry::Repeat(layers) => {
                        let counts = self.counts[usize::from(start_of(procedure)) + index];
                        let whole =
                            entries[index..].iter().take_while(|&&entry| entry != Entry::RepeatEnd(index as u8));
                        let blocks: usize = whole.map(|entry| entry.blocks()).sum();
                        repeats.push((choices.len()..choices.len() + usize::from(layers), counts));
                        let each = counts_of_a_layer(counts, layers, max_count);
                        let layer = |length| each.iter().map(|&count| Block::Repeat { count, length }).collect();
                        choices.extend((1..=u32::from(layers)).map(|outer| layer(blocks as u32 - outer)));
                    }
                    Entry::Skipped(_) | Entry::Removed | Entry::RepeatEnd(_) | Entry::End | Entry::Unwritten => {}
                }
            }
        }
        let lengths = self.procedures.each_ref().map(|procedure| procedure.blocks);
        choices.into_iter().multi_cartesian_product().map(move |blocks| {
            let is_right = repeats.iter().all(|(layers, counts)| counts.contains(product(&blocks[layers.clone()])));
            let mut blocks = blocks.into_iter();
            is_right.then(|| Program::new(lengths.map(|length| blocks.by_ref().take(length).collect())))
        })
    }
}

/// The counts to try in each layer of a repeat.
fn counts_of_a_layer(counts: Counts, layers: u8, max_count: u64) -> Vec<u8> {
    // Every other layer at least doubles the product. Where all products from the first on do the same, a layer with
    // such a count makes the others needless.
    let most = counts.last.unbounded_shr(u32::from(layers) - 1).min(max_count);
    let is_useful = |&count: &u64| match layers {
        1 => counts.contains(count),
        _ => count < counts.first || !counts.are_consecutive(),
    };
    (2..=most).filter(is_useful).map(|count| count as u8).collect()
}

fn product(layers: &[Block]) -> u64 {
    layers.iter().filter_map(|layer| layer.count()).map(u64::from).fold(1, u64::saturating_mul)
}
